#include "measure/compare/ageing.h"

enum {
    MOST_LIVES = 5, /* after the first */
    FEWEST_LIVES = 3,
    LONGER_SLICES = 4, /* so that less of a life goes to messages */
    LAYOUT_STRIDE = CODE_LAYOUT_BLOCK + 1,
};

#define SHORT_SLICE_NS 1e6
#define SUSPECT_DEVIATIONS 3.0
#define CERTAIN_ALPHA 0.05
#define MOST_WALL_TIME 4 /* in lengths of a life */

/* The times per item of one long-lived pair, new over old, in its first items and in the rest. */
typedef struct life {
    fraction young;
    fraction aged;
    fraction aged_settled; /* without what did not come again at a second attempt */
} life;

typedef struct life_plan {
    slices *turns;
    uint32_t slice;
    uint64_t young_items;   /* as many as a pair of the main part had */
    bool by_first_attempts; /* the main part's estimate is, so the young items must be too */
    bool may_repeat;
    uint64_t items;    /* of the first life, once that is over */
    uint64_t work_end; /* the first life ends when work_done gets here, */
    uint64_t end;      /* or the clock gets here */
} life_plan;

static uint64_t work_done(const slices *turns) {
    return turns->sides[OLD]->measured_ns + turns->sides[NEW]->measured_ns;
}

static bool goes_on(const life_plan *self, uint64_t done) {
    return !slices_are_over(self->turns) &&
           (self->items
                ? done < self->items
                : work_done(self->turns) < self->work_end && slices_clock(self->turns) < self->end);
}

/* Aged slices count with their first attempts, since a pause would not come again in a second. */
static life live(life_plan *self, uint64_t number) {
    slices *turns = self->turns;
    AUTO(paired) young = {.repeats = self->by_first_attempts ? REPEAT_NONE : REPEAT_DOUBTFUL};
    AUTO(paired) aged = {.repeats = self->may_repeat ? REPEAT_EXTREME : REPEAT_NONE};
    slices_start_pair(turns, number * LAYOUT_STRIDE);
    const uint64_t start = turns->position;
    for (uint64_t done = 0; goes_on(self, done); done = turns->position - start) {
        slices_run(turns, self->slice, done < self->young_items ? &young : &aged);
    }
    self->items = self->items ? self->items : turns->position - start;
    if (!young.unit_count || !aged.unit_count || aged.items[0] < young.items[0]) {
        return (life){{NAN, NAN}, {NAN, NAN}, {NAN, NAN}};
    }
    return (life){{young.settled->above / young.items[0], young.settled->below / young.items[0]},
                  {aged.first->above / aged.items[0], aged.first->below / aged.items[0]},
                  *aged.settled};
}

static double log_factor(life one) {
    return log(one.aged.above / one.aged.below) - log(one.young.above / one.young.below);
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
    return fmax(
        fmax(log1p(turns->sides[NEW]->setup.settings.threshold), fabs(log(fresh.estimate)) / 4),
        SUSPECT_DEVIATIONS * paired_scatter(&main_part->estimator) / sqrt(young_slices));
}

/* What a second life did not show again is noise, unless it came again on the same puzzles. Then
 * some rare puzzle is slow, and it weighs half as much over both lives. */
static ageing judge_lone_life(const life_plan *each, life first, double least) {
    const double lasting = log_factor((life){.young = first.young, .aged = first.aged_settled}) / 2;
    if (!each->may_repeat || !(fabs(lasting) > least)) {
        return NO_AGEING;
    }
    return (ageing){.factor = {exp(lasting), NAN, NAN}, .side = lasting > 0 ? NEW : OLD};
}

/* One life cannot tell a pause of the strategy from one of the machine, or from a hard puzzle. Only
 * ageing comes again, with other workers and other puzzles. The first life was picked for its
 * factor, so it is no part of the estimate. */
static ageing confirm(life_plan *each, life first, double least, double alpha) {
    life lives[MOST_LIVES] = {live(each, 1)};
    if (!(log_factor(lives[0]) / log_factor(first) > 0.5)) {
        return judge_lone_life(each, first, least);
    }
    size_t count = 1;
    while (count < FEWEST_LIVES ||
           (count < MOST_LIVES && !excludes_one(mean_factor(lives, count, alpha)))) {
        lives[count] = live(each, count + 1);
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
    slices *turns = main_part->turns;
    const paired *estimator = &main_part->estimator;
    const bool is_short = slice_size_expected_ns(&turns->size) < SHORT_SLICE_NS;
    const bool remembers = estimator->repeats == REPEAT_NONE;
    life_plan each = {.turns = turns,
                      .slice = turns->size.items * (is_short ? LONGER_SLICES : 1),
                      .young_items = (uint64_t)turns->size.timed_items / main_part->pairs,
                      .by_first_attempts = remembers || fresh.units == estimator->first,
                      .may_repeat = !remembers && turns->sides[NEW]->setup.puzzles,
                      .work_end = work_done(turns) + life_ns,
                      .end = slices_clock(turns) + MOST_WALL_TIME * life_ns};
    const double least = least_suspect(main_part, fresh.ratio, each.young_items);
    const life first = live(&each, 0);
    ageing found =
        fabs(log_factor(first)) > least ? confirm(&each, first, least, alpha) : NO_AGEING;
    found.items = each.items;
    return found;
}
