/* Finding whole boards among the tokens of one line, and what is left of damaged ones. */
#ifndef DATASET_BOARDS_SCAN_H
#define DATASET_BOARDS_SCAN_H

#include "dataset/boards/tokens.h"

enum { MAX_BOARDS = 4 };

typedef struct found_board {
    uint32_t first; /* its tokens, from `first` up to `end` */
    uint32_t end;
    uint8_t codes[MAX_CELLS];
} found_board;

typedef struct found_boards {
    uint32_t count;
    found_board boards[MAX_BOARDS];
} found_boards;

typedef struct token_run {
    uint32_t first, end, cells;
} token_run;

/* A board is one token, or a run of equally long tokens, with as many cells as `shape`. */
void scan_boards(const tokens *line, geometry shape, alphabet *symbols, found_boards *found);

/* The largest shape of which the line holds a board, with its boards. False if there is none. */
bool scan_any_shape(const tokens *line, geometry *shape, found_boards *found);

/* Finds the longest run of tokens that are each a cell of a 9x9 board, or empty. */
token_run scan_single_cells(const tokens *line);

/* The usual shape that the line's cells come nearest to. */
geometry scan_nearest_shape(const tokens *line);

/* Whether the line holds, beside the boards found, most of another; if so, what is wrong with it.
 */
bool scan_damaged(const tokens *line, geometry shape, const found_boards *found, errmsg *why);

/* Finds a number such as 4.3E+78 whose exponent suits a board. */
bool scan_rounded(const char *line, geometry shape, errmsg *why);

/* Says why a line that should hold a board does not. */
void scan_explain(const tokens *line, geometry shape, errmsg *why);

/* Whether the token is digits and, several times, one character that is no known blank. */
bool scan_has_odd_blanks(const token *word);

/* Whether the token is mostly digits and blanks, or on large boards mostly symbols. */
bool scan_is_cells(const token *word, geometry shape);

#endif
