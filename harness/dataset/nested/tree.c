#include "dataset/nested/tree.h"

#include "dataset/boards/line_kind.h"
#include "dataset/boards/scan.h"
#include "dataset/boards/variants.h"
#include "dataset/input/limits.h"
#include "dataset/nested/members.h"

#include <ctype.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define DIGITS_OVER_4 (CODE_BIT(CODE_DOT) - CODE_BIT(5))
#define NO_PUZZLE "the puzzle is missing, cut short or not a board"
#define NO_BOARD "a value among the puzzles is no board, and is passed over"

/* What the name of a member, and those around it, say about it. */
typedef struct label {
    role role;
    topic topic;
    uint64_t key; /* a hash of the name and its depth, or 0 if it has none or is numbered */
} label;

typedef struct node {
    uint64_t line;
    label is;
    bool list;
    bool named;
    bool statistic;       /* its name is that of ratings or the like */
    uint64_t boards_seen; /* the tree's count when this node opened */

    /* The lines of members that are no boards, or 0. */
    uint64_t missing_line; /* one that is named as the puzzle */
    uint64_t gap_line;     /* an item of a list that stands for nothing, or a numbered member */
    uint64_t odd_line;     /* any other item, or any other member that stands for nothing */
    uint64_t void_line;    /* a [] or "N/A" under an unknown name */
    members members;

    /* Its items, as far as they are cells or rows. */
    uint8_t codes[MAX_CELLS];
    size_t cells, strays, rows;
    size_t width; /* of the first row */
    bool ragged;  /* another row has another */
} node;

