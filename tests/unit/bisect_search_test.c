/* The search of a bisection on made-up lines of commits, whose true times are known. */
#include "history/bisect_search.h"

#include "base/random.h"

#include <criterion/criterion.h>

enum { MOST_COMMITS = 1025, TRIALS = 1000 };

#define THRESHOLD 0.02

typedef struct made_up {
    size_t last;
    double times[MOST_COMMITS];
    reading_state states[MOST_COMMITS];
    double noise; /* the standard error of a ratio's logarithm, before any repeat */
    size_t liar;  /* a commit whose first reading is that of the other end, or 0 */
    size_t faint; /* up to this commit, the search sees less than half of a change */
    uint64_t seed;
    size_t readings;
    size_t most_readings; /* after which the search is ended, or 0 */
} made_up;

static double normal(rng *random) {
    return sqrt(-2 * log(1 - rng_unit(random))) * cos(2 * M_PI * rng_unit(random));
}

static bool read_line(void *context, reading_purpose purpose, size_t old, size_t newer,
                      unsigned repeat, range_reading *found) {
    made_up *self = context;
    cr_assert(old < newer && newer <= self->last && self->states[old] != READING_UNBUILT);
    *found = (range_reading){.state = self->states[newer],
                             .old_failed = reading_failed(self->states[old]),
                             .ratio = NO_INTERVAL};
    if (found->state == READING_OK && !found->old_failed) {
        rng random =
            rng_stream(self->seed, ((old * MOST_COMMITS + newer) * 8 + purpose) * 8 + repeat);
        const double error = self->noise / sqrt(1U << repeat);
        double ratio = self->times[newer] / self->times[old] * exp(error * normal(&random));
        if (newer == self->liar && purpose == READING_SEARCH && !repeat) {
            ratio = self->times[self->last] / self->times[newer];
        }
        if (newer <= self->faint && purpose == READING_SEARCH) {
            ratio = pow(ratio, 0.4);
        }
        found->ratio = (interval){ratio, ratio / exp(3 * error), ratio * exp(3 * error)};
        found->verdict = verdict_of(found->ratio, THRESHOLD);
    }
    return ++self->readings != self->most_readings;
}

static made_up flat(size_t last, double noise, uint64_t seed) {
    made_up line = {.last = last, .noise = noise, .seed = seed};
    for (size_t i = 0; i <= last; i++) {
        line.times[i] = 1;
    }
    return line;
}

static void slow_down(made_up *line, size_t from, double factor) {
    for (size_t i = from; i <= line->last; i++) {
        line->times[i] *= factor;
    }
}

static void set_state(made_up *line, size_t from, size_t to, reading_state state) {
    for (size_t i = from; i <= to; i++) {
        line->states[i] = state;
    }
}

static bisect_finding search(made_up *line) {
    return bisect_find_if_any(&(bisect_search){THRESHOLD, line, read_line}, line->last);
}

static void expect_culprit(made_up *line, size_t culprit) {
    const bisect_finding found = search(line);
    cr_assert(found.outcome == RANGE_FOUND && found.after == culprit && found.before == culprit - 1,
              "seed %ju: outcome %d at %zu, not %zu", (uintmax_t)line->seed, found.outcome,
              found.after, culprit);
}

static void break_others(made_up *line, size_t culprit, rng *random) {
    for (size_t i = 1; i < line->last; i++) {
        if (i != culprit && i + 1 != culprit && rng_below(random, 5) == 0) {
            line->states[i] = READING_UNBUILT;
        }
    }
}

Test(bisect_search, names_a_planted_change_among_noise_and_commits_that_do_not_build) {
    const reading_state kinds[] = {READING_OK, READING_OK, READING_WRONG, READING_TIMEOUT};
    size_t readings = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        rng random = rng_stream(seed, UINT64_MAX);
        made_up line = flat(1 + rng_below(&random, 100), 0.012, seed);
        const size_t culprit = 1 + rng_below(&random, (uint32_t)line.last);
        slow_down(&line, culprit, kinds[seed % 4] == READING_OK ? 1.1 : 1);
        set_state(&line, culprit, line.last, kinds[seed % 4]);
        break_others(&line, culprit, &random);
        expect_culprit(&line, culprit);
        readings += line.readings;
    }
    cr_expect_lt(readings, (size_t)TRIALS * 12);
}

