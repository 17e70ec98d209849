#include "measure/rank/timing.h"

/* Beyond the first pass, a budget also ends once the harness has used this multiple of it. */
#define MOST_WALL_TIME 1.7

double timing_share(const timing *self) {
    const trial *subject = self->subject;
    const uint64_t budget_ns = subject->setup.settings.time_ns;
    const bool passed = self->position >= subject->setup.items;
    double spent = (double)self->measured_ns;
    if (passed || trial_has_faults(subject)) {
        /* Set-ups may take another budget before they count, and long warm-ups any time. */
        const uint64_t setups_ns = subject->warm_up.total_ns - self->earlier_setups_ns;
        const bool warms_up = subject->setup.strategy->traits.warms_up;
        const uint64_t free_ns =
            warms_up ? setups_ns : LESSER(subject->warm_up.total_ns, budget_ns);
        spent = fmax(spent, ((double)self->spent_ns - (double)free_ns) / MOST_WALL_TIME);
    }
    const double share = spent / (double)budget_ns;
    if (passed) {
        return trial_has_faults(subject) ? 1 : share;
    }
    return subject->setup.settings.complete
               ? fmin(share, (double)self->position / subject->setup.items)
               : share;
}

static uint32_t next_count(const timing *self, uint32_t batch) {
    const trial *subject = self->subject;
    const uint32_t fixed = (uint32_t)subject->setup.settings.batch;
    uint32_t count = batch > fixed && fixed ? batch / fixed * fixed : batch;
    if (self->position < subject->setup.items) {
        count = (uint32_t)LESSER(count, subject->setup.items - self->position);
    }
    if (!trial_has_faults(subject) || !subject->setup.puzzles) {
        count = GREATER(count, self->least_batch);
    }
    return LESSER(count, subject->checker->setup.capacity);
}

static bool must_grow(trial *subject, const call_time *time) {
    const double next_ns = run_length_note(subject, time->count, time->ns);
    return trial_was_too_short(subject, time) || run_length_must_grow(subject, next_ns);
}

/* Where there is a start-up, the first call is made again, longer each time, until its work
 * outweighs that and its time per puzzle stops falling. Later calls are then at least as long. */
static bool make_call(timing *self, uint32_t batch, call_time *time) {
    trial *subject = self->subject;
    const bool has_runs = subject->setup.puzzles && subject->setup.strategy->traits.has_startup;
    const bool finds_length = has_runs && !subject->run_length.least;
    self->least_batch = GREATER(self->least_batch, trial_first_batch(subject));
    if (has_runs) {
        trial_reserve(subject, self->least_batch);
    }
    uint32_t count = next_count(self, batch);
    bool timed = trial_run(subject, self->position, count, time);
    while (timed && finds_length && time->count == count && must_grow(subject, time)) {
        self->least_batch = count = run_length_next(subject, count);
        trial_reserve(subject, count);
        timed = trial_run(subject, 0, count, time);
    }
    subject->run_length.least = has_runs ? self->least_batch : 0;
    time->count = timed ? time->count : 0;
    return time->count == count;
}

bool timing_call(timing *self, uint32_t batch, uint32_t round, call_time *time) {
    trial *subject = self->subject;
    const uint64_t started_at = trial_clock(subject);
    const uint64_t measured_ns = subject->measured_ns;
    const bool whole = make_call(self, batch, time);
    self->spent_ns += trial_clock(subject) - started_at;
    self->measured_ns += subject->measured_ns - measured_ns;
    if (time->count) {
        *APPEND(self->samples, self->sample_count) =
            (timing_sample){self->position, time->ns, time->wall_ns, time->count, round};
        self->position += time->count;
    }
    return whole;
}

double timing_ns_before(const timing *self, uint64_t position) {
    double ns = 0;
    for (EACH(one, self->samples, self->sample_count)) {
        const uint64_t count = LESSER(position - LESSER(one->position, position), one->count);
        ns += (double)one->ns * (double)count / one->count;
    }
    return ns;
}

void timing_restart(timing *self) {
    timing_free(self);
    *self = (timing){.subject = self->subject,
                     .least_batch = self->least_batch,
                     .earlier_setups_ns = self->subject->warm_up.total_ns};
}

/* The last pass is usually cut short. A puzzle that was solved three times must count no more than
 * one that was solved twice, so each time has a weight of one over that number. This is the sum of
 * the weights before `position`, in a stream that ended at `end`. */
static double weight_before(uint64_t position, uint64_t end, uint64_t items) {
    const uint64_t passes = end / items;
    const uint64_t extra = end % items;
    const uint64_t often = position / items * extra + LESSER(position % items, extra);
    return (double)often / (double)(passes + 1) +
           (double)(position - often) / (double)GREATER(passes, 1);
}

size_t timing_rounds(const timing *self, fraction rounds[TIMING_MOST_ROUNDS]) {
    const workload *puzzles = self->subject->setup.puzzles;
    const bool by_wall_time = puzzles && puzzles->by_wall_time;
    const uint64_t items = self->subject->setup.items;
    size_t count = 0;
    for (EACH(one, self->samples, self->sample_count)) {
        const double weight = weight_before(one->position + one->count, self->position, items) -
                              weight_before(one->position, self->position, items);
        if (!count || one->round != one[-1].round) {
            rounds[count++] = (fraction){0};
        }
        rounds[count - 1].above +=
            weight * (double)(by_wall_time ? one->wall_ns : one->ns) / one->count;
        rounds[count - 1].below += weight;
    }
    return count;
}

void timing_free(timing *self) {
    free(self->samples);
}
