#include "stats/paired.h"

#include "base/memory.h"

#include <string.h>

enum { FEWEST_SLICES = 8, FEWEST_PAIRS = 3 };

#define OUTLIER_DEVIATIONS 5.0 /* median absolute deviations; about 3.4 standard ones */
#define LEAST_TOLERANCE 0.02
#define BEYOND_NOISE 5.0         /* a factor that no disturbance gives one side in most pairs */
#define LARGEST_FACTOR 1e6       /* as in interval.c */
#define FIRST_ATTEMPTS_SHARE 0.1 /* of alpha */
#define LIKELY_ALPHA 0.05

/* A slice whose log ratio is further than `tolerance` from `centre` is an outlier. */
typedef struct usual_range {
    double centre;
    double tolerance;
} usual_range;

static double log_ratio(attempt one) {
    return log(one.new_ns / one.old_ns);
}

static usual_range usual_range_of(const paired *self) {
    const size_t count = LESSER(self->slice_count, PAIRED_WINDOW);
    if (count < FEWEST_SLICES) {
        return (usual_range){0, LEAST_TOLERANCE}; /* Early slices run again if the sides differ. */
    }
    double values[PAIRED_WINDOW];
    memcpy(values, self->recent, sizeof values);
    const double centre = interval_quantile(values, count, 0.5);
    for (size_t i = 0; i < count; i++) {
        values[i] = fabs(values[i] - centre);
    }
    return (usual_range){
        centre, fmax(OUTLIER_DEVIATIONS * interval_quantile(values, count, 0.5), LEAST_TOLERANCE)};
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
    return count < PAIRED_MOST_ATTEMPTS && !find_trusted(self, attempts, count);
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

attempt paired_add(paired *self, const attempt *attempts, size_t count) {
    if (!self->pair_open) {
        self->first = mem_grow(self->first, self->pair_count, sizeof *self->first);
        (void)APPEND(self->settled, self->pair_count);
        self->pair_open = true;
    }
    const attempt *trusted = find_trusted(self, attempts, count);
    const attempt settled = trusted ? *trusted : least_of(attempts, count);
    const attempt *first = FIND(one, attempts, count, !one->disturbed);
    add_to(&self->settled[self->pair_count - 1], settled);
    add_to(&self->first[self->pair_count - 1], first ? *first : settled);
    self->recent[self->slice_count++ % PAIRED_WINDOW] = log_ratio(settled);
    return settled;
}

void paired_end_pair(paired *self) {
    self->pair_open = false;
}

static int by_loss(const void *left, const void *right) {
    const fraction *a = left;
    const fraction *b = right;
    return COMPARE(a->above - a->below, b->above - b->below);
}

/* The ratio without the quarter of the pairs in which the new side lost most, and without the
 * quarter in which it gained most. */
static interval trimmed_ratios(const fraction *pairs, size_t count) {
    AUTO_FREE fraction *sorted = mem_alloc(count, sizeof *pairs);
    memcpy(sorted, pairs, count * sizeof *pairs);
    qsort(sorted, count, sizeof *sorted, by_loss);
    const size_t cut = (count + 3) / 4;
    return (interval){NAN, interval_of_ratio(sorted, count - cut, 1).estimate,
                      interval_of_ratio(sorted + cut, count - cut, 1).estimate};
}

/* If a few pairs hold most of the time, the jackknife has only about that many degrees of freedom.
 * This counts them by Satterthwaite's formula, and widens the interval to match. */
static interval weighted(const fraction *pairs, size_t count, double alpha) {
    const interval ratio = interval_of_ratio(pairs, count, alpha);
    if (count < FEWEST_PAIRS) {
        return ratio;
    }
    double squares = 0;
    double fourths = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pow(pairs[i].below, 2);
        fourths += pow(pairs[i].below, 4);
    }
    const size_t degrees =
        LESSER((size_t)GREATER(lround(squares * squares / fourths), 1), count - 1);
    const double stretch =
        interval_critical_t(alpha, degrees) / interval_critical_t(alpha, count - 1);
    const double factor = fmin(pow(ratio.high / ratio.estimate, stretch), LARGEST_FACTOR);
    return (interval){ratio.estimate, ratio.estimate / factor, ratio.estimate * factor};
}

/* One very slow puzzle makes the jackknife's interval far wider than anything that was measured, so
 * two other bounds narrow it. With enough pairs for a sign test, it lies within the range of the
 * pairs' own ratios. And a lead that is beyond all noise, even without the pairs that favour it
 * most, bounds the near end. */
static interval bounded(const fraction *pairs, size_t count, double alpha) {
    interval ratio = weighted(pairs, count, alpha);
    if (count < FEWEST_PAIRS) {
        return (interval){ratio.estimate, ratio.estimate / LARGEST_FACTOR,
                          ratio.estimate * LARGEST_FACTOR};
    }
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, pairs[i].above / pairs[i].below);
        most = fmax(most, pairs[i].above / pairs[i].below);
    }
    if (ldexp(alpha, (int)LESSER(count, 64)) >= 8) {
        ratio.low = fmin(fmax(ratio.low, least), ratio.estimate);
        ratio.high = fmax(fmin(ratio.high, most), ratio.estimate);
    }
    const interval robust = trimmed_ratios(pairs, count);
    if (robust.low > BEYOND_NOISE) {
        ratio.low = fmax(ratio.low, fmin(robust.low, ratio.estimate) / BEYOND_NOISE);
    } else if (robust.high < 1 / BEYOND_NOISE) {
        ratio.high = fmin(ratio.high, fmax(robust.high, ratio.estimate) * BEYOND_NOISE);
    }
    return ratio;
}

/* Noise affects both sides alike. If running outliers again has moved the estimate further than
 * noise could, one side caused them itself, by a pause every so many calls or by a cache that made
 * the second attempt cheap. Then the first attempts count. If that is only likely, the interval is
 * widened to include their estimate, which rules out "same" but cannot cause a false alarm. */
interval paired_ratio(const paired *self, double alpha) {
    interval settled = bounded(self->settled, self->pair_count, (1 - FIRST_ATTEMPTS_SHARE) * alpha);
    const interval first = bounded(self->first, self->pair_count, FIRST_ATTEMPTS_SHARE * alpha);
    const interval likely = bounded(self->first, self->pair_count, LIKELY_ALPHA);
    if (settled.estimate < likely.low || settled.estimate > likely.high) {
        settled.low = fmin(settled.low, first.estimate);
        settled.high = fmax(settled.high, first.estimate);
    }
    return settled.estimate < first.low || settled.estimate > first.high ? first : settled;
}

void paired_free(paired *self) {
    free(self->settled);
    free(self->first);
    *self = (paired){0};
}
