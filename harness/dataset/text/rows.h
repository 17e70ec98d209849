/* Reads one line as a row of a grid. */
#pragma once

#include "dataset/boards/tokens.h"

typedef struct row {
    uint8_t codes[MAX_SIDE];
    uint32_t count;        /* cells on the line, which may be more than `codes` holds */
    uint32_t strays;       /* those of them that are no symbol of the board */
    uint32_t fields;       /* if empty fields are blanks, how many the line has; else 0 */
    uint32_t stack;        /* cells before the first bar between two of them, or 0 */
    bool labelled;         /* a name stands before the cells */
    bool has_empty_fields; /* it has a label or a remark, and empty fields as blanks */
    bool compact;          /* the cells run together */
    bool uneven;           /* they stand in groups of different lengths */
    const char *stray;
    uint32_t stray_length, stray_cell;
} row;

/* Returns whether the line is a valid row of this shape, and describes it either way. */
bool row_read(row *self, const tokens *line, geometry shape);

/* The same, but it ignores the first `skipped` tokens. */
bool row_read_after(row *self, const tokens *line, uint32_t skipped, geometry shape);

/* Whether the line is a valid row, however it is spaced, followed by words. */
bool row_read_before_words(row *self, const tokens *line, geometry shape);

/* A fast row_read for digits with single spaces or none. After false, try row_read. */
bool row_read_plain(row *self, const char *text, size_t length, geometry shape);

/* Says what is wrong with a row that is not valid. */
void row_explain(const row *self, geometry shape, errmsg *why);
