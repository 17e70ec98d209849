/* Comparisons as forest plots: each ratio with its interval, against the threshold's band. */
#include "report/comparison_table.h"
#include "report/html/markup.h"
#include "report/html/profiles.h"

static interval band_of(const result_set *result) {
    const double edge = 1 + fmax(result->settings.threshold, 0);
    return (interval){1, 1 / edge, edge};
}

static void add_plot(buffer *out, const result_comparison *one, interval band,
                     const chart_scale *scale) {
    static const char *const shapes[] = {"diamond", "disc", "left", "right"};
    const double low = chart_at(scale, band.low);
    const double middle = chart_at(scale, 1);
    buffer_format(out,
                  "<rect class=\"band\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>"
                  "<line class=\"unity\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>",
                  low, chart_at(scale, band.high) - low, middle, middle);
    if (chart_can_place(one->ratio.estimate)) {
        const double x = chart_at(scale, one->ratio.estimate);
        if (one->new_timeouts) {
            chart_mark(out, "bound", false, x, 50);
        } else {
            chart_whisker(out, scale, one->ratio);
            chart_mark(out, shapes[one->verdict], one->verdict == VERDICT_INCONCLUSIVE, x, 50);
        }
    }
    buffer_text(out, "</svg>");
}

static void add_table(buffer *out, const result_set *result, version_pair *pair) {
    chart_scale scale = {0};
    const interval band = band_of(result);
    chart_include(&scale, band.low * band.low);
    chart_include(&scale, band.high * band.high);
    for (size_t i = 0; i < pair->table.row_count; i++) {
        chart_include_interval(&scale, pair->comparisons[i]->ratio);
    }
    chart_finish(&scale, 1.01, HTML_TICK_GAP);
    AUTO_FREE char *axis = html_axis(&scale, chart_round_ratio);
    for (size_t i = 0; i < pair->table.row_count; i++) {
        table_row *row = &pair->table.rows[i];
        add_plot(html_start_plot(row, &scale, axis), pair->comparisons[i], band, &scale);
        const result_entry *newer = result_side(result, pair->comparisons[i], true);
        if (newer && newer->host) {
            buffer_join(&row->note, "; ", "on ");
            buffer_text(&row->note, newer->host);
        }
    }
    const size_t count = pair->table.row_count;
    html_table(out, &pair->table);
    for (EACH(one, pair->comparisons, count)) {
        html_changes(out, *one);
    }
}

static void add_heading(buffer *out, const result_set *result, const version_pair *pair) {
    buffer text = {0};
    words_versions(&text, result, pair->comparisons[0]);
    html_take(out, "h3", &text);
    if (result->against) {
        buffer_format(&text, "against %s", result->against);
        html_take(out, "span class=\"dim\"", &text);
    }
    size_t failed = 0;
    size_t counts[VERDICT_SLOWER + 1] = {0};
    for (size_t i = 0; i < pair->table.row_count; i++) {
        const bool side_failed = comparison_failed_side(result, pair->comparisons[i]);
        failed += side_failed;
        counts[pair->comparisons[i]->verdict] += !side_failed;
    }
    html_count_badge(out, TINT_BAD, failed, "failed");
    html_count_badge(out, TINT_BAD, counts[VERDICT_SLOWER], "slower");
    html_count_badge(out, TINT_GOOD, counts[VERDICT_FASTER], "faster");
    html_count_badge(out, TINT_NONE, counts[VERDICT_SAME], "same");
    html_count_badge(out, TINT_WARN, counts[VERDICT_INCONCLUSIVE], "inconclusive");
    buffer_text(out, "</summary>");
}

static void add_labels(buffer *out, const char *tag, const char *title, const strings *labels) {
    buffer text = {0};
    for (size_t i = 0; i < labels->count; i++) {
        buffer_format(&text, "%s%s", i ? ", " : title, labels->items[i]);
    }
    html_take(out, tag, &text);
}

void html_comparisons(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    if (result->comparison_count) {
        buffer legend = {0};
        words_comparison_legend(&legend, result);
        buffer_text(&legend, " That is the shaded band: left of it is faster, right of it slower.");
        html_take(out, "p class=\"about\"", &legend);
    }
    add_labels(out, "p class=\"notice bad\"", "Vanished: ", &result->vanished);
    add_labels(out, "p class=\"notice\"", "New, without a baseline: ", &result->added);
    version_pair pair;
    for (size_t next = 0; version_pair_next(&pair, result, &next); version_pair_free(&pair)) {
        html_start_card(out, html_starts_open(result->comparison_count, next - 1), NULL);
        add_heading(out, result, &pair);
        add_table(out, result, &pair);
        buffer_text(out, "</details>");
    }
}
