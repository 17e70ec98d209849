/* Detects from the first lines of a text the size of its puzzles, and whether they are lines or
 * grids. Those lines are kept and parsed afterwards, so that a damaged first puzzle is reported
 * like any other. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "dataset/text/header.h"
#include "dataset/text/numbering.h"

typedef struct detector {
    buffer held; /* the lines, each with a NUL after it */
    uint64_t first_line;
    uint32_t line_count;

    header header;
    uint32_t rows[MAX_SIDE + 1];      /* valid rows, by the side of the board */
    uint32_t near_rows[MAX_SIDE + 1]; /* lines with that many cells, valid or not */
    uint32_t compact_rows[MAX_SIDE + 1];
    uint32_t small_boards;   /* rows of 16 that might as well be 4x4 puzzles */
    geometry damaged_shape;  /* the shape nearest to the first damaged puzzle, or zero */
    uint32_t wide_gap_lines; /* with digits and runs of spaces, but no known blank */
    numbering_evidence numbering;
    uint32_t deferred_side; /* the side of a grid that may yet turn out to be numbered, or 0 */

    bool done; /* the layout is known, and the three members below describe it */
    bool has_grids;
    unsigned numbers; /* NUMBERS_BEFORE and NUMBERS_AFTER */
    bool compact;
} detector;

/* Keeps a line. Returns true when it needs no more, and detect_conclude should be called. */
bool detect_line(detector *self, puzzle_sink *sink, tokens *scratch, const char *text,
                 uint64_t number);

/* Takes the likeliest layout unless one is already certain. The sink's shape is then set. */
void detect_conclude(detector *self, puzzle_sink *sink);
