/* Text for a terminal or a log, 80 columns wide: tables, wrapped paragraphs and colour. Everything
 * that goes through here is cleaned of control characters. */
#pragma once

#include "report/table.h"

enum { TERMINAL_WIDTH = 80 };

typedef struct terminal {
    buffer *out;
    bool colour;
} terminal;

void terminal_text(const terminal *self, tint shade, const char *text);

/* Prints one unbroken line, for text that will be copied. */
void terminal_line(const terminal *self, size_t indent, tint shade, const char *text);

/* Breaks the text at spaces, and indents the lines after the first by `hang` more. */
void terminal_wrap(const terminal *self, size_t indent, size_t hang, tint shade, const char *text);

/* Wraps the text after an empty line, and frees it. Empty text prints nothing. */
void terminal_paragraph(const terminal *self, size_t hang, tint shade, buffer *text);

/* Prints the titles and the cells, without the notes. Empty columns are left out. */
void terminal_table(const terminal *self, const table *rows);

/* Prints the row's note, if it has one, after the row's name. */
void terminal_note(const terminal *self, const table_row *row);
