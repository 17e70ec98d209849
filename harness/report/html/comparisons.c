/* Comparisons as forest plots: each ratio with its interval, against the threshold's band. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"
#include "report/words_comparison.h"

static const struct {
    const char *tone;
    const char *shape;
} verdicts[] = {{"warn", "diamond"}, {"", "disc"}, {"good", "left"}, {"bad", "right"}};

static interval band_of(const result_set *result) {
    const double edge = 1 + fmax(result->settings.threshold, 0);
    return (interval){1, 1 / edge, edge};
}

static void add_plot(buffer *out, const change *one, const chart_scale *scale) {
    const result_comparison *comparison = one->comparison;
    const double low = chart_at(scale, band_of(one->result).low);
    const double high = chart_at(scale, band_of(one->result).high);
    const double middle = chart_at(scale, 1);
    html_start_plot(out, scale);
    buffer_format(out,
                  "<rect class=\"band\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>"
                  "<line class=\"unity\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>",
                  low, high - low, middle, middle);
    if (chart_can_place(comparison->ratio.estimate)) {
        const double x = chart_at(scale, comparison->ratio.estimate);
        if (comparison->new_timeouts) {
            chart_mark(out, "bound", false, x, 50);
        } else {
            chart_whisker(out, scale, comparison->ratio);
            chart_mark(out, verdicts[comparison->verdict].shape,
                       comparison->verdict == VERDICT_INCONCLUSIVE, x, 50);
        }
    }
    buffer_text(out, "</svg>");
}

/* The verdict leads here, though it is the last of the columns in text. */
static void add_row(html_table *rows, const change *one, const chart_scale *scale) {
    html_row *row =
        html_next_row(rows, change_failed(one) ? "bad" : verdicts[one->comparison->verdict].tone);
    change_place(html_next_cell(row, ROLE_NAME), one);
    change_verdict(html_next_cell(row, ROLE_LEAD), one);
    add_plot(html_next_cell(row, ROLE_PLOT), one, scale);
    for (const change_column *cell = change_columns; cell->title; cell++) {
        if (cell->write != change_verdict) {
            cell->write(html_next_cell(row, ROLE_NUMBER), one);
        }
    }
    buffer *memory = html_next_cell(row, ROLE_NUMBER);
    if (one->old && one->new && one->old->peak_memory && one->new->peak_memory) {
        words_bytes(memory, one->old->peak_memory);
        buffer_text(memory, " → ");
        words_bytes(memory, one->new->peak_memory);
    }
    change_remarks(&row->note, one);
    if (one->new && one->new->host) {
        buffer_join(&row->note, "; ", "on ");
        buffer_text(&row->note, one->new->host);
    }
}

static void add_forest(buffer *out, const change *changes, size_t count) {
    chart_scale scale = {0};
    const interval band = band_of(changes->result);
    chart_include(&scale, band.low * band.low);
    chart_include(&scale, band.high * band.high);
    for (size_t i = 0; i < count; i++) {
        chart_include_interval(&scale, changes[i].comparison->ratio);
    }
    chart_finish(&scale, 1.01, HTML_TICK_GAP);
    html_table rows = {0};
    html_row *titles = html_next_row(&rows, "");
    buffer_text(html_next_cell(titles, ROLE_NAME), "dataset");
    buffer_text(html_next_cell(titles, ROLE_LEAD), "verdict");
    html_axis(html_next_cell(titles, ROLE_PLOT), &scale, chart_round_ratio);
    for (const change_column *cell = change_columns; cell->title; cell++) {
        if (cell->write != change_verdict) {
            buffer_text(html_next_cell(titles, ROLE_NUMBER), cell->title);
        }
    }
    buffer_text(html_next_cell(titles, ROLE_NUMBER), "peak memory");
    for (size_t i = 0; i < count; i++) {
        add_row(&rows, &changes[i], &scale);
    }
    html_table_print(out, &rows);
}

static void add_summary(buffer *out, const change *changes, size_t count) {
    buffer text = {0};
    change_pair(&text, changes);
    html_take(out, "h3", &text);
    if (changes->result->against) {
        buffer_format(&text, "against %s", changes->result->against);
        html_take(out, "span class=\"dim\"", &text);
    }
    size_t failed = 0;
    size_t tally[COUNT_OF(verdicts)] = {0};
    for (size_t i = 0; i < count; i++) {
        failed += change_failed(&changes[i]);
        tally[changes[i].comparison->verdict] += !change_failed(&changes[i]);
    }
    if (failed) {
        buffer_format(out, "<span class=\"pill bad\">%zu failed</span>", failed);
    }
    for (size_t i = COUNT_OF(verdicts); i-- > 0;) {
        if (tally[i]) {
            buffer_format(out, "<span class=\"pill %s\">%zu %s</span>", verdicts[i].tone, tally[i],
                          result_verdict_name((verdict_kind)i));
        }
    }
    buffer_text(out, "</summary>");
}

/* All comparisons of the pair of versions that first appears at `first`, which it marks done. */
static void add_pair(buffer *out, const result_set *result, size_t first, bool *done) {
    change *changes = NULL;
    size_t count = 0;
    *APPEND(changes, count) = change_at(result, first);
    for (size_t i = first + 1; i < result->comparison_count; i++) {
        if (change_is_of_pair(&result->comparisons[first], &result->comparisons[i])) {
            *APPEND(changes, count) = change_at(result, i);
            done[i] = true;
        }
    }
    html_start_card(out, html_starts_open(result->comparison_count, first));
    add_summary(out, changes, count);
    add_forest(out, changes, count);
    buffer_text(out, "</details>");
    free(changes);
}

static void add_labels(buffer *out, const char *tag, const char *title, const strings *labels) {
    buffer text = {0};
    for (size_t i = 0; i < labels->count; i++) {
        buffer_format(&text, "%s%s", i ? ", " : title, labels->items[i]);
    }
    html_take(out, tag, &text);
}

void html_changes(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    if (result->comparison_count) {
        buffer legend = {0};
        change_legend(&legend, result);
        buffer_text(&legend, " That is the shaded band: left of it is faster, right of it slower.");
        html_take(out, "p class=\"about\"", &legend);
    }
    add_labels(out, "p class=\"notice bad\"", "Vanished: ", &result->vanished);
    add_labels(out, "p class=\"notice\"", "New, without a baseline: ", &result->added);
    bool *done = mem_alloc(result->comparison_count, sizeof *done);
    for (size_t i = 0; i < result->comparison_count; i++) {
        if (!done[i]) {
            add_pair(out, result, i, done);
        }
    }
    free(done);
}
