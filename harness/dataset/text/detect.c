#include "dataset/text/detect.h"

#include "dataset/boards/line_kind.h"
#include "dataset/boards/scan.h"
#include "dataset/input/limits.h"
#include "dataset/text/numbering.h"
#include "dataset/text/rows.h"

enum { AMBIGUOUS_SIDE = 16 };

static bool decide(detector *self, puzzle_sink *sink, uint32_t side, bool has_grids) {
    if (!sink->shape.side) {
        geometry_for_side(side, &sink->shape);
    }
    if (!has_grids && sink->shape.side == 9 && self->long_lines > 1) {
        self->numbers = self->ends;
    }
    self->done = true;
    self->has_grids = has_grids;
    return true;
}

void detect_conclude(detector *self, puzzle_sink *sink) {
    if (self->done) {
        return;
    }
    sink->hint = self->hint;
    uint32_t best = sink->shape.side ? sink->shape.side : 9;
    for (uint32_t side = MIN_SIDE; !sink->shape.side && side <= MAX_SIDE; side++) {
        best = self->rows.near[side] > self->rows.near[best] ? side : best;
    }
    const bool small = self->small_boards && self->small_boards >= self->rows.valid[best] &&
                       sink->preference != PREFER_GRIDS;
    const bool has_grids = !self->long_lines && !small && self->rows.near[best] > 1;
    const uint32_t other =
        self->damaged_shape.side && !self->long_lines ? self->damaged_shape.side : 9;
    decide(self, sink, has_grids ? best : self->small_boards ? 4 : other, has_grids);
}

/* Counts the line for each side at which it is a row. Returns the largest such side, or 0. */
static uint32_t count_row(row_counts *rows, puzzle_sink *sink, const tokens *line, row *largest) {
    const size_t numerals = SUM(word, line->items, line->count, word->numerals);
    const size_t characters = SUM(word, line->items, line->count, word->length);
    uint32_t found = 0;
    for (uint32_t side = MIN_SIDE; side <= MAX_SIDE; side++) {
        geometry shape = sink->shape;
        row cells;
        if (shape.side ? side != shape.side : !geometry_for_side(side, &shape)) {
            continue;
        }
        if (!row_read(&cells, line, shape, &sink->symbols)) {
            rows->near[side] += cells.count == side && cells.strays &&
                                numerals * 4 > characters * 3 && (side >= 9 || characters < 14);
            continue;
        }
        /* Rather than 8 cells and a last delimiter, these are 9 cells that end in a blank. */
        const bool cut = !sink->shape.side && cells.fields == side + 1 &&
                         (side == 8 || side == 15 || side == 24);
        /* A date or a number in a title must not make the dash count as a blank. */
        alphabet symbols = sink->symbols;
        if (!cut && !cells.may_be_title &&
            (symbols_are_cells(&symbols, cells.codes, side) ||
             !memchr(cells.codes, CODE_DASH, side))) {
            sink->symbols = rows->valid[side]++ ? symbols : sink->symbols;
            rows->near[side]++;
            rows->has_empty_field |= memchr(cells.codes, CODE_EMPTY, side - 1) != NULL;
            *largest = cells;
            found = side;
        }
    }
    return found;
}

/* Returns the side of the grid with numbered rows that this line completes, or 0. One row may be
 * damaged. Without a heading, a numbered 8x8 grid could be a 9x9 whose first column counts up. */
static uint32_t count_numbered_row(detector *self, puzzle_sink *sink, tokens *line) {
    uint64_t label = 0;
    const char *rest = numbering_skip(line, &label);
    if (label == NO_NUMBER) {
        return 0;
    }
    if (label != self->next_label || !self->labels) {
        self->numbered = (row_counts){0};
        self->labels = 0;
    }
    self->labels += self->labels || label <= 1;
    self->next_label = label + 1;
    header_split(&self->header, rest, line);
    count_row(&self->numbered, sink, line, &(row){0});
    const uint32_t side =
        self->labels >= MIN_SIDE && self->labels <= MAX_SIDE ? (uint32_t)self->labels : 0;
    const bool clear = sink->shape.side || side == 9 || side == self->headings ||
                       !geometry_for_side(side + 1, &(geometry){0});
    return clear && self->numbered.valid[side] + 1 >= side ? side : 0;
}

/* Whether a line that is a row of this side, and also holds a smaller board, waits for the rest of
 * its grid. No digit comes twice in a row. */
static bool may_be_row(const detector *self, const puzzle_sink *sink, const row *cells,
                       uint32_t side) {
    if (!side || sink->shape.side || sink->preference) {
        return side && (sink->shape.side || sink->preference == PREFER_GRIDS);
    }
    return !symbols_repeat(cells->codes, side) || self->rows.valid[side] > self->small_boards + 2;
}

bool detect_line(detector *self, puzzle_sink *sink, tokens *line, const char *text,
                 uint64_t number) {
    self->lines[self->held.count] = number;
    strings_add(&self->held, text);
    self->bytes += strlen(text);
    header_split(&self->header, text, line);
    self->hint = self->hint ? self->hint : line_suggest_cause(line);
    const bool full = self->held.count == DETECT_MAX_LINES || self->bytes > LIMIT_LINE_BYTES;

    const bool may_be_nine = !sink->shape.side || sink->shape.side == 9;
    const unsigned ends = may_be_nine && !self->header.per_cell ? numbering_ends(line) : 0;
    if (ends) {
        const bool agreed = ends == self->ends;
        /* One long line is damaged, unless its last cell may be a trailing delimiter. */
        self->long_lines += line->items[line->count - 1].length ? 1 : 2;
        self->ends = ends == NUMBERS_EITHER ? self->ends : ends;
        return (agreed || full) && decide(self, sink, 9, false);
    }
    /* A heading with an empty corner stands over numbered rows, and is none of them. */
    self->headings = numbering_heads_columns(line) ? line->filled : self->headings;
    if (numbering_heads_columns(line) && !line->items[0].length) {
        return full;
    }
    row cells;
    const uint32_t side = count_row(&self->rows, sink, line, &cells);
    geometry shape;
    found_boards found;
    if (scan_any_shape(line, &shape, &found)) {
        if (!may_be_row(self, sink, &cells, side)) {
            return decide(self, sink, shape.side, false);
        }
        self->small_boards += !sink->shape.side && shape.side == 4;
        self->spaced |= line->filled > 1;
    } else if (!header_read(&self->header, line) && !self->damaged_shape.side) {
        shape = scan_nearest_shape(line);
        self->damaged_shape =
            scan_damaged(line, shape, &found, IGNORE_ERROR) ? shape : (geometry){0};
    }

    uint32_t whole = side;
    while (self->rows.valid[whole] < whole) {
        whole--;
    }
    const uint32_t numbered = count_numbered_row(self, sink, line);
    if (numbered && (whole != numbered || self->numbered.has_empty_field)) {
        self->numbers = NUMBERS_BEFORE;
        return decide(self, sink, numbered, true);
    }
    if (whole == AMBIGUOUS_SIDE && self->small_boards == whole && !sink->preference &&
        !self->spaced) {
        sink_fail(sink, number,
                  "the 16 lines down to here may be 4x4 puzzles or one 16x16 grid; set the layout "
                  "to line or grid");
    }
    return whole ? decide(self, sink, whole, true) : full;
}
