#include "stats/verdict.h"

#include <criterion/criterion.h>

Test(verdict, follows_from_the_interval_and_the_threshold) {
    static const struct {
        interval ratio;
        double threshold;
        verdict_kind verdict;
    } cases[] = {
        {{1.03, 1.001, 1.06}, 0.02, VERDICT_SLOWER},
        {{0.97, 0.94, 0.999}, 0.02, VERDICT_FASTER},
        {{1.0, 0.981, 1.019}, 0.02, VERDICT_SAME},
        {{1.01, 1.005, 1.015}, 0.02, VERDICT_SAME}, /* real, but too small to matter */
        {{1.015, 1.005, 1.025}, 0.02, VERDICT_INCONCLUSIVE},
        {{0.985, 0.975, 0.995}, 0.02, VERDICT_INCONCLUSIVE},
        {{1.5, 1.0, 2.25}, 0.02, VERDICT_INCONCLUSIVE},
        {{0.5, 0.25, 1.0}, 0.02, VERDICT_INCONCLUSIVE},
        {{1.001, 1.0005, 1.0015}, 0, VERDICT_SLOWER},
        {{1.0, 0.9999, 1.0001}, 0, VERDICT_INCONCLUSIVE},
        {{NAN, NAN, NAN}, 0.02, VERDICT_INCONCLUSIVE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_eq(verdict_of(cases[i].ratio, cases[i].threshold), cases[i].verdict, "%zu", i);
    }
}

static interval around(double estimate, double half_width) {
    return (interval){estimate, estimate / exp(half_width), estimate * exp(half_width)};
}

Test(verdict, swapping_the_versions_swaps_the_verdict) {
    static const verdict_kind swapped[] = {VERDICT_INCONCLUSIVE, VERDICT_SAME, VERDICT_SLOWER,
                                           VERDICT_FASTER};
    for (int percent = 0; percent < 200; percent += 7) {
        const double ratio = 1 + percent / 100.0 + 0.001;
        cr_expect_eq(verdict_of(around(1 / ratio, 0.03), 0.7),
                     swapped[verdict_of(around(ratio, 0.03), 0.7)], "%g", ratio);
    }
}

Test(verdict, the_detectable_change_would_be_called_slower_even_if_measured_too_low) {
    for (int power = 1; power < 12; power++) {
        const double half = ldexp(1, -power);
        const double change = verdict_detectable(around(1, half), 0.02);
        cr_expect_eq(verdict_of(around((1 + change) / exp(half / 3), half), 0.02), VERDICT_SLOWER);
        cr_expect_neq(verdict_of(around(1 + change / 2, half), 0.02), VERDICT_SLOWER);
    }
}

Test(verdict, the_advised_time_settles_an_estimate_that_stays) {
    static const double estimates[] = {0.9, 0.97, 0.995, 1, 1.005, 1.03, 1.1};
    for (size_t i = 0; i < sizeof estimates / sizeof *estimates; i++) {
        const interval wide = around(estimates[i], 0.2);
        cr_assert_eq(verdict_of(wide, 0.02), VERDICT_INCONCLUSIVE);
        const double half = 0.2 / sqrt(verdict_time_factor(wide, 0.02));
        cr_expect_neq(verdict_of(around(estimates[i], half), 0.02), VERDICT_INCONCLUSIVE);
        cr_expect_eq(verdict_of(around(estimates[i], 2 * half), 0.02), VERDICT_INCONCLUSIVE);
    }
}

Test(verdict, the_advised_time_is_finite_on_the_very_edge) {
    cr_expect_lt(verdict_time_factor(around(1.02, 0.01), 0.02), 100);
    cr_expect_lt(verdict_time_factor(around(1, 0.01), 0), 100);
}
