/* The cactus plot: how many of the puzzles each solver answers within a time. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/ranking_table.h"

/* More curves than this cannot be told apart, so those of slower solvers are faint. */
enum { MOST_COLOURED = 6 };

static const struct {
    double share;
    const char *label;
} levels[] = {{0, "none"}, {0.5, "50%"}, {0.9, "90%"}, {0.99, "99%"}, {1, "all"}};

/* The height of a share of the puzzles, in percent from the top. It is the mean of a linear scale
 * and a logarithmic scale of the unsolved rest, which spreads out the slowest puzzles. */
static double height_of(double share) {
    const double rest = 0.002;
    share = share > 0 ? fmin(share, 1) : 0;
    return fmax(100 - 50 * (share + log(1 - share * (1 - rest)) / log(rest)), 0.01);
}

static double answered_share(const result_latency *latency) {
    return fmax(1 - (double)latency->timed_out / (double)latency->items, 0);
}

/* Puzzles that timed out were never solved, so the curve stays below them. A polyline takes no
 * percentages, so it lies in an element of its own that is stretched over the plot. */
static void add_curve(buffer *out, const chart_scale *scale, const result_latency *latency) {
    const double answered = answered_share(latency);
    buffer_text(out, "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                     "<polyline class=\"curve\" points=\"");
    for (EACH(point, latency->curve, latency->point_count)) {
        if (chart_can_place(point->ns)) {
            buffer_format(out, "%.1f,%.1f ", chart_at(scale, point->ns),
                          height_of(fmin(point->share, answered)));
        }
    }
    buffer_text(out, "\"/></svg>");
}

static void add_marks(buffer *out, const chart_scale *scale, const result_latency *latency,
                      const char *shape) {
    const double answered = answered_share(latency);
    const result_point marks[] = {
        {0.5, latency->median_ns}, {0.99, latency->p99_ns}, {1, latency->worst_ns}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (marks[i].share <= answered && chart_can_place(marks[i].ns)) {
            chart_mark(out, shape, false, chart_at(scale, marks[i].ns), height_of(marks[i].share));
        }
    }
    if (latency->timed_out) {
        chart_mark(out, "bound", false, chart_at(scale, latency->worst_ns), height_of(answered));
    }
}

static void add_plot(buffer *out, const chart_data *data, const ranking *timed) {
    chart_scale scale = {0};
    for (size_t i = 0; i < timed->count; i++) {
        const result_latency *latency = &timed->places[i].entry->latency;
        chart_include(&scale, latency->median_ns);
        chart_include(&scale, latency->worst_ns);
        for (size_t k = 0; k < latency->point_count; k++) {
            chart_include(&scale, latency->curve[k].ns);
        }
    }
    chart_finish(&scale, 10, HTML_TICK_GAP);
    buffer_text(out, "<figure class=\"cactus\"><svg role=\"img\" "
                     "aria-label=\"Share of puzzles solved within a time\">");
    chart_grid(out, &scale);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const double y = height_of(levels[i].share);
        buffer_format(out,
                      "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
                      "<text class=\"tick level\" x=\"-8\" y=\"%.1f%%\" dy=\".35em\">%s</text>",
                      y, y, y, levels[i].label);
    }
    buffer_text(out, "<svg y=\"100%\">");
    chart_labels(out, &scale, chart_round_time, 20);
    buffer_text(out, "</svg>");
    for (size_t i = timed->count; i-- > 0;) {
        const result_entry *entry = timed->places[i].entry;
        const chart_look look = chart_look_of(data, entry->strategy);
        if (i < MOST_COLOURED) {
            buffer_format(out, "<g class=\"c%u\">", look.colour);
            add_marks(out, &scale, &entry->latency, look.shape);
        } else {
            buffer_text(out, "<g class=\"faint\">");
        }
        html_element(out, "title", entry->strategy);
        add_curve(out, &scale, &entry->latency);
        buffer_text(out, "</g>\n");
    }
    buffer_text(out, "</svg><figcaption>Marks are the median, the 99th percentile and the worst "
                     "puzzle. The tail is stretched.</figcaption></figure>");
}

static void add_table(buffer *out, const chart_data *data, const ranking *part, bool keyed) {
    table rows = ranking_latency_table(part, "solver");
    for (size_t i = 0; keyed && i < part->count; i++) {
        const chart_look look = chart_look_of(data, part->places[i].entry->strategy);
        buffer *key = table_add_cell(&rows.rows[i], ROLE_KEY, "");
        buffer_format(
            key, "<svg class=\"c%u\" aria-hidden=\"true\"><path class=\"curve\" d=\"M0 10h40\"/>",
            look.colour);
        chart_mark(key, look.shape, false, 50, 50);
        buffer_text(key, "</svg>");
    }
    html_table(out, &rows);
}

void html_latency(buffer *out, const chart_data *data, const ranking *order) {
    ranking timed = {0};
    for (size_t i = 0; i < order->count; i++) {
        if (order->places[i].entry->latency.items && !order->places[i].entry->unverified) {
            *APPEND(timed.places, timed.count) = order->places[i];
        }
    }
    if (!timed.count) {
        return;
    }
    const size_t coloured = LESSER(timed.count, MOST_COLOURED);
    buffer_text(out, "<h4>Latency <span class=\"dim\">puzzles solved within a time, each timed "
                     "alone</span></h4><div class=\"latency\">");
    add_plot(out, data, &timed);
    buffer_text(out, "<div>");
    add_table(out, data, &(ranking){.places = timed.places, .count = coloured}, true);
    const ranking faint = {.places = timed.places + coloured, .count = timed.count - coloured};
    if (faint.count) {
        buffer_format(out, "<details><summary>%zu more, drawn faintly</summary>", faint.count);
        add_table(out, data, &faint, false);
        buffer_text(out, "</details>");
    }
    buffer_text(out, "</div></div>");
    free(timed.places);
}
