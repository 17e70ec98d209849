#include "exec/exercise/exact_layout.h"

#include <ctype.h>
#include <string.h>

enum { CELLS = 81, ROW_BYTES = 18, GRID_BYTES = 2 * CELLS, STRIDE = GRID_BYTES + 1 };

#define ROW "        \n"
static const char after_cell[] = ROW ROW ROW ROW ROW ROW ROW ROW ROW;

/* Reads all but the newline after the last digit. It has no branches, so that it vectorises. */
static bool read_grid(const char *restrict text, uint8_t *restrict grid) {
    uint8_t wrong = 0;
    for (size_t cell = 0; cell < CELLS - 1; cell++) {
        grid[cell] = (uint8_t)(text[2 * cell] - '0');
        wrong |= (uint8_t)((grid[cell] > 9) | (text[2 * cell + 1] != after_cell[cell]));
    }
    grid[CELLS - 1] = (uint8_t)(text[GRID_BYTES - 2] - '0');
    return !wrong && grid[CELLS - 1] <= 9;
}

/* Whether the byte may stand so far from the start of a grid. */
static bool fits(char byte, size_t offset) {
    if (offset >= GRID_BYTES) {
        return byte == '\n';
    }
    return offset % 2 ? byte == after_cell[offset / 2] : isdigit((unsigned char)byte) != 0;
}

static void explain_row(const char *line, size_t length, size_t column, flaw *found) {
    AUTO_FREE char *quoted = program_output_quote(line, length);
    const bool row_is_whole = column == ROW_BYTES - 1;
    if (!length) {
        flaw_set(found, "expected a row of nine digits, not an empty line");
    } else if (row_is_whole && line[column] == '\r') {
        flaw_set(found, "the row ends with a carriage return; end it with \\n, not \\r\\n");
    } else if (row_is_whole && line[column] == ' ' &&
               (column + 1 == length || !isdigit((unsigned char)line[column + 1]))) {
        flaw_set(found, "the row ends with a space; put spaces only between the digits");
    } else {
        flaw_set(found, "expected %s at character %zu of %s",
                 row_is_whole ? "the end of the line"
                 : column % 2 ? "a space"
                              : "a digit",
                 column + 1, quoted);
    }
}

/* The text is right up to `start`, where a grid begins, and goes wrong before the next does. */
static void explain(program_output *self, const char *text, size_t size, size_t start) {
    const uint32_t grids = (uint32_t)(start / STRIDE);
    size_t offset = 0;
    while (start + offset < size && offset < STRIDE && fits(text[start + offset], offset)) {
        offset++;
    }
    const size_t column = offset < STRIDE ? offset % ROW_BYTES : 0;
    const char *line = text + start + offset - column;
    const char *end = memchr(line, '\n', (size_t)(text + size - line));
    const size_t length = (size_t)((end ? end : text + size) - line);
    AUTO_FREE char *quoted = program_output_quote(line, length);
    self->flaw_line = grids * EXACT_LINES_PER_GRID + (uint32_t)(offset / ROW_BYTES) + 1;
    self->flaw_line += offset == STRIDE;
    if (start + offset == size) {
        flaw_set(&self->found, "the file is short: it ends after %u of %u grids", self->answers,
                 self->wanted);
    } else if (offset < GRID_BYTES) {
        explain_row(line, length, column, &self->found);
    } else if (self->answers < self->wanted) {
        flaw_set(&self->found, "expected an empty line between grids %u and %u, not %s", grids + 1,
                 grids + 2, quoted);
    } else {
        flaw_set(&self->found, "the file goes on after grid %u, the last one asked for, with %s",
                 self->wanted, length ? quoted : "a second empty line");
    }
}

void exact_layout_read(program_output *self, const char *text, size_t size) {
    for (size_t start = 0; self->answers < self->wanted; start += STRIDE) {
        const size_t left = size - start;
        if (left < GRID_BYTES - 1 ||
            !read_grid(text + start, self->boards + (size_t)self->answers * CELLS)) {
            explain(self, text, size, start);
            return;
        }
        self->counts[self->answers++] = 1;
        const size_t gap = LESSER(left - (GRID_BYTES - 1), 2);
        if (memcmp(text + start + GRID_BYTES - 1, "\n\n", gap) != 0 ||
            (self->answers == self->wanted ? left > STRIDE : left < STRIDE)) {
            explain(self, text, size, start);
            return;
        }
    }
}
