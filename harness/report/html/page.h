/* The parts of the HTML page. Each writes the body of a section, or nothing if it has nothing to
 * show, and is in the file of its name. The classes are those of page.css. */
#pragma once

#include "report/html/chart.h"
#include "report/report.h"
#include "report/table.h"

void report_html(const report_input *input, buffer *out);
void report_svg(const report_input *input, buffer *out);

/* Writes a page up to its headline and warnings, and leaves the header element open. */
void html_start_page(buffer *out, const result_set *result, const char *headline, tint outcome);

extern const char page_style[]; /* page.css */

typedef struct html_page {
    const report_input *input;
    const result_set *result; /* the newest; every section but the trend is about it */
    const chart_data *data;
} html_page;

void html_comparisons(buffer *out, const html_page *page);
void html_slower_puzzles(buffer *out, const html_page *page);
void html_trend(buffer *out, const html_page *page);
void html_overview(buffer *out, const html_page *page);
void html_rankings(buffer *out, const html_page *page);
void html_sweeps(buffer *out, const html_page *page);
void html_method(buffer *out, const html_page *page);

/* Wrong answers and crashes come before the rankings, and timeouts after. */
void html_failures(buffer *out, const html_page *page);
void html_timeouts(buffer *out, const html_page *page);

/* Writes the part of a dataset's card below its ranking. */
void html_latency(buffer *out, const chart_data *data, const ranking *order);

/* These add to `out`, unescaped, whatever makes the times of two results incomparable. */
void html_host_differences(buffer *out, const result_set *before, const result_set *after);
void html_dataset_differences(buffer *out, const result_set *before, const result_set *after,
                              const char *label);

/* Draws the failure's board, if it has one that can be drawn. */
void html_board(buffer *out, const result_failure *failure);
