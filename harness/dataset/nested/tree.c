#include "dataset/nested/tree.h"

#include "dataset/boards/line_kind.h"
#include "dataset/boards/scan.h"
#include "dataset/input/limits.h"
#include "dataset/nested/members.h"
#include "dataset/nested/puzzle_key.h"

#include <ctype.h>
#include <string.h>

#define DIGITS_OVER_4 (CODE_BIT(CODE_DOT) - CODE_BIT(5))
#define NO_PUZZLE "the puzzle is missing, or is not a board"

typedef struct node {
    uint64_t line;
    role role; /* from its own name, or from its parent */
    bool list;
    bool named;
    bool never_flat_board;  /* its name shows that a flat list of numbers is no board */
    uint64_t boards_seen;   /* the tree's count when this node opened */
    uint64_t missing_line;  /* where a member named as the puzzle was no board, or 0 */
    uint64_t fragment_line; /* where an item was empty or a fragment of a board, or 0 */
    uint64_t gap_line;      /* where a numbered member was no board, or 0 */
    members members;

    /* Its items, as far as they are cells or rows. */
    uint8_t codes[MAX_CELLS];
    size_t cells, strays, rows;
    size_t width;     /* of the first row */
    size_t odd_width; /* of the first row that differs, or 0 */
} node;

struct tree {
    puzzle_sink *sink;
    node path[LIMIT_NESTING + 1]; /* the first stands for the file */
    size_t depth;
    uint64_t boards_seen; /* boards so far, valid or not */
    backlog unpaired;
    puzzle_key puzzle_key;
    bool text_board_seen; /* some board was given as a string */
    bool paired;          /* an object has had two boards */
    tokens line;
};

tree *tree_new(puzzle_sink *sink) {
    tree *self = mem_alloc(1, sizeof *self);
    self->sink = sink;
    self->path[0] = (node){.list = true, .members.many = true};
    return self;
}

void tree_free(tree *self) {
    buffer_free(&self->unpaired.entries);
    free(self);
}

/* Every board below "solution" is a solution. "puzzle" covers only items and numbered keys. */
static role role_within(const node *parent, const char *name) {
    const role above = parent->role;
    if (role_is_solution(above) || above == ROLE_STATE) {
        return above;
    }
    if (!name || isdigit((uint8_t)*name)) {
        return above == ROLE_PUZZLE || name ? ROLE_BOARD : ROLE_NONE;
    }
    return role_of_name(name, strlen(name));
}

static void report_damage(tree *self, uint64_t line, const errmsg *why) {
    self->boards_seen++;
    self->path[self->depth].members.damaged = true;
    self->unpaired.overflowed = true; /* later puzzles would get the wrong solutions */
    self->unpaired.matched = self->unpaired.entries.length;
    sink_damage(self->sink, line, "%s", why->text);
}

static void add_board(tree *self, geometry shape, const uint8_t *codes, role is, uint64_t line) {
    puzzle_sink *sink = self->sink;
    node *parent = &self->path[self->depth];
    member next = {.line = line, .role = is};
    errmsg why;
    if (is == ROLE_STATE) {
        return;
    }
    sink->shape = sink->shape.side ? sink->shape : shape;
    memcpy(next.board, codes, shape.cells);
    if (shape.side != sink->shape.side) {
        error_set(&why, "the puzzle has %u cells, not %u; all puzzles of a file have one size",
                  shape.cells, sink->shape.cells);
        report_damage(self, line, &why);
    } else if (!symbols_resolve(&sink->symbols, shape, next.board, &why)) {
        report_damage(self, line, &why);
    } else {
        self->boards_seen++;
        members_add(&parent->members, sink, &self->unpaired, &next, parent->list && parent->named);
    }
}

static void add_codes(node *to, const uint8_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++, to->cells++) {
        to->strays += codes[i] == CODE_STRAY;
        if (to->cells < MAX_CELLS) {
            to->codes[to->cells] = codes[i];
        }
    }
}

/* Sixteen cells are a 4x4 puzzle if they repeat a digit, or if that is known to be the size. */
static bool is_row(const tree *self, const node *parent, const uint8_t *codes, size_t count) {
    const puzzle_sink *sink = self->sink;
    if (!parent->list || parent == self->path || count > MAX_SIDE + 1) {
        return false;
    }
    if (count != 16 || sink->shape.side) {
        return count != sink->shape.cells;
    }
    return symbols_used(codes, count) & DIGITS_OVER_4 || parent->rows ||
           sink->preference == PREFER_GRIDS ||
           (sink->preference != PREFER_LINES && !symbols_repeat(codes, count));
}

static void add_row(node *to, const uint8_t *codes, size_t count) {
    to->width = to->rows++ ? to->width : count;
    to->odd_width = to->odd_width || count == to->width ? to->odd_width : count;
    add_codes(to, codes, count);
}