Test(bisect_search, names_nothing_where_nothing_changes) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        made_up line = flat(64, 0.012, seed);
        cr_assert_neq(search(&line).outcome, RANGE_FOUND, "seed %ju", (uintmax_t)seed);
    }
}

Test(bisect_search, a_drift_has_no_culprit) {
    size_t gradual = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        made_up line = flat(64, 0.004, seed);
        for (size_t i = 1; i <= line.last; i++) {
            slow_down(&line, i, 1.003);
        }
        const range_outcome outcome = search(&line).outcome;
        cr_assert(outcome == RANGE_GRADUAL || outcome == RANGE_UNCONFIRMED);
        gradual += outcome == RANGE_GRADUAL;
    }
    cr_expect_gt(gradual, TRIALS * 99 / 100);
}

Test(bisect_search, names_the_first_of_two_changes_whichever_is_worse) {
    for (size_t first = 1; first < 20; first++) {
        for (size_t second = first + 1; second <= 20; second++) {
            const double factors[] = {1.05, 1.5, 1};
            for (size_t kind = 0; kind < COUNT_OF(factors); kind++) {
                made_up line = flat(20, 0.003, first);
                slow_down(&line, first, 1.1);
                slow_down(&line, second, factors[kind]);
                set_state(&line, second, 20, kind == 2 ? READING_WRONG : READING_OK);
                expect_culprit(&line, first);
            }
        }
    }
}

Test(bisect_search, after_a_drift_only_a_commit_with_half_of_the_change_is_named) {
    made_up line = flat(64, 0.001, 1);
    for (size_t i = 1; i <= line.last; i++) {
        slow_down(&line, i, 1.003);
    }
    slow_down(&line, 32, 1.05);
    cr_expect_eq(search(&line).outcome, RANGE_GRADUAL);
    slow_down(&line, 32, 1.3);
    expect_culprit(&line, 32);
}

Test(bisect_search, recovers_from_any_one_false_reading) {
    for (size_t culprit = 1; culprit <= 32; culprit++) {
        for (size_t liar = 1; liar < 32; liar++) {
            made_up line = flat(32, 0.003, culprit);
            slow_down(&line, culprit, 1.1);
            line.liar = liar;
            expect_culprit(&line, culprit);
        }
    }
}

Test(bisect_search, a_change_whose_size_varies_with_the_machine_is_no_drift) {
    for (size_t culprit = 1; culprit < 16; culprit++) {
        for (size_t faint = culprit; faint < 16; faint++) {
            made_up line = flat(16, 0.002, culprit);
            slow_down(&line, culprit, 1.1);
            line.faint = faint;
            expect_culprit(&line, culprit);
        }
    }
}

Test(bisect_search, brackets_a_culprit_that_is_hidden) {
    for (size_t from = 1; from < 16; from++) {
        for (size_t to = from; to < 16; to++) {
            made_up line = flat(16, 0.003, from);
            slow_down(&line, to, 1.1);
            set_state(&line, from, to, to % 2 ? READING_UNBUILT : READING_WRONG);
            const bisect_finding found = search(&line);
            cr_assert(found.outcome == RANGE_HIDDEN && found.before == from - 1 &&
                      found.after == to + 1);
        }
    }
}

Test(bisect_search, leaves_a_long_run_of_commits_that_do_not_build_quickly) {
    made_up line = flat(1024, 0.003, 1);
    set_state(&line, 300, 700, READING_UNBUILT);
    slow_down(&line, 900, 1.1);
    expect_culprit(&line, 900);
    cr_expect_lt(line.readings, 50);
}

Test(bisect_search, names_nothing_if_it_is_ended_at_any_point) {
    made_up whole = flat(64, 0.003, 1);
    slow_down(&whole, 40, 1.1);
    made_up line = whole;
    expect_culprit(&whole, 40);
    for (line.most_readings = 1; line.most_readings <= whole.readings; line.most_readings++) {
        line.readings = 0;
        cr_assert_eq(search(&line).outcome, RANGE_UNFINISHED);
        cr_assert_eq(line.readings, line.most_readings);
    }
}
