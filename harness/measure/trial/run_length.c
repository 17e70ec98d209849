#include "measure/trial/trial.h"

enum { GROWTH = 4, MOST_PUZZLES = 1 << 20, FEW_PUZZLES = 1000 };

/* Shares of a run's time per puzzle that a far longer run would save. A figure is cold above the
 * first, or above the second twice in a row, since a compiler's gains can be small and lasting.
 * Above the second just once, runs still grow if that is cheap. */
#define COLD_SHARE 0.10
#define NOTABLE_SHARE 0.04

#define MOST_BUDGETS 2.0 /* for one run */

/* A run that is so many times as long as its warm-up is warm, wherever the steps happen to fall. */
#define WARM_UPS_PER_BUDGET 50.0

/* The length of a run whose puzzles take as much memory as those of MOST_PUZZLES 9x9 boards. */
static uint32_t most_puzzles(const trial *subject) {
    return (uint32_t)LESSER(
        (uint64_t)MOST_PUZZLES * 81 / geometry_puzzle_size(subject->setup.shape), MOST_PUZZLES);
}

uint32_t run_length_next(const trial *subject, uint32_t count) {
    uint64_t next =
        count < subject->setup.items / 2 ? subject->setup.items : (uint64_t)GROWTH * count;
    while (next / GROWTH >= 2 * (uint64_t)count) {
        next = (next + GROWTH - 1) / GROWTH;
    }
    return (uint32_t)LESSER(next, most_puzzles(subject));
}

/* What each puzzle added between the two runs. */
static double marginal_ns(const run_length *self) {
    return fmax(self->latest.ns - self->shorter.ns, 0) / (self->latest.count - self->shorter.count);
}

/* What a run takes beyond that, however long it is. */
static double warm_up_ns(const run_length *self) {
    return self->latest.ns - marginal_ns(self) * self->latest.count;
}

/* Start-ups differ, so a little of one is left in each time, and that is no warm-up. */
static bool warm_up_exceeds(const trial *subject, double share) {
    const run_length *self = &subject->run_length;
    const double noise_ns = fmax((double)subject->checker->startup_ns / 4, MILLISECOND);
    return warm_up_ns(self) > fmax(share * self->latest.ns, noise_ns);
}

double run_length_note(trial *subject, uint32_t count, uint64_t ns) {
    run_length *self = &subject->run_length;
    self->fell_before = self->shorter.count && warm_up_exceeds(subject, NOTABLE_SHARE);
    self->shorter = self->latest;
    self->latest = (run_time){count, (double)ns};
    if (subject->setup.strategy->traits.has_startup) {
        subject->warm_budget_ns = 0;
    }
    const double each_ns = fmin(marginal_ns(self), (double)ns / count);
    return (double)ns + each_ns * (run_length_next(subject, count) - count);
}

/* The shorter run may have had hard puzzles or a bad moment. So the rest of the latest run's
 * puzzles are solved in runs of that length too. */
static void time_shorter_runs(trial *subject) {
    run_length *self = &subject->run_length;
    const uint32_t count = self->shorter.count;
    double ns = self->shorter.ns;
    uint32_t done = count;
    call_time time;
    while (done + count / 2 < self->latest.count && !trial_has_faults(subject) &&
           trial_run(subject, done, LESSER(count, self->latest.count - done), &time)) {
        ns += (double)time.ns;
        done += time.count;
    }
    self->shorter.ns = ns * count / done;
}

bool run_length_must_grow(trial *subject, double next_ns) {
    const run_length *self = &subject->run_length;
    const double budget_ns = (double)subject->budget_ns;
    if (!subject->setup.strategy->traits.has_startup || !subject->setup.puzzles ||
        subject->setup.settings.batch || trial_has_faults(subject)) {
        return false;
    }
    if (!self->shorter.count) { /* One run shows no trend. */
        return next_ns <= budget_ns / 4;
    }
    if (warm_up_exceeds(subject, NOTABLE_SHARE) &&
        (self->shorter.count < FEW_PUZZLES || self->shorter.ns < 100 * MILLISECOND)) {
        time_shorter_runs(subject);
    }
    if (!warm_up_exceeds(subject, NOTABLE_SHARE) || trial_has_faults(subject)) {
        return false;
    }
    const bool has_room = self->latest.count <= most_puzzles(subject) / 2;
    if (!self->fell_before && !warm_up_exceeds(subject, COLD_SHARE)) {
        return has_room && next_ns <= budget_ns;
    }
    if (has_room && next_ns <= MOST_BUDGETS * budget_ns) {
        return true;
    }
    subject->warm_budget_ns = has_room
                                  ? (uint64_t)fmax(WARM_UPS_PER_BUDGET * warm_up_ns(self), next_ns)
                                  : TRIAL_NO_BUDGET;
    return false;
}