/* Reads a string as a row, and returns its length. Cells are spaced numbers, or characters. */
static size_t read_row(const tokens *line, uint8_t codes[MAX_SIDE + 1]) {
    size_t count = 0;
    const bool apart =
        line->count >= MIN_SIDE && !FIND(word, line->items, line->count, word->length > 2);
    for (EACH(word, line->items, line->count)) {
        for (uint32_t i = 0; i < (apart ? 1 : word->length); i++) {
            if (count > MAX_SIDE) {
                return 0;
            }
            codes[count++] =
                apart ? symbols_cell(word->text, word->length) : symbol_code(word->text[i]);
        }
    }
    return count;
}

/* Returns whether the text is a board, a row or a damaged board. */
static bool take_text(tree *self, const char *text, role is, uint64_t number) {
    node *parent = &self->path[self->depth];
    tokens *line = &self->line;
    tokens_split(line, text, tokens_delimiter(text));
    geometry shape = self->sink->shape;
    errmsg why;
    const geometry likely = shape.side ? shape : geometry_of(3, 3);
    if ((is != ROLE_NONE || parent->list) && scan_rounded(text, likely, &why)) {
        report_damage(self, number, &why);
        return true;
    }
    uint8_t codes[MAX_SIDE + 1];
    const size_t count = read_row(line, codes);
    parent->list |= is == ROLE_ROW && count;
    if (count && is_row(self, parent, codes, count)) {
        parent->fragment_line = line_has_fragment(line, likely) ? number : parent->fragment_line;
        add_row(parent, codes, count);
        return true;
    }
    found_boards found;
    if (shape.side) {
        scan_boards(line, shape, &self->sink->symbols, &found);
    } else if (!scan_any_shape(line, &shape, &found)) {
        shape = scan_nearest_shape(line);
    }
    /* A time stamp is as long as a 4x4 puzzle. */
    const bool suspect = is != ROLE_STATE && (is != ROLE_NONE || parent->list || strlen(text) > 32);
    if (suspect && scan_damaged(line, shape, &found, &why)) {
        report_damage(self, number, &why);
        return true;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        self->text_board_seen = true;
        add_board(self, shape, found.boards[i].codes, is, number);
    }
    return found.count;
}

/* Whether an empty or damaged value stands under the key that holds the file's puzzles. */
static bool is_lost_puzzle(tree *self, const char *name, const char *text, uint64_t line) {
    const size_t length = strlen(text);
    const bool missing =
        symbols_cell(text, length) == CODE_EMPTY || line_has_sheet_error(text) ||
        (length >= MIN_SIDE && (scan_rounded(text, geometry_of(3, 3), IGNORE_ERROR) ||
                                line_has_fragment(&self->line, geometry_of(3, 3))));
    return missing && puzzle_key_note_absent(&self->puzzle_key, name, self->depth, line);
}

void tree_value(tree *self, const char *name, char *text, uint64_t line) {
    if (self->sink->failed) {
        return;
    }
    node *parent = &self->path[self->depth];
    const role is = role_within(parent, name);
    tokens_simplify(text);
    const size_t length = strlen(text);
    const uint8_t code = strcmp(text, " ") == 0 ? CODE_EMPTY : symbols_cell(text, length);
    if (!name && self->depth && (code != CODE_STRAY || length < MIN_SIDE)) {
        parent->fragment_line = code == CODE_EMPTY ? line : parent->fragment_line;
        add_codes(parent, &code, 1);
        return;
    }
    const bool numbered = name && isdigit((uint8_t)*name);
    const bool usual_name = name && !numbered && (is == ROLE_NONE || is == ROLE_BOARD);
    const uint64_t boards_seen = self->boards_seen;
    if (name && (is == ROLE_COUNT || is == ROLE_SOLUTIONS) &&
        token_number(&(token){.text = text, .length = (uint32_t)length},
                     &parent->members.solutions)) {
        return;
    }
    if (length < MIN_SIDE || !take_text(self, text, is, line)) {
        const bool fragment = length >= MIN_SIDE && is != ROLE_STATE &&
                              (is != ROLE_NONE || !name) &&
                              line_has_fragment(&self->line, geometry_of(3, 3));
        const bool lost = usual_name && is_lost_puzzle(self, name, text, line);
        parent->missing_line = is == ROLE_PUZZLE || lost || (fragment && is == ROLE_BOARD)
                                   ? line
                                   : parent->missing_line;
        parent->gap_line = numbered && !parent->gap_line ? line : parent->gap_line;
        parent->fragment_line = fragment ? line : parent->fragment_line;
    } else if (usual_name && self->boards_seen > boards_seen && strpbrk(text, "0._*xX-?")) {
        const uint64_t earlier = puzzle_key_note_present(&self->puzzle_key, name, self->depth);
        if (earlier) {
            sink_damage(self->sink, earlier, NO_PUZZLE);
        }
    }
}

