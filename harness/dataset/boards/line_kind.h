/* Tells lines that may be skipped, such as titles, from those that may be a damaged puzzle. */
#pragma once

#include "dataset/boards/tokens.h"

typedef enum line_kind {
    LINE_RULE,   /* drawn with dashes, stars and the like */
    LINE_NUMBER, /* a count, a size or an id */
    LINE_WORDS,
    LINE_CELLS, /* symbols of the board, with at most a few typos */
} line_kind;

bool line_is_comment(const char *text);

/* Whether a field is #REF!, #N/A or the like. */
bool line_has_sheet_error(const char *text);

/* Classifies a line that is neither a valid puzzle nor a valid row. */
line_kind line_classify(const tokens *line, geometry shape);

/* Whether a token, or any token of a line, is cells that are too many to be an id. */
bool line_token_is_fragment(const token *word, geometry shape);
bool line_has_fragment(const tokens *line, geometry shape);

/* Whether the line is a table's row with an id, and with nothing, NaN or the like in a field. */
bool line_has_missing_value(const tokens *line, line_kind kind);

/* Whether the line has a field for most cells of a board, and many are digits. */
bool line_is_sparse_board(const tokens *line, geometry shape);

/* Whether the line is like "--- 100 ---", which is a row only if the file uses such blanks. */
bool line_is_framed_number(const tokens *line);
