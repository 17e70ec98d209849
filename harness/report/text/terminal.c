#include "report/text/terminal.h"

#include "base/text.h"

enum { NARROWEST_NAME = 9 };

void terminal_text(const terminal *self, tint shade, const char *text) {
    static const char *const codes[] = {"", "1", "2", "32", "32", "33", "1;31"};
    AUTO_FREE char *clean = text_clean(text);
    if (self->colour && shade != TINT_NONE && *clean) {
        buffer_format(self->out, "\033[%sm%s\033[0m", codes[shade], clean);
    } else {
        buffer_text(self->out, clean);
    }
}

void terminal_line(const terminal *self, size_t indent, tint shade, const char *text) {
    buffer_repeat(self->out, ' ', indent);
    terminal_text(self, shade, text);
    buffer_char(self->out, '\n');
}

void terminal_wrap(const terminal *self, size_t indent, size_t hang, tint shade, const char *text) {
    AUTO_FREE char *clean = text_clean(text);
    AUTO(strings) words = text_split(clean, " ");
    AUTO(buffer) line = {0};
    size_t margin = indent;
    for (EACH(word, words.items, words.count)) {
        if (line.length &&
            margin + text_width(line.data) + 1 + text_width(*word) > TERMINAL_WIDTH) {
            terminal_line(self, margin, shade, line.data);
            buffer_cut(&line, 0);
            margin = indent + hang;
        }
        buffer_join(&line, " ", *word);
    }
    terminal_line(self, margin, shade, buffer_string(&line));
}

void terminal_paragraph(const terminal *self, size_t hang, tint shade, buffer *text) {
    if (text->length) {
        buffer_char(self->out, '\n');
        terminal_wrap(self, 0, hang, shade, text->data);
    }
    buffer_free(text);
}

static size_t width_of(const char *text) {
    AUTO_FREE char *clean = text_clean(text);
    return text_width(clean);
}

/* Sets the width of each column, 0 for one that is left out, and returns the gap between them. In a
 * table that is too wide, the gaps shrink first and then the column of names. */
static size_t fit_columns(const table *rows, size_t *widths) {
    size_t total = 0;
    size_t shown = 0;
    size_t *name = NULL;
    for (size_t column = 0; column < rows->rows->cell_count; column++) {
        const table_cell *top = &rows->rows->cells[column];
        for (size_t i = 0; top->role != ROLE_DETAIL && i < rows->row_count; i++) {
            const size_t width = width_of(buffer_string(&rows->rows[i].cells[column].text));
            widths[column] = GREATER(widths[column], width);
        }
        widths[column] = widths[column] ? GREATER(widths[column], width_of(top->title)) : 0;
        total += widths[column];
        shown += widths[column] > 0;
        name = top->role == ROLE_NAME ? &widths[column] : name;
    }
    if (name && total + shown > TERMINAL_WIDTH) {
        const size_t excess = total + shown - TERMINAL_WIDTH;
        *name = *name > excess + NARROWEST_NAME ? *name - excess : LESSER(*name, NARROWEST_NAME);
    }
    return total + 2 * shown <= TERMINAL_WIDTH ? 2 : 1;
}

/* After a name that is wider than its column, the row goes on in the next line. */
static void print_row(const terminal *self, const table_row *row, bool titles, const size_t *widths,
                      size_t gap) {
    size_t text_end = 0;
    size_t column_end = 0;
    for (size_t column = 0; column < row->cell_count; column++) {
        const table_cell *cell = &row->cells[column];
        const char *text = titles ? cell->title : buffer_string(&cell->text);
        const size_t width = width_of(text);
        column_end += widths[column] ? gap + widths[column] : 0;
        if (!widths[column] || !width) {
            continue;
        }
        const size_t start = column_end - (table_aligns_right(cell->role) ? width : widths[column]);
        if (text_end >= start) {
            buffer_char(self->out, '\n');
            text_end = 0;
        }
        buffer_repeat(self->out, ' ', start - text_end);
        terminal_text(self, titles ? TINT_DIM : row->tint, text);
        text_end = start + width;
    }
    buffer_char(self->out, '\n');
}

void terminal_table(const terminal *self, const table *rows) {
    if (!rows->row_count) {
        return;
    }
    AUTO_FREE size_t *widths = mem_alloc(rows->rows->cell_count, sizeof *widths);
    const size_t gap = fit_columns(rows, widths);
    print_row(self, rows->rows, true, widths, gap);
    for (size_t i = 0; i < rows->row_count; i++) {
        print_row(self, &rows->rows[i], false, widths, gap);
    }
}

void terminal_note(const terminal *self, const table_row *row) {
    if (row->note.length) {
        AUTO_FREE char *line = mem_format("%s: %s", table_row_name(row), row->note.data);
        terminal_wrap(self, 2, 2, TINT_DIM, line);
    }
}
