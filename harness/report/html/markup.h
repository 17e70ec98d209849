/* Small pieces of HTML, and tables. Text that goes through here is escaped. */
#ifndef REPORT_HTML_MARKUP_H
#define REPORT_HTML_MARKUP_H

#include "report/html/chart.h"

/* The least distance between ticks, in percent, at which their labels stay apart on a phone. */
#define HTML_TICK_GAP 19.0

/* An element such as `p class="dim"` around text; nothing if that is NULL or empty. */
void html_element(buffer *out, const char *tag, const char *text);

/* The same, and empties the buffer. */
void html_take(buffer *out, const char *tag, buffer *text);

/* A command to copy. */
void html_command(buffer *out, const char *title, const char *command);

/* A card that folds. Its heading follows, then "</summary>", its body and "</details>". */
void html_start_card(buffer *out, bool open);

/* Whether a page with that many rows in its cards shows the card at `index` unfolded. */
bool html_starts_open(size_t rows, size_t index);

const char *html_tone_of(const result_entry *entry); /* "bad", "warn", "dim" or "" */

/* A plot, and the labels above a column of plots. The caller closes the first with "</svg>". */
void html_start_plot(buffer *out, const chart_scale *scale);
void html_axis(buffer *out, const chart_scale *scale, void (*words)(buffer *, double));

/* On a phone a row becomes up to three lines: rank, name and lead; the plot; the rest. */
typedef enum html_role {
    ROLE_RANK,
    ROLE_KEY, /* markup */
    ROLE_NAME,
    ROLE_LEAD,
    ROLE_SPREAD,
    ROLE_PLOT, /* markup */
    ROLE_NUMBER,
    ROLE_WORDS,
} html_role;

typedef struct html_cell {
    html_role role;
    buffer text;
} html_cell;

typedef struct html_row {
    const char *tone;
    html_cell *cells;
    size_t cell_count;
    buffer note; /* on a line of its own, below */
} html_row;

/* Start zeroed. The first row holds the titles, and every row has as many cells as that. */
typedef struct html_table {
    html_row *rows;
    size_t row_count;
} html_table;

/* What these return is valid until their next call. */
NEVER_NULL html_row *html_next_row(html_table *self, const char *tone);
NEVER_NULL buffer *html_next_cell(html_row *row, html_role role);

/* Prints and frees the table. Columns with nothing but a title are left out. */
void html_table_print(buffer *out, html_table *self);

#endif
