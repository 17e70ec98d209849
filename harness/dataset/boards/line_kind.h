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

/* Classifies a line that is neither a valid puzzle nor a valid row. */
line_kind line_classify(const tokens *line, geometry shape);

/* Whether a token, or any token of a line, is cells that are too many to be an id. */
bool line_token_is_fragment(const token *word, geometry shape);
bool line_has_fragment(const tokens *line, geometry shape);

/* Whether a value stands for nothing: it is empty, null, N/A, #REF! or the like. */
bool line_is_missing_value(const char *text, size_t length);

/* Whether the line is a table's row with a missing value, or with a field for most cells. */
bool line_lacks_board(const tokens *line, line_kind kind, geometry shape);

/* Returns advice to add to a message if the line has the look of a known mistake, else NULL. */
const char *line_suggest_cause(const tokens *line);
#define LINE_TOO_LARGE "; boards above 25x25 are not read"
