/* Several results over time. Each strategy has a line and a scale of its own, since a change of a
 * tenth would vanish on a scale that spans every solver. */
#include "report/html/trend.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

enum { MOST_LABELS = 4, MOST_MARKED = 24 };

/* A plot's height spans at least this factor, so that noise is not drawn as a steep change. */
#define LEAST_SPAN 1.5

/* One dataset, or with a NULL label the generators, through all the results. */
typedef struct dataset_trend {
    const report_input *input;
    const trend_points *points;
    const char *label;
    bool *differs; /* for each result: whether it is unlike the last one with this dataset */
    buffer axis;
} dataset_trend;

/* Finds the strategy's entry in one result, or with NULL any entry. */
static const result_entry *find_entry(const dataset_trend *self, size_t index,
                                      const char *strategy) {
    const result_set *result = &self->input->results[index];
    return FIND(entry, result->entries, result->entry_count,
                (!strategy || strcmp(entry->strategy, strategy) == 0) &&
                    result_entry_is_of(entry, self->label) &&
                    trend_takes(self->points, result, entry));
}

/* The margins leave room for the outermost labels. */
static double x_of(const dataset_trend *self, size_t index) {
    return 5 + 90 * ((double)index + 0.5) / (double)self->input->count;
}

/* Labels are spaced from the newest result back, so that it always has one. */
static void add_axis(buffer *out, const dataset_trend *self) {
    const size_t count = self->input->count;
    const size_t step = 1 + (count - 1) / MOST_LABELS;
    buffer_text(out, "<svg aria-hidden=\"true\">");
    for (size_t i = (count - 1) % step; i < count; i += step) {
        buffer_format(out, "<text class=\"tick\" x=\"%.1f%%\" y=\"18\">", x_of(self, i));
        escape_xml(out, self->points->names.items[i]);
        buffer_text(out, "</text>");
    }
    buffer_text(out, "</svg>");
}

static bool has_time(const result_entry *entry) {
    return entry && chart_has_bar(entry);
}

static double y_of(const chart_scale *scale, double ns) {
    return 90 - 0.8 * chart_at(scale, ns);
}

/* The line breaks at a result without a time. */
static void add_line(buffer *out, const dataset_trend *self, const result_entry *const *entries,
                     const chart_scale *scale) {
    AUTO(buffer) line = {0};
    AUTO(buffer) intervals = {0};
    for (size_t i = 0; i < self->input->count; i++) {
        if (entries[i] && has_time(entries[i])) {
            const interval time = entries[i]->ns_per_item;
            const bool joined = i && has_time(entries[i - 1]);
            buffer_format(&line, "%c%.1f %.0f%s", joined ? 'L' : 'M', x_of(self, i),
                          y_of(scale, time.estimate), joined ? "" : "h0");
            if (time.high > time.low) {
                buffer_format(&intervals, "M%.1f %.0fV%.0f", x_of(self, i), y_of(scale, time.low),
                              y_of(scale, time.high));
            }
        }
    }
    buffer_format(out,
                  "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                  "<path class=\"intervals\" d=\"%s\"/><path class=\"trend\" d=\"%s\"/></svg>",
                  buffer_string(&intervals), buffer_string(&line));
}

static void add_plot(buffer *out, const dataset_trend *self, const result_entry *const *entries,
                     chart_look look) {
    const size_t count = self->input->count;
    chart_scale scale = {0};
    for (size_t i = 0; i < count; i++) {
        chart_include_interval(&scale,
                               has_time(entries[i]) ? entries[i]->ns_per_item : NO_INTERVAL);
    }
    chart_finish(&scale, LEAST_SPAN, HTML_TICK_GAP);
    buffer_format(out, "<svg class=\"tall c%u\" aria-hidden=\"true\">", look.colour);
    add_line(out, self, entries, &scale);
    for (size_t i = 0; i < count; i++) {
        const result_entry *entry = entries[i];
        const double x = x_of(self, i);
        if (self->differs[i]) {
            const double between = (x_of(self, i - 1) + x) / 2;
            buffer_format(
                out, "<line class=\"incomparable warn\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>",
                between, between);
        }
        if (entry && result_entry_failed(entry)) {
            buffer_format(out, "<use href=\"#cross\" class=\"bad\" x=\"%.1f%%\" y=\"50%%\"/>", x);
        } else if (has_time(entry) && (count <= MOST_MARKED || entry->status != STATUS_OK)) {
            chart_mark(out, entry->status == STATUS_OK ? look.shape : "above",
                       chart_is_partial(entry), x, y_of(&scale, entry->ns_per_item.estimate));
        }
    }
    buffer_text(out, "</svg>");
}

