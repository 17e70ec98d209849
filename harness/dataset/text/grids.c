#include "dataset/text/grids.h"

#include "sudoku/verify.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_HELD_BYTES = 8 << 20 };

static void drop_rows(grids *self, uint32_t count, uint32_t side) {
    self->rows -= count;
    memmove(self->codes, self->codes + (size_t)count * side, (size_t)self->rows * side);
    memmove(self->lines, self->lines + count, self->rows * sizeof *self->lines);
    memmove(self->gaps, self->gaps + count, self->rows * sizeof *self->gaps);
}

static bool is_damaged(const grids *self, uint32_t count, uint32_t side) {
    return memchr(self->codes, CODE_STRAY, (size_t)count * side);
}

static void add_values(const grids *self, const puzzle_sink *sink, uint32_t count, buffer *to) {
    for (EACH(code, self->codes, (size_t)count * sink->shape.side)) {
        const uint32_t value = (uint32_t)*code + (sink->symbols.zero == ZERO_VALUE);
        buffer_char(to, (char)(value <= sink->shape.side ? value : 0));
    }
}

/* A missing row shifts every later grid of its block, which shows as conflicts. So grids are
 * withdrawn from the one before the first conflict. Cut again from the block's end, those after the
 * last conflict line up, but for the first, which may be damaged too. Without a conflict the last
 * grid is cut short, unless the block is one grid with a row or two too many. */
static void report_uneven(const grids *self, puzzle_sink *sink, uint32_t count) {
    const geometry shape = sink->shape;
    size_t keep = sink->ready;
    while (keep < sink->count && !verify_has_conflict(shape, sink->boards + keep * shape.cells)) {
        keep++;
    }
    AUTO(buffer) block = {0};
    if (keep < sink->count) {
        buffer_add(&block, sink->boards + keep * shape.cells, (sink->count - keep) * shape.cells);
        add_values(self, sink, count, &block);
    }
    const uint8_t *end = (const uint8_t *)buffer_string(&block) + block.length;
    size_t tail = 0;
    while ((tail + 2) * shape.cells <= block.length &&
           !verify_has_conflict(shape, end - (tail + 1) * shape.cells)) {
        tail++;
    }
    tail -= tail > 0;
    const uint64_t last_line = self->lines[count - 1];
    const bool surplus = sink->count == sink->ready + 1 && count <= 2;
    keep -= keep > sink->ready && (keep < sink->count || surplus);
    const size_t rows = (sink->count - keep) * shape.side + count - tail * shape.side;
    const uint64_t start = keep < sink->count ? sink->queue[keep].line : self->lines[0];
    sink->count = keep;
    sink_release(sink);
    if (rows < 2 * (size_t)shape.side) {
        sink_damage(sink, start, "the grid has %zu row%s, not %u", rows, rows == 1 ? "" : "s",
                    shape.side);
    } else {
        sink_damage(sink, start,
                    "the %zu rows from here to line %" PRIu64 " do not make whole grids of %u; "
                    "a row is missing or surplus",
                    rows, last_line - tail * shape.side, shape.side);
    }
    for (; tail; tail--) {
        sink_hold(sink, last_line + 1 - tail * shape.side, end - tail * shape.cells, false);
    }
}

void grids_whole(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board) {
    self->gap = 0;
    self->just_ended = true;
    sink_hold(sink, line, board, false);
    if ((sink->count - sink->ready) * sink->shape.cells > MAX_HELD_BYTES) {
        sink_release(sink);
    }
}

/* Returns the number of rows between the grid's breaks of at least this kind, or 0 if it varies. */
static uint32_t band_of(const grids *self, uint32_t side, break_kind least) {
    uint32_t band = 1;
    while (band < side && self->gaps[band] < least) {
        band++;
    }
    for (uint32_t i = band + 1; i < side; i++) {
        const uint32_t gap = self->gaps[i] / least;
        if (band == 1 ? i == 2 && !gap : gap != (i % band ? 0 : self->gaps[band] / least)) {
            return 0;
        }
    }
    return side % band ? 0 : band;
}

static void take_grid(grids *self, puzzle_sink *sink) {
    const uint32_t side = sink->shape.side;
    const uint32_t band = sink->box_chosen ? 0 : band_of(self, side, BREAK_EMPTY);
    if (band > 1 && self->first.stack > 1 && self->first.stack * band == side) {
        sink->shape = geometry_of(self->first.stack, band);
    }
    errmsg why;
    const bool reported = is_damaged(self, side, side);
    if (!reported && symbols_resolve(&sink->symbols, sink->shape, self->codes, &why)) {
        grids_whole(self, sink, self->lines[0], self->codes);
    } else if (!reported) {
        sink_release(sink);
        sink_damage(sink, self->lines[0], "in the grid that starts here, %s", why.text);
    }
    drop_rows(self, side, side);
}

