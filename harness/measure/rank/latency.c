#include "measure/rank/latency.h"

enum { MOST_PUZZLES = 5000, MOST_RETIMED = 20 };

/* The points of the curve lie closer together in the tail, which is where solvers differ. */
static const double shares[] = {0,   0.05, 0.1,  0.2,  0.3,  0.4,  0.5,   0.6,   0.7,   0.8, 0.85,
                                0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.998, 0.999, 1};

/* It stops short of a puzzle that has timed out, which would only do so again. */
static void run_pass(trial *subject, uint64_t enough_ns) {
    const uint64_t covered = LESSER(subject->covered, MOST_PUZZLES);
    const uint64_t end = LESSER(covered, subject->first_late);
    const uint64_t stop_at = trial_clock(subject) + enough_ns;
    for (uint64_t now = trial_clock(subject);
         trial_can_go_on(subject) && subject->each_count < end && now < stop_at;
         now = trial_clock(subject)) {
        const size_t before = subject->each_count;
        trial_time_each(subject, before, (uint32_t)(end - before), stop_at - now);
        if (subject->each_count == before) {
            break;
        }
    }
    if (subject->each_count == subject->first_late) {
        *APPEND(subject->each, subject->each_count) = INFINITY;
    }
}

static size_t slowest_of(const trial *subject) {
    size_t slowest = 0;
    for (size_t i = 1; i < subject->each_count; i++) {
        slowest = subject->each[i] > subject->each[slowest] ? i : slowest;
    }
    return slowest;
}

/* Of thousands of times, the worst is most often an interruption. So the slowest puzzle is
 * timed again and keeps its better time, until the slowest is one that was already timed again. */
static size_t confirm_slowest(trial *subject, uint64_t enough_ns) {
    size_t retimed[MOST_RETIMED];
    const uint64_t stop_at = trial_clock(subject) + enough_ns;
    size_t slowest = slowest_of(subject);
    for (size_t count = 0; count < MOST_RETIMED && trial_can_go_on(subject); count++) {
        double *ns = &subject->each[slowest];
        const bool confirmed = (double)trial_clock(subject) + *ns > (double)stop_at ||
                               FIND(earlier, retimed, count, *earlier == slowest);
        if (confirmed || !trial_time_each(subject, slowest, 1, enough_ns)) {
            break;
        }
        *ns = fmin(*ns, (double)subject->checker->memory->times[0]);
        retimed[count] = slowest;
        slowest = slowest_of(subject);
    }
    return slowest;
}

void latency_measure(trial *subject) {
    const bool one_at_a_time = subject->setup.settings.batch == 1;
    const uint64_t enough_ns = subject->setup.settings.time_ns / 20;
    if (!subject->setup.puzzles ||
        (subject->setup.strategy->traits.has_startup && !one_at_a_time)) {
        return;
    }
    if (!one_at_a_time) {
        run_pass(subject, enough_ns);
    }
    if (!subject->each_count) {
        return;
    }
    const size_t slowest = confirm_slowest(subject, one_at_a_time ? 4 * enough_ns : enough_ns);
    if (result_entry_failed(subject->setup.entry)) {
        return;
    }
    result_latency *latency = &subject->setup.entry->latency;
    double *times = subject->each;
    const size_t count = subject->each_count;
    latency->items = count;
    latency->worst_line = subject->key.lines[slowest];
    for (size_t i = 0; i < count; i++) {
        latency->timed_out += isinf(times[i]) != 0;
        times[i] = fmax(fmin(times[i], (double)subject->setup.settings.timeout_ns), 1);
    }
    interval_sort(times, count);
    latency->median_ns = interval_quantile_of_sorted(times, count, 0.5);
    latency->p99_ns = interval_quantile_of_sorted(times, count, 0.99);
    latency->worst_ns = times[count - 1];
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        *APPEND(latency->curve, latency->point_count) =
            (result_point){shares[i], interval_quantile_of_sorted(times, count, shares[i])};
    }
}
