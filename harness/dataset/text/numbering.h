/* Detects numbers that look like one more cell: row numbers in a grid, or an id or a rating beside
 * the spaced cells of a one-line puzzle. One line cannot show this, so several must agree. */
#pragma once

#include "dataset/boards/tokens.h"

enum { NUMBERS_BEFORE = 1, NUMBERS_AFTER = 2 };

/* Rows of one side whose numbers count up. */
typedef struct numbered_run {
    uint64_t next;
    uint32_t rows;
    uint32_t damaged_rows;
    bool headed;    /* names of columns have been seen */
    bool has_blank; /* some row has an empty field */
} numbered_run;

/* Starts zeroed. */
typedef struct numbering_evidence {
    numbered_run runs[MAX_SIDE + 1];
    uint32_t long_lines; /* one-line puzzles with a cell or two too many */
    unsigned ends;       /* NUMBERS_BEFORE or _AFTER, whichever avoids conflicts */
    uint32_t votes;      /* lines in a row that agree on `ends` */
    bool open_ended;     /* the last such line ends in an empty field */
} numbering_evidence;

/* Returns the side of a grid whose numbered rows this line completes, or 0. `shape` may be zero. */
uint32_t numbering_count_row(numbering_evidence *self, const tokens *line, geometry shape);

/* Whether the line may be a 9x9 puzzle with a digit before or after it. */
bool numbering_count_line(numbering_evidence *self, const tokens *line);

/* Returns the ends at which the lines so far have such digits, or 0. */
unsigned numbering_ends(const numbering_evidence *self);

/* Whether the line names a grid's columns: 0 1 2, 1 2 3 or A B C. */
bool numbering_heads_columns(const tokens *line, uint32_t side);

/* Returns what follows the number that starts a line, or the whole line if none does. */
const char *numbering_skip(const tokens *line);

/* Keeps a short last token from being taken for a cell. */
void numbering_hide_last(tokens *line);
