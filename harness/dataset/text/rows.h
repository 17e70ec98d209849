/* Reads one line as a row of a grid. */
#pragma once

#include "dataset/boards/tokens.h"

typedef struct row {
    uint8_t codes[MAX_SIDE];
    uint32_t count;    /* cells on the line, which may be more than `codes` holds */
    uint32_t strays;   /* those of them that are no symbol of the board */
    uint32_t fields;   /* if empty fields are blanks, how many the line has; else 0 */
    uint32_t stack;    /* cells before the first bar between two of them, or 0 */
    bool labelled;     /* a name stands before the cells */
    bool remarked;     /* words stand after them */
    bool uneven;       /* they stand in groups of different lengths */
    bool may_be_title; /* it is valid, but looks like "--- 100 ---" or "2024 edition" */
    const char *stray;
    uint32_t stray_length, stray_cell;
} row;

/* Returns whether the line is a valid row of this shape, and describes it either way. */
bool row_read(row *self, const tokens *line, geometry shape, const alphabet *symbols);

/* Says what is wrong with a row that is not valid. */
void row_explain(const row *self, geometry shape, errmsg *why);
