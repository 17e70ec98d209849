#include "stats/interval.h"

#include "base/memory.h"

/* P(|T| < t) for whole degrees of freedom is a finite series in the cosine of the angle
 * atan(t / sqrt(degrees)). Debian's statistics libraries are under the GPL; this is all we need. */
static double central_probability(double angle, size_t degrees) {
    const bool odd = degrees % 2;
    const double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum;
}

double interval_critical_t(double alpha, size_t degrees) {
    double low = 0;
    double high = M_PI_2;
    for (int halving = 0; halving < 50; halving++) {
        const double middle = (low + high) / 2;
        if (central_probability(middle, degrees) < 1 - alpha) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return sqrt((double)degrees) * tan(high);
}

interval interval_of_ratio(const fraction *samples, size_t count, double alpha) {
    fraction total = {0, 0};
    for (size_t i = 0; i < count; i++) {
        total.above += samples[i].above;
        total.below += samples[i].below;
    }
    if (!(total.above > 0 && total.below > 0)) {
        return NO_INTERVAL;
    }
    const double estimate = total.above / total.below;
    if (count < 2) {
        return (interval){estimate, estimate, estimate};
    }
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const double without = (total.above - samples[i].above) / (total.below - samples[i].below);
        const double shift = log(without / estimate);
        sum += shift;
        squares += shift * shift;
    }
    const double n = (double)count;
    const double spread = sqrt(fabs(squares - sum * sum / n) * (n - 1) / n);
    /* A factor of a million says "unknown" as well as infinity does, and JSON can hold it. */
    const double factor = fmin(exp(interval_critical_t(alpha, count - 1) * spread), 1e6);
    return (interval){estimate, estimate / factor, estimate * factor};
}

static int ascending(const void *left, const void *right) {
    return COMPARE(*(const double *)left, *(const double *)right);
}

void interval_sort(double *values, size_t count) {
    if (count) {
        qsort(values, count, sizeof *values, ascending);
    }
}

double interval_quantile_of_sorted(const double *values, size_t count, double share) {
    const size_t rank = (size_t)ceil(share * (double)count);
    return count ? values[rank ? rank - 1 : 0] : NAN;
}

double interval_quantile(double *values, size_t count, double share) {
    interval_sort(values, count);
    return interval_quantile_of_sorted(values, count, share);
}
