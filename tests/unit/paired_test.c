/* The estimator on simulated comparisons, whose true ratio is known. */
#include "base/random.h"
#include "stats/paired.h"
#include "stats/verdict.h"

#include <criterion/criterion.h>

/* A machine and two versions. Spreads are standard deviations of logarithms. */
typedef struct world {
    int pairs;
    int slices; /* of each pair */
    double change;
    double jitter;       /* of each call */
    double offset;       /* of each process */
    double unevenness;   /* of the slices' work, which both sides share */
    double drift;        /* by how much each call is slower than the one before */
    double spikes;       /* the share of calls that something holds up */
    bool flagged;        /* whether the system reports that */
    double slow_puzzles; /* the share of slices that take the new side SLOW times as long */
    int pause_period;    /* and so does every nth call of it, whatever the slice */
} world;

#define SLOW 11.0
#define USUAL .pairs = 40, .slices = 12, .jitter = 0.01, .offset = 0.004

typedef struct simulation {
    const world *is;
    rng random;
    double offsets[2];
    double pace;
    int new_calls;
} simulation;

static double spread(rng *random, double deviation) {
    const double radius = sqrt(-2 * log(1 - rng_unit(random)));
    return exp(deviation * radius * cos(2 * M_PI * rng_unit(random)));
}

static attempt run_slice(simulation *self, double work, bool slow) {
    const world *is = self->is;
    const bool pauses = is->pause_period && ++self->new_calls % is->pause_period == 0;
    double ns[2] = {work, work * (1 + is->change) * (slow || pauses ? SLOW : 1)};
    bool disturbed = false;
    const uint32_t leader = rng_below(&self->random, 2);
    for (uint32_t turn = 0; turn < 2; turn++) {
        const uint32_t side = turn ^ leader;
        self->pace *= 1 + is->drift;
        ns[side] *= self->pace * self->offsets[side] * spread(&self->random, is->jitter);
        if (rng_unit(&self->random) < is->spikes) {
            ns[side] += 4e6 * rng_unit(&self->random);
            disturbed = is->flagged;
        }
    }
    return (attempt){ns[0], ns[1], disturbed};
}

static interval simulate(const world *is, uint64_t seed, double alpha) {
    simulation run = {.is = is, .random = rng_stream(seed, 0), .pace = 1};
    run.new_calls = (int)rng_below(&run.random, 1000);
    paired estimator = {0};
    for (int pair = 0; pair < is->pairs; pair++) {
        paired_begin_pair(&estimator, (size_t)pair);
        run.offsets[0] = spread(&run.random, is->offset);
        run.offsets[1] = spread(&run.random, is->offset);
        for (int slice = 0; slice < is->slices; slice++) {
            const double work = 4e5 * spread(&run.random, is->unevenness);
            const bool slow = rng_unit(&run.random) < is->slow_puzzles;
            attempt attempts[PAIRED_MOST_ATTEMPTS];
            size_t count = 0;
            do {
                attempts[count++] = run_slice(&run, work, slow);
            } while (paired_wants_again(&estimator, attempts, count));
            paired_add(&estimator, attempts, count, 1);
        }
    }
    const interval ratio = paired_ratio(&estimator, alpha).ratio;
    paired_free(&estimator);
    return ratio;
}

/* Shares of the trials. */
typedef struct tally {
    double missed; /* the interval does not hold the true ratio */
    double verdicts[VERDICT_SLOWER + 1];
    double mean;
} tally;

static tally trials(world is, int count, double alpha) {
    const double slow_share = is.pause_period ? 1.0 / is.pause_period : is.slow_puzzles;
    const double truth = (1 + is.change) * (1 + slow_share * (SLOW - 1));
    tally all = {0};
    for (int seed = 0; seed < count; seed++) {
        const interval ratio = simulate(&is, (uint64_t)seed, alpha);
        all.missed += (ratio.low > truth || ratio.high < truth) / (double)count;
        all.verdicts[verdict_of(ratio, 0.005)] += 1.0 / count;
        all.mean += ratio.estimate / count;
    }
    return all;
}

/* At most the nominal share, give or take three standard errors of this many trials. */
static void expect_level(double missed, int count, double alpha) {
    cr_expect_leq(missed, alpha + 3 * sqrt(alpha * (1 - alpha) / count), "%g at a level of %g",
                  missed, alpha);
}

Test(paired, the_interval_misses_as_often_as_it_says) {
    const tally all = trials((world){USUAL, .change = 0.03}, 400, 0.2);
    expect_level(all.missed, 400, 0.2);
    cr_expect_gt(all.missed, 0.1, "an interval that is too wide detects nothing");
}

Test(paired, offsets_of_processes_do_not_pass_for_a_change) {
    const world is = {.pairs = 16, .slices = 20, .jitter = 0.002, .offset = 0.03};
    expect_level(trials(is, 400, 0.05).missed, 400, 0.05);
}