/* Returns how many of the rows are one damaged grid. It ends at the largest break among them, or
 * after them all if that comes nearer to a whole grid. */
static uint32_t damaged_rows(const grids *self, const puzzle_sink *sink, uint32_t gap_after) {
    const uint32_t side = sink->shape.side;
    const bool left_over = sink->count > sink->ready; /* from the block before them */
    uint32_t best = 1;
    for (uint32_t i = 2; i < side && !(left_over && self->gaps[best]); i++) {
        best = self->gaps[i] >= self->gaps[best] ? i : best;
    }
    const bool surplus = !left_over && self->rows > side && gap_after >= self->gaps[best] &&
                         self->rows - side < LESSER(best, side - best);
    return surplus ? self->rows : best;
}

/* Takes the grids that the rows make, and reports those that make none. `gap_after` is the sum of
 * the breaks after the last row, or 0 if the next row may still follow it. */
static void take_rows(grids *self, puzzle_sink *sink, uint32_t gap_after) {
    const uint32_t side = sink->shape.side;
    while (self->rows >= (gap_after == BREAK_END ? 1 : side)) {
        const bool enough = self->rows >= side;
        bool whole = enough && band_of(self, side, BREAK_EMPTY);
        if (!whole && !gap_after && self->rows < 2 * side) {
            return;
        }
        if (!whole && enough && self->rows % side == 0 && band_of(self, side, BREAK_RULE)) {
            AUTO(buffer) board = {0};
            add_values(self, sink, side, &board);
            whole = !verify_has_conflict(sink->shape, (const uint8_t *)board.data);
        }
        if (whole) {
            take_grid(self, sink);
            continue;
        }
        const uint32_t count = enough ? damaged_rows(self, sink, gap_after) : self->rows;
        if (!is_damaged(self, count, side)) {
            report_uneven(self, sink, count);
        }
        drop_rows(self, count, side);
    }
}

void grids_end(grids *self, puzzle_sink *sink) {
    take_rows(self, sink, BREAK_END);
    self->just_ended = false;
    sink_release(sink);
}

void grids_break(grids *self, puzzle_sink *sink, break_kind kind) {
    self->gap = LESSER(self->gap + kind, BREAK_END - 1);
    self->just_ended = false;
    if (!self->rows) {
        sink_release(sink);
    }
}

/* Whether the first row has no givens, or counts up. */
static bool may_be_heading(const grids *self, uint32_t side) {
    const uint8_t step = self->codes[0] != CODE_EMPTY;
    return !FIND(code, self->codes + 1, side - 1, *code != code[-1] + step);
}

void grids_row(grids *self, puzzle_sink *sink, uint64_t line, const row *cells, const errmsg *why) {
    const uint32_t side = sink->shape.side;
    const uint32_t gap = self->gap;
    if (gap && self->rows >= side) {
        take_rows(self, sink, gap);
        grids_break(self, sink, BREAK_EMPTY);
    }
    /* A heading stands over labelled rows, or over the only rule of a table, as in Markdown. */
    const bool ruled = self->rows == 2 && self->gaps[1] == BREAK_RULE && !gap;
    if (ruled || (self->rows == 1 && !why && cells->labelled && !self->first.labelled)) {
        self->gaps[1] = 0;
        drop_rows(self, may_be_heading(self, side), side);
    }
    if (!self->rows) {
        self->first = *cells;
    }
    /* Before empty fields, a stray first cell would pass for a label. */
    const row *first = &self->first;
    const bool ragged = cells->labelled != first->labelled
                            ? (cells->labelled ? cells : first)->fields
                            : cells->fields && first->fields && cells->fields != first->fields &&
                                  !cells->remarked && !first->remarked;
    if ((why || ragged) && !is_damaged(self, self->rows, side)) {
        sink_release(sink);
        sink_damage(sink, line, "%s", why ? why->text : "the row's fields differ from the first's");
    }
    uint8_t *codes = memcpy(self->codes + (size_t)self->rows * side, cells->codes, side);
    *codes = why || ragged ? CODE_STRAY : *codes;
    self->lines[self->rows] = line;
    self->gaps[self->rows++] = gap;
    self->gap = 0;
    self->just_ended = self->rows == side;
    if (self->rows >= side) {
        take_rows(self, sink, 0);
    }
}
