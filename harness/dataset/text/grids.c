#include "dataset/text/grids.h"

#include "sudoku/verify.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_HELD_BYTES = 8 << 20 };

bool grids_take_announced(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board) {
    const role announced = self->announced;
    self->announced = ROLE_NONE;
    if (announced == ROLE_STATE && sink->total) {
        return true;
    }
    if (announced == ROLE_SOLUTION && self->awaits_solution) {
        self->awaits_solution = false;
        sink_late_solution(sink, line, self->previous_index, self->previous, board);
        return true;
    }
    memcpy(self->previous, board, sink->shape.cells);
    self->awaits_solution = memchr(board, 0, sink->shape.cells);
    return false;
}

static void restart(grids *self) {
    self->rows = self->band = 0;
    self->damaged = false;
}

static void mark_damaged(grids *self) {
    self->damaged = true;
    self->awaits_solution = false;
    self->announced = ROLE_NONE;
}

/* Cuts the block into grids again, from its end back to grid `from`. Puts the grids after the last
 * conflict into `tail`, except the first, which may be damaged too. Returns their first line. */
static uint64_t realign(const grids *self, puzzle_sink *sink, size_t from, buffer *tail) {
    const geometry shape = sink->shape;
    uint8_t rest[MAX_CELLS];
    for (size_t i = 0; i < self->rows * shape.side; i++) {
        rest[i] = self->codes[i] < CODE_DOT
                      ? (uint8_t)(self->codes[i] + (sink->symbols.zero == ZERO_VALUE))
                      : 0;
        if (rest[i] > shape.side) {
            return self->lines[self->rows - 1] + 1;
        }
    }
    AUTO(buffer) block = {0};
    buffer_add(&block, sink->boards + from * shape.cells, (sink->count - from) * shape.cells);
    buffer_add(&block, rest, self->rows * shape.side);
    size_t start = block.length;
    while (start >= 2 * (size_t)shape.cells &&
           !verify_has_conflict(shape, (const uint8_t *)block.data + start - shape.cells)) {
        start -= shape.cells;
    }
    start = LESSER(start + shape.cells, block.length);
    buffer_add(tail, block.data + start, block.length - start);
    return self->lines[self->rows - 1] + 1 - tail->length / shape.side;
}

/* A missing row shifts every later grid of its block, which shows as conflicts. So grids are
 * withdrawn from the one before the first conflict until they line up again. Without a conflict
 * the last grid is cut short, unless the block is one grid with a row or two too many. */
static void report_uneven(grids *self, puzzle_sink *sink) {
    const geometry shape = sink->shape;
    size_t keep = sink->ready;
    while (keep < sink->count && !verify_has_conflict(shape, sink->boards + keep * shape.cells)) {
        keep++;
    }
    AUTO(buffer) tail = {0};
    const uint64_t tail_line =
        keep < sink->count ? realign(self, sink, keep, &tail) : self->lines[self->rows - 1] + 1;
    const bool surplus = sink->count == sink->ready + 1 && self->rows <= 2;
    keep -= keep > sink->ready && (keep < sink->count || surplus);
    const size_t rows = (sink->count - keep) * shape.side + self->rows - tail.length / shape.side;
    const uint64_t start = keep < sink->count ? sink->queue[keep].line : self->lines[0];
    sink->count = keep;
    sink_release(sink);
    if (rows < 2 * (size_t)shape.side) {
        sink_damage(sink, start, "the grid has %zu row%s, not %u%s", rows, rows == 1 ? "" : "s",
                    shape.side,
                    rows < shape.side && self->gap == BREAK_EMPTY ? ", before an empty line" : "");
    } else {
        sink_damage(sink, start,
                    "the %zu rows from here to line %" PRIu64 " do not make whole grids of %u; "
                    "a row is missing or surplus",
                    rows, tail_line - 1, shape.side);
    }
    for (size_t at = 0; at < tail.length; at += shape.cells) {
        sink_hold(sink, tail_line + at / shape.side, (const uint8_t *)tail.data + at, false);
    }
}

void grids_end(grids *self, puzzle_sink *sink) {
    if (self->rows && !self->damaged) {
        report_uneven(self, sink);
        mark_damaged(self);
    }
    restart(self);
    self->just_ended = false;
    sink_release(sink);
}

void grids_break(grids *self, puzzle_sink *sink, break_kind kind) {
    self->gap += kind;
    self->just_ended = false;
    if (!self->rows) {
        sink_release(sink);
    }
}

