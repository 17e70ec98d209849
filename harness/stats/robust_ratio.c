#include "stats/robust_ratio.h"

#include "base/memory.h"

#include <string.h>

enum { FEWEST_UNITS = 3 };

#define BEYOND_NOISE 5.0   /* a factor that no disturbance gives one side in most units */
#define LARGEST_FACTOR 1e6 /* as in interval.c */

static int by_loss(const void *left, const void *right) {
    const fraction *a = left;
    const fraction *b = right;
    return COMPARE(a->above - a->below, b->above - b->below);
}

/* The ratio without the quarter of the units in which the new side lost most, and without the
 * quarter in which it gained most. */
static interval trimmed_ratios(const fraction *units, size_t count) {
    AUTO_FREE fraction *sorted = mem_alloc(count, sizeof *units);
    memcpy(sorted, units, count * sizeof *units);
    qsort(sorted, count, sizeof *sorted, by_loss);
    const size_t cut = (count + 3) / 4;
    return (interval){NAN, interval_of_ratio(sorted, count - cut, 1).estimate,
                      interval_of_ratio(sorted + cut, count - cut, 1).estimate};
}

double robust_ratio_skew(const fraction *units, size_t count) {
    fraction total = {0, 0};
    for (EACH(one, units, count)) {
        total = (fraction){total.above + one->above, total.below + one->below};
    }
    double squares = 0;
    double cubes = 0;
    for (EACH(one, units, count)) {
        const double influence = one->above / total.above - one->below / total.below;
        squares += pow(influence, 2);
        cubes += pow(influence, 3);
    }
    return squares > 0 ? cubes / pow(squares, 1.5) : 0;
}

/* If a few units hold most of the time, the jackknife has only about that many degrees of freedom.
 * This counts them by Satterthwaite's formula, and widens the interval to match.
 *
 * A sample from a heavy tail usually has too little of that tail, so a t interval misses on the
 * tail's side. That side is lengthened by the first term of the Cornish-Fisher expansion, for as
 * much skewness as exceeds one standard error of that of normal noise. */
static interval weighted(const fraction *units, size_t count, double alpha) {
    const interval ratio = interval_of_ratio(units, count, alpha);
    if (count < FEWEST_UNITS) {
        return ratio;
    }
    double squares = 0;
    double fourths = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pow(units[i].below, 2);
        fourths += pow(units[i].below, 4);
    }
    const size_t degrees =
        LESSER((size_t)GREATER(lround(squares * squares / fourths), 1), count - 1);
    const double stretch =
        interval_critical_t(alpha, degrees) / interval_critical_t(alpha, count - 1);
    const double half = log(ratio.high / ratio.estimate) * stretch;
    const double t = interval_critical_t(alpha, degrees);
    const double skew = robust_ratio_skew(units, count);
    const double excess = fmax(fabs(skew) - sqrt(6) / (double)count, 0);
    const double longer = half * (1 + excess * (2 * t * t + 1) / (6 * t));
    return (interval){ratio.estimate,
                      ratio.estimate / fmin(exp(skew < 0 ? longer : half), LARGEST_FACTOR),
                      ratio.estimate * fmin(exp(skew > 0 ? longer : half), LARGEST_FACTOR)};
}

/* One very slow puzzle makes the jackknife's interval far wider than anything that was measured, so
 * two other bounds narrow it. With enough units for a sign test, it lies within the range of the
 * units' own ratios. And a lead that is beyond all noise, even without the units that favour it
 * most, bounds the near end. */
interval robust_ratio(const fraction *units, size_t count, double alpha) {
    interval ratio = weighted(units, count, alpha);
    if (count < FEWEST_UNITS) {
        return (interval){ratio.estimate, ratio.estimate / LARGEST_FACTOR,
                          ratio.estimate * LARGEST_FACTOR};
    }
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, units[i].above / units[i].below);
        most = fmax(most, units[i].above / units[i].below);
    }
    if (ldexp(alpha, (int)LESSER(count, 64)) >= 8) {
        ratio.low = fmin(fmax(ratio.low, least), ratio.estimate);
        ratio.high = fmax(fmin(ratio.high, most), ratio.estimate);
    }
    const interval robust = trimmed_ratios(units, count);
    if (robust.low > BEYOND_NOISE) {
        ratio.low = fmax(ratio.low, fmin(robust.low, ratio.estimate) / BEYOND_NOISE);
    } else if (robust.high < 1 / BEYOND_NOISE) {
        ratio.high = fmin(ratio.high, fmax(robust.high, ratio.estimate) * BEYOND_NOISE);
    }
    return ratio;
}