void tree_open(tree *self, const char *name, bool list, uint64_t line) {
    if (self->depth == LIMIT_NESTING) {
        sink_fail(self->sink, line, "the data is nested deeper than the limit of %d levels",
                  LIMIT_NESTING);
    }
    if (self->sink->failed) {
        return;
    }
    const role is = role_within(&self->path[self->depth], name);
    self->path[++self->depth] =
        (node){.line = line,
               .role = is,
               .list = list,
               .named = name,
               .never_flat_board =
                   name && is == ROLE_NONE && (self->text_board_seen || role_is_statistic(name)),
               .boards_seen = self->boards_seen,
               .members.solutions = NO_COUNT};
}

/* Whether a list that makes no board was meant to be one, rather than tags or statistics. */
static bool is_meant_as_board(const tree *self, const node *list) {
    const size_t cells = self->sink->shape.side ? self->sink->shape.cells : 81;
    const bool about_square = list->rows >= 3 && list->width >= 3 &&
                              list->rows + list->width >= 7 && list->rows <= list->width + 2 &&
                              list->width <= list->rows + 2;
    return list->role == ROLE_PUZZLE ||
           (list->role != ROLE_STATE && list->strays * 8 <= list->cells &&
            (about_square ||
             (list->cells * 2 > cells && (!list->rows || list->width >= MIN_SIDE))));
}

static void take_list(tree *self, const node *list) {
    geometry shape;
    errmsg why;
    node *parent = &self->path[self->depth];
    const bool regular =
        !list->odd_width && (!list->rows || list->rows * list->width == list->cells);
    if (!list->rows && !list->named && is_row(self, parent, list->codes, list->cells)) {
        add_row(parent, list->codes, list->cells);
    } else if (regular && (!list->rows || list->rows == list->width) &&
               geometry_for_cells(list->cells, &shape) &&
               (!list->strays || is_meant_as_board(self, list))) {
        add_board(self, shape, list->codes, list->role, list->line);
    } else if (regular && list->width == 16 && list->cells <= MAX_CELLS &&
               !(symbols_used(list->codes, list->cells) & DIGITS_OVER_4)) {
        for (size_t i = 0; i < list->rows; i++) {
            parent->members.many = true;
            add_board(self, geometry_of(2, 2), list->codes + 16 * i, list->role, list->line);
        }
    } else if (is_meant_as_board(self, list) ||
               (list->rows && list->strays * 8 <= list->cells && list->width > 12)) {
        if (!list->rows) {
            error_set(&why, "the list has %zu cells, which make no board", list->cells);
        } else if (!regular) {
            error_set(&why, "the grid has rows of %zu and of %zu cells", list->width,
                      list->odd_width ? list->odd_width : 1);
        } else {
            error_set(&why, "the grid has %zu rows of %zu cells", list->rows, list->width);
        }
        report_damage(self, list->line, &why);
    }
}

/* Returns the line at which a container lacks a puzzle that it should have, or 0. */
static uint64_t find_missing_puzzle(const tree *self, const node *closed) {
    const members *boards = &closed->members;
    const member *only = boards->count == 1 ? boards->held : NULL;
    const bool only_solution =
        only && (only->role >= ROLE_SOLUTION ||
                 (only->role == ROLE_NONE && sink_is_full(self->sink, only->board)));
    if (closed->missing_line &&
        (closed->boards_seen == self->boards_seen || only_solution || boards->many)) {
        return closed->missing_line;
    }
    if (closed->gap_line &&
        (members_are_several(boards, self->sink) || (only && closed->role == ROLE_PUZZLE))) {
        return closed->gap_line;
    }
    const bool lacks_puzzle = only && only->role == ROLE_SOLUTION && self->paired &&
                              !closed->list && closed->role == ROLE_NONE && !closed->named &&
                              !boards->damaged && self->boards_seen == closed->boards_seen + 1;
    return lacks_puzzle ? closed->line : 0;
}

void tree_close(tree *self) {
    if (self->sink->failed) {
        return;
    }
    node *closed = &self->path[self->depth--];
    const uint64_t lost = find_missing_puzzle(self, closed);
    if (lost) {
        closed->members.damaged = true;
        sink_damage(self->sink, lost, NO_PUZZLE);
    }
    if (closed->list && closed->role == ROLE_PUZZLE && !closed->cells &&
        closed->boards_seen == self->boards_seen) {
        self->path[self->depth].missing_line = closed->line;
    }
    const bool among_boards =
        closed->fragment_line && (closed->list ? members_are_several(&closed->members, self->sink)
                                               : closed->members.many || closed->members.count);
    if (among_boards && !closed->members.damaged) {
        closed->members.damaged = true;
        sink_damage(self->sink, closed->fragment_line, "a board is missing or cut short");
    }
    self->paired |= !closed->list && closed->members.count == 2;
    members_close(&closed->members, self->sink, &self->unpaired);
    if (closed->cells && !among_boards && (closed->rows || !closed->never_flat_board)) {
        take_list(self, closed);
    }
    if (!closed->list && !closed->named) {
        backlog_clear(&self->unpaired);
    }
}