/* Checks that the breaks before the next row, or the lack of any, fit the grid's bands. */
static void check_gap(grids *self, puzzle_sink *sink) {
    const uint32_t side = sink->shape.side;
    if (!self->gap) {
        if (self->band && self->rows == 2 * self->band && self->band != self->last_band) {
            /* What looked like a band was a short grid, and a new one began after it. */
            const uint32_t kept = self->band;
            self->rows = kept;
            grids_end(self, sink);
            memmove(self->codes, self->codes + kept * side, kept * side);
            memmove(self->lines, self->lines + kept, kept * sizeof *self->lines);
            self->rows = kept;
        }
        return;
    }
    if (!self->band && self->last_band > 1 && self->gap == self->last_band_gap) {
        self->band = self->last_band;
        self->band_gap = self->gap;
    } else if (!self->band && side % self->rows == 0 && sink->count == sink->ready) {
        self->band = self->rows;
        self->band_gap = self->gap;
    } else if (!self->band && !sink->total && self->rows <= sink->shape.box_height + 1) {
        self->band = sink->shape.box_height; /* the file's first band is damaged */
        self->band_gap = self->gap;
    }
    if (!self->band || (self->band > 1 && self->gap != self->band_gap)) {
        grids_end(self, sink);
    } else if (self->rows % self->band) {
        if (!self->damaged) {
            sink_damage(
                sink, self->lines[self->rows - 1],
                "the grid has %u rows down to here, where a break follows, but its bands have %u",
                self->rows, self->band);
        }
        mark_damaged(self);
        const uint32_t over = self->rows % self->band;
        self->rows += self->rows > self->band && over * 2 < self->band ? -over : self->band - over;
        if (self->rows == side) {
            restart(self);
        }
    }
}

void grids_whole(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board) {
    self->gap = 0;
    self->just_ended = true;
    if (!grids_take_announced(self, sink, line, board)) {
        self->previous_index = sink_hold(sink, line, board, false);
    }
    if ((sink->count - sink->ready) * sink->shape.cells > MAX_HELD_BYTES) {
        sink_release(sink);
    }
}

static void finish(grids *self, puzzle_sink *sink) {
    const uint32_t band = self->band;
    if (!sink->box_chosen && band > 1 && self->first.stack * band == sink->shape.side) {
        sink->shape = geometry_of(self->first.stack, band);
    }
    self->last_band = band;
    self->last_band_gap = self->band_gap;
    errmsg why;
    if (!symbols_resolve(&sink->symbols, sink->shape, self->codes, &why)) {
        sink_release(sink);
        sink_damage(sink, self->lines[0], "in the grid that starts here, %s", why.text);
        mark_damaged(self);
    } else {
        grids_whole(self, sink, self->lines[0], self->codes);
    }
}

/* Labelled rows may stand under a line of column numbers. */
static bool is_under_column_numbers(const grids *self, const row *cells) {
    bool counts_up = self->rows == 1 && cells->labelled && !self->first.labelled;
    for (uint32_t i = 1; counts_up && i < cells->count; i++) {
        counts_up = self->codes[i] == self->codes[0] + i;
    }
    return counts_up;
}

void grids_row(grids *self, puzzle_sink *sink, uint64_t line, const row *cells, const errmsg *why) {
    const uint32_t side = sink->shape.side;
    if (!why && is_under_column_numbers(self, cells)) {
        restart(self);
    }
    if (self->rows) {
        check_gap(self, sink);
    }
    self->gap = 0;
    if (!self->rows) {
        self->first = *cells;
    }
    /* Before empty fields, a stray first cell would pass for a label. */
    const row *named = cells->labelled ? cells : &self->first;
    const bool ragged =
        (cells->fields && self->first.fields && cells->fields != self->first.fields) ||
        (cells->labelled != self->first.labelled && named->has_empty_fields);
    if ((why || ragged) && !self->damaged) {
        sink_release(sink);
        sink_damage(sink, line, "%s",
                    why ? why->text
                        : "the row's fields are not laid out like those of the grid's first");
        mark_damaged(self);
    }
    memcpy(self->codes + self->rows * side, cells->codes, side);
    self->lines[self->rows++] = line;
    self->just_ended = self->rows == side;
    if (self->rows == side) {
        if (!self->damaged) {
            finish(self, sink);
        }
        restart(self);
    }
}
