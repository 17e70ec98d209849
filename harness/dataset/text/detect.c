#include "dataset/text/detect.h"

#include "dataset/boards/line_kind.h"
#include "dataset/boards/scan.h"
#include "dataset/input/limits.h"
#include "dataset/text/rows.h"

#include <string.h>

enum { MAX_LINES = 5000, AMBIGUOUS_SIDE = 16 };

static bool decide(detector *self, puzzle_sink *sink, uint32_t side, bool has_grids) {
    if (!sink->shape.side) {
        geometry_for_side(side, &sink->shape);
    }
    if (!has_grids && sink->shape.side == 9) {
        self->numbers = numbering_ends(&self->numbering);
    }
    self->done = true;
    self->has_grids = has_grids;
    self->compact = self->compact_rows[sink->shape.side] * 2 > self->rows[sink->shape.side];
    return true;
}

static bool only_small_boards(const detector *self) {
    return self->small_boards && self->small_boards == self->rows[AMBIGUOUS_SIDE];
}

void detect_conclude(detector *self, puzzle_sink *sink) {
    if (self->done) {
        return;
    }
    if (self->wide_gap_lines * 2 > self->line_count) {
        sink->hint = "if spaces stand for blanks, write . or 0 instead";
    }
    uint32_t best = sink->shape.side ? sink->shape.side : 9;
    for (uint32_t side = MIN_SIDE; !sink->shape.side && side <= MAX_SIDE; side++) {
        best = self->near_rows[side] > self->near_rows[best] ? side : best;
    }
    if (self->numbering.long_lines || self->deferred_side) {
        decide(self, sink, self->deferred_side ? self->deferred_side : 9, self->deferred_side);
    } else if (best == AMBIGUOUS_SIDE && only_small_boards(self) &&
               sink->preference != PREFER_GRIDS) {
        decide(self, sink, 4, false);
    } else if (self->near_rows[best] > 1) {
        decide(self, sink, best, true);
    } else {
        const uint32_t side = self->damaged_shape.side ? self->damaged_shape.side : 9;
        decide(self, sink, self->small_boards ? 4 : side, false);
    }
}

/* Sixteen cells up to 4 are a 4x4 puzzle, or a sparse row of a 16x16 grid. */
static bool may_be_row(const detector *self, const puzzle_sink *sink, const tokens *line,
                       const found_boards *found) {
    row cells;
    if (sink->preference == PREFER_LINES || !row_read(&cells, line, geometry_of(4, 4))) {
        return false;
    }
    return sink->preference == PREFER_GRIDS ||
           !symbols_repeat(found->boards[0].codes, AMBIGUOUS_SIDE) ||
           self->rows[AMBIGUOUS_SIDE] > self->small_boards + 1;
}

/* Returns the side of which there are now enough rows for a grid, or 0. */
static uint32_t count_rows(detector *self, puzzle_sink *sink, const tokens *line, bool damaged) {
    if (line_is_framed_number(line)) {
        return 0;
    }
    const size_t numerals = SUM(word, line->items, line->count, word->numerals);
    const size_t characters = SUM(word, line->items, line->count, word->length);
    for (uint32_t side = MAX_SIDE; side >= MIN_SIDE; side--) {
        geometry shape = sink->shape;
        row cells;
        if (shape.side ? side != shape.side : !geometry_for_side(side, &shape)) {
            continue;
        }
        if (!row_read(&cells, line, shape)) {
            self->near_rows[side] += cells.count == side && cells.strays &&
                                     numerals * 4 > characters * 3 && (!damaged || side >= 9);
            continue;
        }
        /* Rather than 8 cells and a last delimiter, these are 9 cells that end in a blank. */
        if (!sink->shape.side && cells.fields > side && (side == 8 || side == 15 || side == 24)) {
            continue;
        }
        /* A date or a number in a title must not make the dash count as a blank. */
        alphabet symbols = sink->symbols;
        if (symbols_are_cells(&symbols, cells.codes, side) ||
            !(symbols_used(cells.codes, side) & CODE_BIT(CODE_DASH))) {
            sink->symbols = self->rows[side] ? symbols : sink->symbols;
            self->near_rows[side]++;
            self->compact_rows[side] += cells.compact;
            if (++self->rows[side] == side) {
                return side;
            }
        }
    }
    return 0;
}

/* `side` is that of the grid that this line completes if rows are not numbered, or else 0. */
static bool decide_if_grid(detector *self, puzzle_sink *sink, const tokens *line, uint32_t side,
                           uint64_t number) {
    const uint32_t numbered = numbering_count_row(&self->numbering, line, sink->shape);
    const bool was_deferred = self->deferred_side;
    side = was_deferred ? self->deferred_side : side;
    const numbered_run *run = &self->numbering.runs[side];
    if (numbered && (!side || side == numbered + 1 || (side == numbered && run->has_blank))) {
        self->numbers = NUMBERS_BEFORE;
        return decide(self, sink, numbered, true);
    }
    if (side && !was_deferred && run->has_blank && run->rows + 1 == side) {
        self->deferred_side = side; /* its first row may have been a heading */
        return false;
    }
    if (side == AMBIGUOUS_SIDE && only_small_boards(self) && !sink->preference &&
        self->compact_rows[side] == side) {
        sink_fail(sink, number,
                  "the 16 lines down to here may be 4x4 puzzles or one 16x16 grid; set the "
                  "layout to line or grid");
    }
    return side && decide(self, sink, side, true);
}

bool detect_line(detector *self, puzzle_sink *sink, tokens *scratch, const char *text,
                 uint64_t number) {
    self->first_line = self->line_count++ ? self->first_line : number;
    buffer_add(&self->held, text, strlen(text) + 1);
    header_split(&self->header, text, scratch);
    self->wide_gap_lines += scratch->filled > 1 && strstr(text, "   ") &&
                            !strpbrk(text, "0._*xX?") && strpbrk(text, "123456789");

    const bool full = self->line_count == MAX_LINES || self->held.length > LIMIT_LINE_BYTES;
    if ((!sink->shape.side || sink->shape.side == 9) && !self->header.per_cell &&
        numbering_count_line(&self->numbering, scratch)) {
        return (self->numbering.votes == 2 || full) && decide(self, sink, 9, false);
    }
    geometry shape;
    found_boards found;
    bool damaged = false;
    if (scan_any_shape(scratch, &shape, &found)) {
        const bool may_be_large = !sink->shape.side || sink->shape.side == AMBIGUOUS_SIDE;
        if (shape.side != 4 || !may_be_large ||
            !(sink->shape.side || may_be_row(self, sink, scratch, &found))) {
            return decide(self, sink, shape.side, false);
        }
        self->small_boards += !sink->shape.side;
    } else if (!header_read(&self->header, scratch)) {
        shape = scan_nearest_shape(scratch);
        damaged = scan_damaged(scratch, shape, &found, IGNORE_ERROR);
        self->damaged_shape = damaged && !self->damaged_shape.side ? shape : self->damaged_shape;
    }

    const uint32_t side = count_rows(self, sink, scratch, damaged);
    return decide_if_grid(self, sink, scratch, side, number) || full;
}
