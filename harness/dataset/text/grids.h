/* Puts rows together into grids, and notices a missing or surplus row.
 *
 * Empty lines and drawn rules are breaks. Inside a grid they must come at regular steps, as they do
 * between bands; any other break ends the grid. Grids with no break between them form a block,
 * which is held back until its rows are known to add up. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "dataset/text/rows.h"

typedef enum break_kind { BREAK_EMPTY = 1, BREAK_RULE = 1 << 16 } break_kind;

typedef struct grids {
    uint8_t codes[MAX_CELLS];
    uint64_t lines[MAX_SIDE];
    uint32_t rows;
    row first;
    bool damaged;       /* its damage has been reported, and its other rows are skipped */
    uint32_t gap;       /* the sum of the breaks since the last row */
    uint32_t band;      /* rows between the breaks of this grid, or 0 */
    uint32_t band_gap;  /* the `gap` of each of those breaks */
    uint32_t last_band; /* the same two for the last valid grid */
    uint32_t last_band_gap;

    bool just_ended; /* the last line completed a grid */

    role announced;       /* what the title says that the next board is */
    bool awaits_solution; /* `previous` has blanks, and no solution has followed it */
    uint8_t previous[MAX_CELLS];
    uint64_t previous_index; /* in the file, or NO_INDEX if it was dropped */
} grids;

/* `why` is NULL for a valid row, else what is wrong with it. */
void grids_row(grids *self, puzzle_sink *sink, uint64_t line, const row *cells, const errmsg *why);
void grids_whole(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board);
void grids_break(grids *self, puzzle_sink *sink, break_kind kind);

/* Ends the current grid and block: at a title, a one-line puzzle or the end of the file. */
void grids_end(grids *self, puzzle_sink *sink);

/* Whether a title has announced this board as the solution or the state of the puzzle before it,
 * in which case it has been dealt with. Every board goes through here. */
bool grids_take_announced(grids *self, puzzle_sink *sink, uint64_t line, const uint8_t *board);
