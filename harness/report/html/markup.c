#include "report/html/markup.h"

#include "report/escape.h"

#include <string.h>

enum { MOST_OPEN_ROWS = 120 };

void html_element(buffer *out, const char *tag, const char *text) {
    if (text && *text) {
        buffer_format(out, "<%s>", tag);
        escape_xml(out, text);
        buffer_format(out, "</%.*s>", (int)strcspn(tag, " "), tag);
    }
}

void html_take(buffer *out, const char *tag, buffer *text) {
    html_element(out, tag, text->data);
    buffer_free(text);
}

void html_command(buffer *out, const char *title, const char *command) {
    if (command) {
        html_element(out, "h5", title);
        html_element(out, "pre", command);
    }
}

void html_start_card(buffer *out, bool open) {
    buffer_format(out, "\n<details class=\"card\"%s><summary>", open ? " open" : "");
}

bool html_starts_open(size_t rows, size_t index) {
    return index == 0 || rows <= MOST_OPEN_ROWS;
}

const char *html_tone_of(const result_entry *entry) {
    static const char *const tones[] = {"", "dim", "warn", "bad", "bad"};
    return result_entry_unverified(entry) ? "warn" : tones[entry->status];
}

/* The cells beside a plot say the same in words, so screen readers skip it. */
void html_start_plot(buffer *out, const chart_scale *scale) {
    buffer_text(out, "<svg aria-hidden=\"true\">");
    chart_grid(out, scale);
}

void html_axis(buffer *out, const chart_scale *scale, void (*words)(buffer *, double)) {
    buffer_text(out, "<svg aria-hidden=\"true\">");
    chart_labels(out, scale, words, 18);
    buffer_text(out, "</svg>");
}

html_row *html_next_row(html_table *self, const char *tone) {
    html_row *row = APPEND(self->rows, self->row_count);
    row->tone = tone;
    return row;
}

buffer *html_next_cell(html_row *row, html_role role) {
    html_cell *cell = APPEND(row->cells, row->cell_count);
    cell->role = role;
    return &cell->text;
}

static bool column_is_used(const html_table *self, size_t column) {
    for (size_t i = 1; i < self->row_count; i++) {
        if (self->rows[i].cells[column].text.length) {
            return true;
        }
    }
    return false;
}

static void print_cell(buffer *out, const html_cell *cell, const html_cell *title) {
    static const char *const classes[] = {"rank",   "key",  "name", "lead",
                                          "spread", "plot", "num",  "words"};
    const char *tag = cell == title || cell->role == ROLE_NAME ? "th" : "td";
    buffer_format(out, "<%s class=\"%s\"", tag, classes[cell->role]);
    if (cell != title && cell->role >= ROLE_NUMBER && cell->text.length) {
        buffer_text(out, " data-title=\"");
        escape_xml(out, buffer_string(&title->text));
        buffer_char(out, '"');
    }
    buffer_char(out, '>');
    if (cell->role == ROLE_KEY || cell->role == ROLE_PLOT) {
        buffer_text(out, buffer_string(&cell->text));
    } else {
        escape_xml(out, buffer_string(&cell->text));
    }
    buffer_format(out, "</%s>", tag);
}

static void print_row(buffer *out, const html_table *self, const html_row *row) {
    size_t shown = 0;
    buffer_format(out, "<tr class=\"%s\">", row->tone);
    for (size_t i = 0; i < row->cell_count; i++) {
        if (column_is_used(self, i)) {
            print_cell(out, &row->cells[i], &self->rows[0].cells[i]);
            shown++;
        }
    }
    if (row->note.length) {
        buffer_format(out, "</tr><tr class=\"note\"><td colspan=\"%zu\">", shown);
        escape_xml(out, row->note.data);
        buffer_text(out, "</td>");
    }
    buffer_text(out, "</tr>\n");
}

void html_table_print(buffer *out, html_table *self) {
    if (self->row_count > 1) {
        buffer_text(out, "<div class=\"scroll\"><table class=\"rows\"><thead>");
        for (size_t i = 0; i < self->row_count; i++) {
            print_row(out, self, &self->rows[i]);
            buffer_text(out, i ? "" : "</thead><tbody>");
        }
        buffer_text(out, "</tbody></table></div>");
    }
    for (size_t i = 0; i < self->row_count; i++) {
        html_row *row = &self->rows[i];
        for (size_t k = 0; k < row->cell_count; k++) {
            buffer_free(&row->cells[k].text);
        }
        buffer_free(&row->note);
        free(row->cells);
    }
    free(self->rows);
    *self = (html_table){0};
}
