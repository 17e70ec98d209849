/* A history's chart has the commits from left to right, and time on a log scale. */
#include "report/html/history_chart.h"

#include "report/html/markup.h"
#include "report/words.h"

enum { MOST_LABELS = 4, MOST_MARKED = 60 };

/* The height spans at least this factor, so that noise is not drawn as a steep change. */
#define LEAST_SPAN 1.2

/* An interval may end at the edge beyond this factor, so that one wide one does not flatten all. */
#define MOST_DOUBT 1.1

/* In percent of the width, so that the labels of two steps, or commits, stay apart on a phone. */
#define LEAST_COMMIT_GAP 24.0
#define LEAST_LABEL_GAP 17.0

typedef struct history_chart {
    const result_set *result;
    const range_section *section;
    size_t count;
    const result_entry **entries; /* NULL for a commit without a time */
    chart_scale scale;
} history_chart;

static double x_of(const history_chart *self, size_t index) {
    return 100 * ((double)index + 0.5) / (double)self->count;
}

static double y_of(const history_chart *self, double ns) {
    return 100 - chart_at(&self->scale, ns);
}

static void add_axes(buffer *out, const history_chart *self) {
    for (EACH(tick, self->scale.ticks, self->scale.tick_count)) {
        const double y = y_of(self, *tick);
        buffer_format(out,
                      "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
                      "<text class=\"tick level\" x=\"-6\" y=\"%.1f%%\" dy=\".35em\">",
                      y, y, y);
        chart_round_time(out, *tick);
        buffer_text(out, "</text>");
    }
    size_t labels = LESSER(self->count, MOST_LABELS);
    while (labels > 2 &&
           x_of(self, (self->count - 1) / (labels - 1)) - x_of(self, 0) < LEAST_COMMIT_GAP) {
        labels--;
    }
    for (size_t i = 0; i < labels; i++) {
        const size_t index = i ? i * (self->count - 1) / (labels - 1) : 0;
        AUTO_FREE char *tag =
            mem_format("text class=\"tick\" x=\"%.1f%%\" y=\"100%%\" dy=\"22\"", x_of(self, index));
        html_element(out, tag, table_row_name(&self->section->table.rows[index]));
    }
}

/* The line breaks at a commit without a time. */
static void add_line(buffer *out, const history_chart *self) {
    AUTO(buffer) line = {0};
    AUTO(buffer) intervals = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (self->entries[i]) {
            const interval time = self->entries[i]->ns_per_item;
            const bool joined = i && self->entries[i - 1];
            buffer_format(&line, "%c%.2f %.1f%s", joined ? 'L' : 'M', x_of(self, i),
                          y_of(self, time.estimate), joined ? "" : "h0");
            buffer_format(&intervals, "M%.2f %.1fV%.1f", x_of(self, i), y_of(self, time.low),
                          y_of(self, time.high));
        }
    }
    buffer_format(out,
                  "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                  "<path class=\"intervals\" d=\"%s\"/><path class=\"trend\" d=\"%s\"/></svg>",
                  buffer_string(&intervals), buffer_string(&line));
}

static void add_point(buffer *out, const history_chart *self, size_t index) {
    const range_reading *level = self->section->readings[index];
    const result_entry *entry = self->entries[index];
    const bool failed = reading_failed(level->state);
    buffer_format(out, "<g class=\"%s\">", entry ? "c0" : failed ? "bad" : "dim");
    buffer about = {0};
    const table_row *row = &self->section->table.rows[index];
    for (EACH(cell, row->cells, row->cell_count)) {
        if (cell->text.length) {
            buffer_join(&about, ", ", cell->text.data);
        }
    }
    html_take(out, "title", &about);
    if (!entry) {
        chart_mark(out, failed ? "cross" : "diamond", !failed, x_of(self, index), 100);
    } else if (self->count <= MOST_MARKED || entry->status != STATUS_OK) {
        chart_mark(out, entry->status == STATUS_OK ? "disc" : "above", false, x_of(self, index),
                   y_of(self, entry->ns_per_item.estimate));
    }
    buffer_text(out, "</g>");
}

/* The labels of slower and of faster steps have a line each. */
static void add_steps(buffer *out, const history_chart *self) {
    double last_labels[] = {-LEAST_LABEL_GAP, -LEAST_LABEL_GAP};
    for (size_t i = 0; i < self->count; i++) {
        const range_reading *step =
            range_marked_step(&self->result->range, self->section->readings[i]);
        const double x = x_of(self, i);
        if (!step) {
            continue;
        }
        buffer_format(out,
                      "<g class=\"%s\"><line class=\"incomparable\" x1=\"%.2f%%\" x2=\"%.2f%%\" "
                      "y2=\"100%%\"/>",
                      html_class_of(words_reading_tint(step)), x, x);
        const bool slower = step->verdict == VERDICT_SLOWER;
        if (x - last_labels[slower] >= LEAST_LABEL_GAP && interval_exists(step->ratio)) {
            last_labels[slower] = x;
            buffer_format(
                out, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\" font-size=\"12\">%s", x,
                slower ? -19 : -5, step->ratio.estimate > 1 && step->ratio.estimate < 2 ? "+" : "");
            if (step->ratio.estimate < 2) {
                words_percent(out, step->ratio.estimate - 1);
            } else {
                words_ratio(out, step->ratio.estimate);
            }
            buffer_text(out, "</text>");
        }
        buffer_text(out, "</g>");
    }
}

void history_chart_draw(buffer *out, const result_set *result, const range_section *section) {
    const size_t count = section->table.row_count;
    AUTO_FREE const result_entry **entries = mem_alloc(count, sizeof(const result_entry *));
    history_chart self = {result, section, count, .entries = entries};
    for (size_t i = 0; i < count; i++) {
        const result_entry *entry = range_entry_of(result, section->readings[i]);
        if (entry && chart_has_bar(entry)) {
            entries[i] = entry;
            interval shown = entry->ns_per_item;
            shown.low = fmax(shown.low, shown.estimate / MOST_DOUBT);
            shown.high = fmin(shown.high, shown.estimate * MOST_DOUBT);
            chart_include_interval(&self.scale, shown);
        }
    }
    chart_finish(&self.scale, LEAST_SPAN, 14);
    add_axes(out, &self);
    add_steps(out, &self);
    buffer_text(out, "<g class=\"c0\">");
    add_line(out, &self);
    buffer_text(out, "</g>");
    for (size_t i = 0; i < count; i++) {
        add_point(out, &self, i);
    }
}
