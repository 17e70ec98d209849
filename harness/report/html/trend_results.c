/* The results behind a trend, and where their hosts differ. */
#include "report/headline.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/html/trend.h"

enum { MOST_OPEN = 12 };

void html_trend_list(buffer *out, const trend_points *points) {
    const report_input *input = points->input;
    table rows = {0};
    bool host_differs = false;
    for (size_t i = 0; i < input->count; i++) {
        const result_set *result = &input->results[i];
        table_row *row = table_add_row(&rows, TINT_NONE);
        buffer_format(table_add_cell(row, ROLE_RANK, "#"), "%zu", i + 1);
        table_add_text(row, ROLE_NAME, "commit", points->names.items[i]);
        table_add_text(row, ROLE_WORDS, "against", result->against);
        table_add_text(row, ROLE_NUMBER, "started", result->started);
        table_add_text(row, ROLE_WORDS, "host", result->host.name);
        headline_write(table_add_cell(row, ROLE_WORDS, "outcome"), result);
        html_host_differences(&row->note, i ? result - 1 : result, result);
        row->tint = row->note.length ? TINT_WARN : TINT_NONE;
        host_differs |= row->note.length > 0;
    }
    html_start_card(out, host_differs || input->count <= MOST_OPEN, NULL);
    buffer_format(out, "<h3>%zu results</h3>%s</summary>", input->count,
                  host_differs ? "<span class=\"pill warn\">the host differs</span>" : "");
    html_table(out, &rows);
    buffer_text(out, "</details>");
}
