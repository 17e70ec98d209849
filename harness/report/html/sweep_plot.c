/* The time of a sweep's combinations over one numeric key. */
#include "report/escape.h"
#include "report/html/markup.h"
#include "report/html/sweep_axes.h"
#include "report/words.h"

/* More curves than this cannot be told apart, so the later ones are faint. */
enum { MOST_COLOURED = 8 };

#define LOGARITHMIC_SPAN 20.0 /* from this factor on, the key has a logarithmic scale */
#define MARGIN 4.0            /* in percent, on each side */

typedef struct sweep_plot {
    const sweep_axis *along;
    chart_scale times;
} sweep_plot;

static double x_of(const sweep_plot *self, size_t index) {
    const strings *values = &self->along->values;
    const double low = strtod(values->items[0], NULL);
    const double high = strtod(values->items[values->count - 1], NULL);
    const double value = strtod(values->items[index], NULL);
    const bool logarithmic =
        low > 0 && high >= LOGARITHMIC_SPAN * low && high - low >= 2 * (double)values->count;
    const double share =
        logarithmic ? log(value / low) / log(high / low) : (value - low) / (high - low);
    return MARGIN + (100 - 2 * MARGIN) * (isfinite(share) ? share : 0);
}

static double y_of(const sweep_plot *self, double ns) {
    return 100 - chart_at(&self->times, ns);
}

static bool is_drawn(const placing *place) {
    return place && place->rank && chart_can_place(place->entry->ns_per_item.estimate);
}

/* Solvers may have covered different puzzles, so each time is the winner's times its ratio. */
static interval time_of(const ranking *sweep, const placing *place) {
    const result_entry *winner = sweep->places->entry;
    const interval own = place->entry->ns_per_item;
    const double factor =
        winner->ns_per_item.estimate * ranking_ratio(place->entry, winner) / own.estimate;
    return (interval){
        .estimate = own.estimate * factor, .low = own.low * factor, .high = own.high * factor};
}

static void add_axes(buffer *out, const sweep_plot *self) {
    for (EACH(tick, self->times.ticks, self->times.tick_count)) {
        const double y = y_of(self, *tick);
        buffer_format(out,
                      "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
                      "<text class=\"tick level\" x=\"-8\" y=\"%.1f%%\" dy=\".35em\">",
                      y, y, y);
        chart_round_time(out, *tick);
        buffer_text(out, "</text>");
    }
    double free_from = -100;
    for (size_t i = 0; i < self->along->values.count; i++) {
        AUTO(buffer) label = {0};
        const double value = strtod(self->along->values.items[i], NULL);
        if (value >= 10000) {
            words_amount(&label, value);
        } else {
            buffer_text(&label, self->along->values.items[i]);
        }
        const double x = x_of(self, i);
        const double half = 2 + 1.4 * (double)label.length; /* its width on a phone, in percent */
        if (x - half >= free_from) {
            buffer_format(out,
                          "<line class=\"grid\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>"
                          "<text class=\"tick\" x=\"%.1f%%\" y=\"100%%\" dy=\"18\">",
                          x, x, x);
            escape_xml(out, label.data);
            buffer_text(out, "</text>");
            free_from = x + half;
        }
    }
}

static void add_series(buffer *out, const sweep_plot *self, const ranking *sweep,
                       const sweep_series *series, const char *shape) {
    AUTO(buffer) points = {0};
    for (size_t i = 0; i < self->along->values.count; i++) {
        if (is_drawn(series->places[i])) {
            const interval time = time_of(sweep, series->places[i]);
            const double x = x_of(self, i);
            buffer_format(&points, "%.1f,%.1f ", x, y_of(self, time.estimate));
            buffer_format(out, "<line x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>", x,
                          x, y_of(self, time.low), y_of(self, time.high));
            chart_mark(out, shape, series->places[i]->rank != 1, x, y_of(self, time.estimate));
        }
    }
    buffer_format(out,
                  "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                  "<polyline class=\"curve\" points=\"%s\"/></svg>",
                  buffer_string(&points));
}

static void add_key(buffer *out, const sweep_series *series, chart_look look) {
    buffer_format(out,
                  "<li><svg class=\"c%u\" aria-hidden=\"true\"><path class=\"curve\" "
                  "d=\"M0 10h36\"/>",
                  look.colour);
    chart_mark(out, look.shape, true, 50, 50);
    buffer_text(out, "</svg>");
    html_element(out, "span", series->name);
    buffer_text(out, "</li>");
}

void html_sweep_plot(buffer *out, const ranking *sweep, const sweep_axes *axes,
                     const sweep_axis *along) {
    AUTO(sweep_series_list) all = sweep_series_along(sweep, axes, along);
    AUTO(chart_data) looks = {0};
    sweep_plot plot = {.along = along};
    for (EACH(place, sweep->places, sweep->count)) {
        if (is_drawn(place)) {
            chart_include_interval(&plot.times, time_of(sweep, place));
        }
    }
    chart_finish(&plot.times, 1.2, 15);
    buffer_text(out, "<figure class=\"cactus sweep\"><svg role=\"img\" "
                     "aria-label=\"Time over the swept key\">");
    add_axes(out, &plot);
    AUTO(buffer) keys = {0};
    for (size_t i = 0; i < all.count; i++) {
        strings_add(&looks.series, all.items[i].name);
        const chart_look look = chart_look_of(&looks, all.items[i].name);
        buffer_format(out, i < MOST_COLOURED ? "<g class=\"c%u\">" : "<g class=\"faint\">",
                      look.colour);
        html_element(out, "title", all.items[i].name);
        add_series(out, &plot, sweep, &all.items[i], look.shape);
        buffer_text(out, "</g>\n");
        if (all.count > 1 && i < MOST_COLOURED) {
            add_key(&keys, &all.items[i], look);
        }
    }
    buffer_format(out, "</svg><figcaption>Time per %s over ", sweep->label ? "puzzle" : "board");
    html_element(out, "code", along->key);
    buffer_format(out,
                  ", with 95%% intervals. Lower is faster, and a filled mark is the fastest or "
                  "ties with it.</figcaption></figure><ul class=\"keys\">%s</ul>",
                  buffer_string(&keys));
}
