/* Estimates with confidence intervals. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct interval {
    double estimate; /* NaN where there is none */
    double low;
    double high;
} interval;

#define NO_INTERVAL ((interval){NAN, NAN, NAN})

static inline bool interval_exists(interval value) {
    return !isnan(value.estimate);
}

/* One independent observation of a ratio: time and puzzles, or new time and old time. */
typedef struct fraction {
    double above;
    double below;
} fraction;

/* The sum of `above` over the sum of `below`, so that every nanosecond weighs the same. Its
 * interval, which misses the truth with probability `alpha`, comes from a jackknife of the
 * logarithm. One observation gives no interval: low and high equal the estimate. */
interval interval_of_ratio(const fraction *samples, size_t count, double alpha);

/* The t for which Student's distribution has probability `alpha` outside -t to t. */
double interval_critical_t(double alpha, size_t degrees);

/* Sorts, and returns the value that the given share of them does not exceed. */
double interval_quantile(double *values, size_t count, double share);

/* Its two steps, for a caller that needs several quantiles. */
void interval_sort(double *values, size_t count);
double interval_quantile_of_sorted(const double *values, size_t count, double share);
