/* Logarithmic scales. Positions are percentages, so a chart takes any width while its text keeps
 * its size. Every position lies from 0 to 100, whatever the value. */
#pragma once

#include "base/buffer.h"
#include "stats/interval.h"

enum { CHART_MOST_TICKS = 12 };

/* Start zeroed, include every value, then finish. */
typedef struct chart_scale {
    double low;
    double high;
    double ticks[CHART_MOST_TICKS];
    size_t tick_count;
} chart_scale;

/* Whether a logarithmic scale has a place for it. */
static inline bool chart_can_place(double value) {
    return isfinite(value) && value > 0;
}

void chart_include(chart_scale *self, double value);

/* Includes the estimate, and its interval up to a bound, so that a wide one squeezes no other. */
void chart_include_interval(chart_scale *self, interval value);

/* Widens the scale to a factor of at least `least_span`, adds margins, and picks round ticks that
 * are at least `gap` percent apart. */
void chart_finish(chart_scale *self, double least_span, double gap);

double chart_at(const chart_scale *self, double value);

/* These draw a vertical line at each tick, and the ticks' labels on the baseline `y`. */
void chart_grid(buffer *out, const chart_scale *self);
void chart_labels(buffer *out, const chart_scale *self, void (*words)(buffer *, double), int y);

void chart_round_time(buffer *out, double ns);     /* "10 µs" */
void chart_round_ratio(buffer *out, double ratio); /* "1.05×" */