struct tree {
    puzzle_sink *sink;
    node path[LIMIT_NESTING + 1]; /* the first stands for the file */
    size_t depth;
    uint64_t boards_seen; /* boards so far, valid or not */
    backlog unpaired;
    uint64_t puzzle_key;                      /* the key of the first puzzle that had one, or 0 */
    uint64_t empty_keys[64], empty_lines[64]; /* a hash table of keys that stood for nothing */
    bool text_board_seen;                     /* some board was given as a string */
    bool paired;                              /* an object has had two boards */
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
static label label_of(const tree *self, const char *name) {
    label is = self->path[self->depth].is;
    const bool word = name && !isdigit((uint8_t)*name);
    const role own = word                             ? role_of_name(name, strlen(name))
                     : name || is.role == ROLE_PUZZLE ? ROLE_BOARD
                                                      : ROLE_NONE;
    const topic about = word ? variants_topic(name, strlen(name), own) : TOPIC_OTHER;
    return (label){role_is_solution(is.role) || is.role == ROLE_STATE ? is.role : own,
                   GREATER(is.topic, about), word ? XXH64(name, strlen(name), self->depth) : 0};
}

static puzzle_sink *note_damage(tree *self) {
    self->boards_seen++;
    self->path[self->depth].members.damaged = true;
    self->unpaired.overflowed = true; /* later puzzles would get the wrong solutions */
    self->unpaired.matched = self->unpaired.entries.length;
    return self->sink;
}
#define report_damage(self, ...) sink_damage(note_damage(self), __VA_ARGS__)

static void add_board(tree *self, geometry shape, const uint8_t *codes, role is, uint64_t line) {
    puzzle_sink *sink = self->sink;
    node *parent = &self->path[self->depth];
    member next = {.line = line, .role = is};
    errmsg why;
    if (is == ROLE_STATE) {
        if (shape.side == sink->shape.side || shape.side == 9) {
            sink_warn(sink, line, "a board that seems to be a game's state is passed over");
        }
        return;
    }
    sink->shape = sink->shape.side ? sink->shape : shape;
    memcpy(next.board, codes, shape.cells);
    if (shape.side != sink->shape.side) {
        report_damage(self, line,
                      "the puzzle has %u cells, not %u; all puzzles of a file have one size",
                      shape.cells, sink->shape.cells);
    } else if (!symbols_resolve(&sink->symbols, shape, next.board, &why)) {
        report_damage(self, line, "%s", why.text);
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
    to->ragged |= count != to->width;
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

/* Takes the text if it is a board, a row or a damaged board. Returns whether it is what is left of
 * a board. */
static bool take_text(tree *self, const char *text, role is, uint64_t number) {
    node *parent = &self->path[self->depth];
    tokens *line = &self->line;
    tokens_split(line, text, tokens_delimiter(text));
    geometry shape = self->sink->shape;
    errmsg why;
    const geometry likely = shape.side ? shape : geometry_of(3, 3);
    const bool rounded = scan_rounded(text, likely, &why);
    uint8_t codes[MAX_SIDE + 1];
    const size_t count = rounded ? 0 : read_row(line, codes);
    parent->list |= is == ROLE_ROW && count;
    if (count && is_row(self, parent, codes, count)) {
        add_row(parent, codes, count);
        return line_has_fragment(line, likely);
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
        self->sink->hint = line_suggest_cause(line);
        report_damage(self, number, "%s", why.text);
        return false;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        self->text_board_seen = true;
        add_board(self, shape, found.boards[i].codes, is, number);
    }
    return !found.count && (rounded || line_has_fragment(line, geometry_of(3, 3)));
}

/* Notes a puzzle. The key of the first is where the other records must have theirs. */
static void note_puzzle(tree *self, label is) {
    const size_t slot = is.key % COUNT_OF(self->empty_keys);
    if (is.key && !self->puzzle_key && is.role <= ROLE_BOARD) {
        self->puzzle_key = is.key;
        if (self->empty_keys[slot] == is.key && is.role != ROLE_PUZZLE) {
            sink_damage(self->sink, self->empty_lines[slot], NO_PUZZLE);
        }
    }
}

/* Notes a member that is no board. Its container decides on closing whether it should have been. */
static void note_no_board(tree *self, uint64_t key, bool required, bool empty, uint64_t line) {
    node *parent = &self->path[self->depth];
    const size_t slot = key % COUNT_OF(self->empty_keys);
    const bool usual_key = key && key == self->puzzle_key;
    if (required || (usual_key && empty)) {
        parent->missing_line = line;
    } else if (self->depth ? usual_key : empty) {
        sink_warn(self->sink, line, NO_BOARD);
    } else if (!key || empty) {
        uint64_t *first = !key && empty ? &parent->gap_line : &parent->odd_line;
        *first = *first ? *first : line;
    }
    if (empty && key && self->empty_keys[slot] != key) {
        self->empty_keys[slot] = key;
        self->empty_lines[slot] = line;
    }
}

void tree_value(tree *self, const char *name, char *text, uint64_t line) {
    node *parent = &self->path[self->depth];
    const label is = label_of(self, name);
    const size_t length = tokens_simplify(text);
    const uint8_t code = strcmp(text, " ") == 0 ? CODE_EMPTY : symbols_cell(text, length);
    const bool empty = code >= CODE_EMPTY && line_is_missing_value(text, length);
    const bool cell = !name && self->depth && (code != CODE_STRAY || length < MIN_SIDE || empty);
    const uint64_t boards_seen = self->boards_seen;
    const bool fragment = !cell && length >= MIN_SIDE && take_text(self, text, is.role, line);
    const bool board = self->boards_seen > boards_seen;
    if (is.topic || (!board && !cell)) {
        variants_check(self->sink, line, is.topic, text, length);
    }
    const token number = {.text = text, .length = (uint32_t)length};
    if (cell) {
        add_codes(parent, &code, 1);
        note_no_board(self, 0, false, empty, line);
    } else if (name && (is.role == ROLE_COUNT || is.role == ROLE_SOLUTIONS) &&
               token_is_number(&number)) {
        parent->members.solutions = token_number(&number);
    } else if (board && strpbrk(text, "0._*xX-?")) {
        note_puzzle(self, is);
    } else if (!board && is.role != ROLE_STATE) {
        const bool required =
            is.role == ROLE_PUZZLE || (fragment && is.key && is.role == ROLE_BOARD);
        parent->void_line = empty && code == CODE_STRAY && !is.role ? line : parent->void_line;
        note_no_board(self, is.key, required, empty || fragment || (name && !is.key), line);
        if (length == 81 && self->line.count == 1) {
            sink_warn(self->sink, line, "this looks like a board, but is passed over");
        }
    }
}

void tree_open(tree *self, const char *name, bool list, uint64_t line) {
    if (self->depth == LIMIT_NESTING) {
        sink_fail(self->sink, line, "the data is nested deeper than the limit of %d levels",
                  LIMIT_NESTING);
        return;
    }
    const label is = label_of(self, name);
    self->path[++self->depth] =
        (node){.line = line,
               .is = is,
               .list = list,
               .named = name,
               .statistic = list && name && !is.role && role_is_statistic(name),
               .boards_seen = self->boards_seen,
               .members.solutions = NO_NUMBER};
}

/* Whether a list that makes no board was meant to be one, rather than tags or statistics. */
static bool is_meant_as_board(const tree *self, const node *list) {
    const size_t cells = self->sink->shape.side ? self->sink->shape.cells : 81;
    const bool about_square = list->rows >= 3 && list->width >= 3 &&
                              list->rows + list->width >= 7 && list->rows <= list->width + 2 &&
                              list->width <= list->rows + 2;
    return list->is.role == ROLE_PUZZLE ||
           (list->is.role != ROLE_STATE && list->strays * 8 <= list->cells &&
            (about_square ||
             (list->cells * 2 > cells && (!list->rows || list->width >= MIN_SIDE))));
}

static void take_list(tree *self, const node *list) {
    geometry shape;
    node *parent = &self->path[self->depth];
    const bool regular = !list->ragged && (!list->rows || list->rows * list->width == list->cells);
    if (list->cells > MAX_CELLS || (!list->rows && list->cells == 36 && list->strays > 1)) {
        self->sink->hint = self->sink->total ? NULL : LINE_TOO_LARGE;
    }
    if (!list->rows && !list->named && is_row(self, parent, list->codes, list->cells)) {
        add_row(parent, list->codes, list->cells);
    } else if (regular && (!list->rows || list->rows == list->width) &&
               geometry_for_cells(list->cells, &shape) &&
               (!list->strays || is_meant_as_board(self, list))) {
        add_board(self, shape, list->codes, list->is.role, list->line);
    } else if (regular && list->width == 16 && list->cells <= MAX_CELLS &&
               !(symbols_used(list->codes, list->cells) & DIGITS_OVER_4)) {
        for (size_t i = 0; i < list->rows; i++) {
            parent->members.many = true;
            add_board(self, geometry_of(2, 2), list->codes + 16 * i, list->is.role, list->line);
        }
    } else if (!list->rows && is_meant_as_board(self, list)) {
        report_damage(self, list->line, "the list has %zu cells, so is no board", list->cells);
    } else if (is_meant_as_board(self, list) ||
               (list->strays * 8 <= list->cells && list->width > 12)) {
        report_damage(self, list->line, "the grid has %zu rows of %s%zu cells", list->rows,
                      regular ? "" : "unequal length, with ", regular ? list->width : list->cells);
    }
}

/* Returns the line at which a container lacks a puzzle that it should have, or 0. */
static uint64_t find_missing_puzzle(const tree *self, const node *closed) {
    const members *boards = &closed->members;
    const member *only = boards->count == 1 ? boards->held : NULL;
    const bool only_solution =
        only && (role_is_solution(only->role) ||
                 (only->role == ROLE_NONE && sink_is_full(self->sink, only->board)));
    if (closed->missing_line &&
        (closed->boards_seen == self->boards_seen || only_solution || boards->many)) {
        return closed->missing_line;
    }
    if (closed->gap_line &&
        (members_are_several(boards, self->sink) || (only && closed->is.role == ROLE_PUZZLE))) {
        return closed->gap_line;
    }
    const bool lacks_puzzle = only && only->role == ROLE_SOLUTION && self->paired &&
                              !closed->list && closed->is.role == ROLE_NONE && !closed->named &&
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
    const members *boards = &closed->members;
    const bool has_boards = self->boards_seen > closed->boards_seen;
    const bool collection =
        members_are_several(boards, self->sink) || (closed->list && has_boards && !boards->count);
    const uint64_t odd = collection && closed->odd_line           ? closed->odd_line
                         : closed->gap_line || boards->held->role ? closed->gap_line
                                                                  : closed->void_line;
    if (odd && !lost && has_boards && (collection || boards->count == 1)) {
        sink_warn(self->sink, odd, NO_BOARD);
    }
    self->paired |= !closed->list && boards->count == 2;
    members_close(&closed->members, self->sink, &self->unpaired);
    /* Where boards are strings, a flat list under an unknown name is no puzzle. */
    if (self->text_board_seen && closed->named && !closed->rows && !closed->is.role) {
        closed->is.role = closed->cells ? ROLE_STATE : ROLE_NONE;
    }
    if (closed->cells && !(lost && has_boards) && (closed->rows || !closed->statistic)) {
        take_list(self, closed);
    }
    const bool empty = closed->list && !closed->cells && !closed->odd_line;
    const bool unknown = !closed->is.role && !closed->is.topic;
    if (self->boards_seen == closed->boards_seen && closed->is.role != ROLE_STATE) {
        closed[-1].void_line = empty && unknown ? closed->line : closed[-1].void_line;
        note_no_board(self, closed->is.key, empty && closed->is.role == ROLE_PUZZLE, empty,
                      closed->line);
    } else if (!has_boards && memchr(closed->codes, 0, LESSER(closed->cells, MAX_CELLS))) {
        note_puzzle(self, closed->is);
    }
    if (!closed->list && !closed->named) {
        buffer_cut(&self->unpaired.entries, 0);
        self->unpaired = (backlog){.entries = self->unpaired.entries};
    }
}
