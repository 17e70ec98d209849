#include "stats/verdict.h"

/* Half an interval is about 3 standard errors, and a power of 90% takes 1.3 more. */
#define POWER_MARGIN 1.45

verdict_kind verdict_of(interval ratio, double threshold) {
    if (ratio.low > 1 && ratio.estimate > 1 + threshold) {
        return VERDICT_SLOWER;
    }
    if (ratio.high < 1 && ratio.estimate < 1 / (1 + threshold)) {
        return VERDICT_FASTER;
    }
    return ratio.low >= 1 / (1 + threshold) && ratio.high <= 1 + threshold ? VERDICT_SAME
                                                                           : VERDICT_INCONCLUSIVE;
}

static double half_width(interval ratio) {
    return log(ratio.high / ratio.low) / 2;
}

double verdict_detectable(interval ratio, double threshold) {
    const double half = half_width(ratio);
    return fmax(expm1(POWER_MARGIN * half), threshold + expm1((POWER_MARGIN - 1) * half));
}

/* The interval must shrink to the distance between the estimate and the edge that it straddles.
 * The estimate is uncertain itself, so the distance is given a lower bound. */
double verdict_time_factor(interval ratio, double threshold) {
    const double half = half_width(ratio);
    const double change = expm1(fabs(log(ratio.estimate)));
    const double distance = change > threshold ? change : threshold - change;
    const double wanted = log1p(fmax(distance, threshold > 0 ? threshold / 2 : half / 2));
    return fmax(2, pow(POWER_MARGIN * half / wanted, 2));
}
