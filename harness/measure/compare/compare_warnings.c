#include "measure/compare/compare_warnings.h"

static char *words_for_ageing(const char *name, double fresh, ageing found) {
    return mem_format("The ratio of %s is %.2f in fresh workers and %.2f in long-lived ones: "
                      "the %s version %s speed with its worker's age, or on rare puzzles. %s",
                      name, fresh, fresh * found.factor.estimate, found.side == OLD ? "old" : "new",
                      found.is_certain ? "changes" : "may change",
                      found.is_certain ? "The verdict is on the second ratio."
                                       : "The interval covers both.");
}

void compare_warn(trial *const *sides, const result_comparison *comparison, paired_estimate fresh,
                  ageing found, strings *warnings) {
    const interval ratio = comparison->ratio;
    if (!interval_exists(ratio) || comparison->new_timeouts) {
        return;
    }
    AUTO_FREE char *name = trial_name(sides[NEW]);
    const double load = trial_load(sides, SIDES);
    if (comparison->verdict == VERDICT_INCONCLUSIVE && load > TRIAL_BUSY_SHARE) {
        strings_adopt(warnings,
                      mem_format("The machine was busy, which is the likely reason why "
                                 "%s is inconclusive: other work took %.0f%% of the core.",
                                 name, 100 * load));
    }
    const double band = pow(1 + sides[NEW]->setup.settings.threshold, 2);
    if (fresh.has_heavy_tail && ratio.high / ratio.low > band) {
        strings_adopt(warnings, mem_format("A few slices hold most of the difference in %s, so "
                                           "its interval may miss more often than it says. A "
                                           "longer --time meets more of them.",
                                           name));
    }
    if (interval_exists(found.factor)) {
        strings_adopt(warnings, words_for_ageing(name, fresh.ratio.estimate, found));
    }
    if (trial_has_faults(sides[OLD]) || trial_has_faults(sides[NEW])) {
        strings_adopt(
            warnings,
            mem_format("Timeouts kept the workers of %s from living long, so "
                       "a slowdown or a wrong answer that needs an aged worker would not show.",
                       name));
    }
}
