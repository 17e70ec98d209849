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

void html_start_card(buffer *out, bool open, const char *title) {
    buffer_format(out, "\n<details class=\"card\"%s><summary>", open ? " open" : "");
    html_element(out, "h3", title);
}

void html_count_badge(buffer *out, tint shade, size_t count, const char *word) {
    if (count) {
        buffer_format(out, "<span class=\"pill %s\">%zu %s</span>", html_class_of(shade), count,
                      word);
    }
}

void html_boards(buffer *out, const buffer *in_view, const buffer *folded, size_t folded_count) {
    buffer_format(out, "<div class=\"boards\">%s</div>", buffer_string(in_view));
    if (folded->length) {
        buffer_format(
            out, "<details><summary>%zu more</summary><div class=\"boards\">%s</div></details>",
            folded_count, folded->data);
    }
}

bool html_starts_open(size_t rows, size_t index) {
    return index == 0 || rows <= MOST_OPEN_ROWS;
}

const char *html_class_of(tint shade) {
    static const char *const classes[] = {"", "", "dim", "first", "good", "warn", "bad"};
    return classes[shade];
}

/* The cells beside a plot say the same in words, so screen readers skip it. */
buffer *html_start_plot(table_row *row, const chart_scale *scale, const char *axis) {
    buffer *plot = table_add_cell(row, ROLE_PLOT, axis);
    buffer_text(plot, "<svg aria-hidden=\"true\">");
    chart_grid(plot, scale);
    return plot;
}

char *html_axis(const chart_scale *scale, void (*words)(buffer *, double)) {
    buffer axis = {0};
    buffer_text(&axis, "<svg aria-hidden=\"true\">");
    chart_labels(&axis, scale, words, 18);
    buffer_text(&axis, "</svg>");
    return axis.data;
}

static bool column_is_used(const table *rows, size_t column) {
    return FIND(row, rows->rows, rows->row_count, row->cells[column].text.length > 0);
}

/* A phone shows no row of titles, so the cells that need one carry it in data-title. */
static void add_cell(buffer *out, const table_cell *cell, bool is_title) {
    static const char *const classes[] = {"rank",   "key",  "name", "lead",  "lead",
                                          "spread", "plot", "num",  "words", "num"};
    const char *tag = is_title || cell->role == ROLE_NAME ? "th" : "td";
    const char *text = is_title ? cell->title : buffer_string(&cell->text);
    buffer_format(out, "<%s class=\"%s\"", tag, classes[cell->role]);
    if (!is_title && cell->role >= ROLE_NUMBER && *text) {
        buffer_format(out, " data-title=\"%s\"", cell->title);
    }
    buffer_char(out, '>');
    if (cell->role == ROLE_KEY || cell->role == ROLE_PLOT) {
        buffer_text(out, text);
    } else {
        escape_xml(out, text);
    }
    buffer_format(out, "</%s>", tag);
}

static void add_row(buffer *out, const table *rows, const table_row *row, bool titles) {
    size_t shown = 0;
    buffer_format(out, "<tr class=\"%s\">", titles ? "" : html_class_of(row->tint));
    for (cell_role role = ROLE_RANK; role <= ROLE_DETAIL; role++) {
        for (size_t i = 0; i < row->cell_count; i++) {
            if (row->cells[i].role == role && column_is_used(rows, i)) {
                add_cell(out, &row->cells[i], titles);
                shown++;
            }
        }
    }
    if (!titles && row->note.length) {
        buffer_format(out, "</tr><tr class=\"note\"><td colspan=\"%zu\">", shown);
        escape_xml(out, row->note.data);
        buffer_text(out, "</td>");
    }
    buffer_text(out, "</tr>\n");
}

void html_table(buffer *out, table *rows) {
    if (rows->row_count) {
        buffer_text(out, "<div class=\"scroll\"><table class=\"rows\"><thead>");
        add_row(out, rows, rows->rows, true);
        buffer_text(out, "</thead><tbody>");
        for (size_t i = 0; i < rows->row_count; i++) {
            add_row(out, rows, &rows->rows[i], false);
        }
        buffer_text(out, "</tbody></table></div>");
    }
    table_free(rows);
}
