#include "sudoku/writer.h"

#include "base/parse.h"
#include "sudoku/pencilmarks.h"

#include <string.h>

bool layout_parse(const char *name, layout *value, errmsg *error) {
    int64_t index = 0;
    if (!parse_choice(name, LAYOUT_NAMES, &index, error)) {
        return false;
    }
    *value = (layout)index;
    return true;
}

static char *write_line(geometry shape, const uint8_t *board, char *out) {
    board_to_text(shape, board, out);
    out[shape.cells] = '\n';
    return out + shape.cells + 1;
}

static char *write_pencilmark_line(geometry shape, const uint8_t *board, char *out) {
    (void)shape;
    pencilmarks_to_text(board, out);
    out[PENCILMARK_LENGTH] = '\n';
    return out + PENCILMARK_LENGTH + 1;
}

/* Up to 9x9 every cell is a digit and a space, which vectorises; the row ends are put in after. */
static char *write_small_course(geometry shape, const uint8_t *restrict board, char *restrict out) {
    for (size_t cell = 0; cell < shape.cells; cell++) {
        out[2 * cell] = (char)('0' + board[cell]);
        out[2 * cell + 1] = ' ';
    }
    for (size_t row = 1; row <= shape.side; row++) {
        out[2 * row * shape.side - 1] = '\n';
    }
    return out + 2 * (size_t)shape.cells;
}

static char *write_course(geometry shape, const uint8_t *board, char *out) {
    if (shape.side <= 9) {
        return write_small_course(shape, board, out);
    }
    for (size_t cell = 0; cell < shape.cells; cell++) {
        if (board[cell] > 9) {
            *out++ = (char)('0' + board[cell] / 10);
        }
        *out++ = (char)('0' + board[cell] % 10);
        *out++ = (cell + 1) % shape.side ? ' ' : '\n';
    }
    return out;
}

static char *write_rule(geometry shape, char *out) {
    for (uint32_t stack = 0; stack < shape.box_height; stack++) {
        *out++ = '+';
        out = (char *)memset(out, '-', 2 * shape.box_width + 1) + 2 * shape.box_width + 1;
    }
    return stpcpy(out, "+\n");
}

static char *write_grid(geometry shape, const uint8_t *board, char *out) {
    char symbols[MAX_CELLS + 1];
    board_to_text(shape, board, symbols);
    for (uint32_t row = 0; row < shape.side; row++) {
        out = row % shape.box_height ? out : write_rule(shape, out);
        for (uint32_t column = 0; column < shape.side; column++) {
            out = stpcpy(out, column % shape.box_width ? "" : "| ");
            *out++ = symbols[row * shape.side + column];
            *out++ = ' ';
        }
        out = stpcpy(out, "|\n");
    }
    return write_rule(shape, out);
}

static char *write_candidates(geometry shape, const uint8_t *board, char *out) {
    (void)shape;
    return pencilmarks_draw(board, out);
}

static const struct {
    char *(*write)(geometry shape, const uint8_t *board, char *out);
    const char *header;
    bool spaced; /* an empty line between boards */
} layouts[] = {
    [LAYOUT_LINE] = {write_line, "", false},
    [LAYOUT_COURSE] = {write_course, "", true},
    [LAYOUT_GRID] = {write_grid, "", true},
    [LAYOUT_CSV] = {write_line, "puzzle\n", false},
    [LAYOUT_COURSE_TIGHT] = {write_course, "", false},
};

bool writer_check(const writer *self, errmsg *error) {
    return !self->shape.pencilmarks || layouts[self->layout].write != write_course ||
           FAIL(error, "the course layout cannot hold pencilmark puzzles; use line, grid or csv");
}

/* Reserves room for any `count` boards, and writes what goes before the first. */
static char *start_entries(writer *self, size_t count) {
    const size_t most = self->shape.pencilmarks ? PENCILMARK_GRID_LENGTH : 8 * self->shape.cells;
    char *out = buffer_reserve(&self->text, count * (most + 64));
    if (!self->started) {
        self->started = true;
        return stpcpy(out, layouts[self->layout].header);
    }
    *out = '\n';
    return out + layouts[self->layout].spaced;
}

static void end_entries(writer *self, const char *end) {
    buffer_commit(&self->text, (size_t)(end - self->text.data) - self->text.length);
}

void writer_boards(writer *self, const uint8_t *boards, size_t count) {
    if (count == 0) {
        return;
    }
    const geometry shape = self->shape;
    const bool spaced = layouts[self->layout].spaced;
    char *(*write)(geometry, const uint8_t *, char *) = layouts[self->layout].write;
    if (shape.pencilmarks) {
        write = write == write_line ? write_pencilmark_line : write_candidates;
    }
    const size_t size = geometry_puzzle_size(shape);
    char *out = start_entries(self, count);
    for (size_t i = 0; i < count; i++) {
        out = write(shape, boards + i * size, out);
        *out = '\n';
        out += spaced;
    }
    end_entries(self, out - spaced);
}

void writer_word(writer *self, const char *word) {
    end_entries(self, start_entries(self, 1));
    buffer_text(&self->text, word);
    buffer_char(&self->text, '\n');
}