/* Adds the change from the result at `from` to that at `to`, whatever lies between them. */
static void add_change(buffer *out, const dataset_trend *self, const result_entry *const *entries,
                       size_t from, size_t to) {
    if (from == to || !result_entry_may_be_ranked(entries[from]) ||
        !result_entry_may_be_ranked(entries[to])) {
        return;
    }
    const result_set *results = self->input->results;
    const double ratio = entries[to]->ns_per_item.estimate / entries[from]->ns_per_item.estimate;
    AUTO(buffer) differences = {0};
    html_host_differences(&differences, &results[from], &results[to]);
    html_dataset_differences(&differences, &results[from], &results[to], self->label);
    if (differences.length) {
        buffer_text(out, "not comparable");
    } else if (ratio < 2) {
        buffer_text(out, ratio > 1 ? "+" : "");
        words_percent(out, ratio - 1);
    } else {
        words_ratio(out, ratio);
    }
}

static void add_row(table *rows, const dataset_trend *self, const char *strategy, chart_look look) {
    const size_t count = self->input->count;
    AUTO_FREE const result_entry **entries = mem_alloc(count, sizeof(const result_entry *));
    size_t first = count;
    size_t previous = 0;
    size_t last = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i] = find_entry(self, i, strategy);
        if (entries[i]) {
            previous = first == count ? i : last;
            first = LESSER(first, i);
            last = i;
        }
    }
    if (first < count) {
        table_row *row = table_add_row(rows, words_entry_tint(entries[last]));
        table_add_text(row, ROLE_NAME, self->label ? "solver" : "generator", strategy);
        words_entry_outcome(table_add_cell(row, ROLE_TIME, "latest"), entries[last]);
        add_plot(table_add_cell(row, ROLE_PLOT, self->axis.data), self, entries, look);
        words_entry_outcome(table_add_cell(row, ROLE_NUMBER, "first"), entries[first]);
        add_change(table_add_cell(row, ROLE_NUMBER, "since first"), self, entries, first, last);
        add_change(table_add_cell(row, ROLE_NUMBER, "since previous"), self, entries, previous,
                   last);
    }
}

/* Marks each result that differs from the one before, and warns if the dataset itself does. */
static void find_differences(dataset_trend *self, buffer *warnings) {
    const result_set *before = NULL;
    for (size_t i = 0; i < self->input->count; i++) {
        const result_set *result = &self->input->results[i];
        if (!find_entry(self, i, NULL)) {
            continue;
        }
        AUTO(buffer) differences = {0};
        if (before) {
            html_dataset_differences(&differences, before, result, self->label);
            if (differences.length) {
                buffer text = {0};
                buffer_format(&text, "Result %zu has %s.", i + 1, differences.data);
                html_take(warnings, "p class=\"notice warn\"", &text);
            }
            html_host_differences(&differences, before, result);
        }
        self->differs[i] = differences.length > 0;
        before = result;
    }
}

static void add_dataset_trend(buffer *out, const trend_points *points, const chart_data *looks,
                              const char *label, bool open) {
    dataset_trend self = {
        points->input, points, label, mem_alloc(points->input->count, sizeof(bool)), {0}};
    AUTO(buffer) warnings = {0};
    find_differences(&self, &warnings);
    add_axis(&self.axis, &self);
    table rows = {0};
    for (size_t i = 0; i < looks->series.count; i++) {
        add_row(&rows, &self, looks->series.items[i], chart_look_of(looks, looks->series.items[i]));
    }
    html_start_card(out, open, label ? label : "generators");
    buffer_text(out, warnings.length ? "<span class=\"pill warn\">the dataset differs</span>" : "");
    buffer_format(out, "</summary>%s", buffer_string(&warnings));
    html_table(out, &rows);
    buffer_text(out, "</details>");
    buffer_free(&self.axis);
    free(self.differs);
}

void html_trend(buffer *out, const html_page *page) {
    const report_input *input = page->input;
    if (input->count < 2) {
        return;
    }
    /* The newest result is read first, so its strategies look as on the rest of the page. */
    AUTO(chart_data) looks = {0};
    AUTO(trend_points) points = trend_points_of(input);
    AUTO(strings) datasets = {0};
    bool generators = false;
    for (size_t i = input->count; i-- > 0;) {
        for (EACH(entry, input->results[i].entries, input->results[i].entry_count)) {
            if (!trend_takes(&points, &input->results[i], entry)) {
                continue;
            }
            strings_add_once(&looks.series, entry->strategy);
            generators |= !entry->dataset;
            if (entry->dataset) {
                strings_add_once(&datasets, entry->dataset);
            }
        }
    }
    buffer_text(
        out, "<p class=\"about\">Mean time in each result, oldest first: lower is faster, and each "
             "line has its own log scale. A dashed rule marks where host or dataset differ. "
             "Separate runs differ by more than their intervals show, so confirm a change with "
             "<code>sbench compare</code>. The rest of this page is about the newest result.</p>");
    html_element(out, "p class=\"about\"",
                 points.of_old
                     ? "These gates have the same new side, so the lines show their old ones."
                     : NULL);
    html_trend_list(out, &points);
    for (size_t i = 0; i < datasets.count + generators; i++) {
        add_dataset_trend(out, &points, &looks, i < datasets.count ? datasets.items[i] : NULL,
                          html_starts_open(datasets.count * looks.series.count, i));
    }
}
