/* A history's chart has the commits from left to right, and time on a log scale. */
#include "report/html/range.h"

#include "report/html/markup.h"
#include "report/range_table.h"
#include "report/words.h"

enum { MOST_LABELS = 4, MOST_MARKED = 60, MOST_OPEN_ROWS = 12 };

/* The height spans at least this factor, so that noise is not drawn as a steep change. */
#define LEAST_SPAN 1.2

/* In percent of the width, so that the labels of two steps stay apart on a phone. */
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
    const size_t labels = LESSER(self->count, MOST_LABELS);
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

static const range_reading *step_at(const history_chart *self, size_t index) {
    const range_reading *step = range_step_to(&self->result->range, self->section->readings[index]);
    return step && step->verdict >= VERDICT_FASTER ? step : NULL;
}

static void add_steps(buffer *out, const history_chart *self) {
    double last_label = -LEAST_LABEL_GAP;
    for (size_t i = 0; i < self->count; i++) {
        const range_reading *step = step_at(self, i);
        const double x = x_of(self, i);
        if (!step) {
            continue;
        }
        buffer_format(out,
                      "<g class=\"%s\"><line class=\"incomparable\" x1=\"%.2f%%\" x2=\"%.2f%%\" "
                      "y2=\"100%%\"/>",
                      html_class_of(words_reading_tint(step)), x, x);
        if (x - last_label >= LEAST_LABEL_GAP && interval_exists(step->ratio)) {
            last_label = x;
            buffer_format(out,
                          "<text x=\"%.2f%%\" y=\"-6\" text-anchor=\"middle\" font-size=\"12\">%s",
                          x, step->ratio.estimate > 1 && step->ratio.estimate < 2 ? "+" : "");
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

static void add_chart(buffer *out, history_chart *self) {
    for (size_t i = 0; i < self->count; i++) {
        const result_entry *entry = range_entry_of(self->result, self->section->readings[i]);
        self->entries[i] = entry && chart_has_bar(entry) ? entry : NULL;
        chart_include_interval(&self->scale, self->entries[i] ? entry->ns_per_item : NO_INTERVAL);
    }
    chart_finish(&self->scale, LEAST_SPAN, 14);
    buffer_text(out, "<figure class=\"cactus history\"><svg role=\"img\" "
                     "aria-label=\"Time per puzzle at each commit\">");
    add_axes(out, self);
    add_steps(out, self);
    buffer_text(out, "<g class=\"c0\">");
    add_line(out, self);
    buffer_text(out, "</g>");
    for (size_t i = 0; i < self->count; i++) {
        add_point(out, self, i);
    }
    buffer_text(out, "</svg><figcaption>Lower is faster, and a dashed rule marks a step. On the "
                     "axis, a cross is a commit that failed, and a diamond one without a time, as "
                     "when it does not build.</figcaption></figure>");
}

/* Those of a long history that have something to say stay in view. */
static void add_tables(buffer *out, const history_chart *chart, range_section *section) {
    if (chart->count <= MOST_OPEN_ROWS) {
        html_table(out, &section->table);
        return;
    }
    table events = {0};
    for (EACH(row, section->table.rows, section->table.row_count)) {
        if (row->tint >= TINT_GOOD && events.row_count < MOST_OPEN_ROWS) {
            table_row *copy = table_add_row(&events, row->tint);
            for (EACH(cell, row->cells, row->cell_count)) {
                table_add_text(copy, cell->role, cell->title, cell->text.data);
            }
        }
    }
    html_table(out, &events);
    buffer_format(out, "<details><summary>All %zu commits</summary>", chart->count);
    html_table(out, &section->table);
    buffer_text(out, "</details>");
}

static void add_badges(buffer *out, const history_chart *chart) {
    size_t counts[VERDICT_SLOWER + 1] = {0};
    size_t failed = 0;
    size_t unbuilt = 0;
    for (size_t i = 0; i < chart->count; i++) {
        const range_reading *step = step_at(chart, i);
        counts[step ? step->verdict : VERDICT_SAME]++;
        failed += reading_failed(chart->section->readings[i]->state);
        unbuilt += chart->section->readings[i]->state == READING_UNBUILT;
    }
    html_count_badge(out, TINT_BAD, failed, "failed");
    html_count_badge(out, TINT_BAD, counts[VERDICT_SLOWER], "slower");
    html_count_badge(out, TINT_GOOD, counts[VERDICT_FASTER], "faster");
    html_count_badge(out, TINT_DIM, unbuilt, "not built");
}

static void add_legend(buffer *out, const result_set *result) {
    buffer legend = {0};
    words_range_legend(&legend, result);
    html_take(out, "p class=\"about\"", &legend);
}

void html_history(buffer *out, const html_page *page) {
    if (!range_is_history(page->result)) {
        return;
    }
    add_legend(out, page->result);
    AUTO(range_sections) sections = range_sections_of(page->result, false);
    for (EACH(section, sections.items, sections.count)) {
        const size_t count = section->table.row_count;
        AUTO_FREE const result_entry **entries = mem_alloc(count, sizeof(const result_entry *));
        history_chart chart = {page->result, section, count, .entries = entries};
        html_start_card(out,
                        html_starts_open(10 * sections.count, (size_t)(section - sections.items)),
                        section->title);
        add_badges(out, &chart);
        buffer_text(out, "</summary>");
        add_chart(out, &chart);
        add_tables(out, &chart, section);
        buffer_text(out, "</details>");
    }
}

void html_bisection(buffer *out, const html_page *page) {
    if (range_is_history(page->result)) {
        return;
    }
    add_legend(out, page->result);
    AUTO(range_sections) sections = range_sections_of(page->result, false);
    for (EACH(section, sections.items, sections.count)) {
        html_start_card(out, true, section->title);
        buffer_text(out, "</summary>");
        html_table(out, &section->table);
        buffer_text(out, "</details>");
    }
}