Test(paired, sees_one_percent_and_calls_no_change_the_same) {
    cr_expect_gt(trials((world){USUAL, .change = 0.01}, 100, 0.01).verdicts[VERDICT_SLOWER], 0.9);
    cr_expect_gt(trials((world){USUAL, .change = -0.01}, 100, 0.01).verdicts[VERDICT_FASTER], 0.9);
    cr_expect_gt(trials((world){USUAL}, 100, 0.01).verdicts[VERDICT_SAME], 0.9);
}

Test(paired, several_datasets_share_one_rate_of_false_alarms) {
    enum { COMMANDS = 300, DATASETS = 5 };
    const world is = {.pairs = 16, .slices = 3, .jitter = 0.01, .offset = 0.01};
    int alarms = 0;
    for (uint64_t command = 0; command < COMMANDS; command++) {
        bool alarm = false;
        for (uint64_t i = 0; i < DATASETS; i++) {
            const interval ratio = simulate(&is, command * DATASETS + i, VERDICT_ALPHA / DATASETS);
            alarm |= verdict_of(ratio, 0) >= VERDICT_FASTER;
        }
        alarms += alarm;
    }
    expect_level((double)alarms / COMMANDS, COMMANDS, VERDICT_ALPHA);
}

Test(paired, a_machine_that_slows_to_a_third_changes_nothing) {
    const tally all = trials((world){USUAL, .change = 0.01, .drift = 0.001}, 200, 0.01);
    expect_level(all.missed, 200, 0.01);
    cr_expect_gt(all.verdicts[VERDICT_SLOWER], 0.9);
}

Test(paired, spikes_raise_no_alarms_and_never_make_a_change_look_the_same) {
    for (int flagged = 0; flagged < 2; flagged++) {
        world is = {USUAL, .spikes = 0.05, .flagged = flagged};
        expect_level(trials(is, 200, 0.01).missed, 200, 0.01);
        is.change = 0.02;
        const tally changed = trials(is, 100, 0.01);
        cr_expect_eq(changed.verdicts[VERDICT_SAME], 0);
        cr_expect(!flagged || changed.verdicts[VERDICT_SLOWER] > 0.9);
    }
}

Test(paired, a_rare_slow_puzzle_counts_in_full) {
    const tally all = trials((world){USUAL, .slow_puzzles = 0.04, .spikes = 0.02}, 100, 0.01);
    cr_expect_float_eq(all.mean, 1.4, 0.04);
    cr_expect_gt(all.verdicts[VERDICT_SLOWER], 0.9);
}

Test(paired, a_pause_every_nth_call_is_not_taken_for_noise) {
    for (int period = 2; period <= 32; period *= 2) {
        const tally all = trials((world){USUAL, .pause_period = period}, 20, 0.01);
        cr_expect_gt(all.verdicts[VERDICT_SLOWER], 0.9, "period %d", period);
    }
}

Test(paired, a_huge_change_shows_in_few_uneven_pairs) {
    const world is = {.pairs = 4, .slices = 1, .change = 999, .jitter = 0.5, .unevenness = 2.5};
    cr_expect_gt(trials(is, 200, 0.01).verdicts[VERDICT_SLOWER], 0.99);
}

Test(paired, fewer_than_three_pairs_decide_nothing) {
    for (int pairs = 0; pairs < 3; pairs++) {
        const interval ratio =
            simulate(&(world){.pairs = pairs, .slices = 9, .change = 9}, 1, 0.01);
        cr_expect_eq(verdict_of(ratio, 0.02), VERDICT_INCONCLUSIVE);
    }
}

Test(paired, a_slice_that_is_always_disturbed_counts_with_each_sides_best) {
    const attempt tried[] = {{9, 5, true}, {2, 8, true}, {4, 3, true}, {7, 7, true}};
    paired estimator = {0};
    cr_expect(paired_wants_again(&estimator, tried, 3));
    cr_expect_not(paired_wants_again(&estimator, tried, 4));
    const attempt counted = paired_add(&estimator, tried, 4, 1);
    cr_expect(counted.old_ns == 2 && counted.new_ns == 3);
    paired_free(&estimator);
}

Test(paired, a_pause_that_is_too_rare_to_prove_is_not_called_the_same) {
    cr_expect_lt(trials((world){USUAL, .pause_period = 64}, 40, 0.01).verdicts[VERDICT_SAME], 0.1);
}

Test(paired, spikes_that_nobody_reports_cost_little_power) {
    const world is = {USUAL, .change = 0.02, .spikes = 0.05};
    cr_expect_gt(trials(is, 100, 0.01).verdicts[VERDICT_SLOWER], 0.8);
}

Test(paired, heavy_tails_with_few_pairs_raise_no_more_alarms) {
    for (int pairs = 3; pairs <= 24; pairs *= 2) {
        const world is = {
            .pairs = pairs, .slices = 1, .jitter = 0.05, .unevenness = 2.5, .spikes = 0.05};
        expect_level(trials(is, 2000, 0.01).missed, 2000, 0.01);
    }
}
