#include "report/text/terminal.h"

#include "base/text.h"

#include <string.h>

enum { NARROWEST_NAME = 9 };

void terminal_text(const terminal *self, tint shade, const char *text) {
    static const char *const codes[] = {"", "1", "2", "32", "33", "1;31"};
    char *clean = text_clean(text);
    if (self->colour && shade != TINT_NONE && *clean) {
        buffer_format(self->out, "\033[%sm%s\033[0m", codes[shade], clean);
    } else {
        buffer_text(self->out, clean);
    }
    free(clean);
}

void terminal_line(const terminal *self, size_t indent, tint shade, const char *text) {
    buffer_repeat(self->out, ' ', indent);
    terminal_text(self, shade, text);
    buffer_char(self->out, '\n');
}

void terminal_wrap(const terminal *self, size_t indent, size_t hang, tint shade, const char *text) {
    char *clean = text_clean(text);
    buffer line = {0};
    char *rest = NULL;
    size_t margin = indent;
    for (char *word = strtok_r(clean, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (line.length && margin + text_width(line.data) + 1 + text_width(word) > TERMINAL_WIDTH) {
            terminal_line(self, margin, shade, line.data);
            buffer_cut(&line, 0);
            margin = indent + hang;
        }
        buffer_join(&line, " ", word);
    }
    terminal_line(self, margin, shade, buffer_string(&line));
    buffer_free(&line);
    free(clean);
}

buffer *table_next(table *self, tint shade) {
    table_cell *cell = APPEND(self->cells, self->cell_count);
    cell->shade = shade;
    return &cell->text;
}

static size_t width_of(const table_cell *cell) {
    char *clean = text_clean(buffer_string(&cell->text));
    const size_t width = text_width(clean);
    free(clean);
    return width;
}

/* Returns the gap between columns. Gaps shrink first, and then the names' column. */
static size_t fit(const table *self, size_t columns, size_t *widths) {
    size_t total = 0;
    size_t shown = 0;
    for (size_t column = 0; column < columns; column++) {
        for (size_t i = columns + column; i < self->cell_count; i += columns) {
            widths[column] = GREATER(widths[column], width_of(&self->cells[i]));
        }
        if (widths[column]) {
            widths[column] = GREATER(widths[column], width_of(&self->cells[column]));
            total += widths[column];
            shown++;
        }
    }
    const char *name = strchr(self->sides, 'n');
    if (name && total + shown > TERMINAL_WIDTH) {
        size_t *width = &widths[name - self->sides];
        const size_t excess = total + shown - TERMINAL_WIDTH;
        *width =
            *width > excess + NARROWEST_NAME ? *width - excess : LESSER(*width, NARROWEST_NAME);
    }
    return total + 2 * shown <= TERMINAL_WIDTH ? 2 : 1;
}

static void print_row(const table *self, const table_cell *row, const size_t *widths, size_t gap,
                      const terminal *to) {
    size_t at = 0;  /* where the text so far ends */
    size_t end = 0; /* where the column ends */
    for (size_t column = 0; self->sides[column]; column++) {
        const size_t width = width_of(&row[column]);
        end += widths[column] ? gap + widths[column] : 0;
        if (!widths[column] || !width) {
            continue;
        }
        const size_t start = end - (self->sides[column] == 'r' ? width : widths[column]);
        if (at >= start) {
            buffer_char(to->out, '\n');
            at = 0;
        }
        buffer_repeat(to->out, ' ', start - at);
        terminal_text(to, row[column].shade, row[column].text.data);
        at = start + width;
    }
    buffer_char(to->out, '\n');
}

void table_print(table *self, const terminal *to) {
    const size_t columns = strlen(self->sides);
    size_t widths[TABLE_MAX_COLUMNS] = {0};
    const size_t gap = fit(self, columns, widths);
    for (size_t i = 0; i + columns <= self->cell_count; i += columns) {
        print_row(self, self->cells + i, widths, gap, to);
    }
    for (size_t i = 0; i < self->cell_count; i++) {
        buffer_free(&self->cells[i].text);
    }
    free(self->cells);
    *self = (table){0};
}
