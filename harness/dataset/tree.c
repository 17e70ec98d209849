#include "dataset/tree.h"

#include "dataset/bounds.h"
#include "dataset/habit.h"
#include "dataset/members.h"
#include "dataset/scan.h"
#include "dataset/titles.h"

#include <ctype.h>
#include <string.h>

#define NO_PUZZLE "the puzzle is missing, or is not a board"

typedef struct node {
    uint64_t line;
    role role; /* of its own name, or handed down */
    bool list;
    bool named;
    bool aside;            /* as a flat list of numbers, it is no board */
    uint64_t sighted;      /* the tree's, when it opened */
    uint64_t missing_line; /* where a member named as the puzzle was no board, or 0 */
    uint64_t odd_line;     /* where an item was empty, or a piece of a board, or 0 */
    uint64_t gap_line;     /* where a numbered member was no board, or 0 */
    members members;

    /* Its items, as far as they are cells or rows. */
    uint8_t codes[MAX_CELLS];
    size_t cells, strays, rows;
    size_t width;     /* of the first row */
    size_t odd_width; /* of the first row that differs, or 0 */
} node;

struct tree {
    harvest *out;
    node path[LIMIT_NESTING + 1]; /* the first stands for the file */
    size_t depth;
    uint64_t sighted; /* boards so far, sound or not */
    backlog waiting;
    habit usual;
    bool spelt;  /* a board has come as a text */
    bool paired; /* an object has had two boards */
    tokens line;
};

tree *tree_new(harvest *out) {
    tree *self = mem_alloc(1, sizeof *self);
    self->out = out;
    self->path[0] = (node){.list = true, .members.many = true};
    return self;
}

void tree_free(tree *self) {
    if (self) {
        buffer_free(&self->waiting.boards);
        buffer_free(&self->waiting.indices);
        free(self);
    }
}

/* All that lies under "solution" is one; a puzzle's name reaches only items and numbered keys. */
static role role_within(const node *parent, const char *name) {
    const role above = parent->role;
    if (above == ROLE_SOLUTION || above == ROLE_SOLUTIONS || above == ROLE_STATE) {
        return above;
    }
    if (!name || isdigit((uint8_t)*name)) {
        return above == ROLE_PUZZLE || name ? ROLE_BOARD : ROLE_NONE;
    }
    return name_role(name, strlen(name));
}

static void spoil(tree *self, uint64_t line, const errmsg *why) {
    self->sighted++;
    self->path[self->depth].members.spoiled = true;
    self->waiting.overflowed = true; /* later boards would be matched one off */
    self->waiting.matched = self->waiting.boards.length;
    harvest_damage(self->out, line, "%s", why->text);
}

