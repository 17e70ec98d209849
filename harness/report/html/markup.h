/* Small pieces of HTML, and the rendering of tables. Text that goes through here is escaped. */
#pragma once

#include "report/html/chart.h"
#include "report/table.h"

/* The least distance between ticks, in percent, at which their labels stay apart on a phone. */
#define HTML_TICK_GAP 19.0

/* Puts an element such as `p class="dim"` around the text, unless that is NULL or empty. */
void html_element(buffer *out, const char *tag, const char *text);

/* Does the same, and frees the text. */
void html_take(buffer *out, const char *tag, buffer *text);

/* Shows a command to copy, unless it is NULL. */
void html_command(buffer *out, const char *title, const char *command);

/* Starts a card that folds. The rest of its heading follows, then "</summary>", its body and
 * "</details>". */
void html_start_card(buffer *out, bool open, const char *title);

/* Adds a badge such as "3 failed" to a card's heading, unless the count is 0. */
void html_count_badge(buffer *out, tint shade, size_t count, const char *word);

/* Shows two groups of boards, which are markup. The second, of `folded_count`, starts folded. */
void html_boards(buffer *out, const buffer *in_view, const buffer *folded, size_t folded_count);

/* Whether the card at `index` starts unfolded, on a page whose cards have `rows` rows in all. */
bool html_starts_open(size_t rows, size_t index);

const char *html_class_of(tint shade);

/* Adds a plot with its grid to the row. The caller draws in it and closes it with "</svg>". */
buffer *html_start_plot(table_row *row, const chart_scale *scale, const char *axis);

/* The labels above a column of plots, as markup that the caller frees. */
char *html_axis(const chart_scale *scale, void (*words)(buffer *, double));

/* Renders the table and frees it. Empty columns are left out. */
void html_table(buffer *out, table *rows);
