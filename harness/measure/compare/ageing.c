#include "measure/compare/ageing.h"

#include "measure/compare/life.h"

enum { FEWEST_LIVES = 3, MOST_LIVES = 5 }; /* after the first */

#define SUSPECT_DEVIATIONS 3.0
#define CERTAIN_ALPHA 0.05

/* Within one life, noise alone often gives such a factor. A program's long slices let the machine
 * drift between the sides. */
#define PLUGIN_NOISE 1.02
#define PROGRAM_NOISE 1.25

/* The aged ratio must differ both from the life's young one and from that of the main part. The
 * first shares its layout and its processes, but its few items miss the rare slow puzzles that the
 * second has counted already. The smaller difference counts. */
static double log_factor(life one) {
    const double aged = log(one.aged.above / one.aged.below);
    const double from_young = aged - log(one.young.above / one.young.below);
    const double from_fresh = aged - log(one.fresh_ratio);
    if (from_young * from_fresh <= 0) {
        return 0;
    }
    return fabs(from_young) < fabs(from_fresh) ? from_young : from_fresh;
}

/* The geometric mean of the lives' factors. */
static interval mean_factor(const life *lives, size_t count, double alpha) {
    double sum = 0;
    double squares = 0;
    for (EACH(one, lives, count)) {
        sum += log_factor(*one);
        squares += pow(log_factor(*one), 2);
    }
    const double n = (double)count;
    const double half =
        interval_critical_t(alpha, count - 1) * sqrt(fabs(squares - sum * sum / n) / (n - 1) / n);
    return (interval){exp(sum / n), exp(sum / n - half), exp(sum / n + half)};
}

static bool excludes_one(interval factor) {
    return factor.low > 1 || factor.high < 1;
}

static int side_that_changed(const life *lives, size_t count) {
    double change[SIDES] = {0, 0};
    for (EACH(one, lives, count)) {
        change[OLD] += log(one->aged.below / one->young.below);
        change[NEW] += log(one->aged.above / one->young.above);
    }
    return fabs(change[NEW]) >= fabs(change[OLD]) ? NEW : OLD;
}

/* A factor is worth more lives if it is past the threshold, beyond the noise of the young items,
 * and not small beside the change that is known already. */
static double least_suspect(const interleaving *main_part, interval fresh, uint64_t young_items) {
    const slices *turns = main_part->turns;
    const double young_slices = fmax((double)young_items / turns->size.items, 1);
    const double noise =
        fmax(SUSPECT_DEVIATIONS * paired_scatter(&main_part->estimator) / sqrt(young_slices),
             log(slices_have_startup(turns) ? PROGRAM_NOISE : PLUGIN_NOISE));
    const double threshold = log1p(turns->sides[NEW]->setup.settings.threshold);
    return fmax(fmax(threshold, noise), fabs(log(fresh.estimate)) / 4);
}

/* What a second life did not show again is noise, unless it came again on the same puzzles. Then
 * some rare puzzle is slow, and it weighs half as much over both lives. */
static ageing judge_lone_life(const life_plan *each, life first, double least) {
    first.aged = first.aged_settled;
    const double lasting = log_factor(first) / 2;
    if (!each->may_repeat || !(fabs(lasting) > least)) {
        return NO_AGEING;
    }
    return (ageing){.factor = {exp(lasting), NAN, NAN}, .side = lasting > 0 ? NEW : OLD};
}

/* One life cannot tell a pause of the strategy from one of the machine, or from a hard puzzle. Only
 * ageing comes again, with other workers and other puzzles. The first life was picked for its
 * factor, so it is no part of the estimate. */
static ageing confirm(life_plan *each, life first, double least, double alpha) {
    life lives[MOST_LIVES] = {life_run(each, 1)};
    if (!(log_factor(lives[0]) / log_factor(first) > 0.5)) {
        return judge_lone_life(each, first, least);
    }
    size_t count = 1;
    while (count < FEWEST_LIVES ||
           (count < MOST_LIVES && !excludes_one(mean_factor(lives, count, alpha)))) {
        lives[count] = life_run(each, count + 1);
        count++;
    }
    const interval likely = mean_factor(lives, count, CERTAIN_ALPHA);
    if (!(fabs(log(likely.estimate)) > least)) {
        return NO_AGEING;
    }
    return (ageing){.factor = mean_factor(lives, count, alpha),
                    .is_certain = excludes_one(likely),
                    .side = side_that_changed(lives, count)};
}

ageing ageing_measure(const interleaving *main_part, paired_estimate fresh, uint64_t life_ns,
                      double alpha) {
    life_plan each = life_plan_after(main_part, fresh, life_ns);
    if (!life_is_longer(&each)) {
        return NO_AGEING;
    }
    const double least = least_suspect(main_part, fresh.ratio, each.young_items);
    const life first = life_run(&each, 0);
    ageing found =
        fabs(log_factor(first)) > least ? confirm(&each, first, least, alpha) : NO_AGEING;
    found.items = life_longest(&each);
    return found;
}