static void add_board(tree *self, geometry shape, const uint8_t *codes, role is, uint64_t line) {
    harvest *out = self->out;
    node *parent = &self->path[self->depth];
    member next = {.line = line, .role = is};
    errmsg why;
    if (is == ROLE_STATE) {
        return;
    }
    out->shape = out->shape.side ? out->shape : shape;
    memcpy(next.board, codes, shape.cells);
    if (shape.side != out->shape.side) {
        error_set(&why, "the puzzle has %u cells, not %u; all puzzles of a file have one size",
                  shape.cells, out->shape.cells);
        spoil(self, line, &why);
    } else if (!symbols_resolve(&out->symbols, shape, next.board, &why)) {
        spoil(self, line, &why);
    } else {
        self->sighted++;
        members_add(&parent->members, out, &self->waiting, &next, parent->list && parent->named);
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
    const harvest *out = self->out;
    if (!parent->list || parent == self->path || count > MAX_SIDE + 1) {
        return false;
    }
    if (count != 16 || out->shape.side) {
        return count != out->shape.cells;
    }
    const bool small = !(symbols_used(codes, count) & (CODE_BIT(CODE_DOT) - CODE_BIT(5)));
    return !small || parent->rows || out->leaning == LEAN_GRIDS ||
           (out->leaning != LEAN_LINES && !symbols_repeat(codes, count));
}

static void add_row(node *to, const uint8_t *codes, size_t count) {
    to->width = to->rows++ ? to->width : count;
    to->odd_width = to->odd_width || count == to->width ? to->odd_width : count;
    add_codes(to, codes, count);
}

/* A text as a row of as many cells as it has: numbers if they stand apart, else characters. */
static size_t read_row(const tokens *line, uint8_t codes[MAX_SIDE + 1]) {
    size_t count = 0;
    bool apart = line->count >= MIN_SIDE;
    for (uint32_t i = 0; i < line->count; i++) {
        apart &= line->items[i].length <= 2;
    }
    for (const token *word = line->items; word < line->items + line->count; word++) {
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

/* Returns whether the text is a board, a row or the remains of a board. */
static bool take_text(tree *self, const char *text, role is, uint64_t number) {
    node *parent = &self->path[self->depth];
    tokens *line = &self->line;
    tokens_split(line, text, tokens_delimiter(text));
    geometry shape = self->out->shape;
    errmsg why;
    const geometry likely = shape.side ? shape : geometry_of(3, 3);
    if ((is != ROLE_NONE || parent->list) && scan_rounded(text, likely, &why)) {
        spoil(self, number, &why);
        return true;
    }
    uint8_t codes[MAX_SIDE + 1];
    const size_t count = read_row(line, codes);
    parent->list |= is == ROLE_ROW && count;
    if (count && is_row(self, parent, codes, count)) {
        parent->odd_line = title_hides_cells(line, likely) ? number : parent->odd_line;
        add_row(parent, codes, count);
        return true;
    }
    sightings found;
    if (shape.side) {
        scan_boards(line, shape, &self->out->symbols, &found);
    } else if (!scan_any_shape(line, &shape, &found)) {
        shape = scan_nearest_shape(line);
    }
    /* A time stamp is as long as a 4x4 puzzle. */
    const bool suspect = is != ROLE_STATE && (is != ROLE_NONE || parent->list || strlen(text) > 32);
    if (suspect && scan_wreck(line, shape, &found, &why)) {
        spoil(self, number, &why);
        return true;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        self->spelt = true;
        add_board(self, shape, found.boards[i].codes, is, number);
    }
    return found.count;
}

/* Whether a text that is no board has taken the place of the file's puzzles. */
static bool is_lost_puzzle(tree *self, const char *name, const char *text, uint64_t line) {
    const size_t length = strlen(text);
    errmsg unused;
    const bool vacant = symbols_cell(text, length) == CODE_EMPTY || title_holds_sheet_error(text) ||
                        (length >= MIN_SIDE && (scan_rounded(text, geometry_of(3, 3), &unused) ||
                                                title_hides_cells(&self->line, geometry_of(3, 3))));
    return vacant && habit_note_vacancy(&self->usual, name, self->depth, line);
}

void tree_value(tree *self, const char *name, char *text, uint64_t line) {
    if (self->out->failed) {
        return;
    }
    node *parent = &self->path[self->depth];
    const role is = role_within(parent, name);
    tokens_simplify(text);
    const size_t length = strlen(text);
    const uint8_t code = strcmp(text, " ") == 0 ? CODE_EMPTY : symbols_cell(text, length);
    if (!name && self->depth && (code != CODE_STRAY || length < MIN_SIDE)) {
        parent->odd_line = code == CODE_EMPTY ? line : parent->odd_line;
        add_codes(parent, &code, 1);
        return;
    }
    const bool numbered = name && isdigit((uint8_t)*name);
    const bool usual_name = name && !numbered && (is == ROLE_NONE || is == ROLE_BOARD);
    const uint64_t sighted = self->sighted;
    if (name && (is == ROLE_COUNT || is == ROLE_SOLUTIONS) && length && length <= 9 &&
        strspn(text, "0123456789") == length) {
        parent->members.solutions = strtoull(text, NULL, 10);
    } else if (length < MIN_SIDE || !take_text(self, text, is, line)) {
        const bool piece = length >= MIN_SIDE && is != ROLE_STATE && (is != ROLE_NONE || !name) &&
                           title_hides_cells(&self->line, geometry_of(3, 3));
        const bool lost = usual_name && is_lost_puzzle(self, name, text, line);
        parent->missing_line =
            is == ROLE_PUZZLE || lost || (piece && is == ROLE_BOARD) ? line : parent->missing_line;
        parent->gap_line = numbered && !parent->gap_line ? line : parent->gap_line;
        parent->odd_line = piece ? line : parent->odd_line;
    } else if (usual_name && self->sighted > sighted && strpbrk(text, "0._*xX-?")) {
        const uint64_t earlier = habit_note_puzzle(&self->usual, name, self->depth);
        if (earlier) {
            harvest_damage(self->out, earlier, NO_PUZZLE);
        }
    }
}

void tree_open(tree *self, const char *name, bool list, uint64_t line) {
    if (self->depth == LIMIT_NESTING) {
        harvest_fail(self->out, line, "the data is nested deeper than the limit of %d levels",
                     LIMIT_NESTING);
    }
    if (self->out->failed) {
        return;
    }
    const role is = role_within(&self->path[self->depth], name);
    self->path[++self->depth] =
        (node){.line = line,
               .role = is,
               .list = list,
               .named = name,
               .aside = name && is == ROLE_NONE && (self->spelt || name_is_statistic(name)),
               .sighted = self->sighted,
               .members.solutions = NO_COUNT};
}

/* Whether a list that makes no board was meant to be one, rather than tags or statistics. */
static bool was_meant(const tree *self, const node *list) {
    const size_t cells = self->out->shape.side ? self->out->shape.cells : 81;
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
               (!list->strays || was_meant(self, list))) {
        add_board(self, shape, list->codes, list->role, list->line);
    } else if (regular && list->width == 16 && list->cells <= MAX_CELLS &&
               !(symbols_used(list->codes, list->cells) & (CODE_BIT(CODE_DOT) - CODE_BIT(5)))) {
        for (size_t i = 0; i < list->rows; i++) {
            parent->members.many = true;
            add_board(self, geometry_of(2, 2), list->codes + 16 * i, list->role, list->line);
        }
    } else if (was_meant(self, list) ||
               (list->rows && list->strays * 8 <= list->cells && list->width > 12)) {
        if (!list->rows) {
            error_set(&why, "the list has %zu cells, which make no board", list->cells);
        } else if (!regular) {
            error_set(&why, "the grid has rows of %zu and of %zu cells", list->width,
                      list->odd_width ? list->odd_width : 1);
        } else {
            error_set(&why, "the grid has %zu rows of %zu cells", list->rows, list->width);
        }
        spoil(self, list->line, &why);
    }
}

/* The line of a puzzle that a container should have and has not, or 0. */
static uint64_t find_loss(const tree *self, const node *closed) {
    const members *boards = &closed->members;
    const member *only = boards->count == 1 ? boards->held : NULL;
    const bool only_solution =
        only && (only->role >= ROLE_SOLUTION ||
                 (only->role == ROLE_NONE && harvest_is_full(self->out, only->board)));
    if (closed->missing_line &&
        (closed->sighted == self->sighted || only_solution || boards->many)) {
        return closed->missing_line;
    }
    if (closed->gap_line &&
        (members_are_several(boards, self->out) || (only && closed->role == ROLE_PUZZLE))) {
        return closed->gap_line;
    }
    const bool widowed = only && only->role == ROLE_SOLUTION && self->paired && !closed->list &&
                         closed->role == ROLE_NONE && !closed->named && !boards->spoiled &&
                         self->sighted == closed->sighted + 1;
    return widowed ? closed->line : 0;
}

void tree_close(tree *self) {
    if (self->out->failed) {
        return;
    }
    node *closed = &self->path[self->depth--];
    const uint64_t lost = find_loss(self, closed);
    if (lost) {
        closed->members.spoiled = true;
        harvest_damage(self->out, lost, NO_PUZZLE);
    }
    if (closed->list && closed->role == ROLE_PUZZLE && !closed->cells &&
        closed->sighted == self->sighted) {
        self->path[self->depth].missing_line = closed->line;
    }
    const bool among_boards =
        closed->odd_line && (closed->list ? members_are_several(&closed->members, self->out)
                                          : closed->members.many || closed->members.count);
    if (among_boards && !closed->members.spoiled) {
        closed->members.spoiled = true;
        harvest_damage(self->out, closed->odd_line, "a board is missing or cut short");
    }
    self->paired |= !closed->list && closed->members.count == 2;
    members_close(&closed->members, self->out, &self->waiting);
    if (closed->cells && !among_boards && (closed->rows || !closed->aside)) {
        take_list(self, closed);
    }
    if (!closed->list && !closed->named) {
        backlog_clear(&self->waiting);
    }
}
