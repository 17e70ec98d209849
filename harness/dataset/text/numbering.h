/* Recognises numbers that look like one more cell: row numbers in a grid, or an id or a rating
 * beside the spaced cells of a one-line puzzle. The detector makes sure that several lines agree.
 */
#pragma once

#include "dataset/boards/tokens.h"

enum { NUMBERS_BEFORE = 1, NUMBERS_AFTER = 2, NUMBERS_EITHER = 4 };

/* Returns what follows a label such as "7", "7." or "Row 7", or the whole line if it has none. */
const char *numbering_skip(const tokens *line, uint64_t *number);

/* Whether the line names a grid's columns: 0 1 2, 1 2 3 or A B C. */
bool numbering_heads_columns(const tokens *line);

/* For a 9x9 puzzle with a cell or two too many, returns the ends at which leaving them out avoids
 * conflicts. For any other line it returns 0. */
unsigned numbering_ends(const tokens *line);
