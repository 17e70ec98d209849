/* The results behind a trend, and where their hosts differ. */
#include "report/headline.h"
#include "report/html/differences.h"
#include "report/html/markup.h"
#include "report/html/page.h"

enum { MOST_OPEN = 12 };

void html_run_name(buffer *out, const report_input *input, size_t index) {
    const result_set *result = &input->results[index];
    if (result->commit) {
        buffer_format(out, "%.7s%s", result->commit, result->dirty ? "+" : "");
    } else {
        buffer_format(out, "#%zu", index + 1);
    }
}

void html_runs(buffer *out, const report_input *input) {
    static const char *const titles[] = {"#", "commit", "started", "host", "outcome"};
    static const html_role roles[] = {ROLE_RANK, ROLE_NAME, ROLE_NUMBER, ROLE_WORDS, ROLE_WORDS};
    html_table rows = {0};
    html_row *row = html_next_row(&rows, "");
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        buffer_text(html_next_cell(row, roles[i]), titles[i]);
    }
    size_t moves = 0;
    for (size_t i = 0; i < input->count; i++) {
        const result_set *result = &input->results[i];
        row = html_next_row(&rows, "");
        buffer_format(html_next_cell(row, roles[0]), "%zu", i + 1);
        html_run_name(html_next_cell(row, roles[1]), input, i);
        buffer_text(html_next_cell(row, roles[2]), result->started ? result->started : "");
        buffer_text(html_next_cell(row, roles[3]), result->host.name ? result->host.name : "");
        headline_write(html_next_cell(row, roles[4]), result);
        html_drift_of_host(&row->note, i ? result - 1 : result, result);
        row->tone = row->note.length ? "warn" : "";
        moves += row->note.length > 0;
    }
    html_start_card(out, moves || input->count <= MOST_OPEN);
    buffer_format(out, "<h3>%zu results</h3>%s</summary>", input->count,
                  moves ? "<span class=\"pill warn\">the host differs</span>" : "");
    html_table_print(out, &rows);
    buffer_text(out, "</details>");
}
