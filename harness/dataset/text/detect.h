/* Detects from the first whole board of a text the size of its puzzles, and whether they are lines
 * or grids. The lines are kept and parsed afterwards, so that a damaged first puzzle is reported
 * like any other. */
#pragma once

#include "dataset/text/header.h"

enum { DETECT_MAX_LINES = 5000 };

/* Lines that are rows, by the side of the board. */
typedef struct row_counts {
    uint32_t valid[MAX_SIDE + 1];
    uint32_t near[MAX_SIDE + 1]; /* they have that many cells, valid or not */
    bool has_empty_field;
} row_counts;

typedef struct detector {
    strings held;
    uint64_t lines[DETECT_MAX_LINES]; /* their numbers */
    size_t bytes;

    header header;
    row_counts rows;
    uint32_t small_boards;  /* rows that might as well be 4x4 puzzles */
    bool spaced;            /* the cells of some such row stand apart */
    geometry damaged_shape; /* the shape nearest to the first damaged puzzle, or zero */
    const char *hint;       /* why the lines may make no board, or NULL */

    row_counts numbered; /* without their labels, the last `labels` lines that count up */
    uint64_t labels, next_label;
    uint32_t headings;   /* how many names of columns a line had */
    uint32_t long_lines; /* one-line puzzles with a cell or two too many */
    unsigned ends;       /* where the last of them had those */

    bool done; /* the layout is known, and the two members below describe it */
    bool has_grids;
    unsigned numbers; /* NUMBERS_BEFORE and NUMBERS_AFTER */
} detector;

/* Keeps a line, with `line` as scratch space. Returns true when it needs no more, and
 * detect_conclude should be called. */
bool detect_line(detector *self, puzzle_sink *sink, tokens *line, const char *text,
                 uint64_t number);

/* Takes the likeliest layout unless one is already certain. The sink's shape is then set. */
void detect_conclude(detector *self, puzzle_sink *sink);
