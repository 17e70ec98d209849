#include "measure/rank/timing.h"

#include "exec/batch_size.h"

/* The shares of the budget at which rounds end. The first lasts longest, so that faults that need a
 * warm worker get their chance. */
static const double round_ends[TIMING_MOST_ROUNDS] = {0.28, 0.36, 0.44, 0.52, 0.6,
                                                      0.68, 0.76, 0.84, 0.92, 1};

/* Beyond the first pass, a budget also ends once the harness has used this multiple of it. */
#define MOST_WALL_TIME 1.7

typedef struct sample {
    uint64_t position;
    uint64_t ns;
    uint32_t count;
    uint32_t round;
} sample;

typedef struct timing {
    trial *subject;
    uint64_t started_at;
    uint64_t position;
    sample *samples;
    size_t sample_count;
    uint32_t least_batch;
} timing;

/* How much of the work is done, from 0 to 1 and beyond. */
static double share_done(const timing *self) {
    const trial *subject = self->subject;
    const bool passed = self->position >= subject->setup.items;
    double spent = (double)subject->measured_ns;
    if (passed || trial_has_faults(subject)) {
        spent = fmax(spent, (double)(trial_clock(subject) - self->started_at) / MOST_WALL_TIME);
    }
    const double share = spent / (double)subject->setup.settings.time_ns;
    if (passed) {
        return trial_has_faults(subject) ? 1 : share;
    }
    return subject->setup.settings.complete
               ? fmin(share, (double)self->position / subject->setup.items)
               : share;
}

/* Makes the next call. Where there is a start-up, the first call is made again, longer each time,
 * until its work outweighs that. Later calls are then at least as long. */
static bool make_call(timing *self, uint32_t batch, call_time *time) {
    trial *subject = self->subject;
    const uint32_t fixed = (uint32_t)subject->setup.settings.batch;
    uint32_t count = batch > fixed && fixed ? batch / fixed * fixed : batch;
    if (self->position < subject->setup.items) {
        count = (uint32_t)LESSER(count, subject->setup.items - self->position);
    }
    if (!trial_has_faults(subject) || !subject->setup.puzzles) {
        count = GREATER(count, self->least_batch);
    }
    bool timed = trial_run(subject, self->position, count, time);
    while (timed && self->position == 0 && time->count == count &&
           trial_was_too_short(subject, time)) {
        count = LESSER(8 * count, count < subject->setup.items ? subject->setup.items
                                                               : subject->checker->setup.capacity);
        self->least_batch = count;
        timed = trial_run(subject, 0, count, time);
    }
    return timed;
}

static void collect(timing *self, progress *watcher) {
    trial *subject = self->subject;
    const uint64_t target_ns =
        LESSER(subject->setup.settings.time_ns / 20, subject->setup.settings.timeout_ns / 20);
    const uint32_t fixed = (uint32_t)subject->setup.settings.batch;
    uint32_t batch = 1;
    for (uint32_t round = 0; round < TIMING_MOST_ROUNDS && !subject->checker->over;) {
        call_time time;
        if (!make_call(self, batch, &time)) {
            return;
        }
        *APPEND(self->samples, self->sample_count) =
            (sample){self->position, time.ns, time.count, round};
        self->position += time.count;
        batch = GREATER(batch_next_size(batch, time.count, time.ns, target_ns),
                        LESSER(2 * batch, fixed));

        const double share = share_done(self);
        progress_show(watcher, fmin(share, 1));
        if (share >= round_ends[round]) {
            /* An interval takes two rounds, so those are run whatever the budget says. */
            round = share >= 1 && (round > 0 || trial_has_faults(subject)) ? TIMING_MOST_ROUNDS
                                                                           : round + 1;
            if (trial_can_seek(subject)) {
                checker_stop(subject->checker);
            }
        }
    }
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

size_t timing_run(trial *subject, progress *watcher, fraction rounds[TIMING_MOST_ROUNDS]) {
    timing self = {.subject = subject,
                   .started_at = trial_clock(subject),
                   .least_batch = trial_first_batch(subject)};
    collect(&self, watcher);
    const uint64_t items = subject->setup.items;
    size_t round_count = 0;
    for (EACH(one, self.samples, self.sample_count)) {
        const double weight = weight_before(one->position + one->count, self.position, items) -
                              weight_before(one->position, self.position, items);
        if (one->round == round_count) {
            rounds[round_count++] = (fraction){0};
        }
        rounds[one->round].above += weight * (double)one->ns / one->count;
        rounds[one->round].below += weight;
    }
    free(self.samples);
    return round_count;
}
