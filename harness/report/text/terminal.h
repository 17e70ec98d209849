/* Text for a terminal or a log, 80 columns wide: tables, wrapped paragraphs and colour. Everything
 * that goes through here is cleaned of control characters. */
#ifndef REPORT_TEXT_TERMINAL_H
#define REPORT_TEXT_TERMINAL_H

#include "base/buffer.h"

enum { TERMINAL_WIDTH = 80, TABLE_MAX_COLUMNS = 10 };

typedef enum tint { TINT_NONE, TINT_BOLD, TINT_DIM, TINT_GOOD, TINT_WARN, TINT_BAD } tint;

typedef struct terminal {
    buffer *out;
    bool colour;
} terminal;

void terminal_text(const terminal *self, tint shade, const char *text);

/* One unbroken line, for what will be copied. */
void terminal_line(const terminal *self, size_t indent, tint shade, const char *text);

/* Breaks at spaces; lines after the first are indented by `hang` more. */
void terminal_wrap(const terminal *self, size_t indent, size_t hang, tint shade, const char *text);

typedef struct table_cell {
    buffer text;
    tint shade;
} table_cell;

/* Start with only `sides` set. The first row holds the titles. */
typedef struct table {
    const char
        *sides; /* a letter a column: l(eft), r(ight), or n(ame), which may get its own line */
    table_cell *cells;
    size_t cell_count;
} table;

/* Starts the next cell, row by row. Its text is valid until the one after. */
NEVER_NULL buffer *table_next(table *self, tint shade);

/* Prints and frees the table. Columns with nothing but a title are left out. */
void table_print(table *self, const terminal *to);

#endif
