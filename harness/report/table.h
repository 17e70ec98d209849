/* The table model. A table is built from a result once, as plain text in cells, and the terminal,
 * Markdown and HTML formats only render it. */
#pragma once

#include "base/buffer.h"

/* How text stands out. The last three are in rising order of severity. */
typedef enum tint {
    TINT_NONE,
    TINT_BOLD,
    TINT_DIM,
    TINT_FASTEST,
    TINT_GOOD,
    TINT_WARN,
    TINT_BAD,
} tint;

/* What a column holds, from which a format derives its alignment and style. HTML shows columns in
 * this order, and the other formats in the order in which they were added. */
typedef enum cell_role {
    ROLE_RANK,
    ROLE_KEY, /* markup that HTML adds: a sample of the row's curve */
    ROLE_NAME,
    ROLE_VERDICT,
    ROLE_TIME,
    ROLE_SPREAD,
    ROLE_PLOT, /* markup that HTML adds; its title is the axis */
    ROLE_NUMBER,
    ROLE_WORDS,
    ROLE_DETAIL, /* a number that only HTML has room for */
} cell_role;

typedef struct table_cell {
    cell_role role;
    const char *title; /* of its column; the cell does not own it */
    buffer text;
} table_cell;

typedef struct table_row {
    tint tint;
    table_cell *cells;
    size_t cell_count;
    buffer note; /* what the cells cannot show */
} table_row;

/* A table starts zeroed. All its rows must have the same columns. */
typedef struct table {
    table_row *rows;
    size_t row_count;
} table;

/* The row is valid until the next row is added, and a cell's text until the next cell is. */
NEVER_NULL table_row *table_add_row(table *self, tint shade);
NEVER_NULL buffer *table_add_cell(table_row *row, cell_role role, const char *title);

/* Adds a cell with this text, or an empty one for NULL. */
void table_add_text(table_row *row, cell_role role, const char *title, const char *text);

/* The text of the row's first ROLE_NAME cell, or "" if it has none. */
const char *table_row_name(const table_row *row);

static inline bool table_aligns_right(cell_role role) {
    return role == ROLE_RANK || role == ROLE_TIME || role == ROLE_NUMBER;
}

void table_row_free(table_row *row);
void table_free(table *self); /* and leaves it empty */
