#include "stats/paired.h"

#include "base/memory.h"
#include "stats/robust_ratio.h"

enum {
    FEWEST_SLICES = 8,  /* to know their scatter */
    FEWEST_IN_PAIR = 3, /* to know a pair's own centre */
    PROBED_SLICES = 5,  /* are always run again, to see whether a side remembers its answers */
};

#define OUTLIER_DEVIATIONS 5.0 /* median absolute deviations; about 3.4 standard ones */
#define DEVIATION_PER_MEDIAN 1.48
#define LEAST_TOLERANCE 0.02
#define CHEAP_REPEAT (1.0 / 3)   /* of the first attempt; a trained branch predictor saves less */
#define FIRST_ATTEMPTS_SHARE 0.1 /* of alpha */
#define LIKELY_ALPHA 0.05
#define HEAVY_SKEW 0.6

/* A slice whose log ratio is further than `tolerance` from `centre` is an outlier. */
typedef struct usual_range {
    double centre;
    double tolerance;
} usual_range;

static double log_ratio(attempt one) {
    return log(one.new_ns / one.old_ns);
}

static void window_add(paired_window *self, double value) {
    self->values[self->count++ % PAIRED_WINDOW] = value;
}

static double window_median(paired_window copy) {
    return interval_quantile(copy.values, LESSER(copy.count, PAIRED_WINDOW), 0.5);
}

/* Until their scatter is known, slices run again whenever the sides differ. */
static usual_range usual_range_of(const paired *self) {
    const double scatter = self->distance.count < FEWEST_SLICES ? 0 : window_median(self->distance);
    return (usual_range){self->centre, fmax(OUTLIER_DEVIATIONS * scatter, LEAST_TOLERANCE)};
}

double paired_scatter(const paired *self) {
    return DEVIATION_PER_MEDIAN * window_median(self->distance);
}

/* The first undisturbed attempt that is no outlier, or is one that a later attempt repeats. */
static const attempt *find_trusted(const paired *self, const attempt *attempts, size_t count) {
    const usual_range usual = usual_range_of(self);
    for (size_t i = 0; i < count; i++) {
        if (attempts[i].disturbed) {
            continue;
        }
        const double shift = log_ratio(attempts[i]) - usual.centre;
        if (fabs(shift) <= usual.tolerance) {
            return &attempts[i];
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            const double before = log_ratio(attempts[earlier]) - usual.centre;
            if (!attempts[earlier].disturbed &&
                fabs(shift - before) < fmin(fabs(before) / 4, usual.tolerance)) {
                return &attempts[earlier];
            }
        }
    }
    return NULL;
}

bool paired_wants_again(const paired *self, const attempt *attempts, size_t count) {
    if (self->repeats == REPEAT_EXTREME) {
        return count == 1 && fabs(log_ratio(*attempts) - self->centre) > M_LN2;
    }
    const bool probes = count == 1 && self->distance.count < PROBED_SLICES;
    return self->repeats == REPEAT_DOUBTFUL && count < PAIRED_MOST_ATTEMPTS &&
           (probes || !find_trusted(self, attempts, count));
}

/* Each side's shortest time is the best guess, because noise only ever adds time. */
static attempt least_of(const attempt *attempts, size_t count) {
    attempt least = attempts[0];
    for (size_t i = 1; i < count; i++) {
        least.old_ns = fmin(least.old_ns, attempts[i].old_ns);
        least.new_ns = fmin(least.new_ns, attempts[i].new_ns);
    }
    return least;
}

static void add_to(fraction *total, attempt one) {
    total->above += one.new_ns;
    total->below += one.old_ns;
}

/* Each pair has a centre of its own, since code layouts differ by far more than slices do. The very
 * first slices give none, or later ones would be run again until they agree with those. */
static double centre_of(const paired *self) {
    if (self->recent.count < FEWEST_SLICES) {
        return 0;
    }
    return window_median(self->present.count < FEWEST_IN_PAIR ? self->recent : self->present);
}

void paired_begin_pair(paired *self, size_t unit) {
    self->unit = LESSER(unit, self->unit_count);
    self->present.count = 0;
    self->centre = centre_of(self);
}

/* If most of the first slices are far cheaper the second time, a side remembers its answers. */
static void look_for_memory(paired *self, const attempt *attempts, size_t count) {
    if (count > 1 && self->distance.count < PROBED_SLICES) {
        self->cheap_repeats += attempts[1].old_ns < CHEAP_REPEAT * attempts[0].old_ns ||
                               attempts[1].new_ns < CHEAP_REPEAT * attempts[0].new_ns;
    }
    if (self->repeats == REPEAT_DOUBTFUL && self->cheap_repeats > PROBED_SLICES / 2) {
        self->repeats = REPEAT_NONE;
        for (size_t i = 0; i < self->unit_count; i++) {
            self->settled[i] = self->first[i];
        }
    }
}

static void follow_centre(paired *self, double log_ratio_of_slice) {
    window_add(&self->distance, fabs(log_ratio_of_slice - self->centre));
    window_add(&self->present, log_ratio_of_slice);
    window_add(&self->recent, log_ratio_of_slice);
    self->centre = centre_of(self);
    for (size_t i = 0; self->recent.count == FEWEST_SLICES && i < FEWEST_SLICES; i++) {
        self->distance.values[i] = fabs(self->recent.values[i] - self->centre);
    }
}

attempt paired_add(paired *self, const attempt *attempts, size_t count, double items) {
    if (self->unit == self->unit_count) {
        self->first = mem_grow(self->first, self->unit_count, sizeof *self->first);
        self->items = mem_grow(self->items, self->unit_count, sizeof *self->items);
        (void)APPEND(self->settled, self->unit_count);
    }
    const attempt *trusted = find_trusted(self, attempts, count);
    const attempt settled = trusted ? *trusted : least_of(attempts, count);
    const attempt *first =
        FIND(one, attempts, count, !one->disturbed || self->repeats == REPEAT_EXTREME);
    add_to(&self->settled[self->unit], settled);
    add_to(&self->first[self->unit], first ? *first : settled);
    self->items[self->unit] += items;
    look_for_memory(self, attempts, count);
    follow_centre(self, log_ratio(settled));
    return settled;
}

/* Noise affects both sides alike. If running outliers again has moved the estimate further than
 * noise could, one side caused them itself, by a pause every so many calls or by a cache that made
 * the second attempt cheap. Then the first attempts count. If that is only likely, the interval is
 * widened to include their estimate, which rules out "same" but cannot cause a false alarm. */
paired_estimate paired_ratio(const paired *self, double alpha) {
    const size_t count = self->unit_count;
    interval settled = robust_ratio(self->settled, count, (1 - FIRST_ATTEMPTS_SHARE) * alpha);
    const interval first = robust_ratio(self->first, count, FIRST_ATTEMPTS_SHARE * alpha);
    const interval likely = robust_ratio(self->first, count, LIKELY_ALPHA);
    if (settled.estimate < likely.low || settled.estimate > likely.high) {
        settled.low = fmin(settled.low, first.estimate);
        settled.high = fmax(settled.high, first.estimate);
    }
    const bool moved = settled.estimate < first.low || settled.estimate > first.high;
    const fraction *units = moved ? self->first : self->settled;
    return (paired_estimate){moved ? first : settled, units,
                             fabs(robust_ratio_skew(units, count)) > HEAVY_SKEW};
}

void paired_free(paired *self) {
    free(self->settled);
    free(self->first);
    free(self->items);
    *self = (paired){0};
}
