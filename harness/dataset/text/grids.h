/* Puts rows together into grids, and notices a missing or surplus row.
 *
 * Empty lines and drawn rules are breaks. A grid whose breaks come at even steps is whole with its
 * last row. Any other waits for the rows after it, which show whether a stray empty line or a
 * missing row is the cause. Grids with no break between them form a block, which is held back until
 * its rows are known to add up. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "dataset/text/rows.h"

typedef enum break_kind { BREAK_EMPTY = 1, BREAK_RULE = 1 << 16, BREAK_END = 1 << 30 } break_kind;

typedef struct grids {
    uint8_t codes[2 * MAX_CELLS]; /* a row whose damage has been reported has CODE_STRAY */
    uint64_t lines[2 * MAX_SIDE];
    uint32_t gaps[2 * MAX_SIDE]; /* the sum of the breaks before each row */
    uint32_t rows;
    row first;
    uint32_t gap;    /* the sum of the breaks since the last row */
    bool just_ended; /* the last line completed a grid */
} grids;

/* `why` is NULL for a valid row, else what is wrong with it. */
void grids_row(grids *self, puzzle_sink *sink, uint64_t line, const row *cells, const errmsg *why);
void grids_whole(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board);
void grids_break(grids *self, puzzle_sink *sink, break_kind kind);

/* Ends the current grid and block: at a title, a one-line puzzle or the end of the file. */
void grids_end(grids *self, puzzle_sink *sink);
