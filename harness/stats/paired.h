/* The estimator of a comparison: new time over old time, from pairs of processes that take turns on
 * the same slices of work. docs/statistics.md gives the reasons.
 *
 * Its independent observations are called units. A unit is one pair, or all the pairs that ran one
 * block of code layouts.
 *
 * No slice is ever dropped, since a slow slice may be the very regression. An outlier is run
 * again instead, and keeps its time if that is repeated. */
#pragma once

#include "stats/interval.h"

enum { PAIRED_WINDOW = 48, PAIRED_MOST_ATTEMPTS = 4 };

/* Both sides' times on one slice. */
typedef struct attempt {
    double old_ns;
    double new_ns;
    bool disturbed; /* the system is known to have taken the core away */
} attempt;

/* The last few of a series of numbers. */
typedef struct paired_window {
    double values[PAIRED_WINDOW];
    size_t count; /* of the whole series */
} paired_window;

/* Which slices are run again. */
typedef enum paired_repeats {
    REPEAT_DOUBTFUL, /* the disturbed ones and the outliers */
    REPEAT_EXTREME,  /* once, if a side took twice its usual share. `first` has the very first
                        attempts. */
    REPEAT_NONE,     /* a side remembers its answers, so that a second attempt is worthless */
} paired_repeats;

/* Starts zeroed, apart from `repeats`. */
typedef struct paired {
    paired_repeats repeats;
    fraction *settled; /* a unit's new time over its old, with outliers run again */
    fraction *first;   /* the same with only disturbed slices run again */
    double *items;     /* of each unit */
    size_t unit_count;
    size_t unit;            /* to which the present pair belongs */
    size_t cheap_repeats;   /* among the first few slices */
    double centre;          /* the usual log ratio of a slice */
    paired_window recent;   /* the log ratios of all slices */
    paired_window present;  /* those of the present pair */
    paired_window distance; /* of each slice's log ratio from the centre */
} paired;

typedef struct paired_estimate {
    interval ratio;
    const fraction *units; /* the times that it comes from: `settled` or `first` */
    bool has_heavy_tail;   /* very few units hold most of the uncertainty */
} paired_estimate;

/* Later slices are those of a fresh pair of processes. Units are numbered from 0 as they come. */
void paired_begin_pair(paired *self, size_t unit);

/* Whether a slice with these attempts so far should be run once more. */
bool paired_wants_again(const paired *self, const attempt *attempts, size_t count);

/* Adds a slice of so many items to the present pair, and returns the times that count for it. */
attempt paired_add(paired *self, const attempt *attempts, size_t count, double items);

/* The standard deviation of a slice's log ratio within its pair, without the outliers. */
double paired_scatter(const paired *self);

/* The interval misses the true ratio with probability `alpha`. */
paired_estimate paired_ratio(const paired *self, double alpha);

void paired_free(paired *self);
