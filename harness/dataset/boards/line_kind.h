/* Telling the lines that may be passed over from those that may be what is left of a puzzle. */
#ifndef DATASET_BOARDS_LINE_KIND_H
#define DATASET_BOARDS_LINE_KIND_H

#include "dataset/boards/tokens.h"

typedef enum line_kind {
    LINE_RULE,   /* drawn with dashes, stars and the like */
    LINE_NUMBER, /* a count, a size or an id */
    LINE_WORDS,
    LINE_CELLS, /* symbols of the board, with at most a few slips */
} line_kind;

bool line_is_comment(const char *text);

/* Whether a field is #REF!, #N/A or the like. */
bool line_has_sheet_error(const char *text);

/* For a line that is neither a sound puzzle nor a sound row. */
line_kind line_classify(const tokens *line, geometry shape);

/* Whether a token, or any token of a line, looks like a piece of a board: too long for an id. */
bool line_token_is_fragment(const token *word, geometry shape);
bool line_has_fragment(const tokens *line, geometry shape);

/* Whether the line is a table's row with an id, and with nothing, NaN or the like in a field. */
bool line_has_missing_value(const tokens *line, line_kind kind);

/* Whether the line has a field for most cells of a board, and many are digits. */
bool line_is_sparse_board(const tokens *line, geometry shape);

/* "--- 100 ---", which is a row only in a file that writes its blanks so. */
bool line_is_framed_number(const tokens *line);

#endif
