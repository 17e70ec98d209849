/* Finds whole boards among the tokens of one line, and recognises damaged ones. */
#pragma once

#include "dataset/boards/tokens.h"

enum { MAX_BOARDS = 4 };

typedef struct found_board {
    uint32_t first, end; /* its first token, and the one after its last */
    uint8_t codes[MAX_CELLS];
} found_board;

typedef struct found_boards {
    uint32_t count;
    found_board boards[MAX_BOARDS];
} found_boards;

typedef struct token_run {
    uint32_t first, end, cells;
} token_run;

/* Finds the boards of this shape. A board is one token, or a run of equally long tokens. */
void scan_boards(const tokens *line, geometry shape, alphabet *symbols, found_boards *found);

/* Finds the boards of the largest shape that the line holds. False if it holds none. */
bool scan_any_shape(const tokens *line, geometry *shape, found_boards *found);

/* Finds the longest run of tokens that are each a cell of this shape, or empty. */
token_run scan_single_cells(const tokens *line, geometry shape);

/* Returns the common shape whose number of cells is nearest to the line's. */
geometry scan_nearest_shape(const tokens *line);

/* Whether the line holds a damaged board besides those found. If so, `why` names the damage. */
bool scan_damaged(const tokens *line, geometry shape, const found_boards *found, errmsg *why);

/* Whether the line holds a board that a spreadsheet has rounded to a number such as 4.3E+78. */
bool scan_rounded(const char *line, geometry shape, errmsg *why);

/* Says why a line that should hold a board does not. */
void scan_explain(const tokens *line, geometry shape, errmsg *why);

/* Whether the token is digits and three or more of one character that is no known blank. */
bool scan_has_odd_blanks(const token *word);

/* Whether the token is mostly digits and blanks, or on large boards mostly symbols. */
bool scan_is_cells(const token *word, geometry shape);
