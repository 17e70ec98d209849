#include "run/timing.h"

#include "os/clock.h"
#include "run/latency.h"

/* Each round has a fresh worker. The first lasts longest, so that faults that need a warm worker
 * get their chance. */
static const double round_ends[] = {0.28, 0.36, 0.44, 0.52, 0.6, 0.68, 0.76, 0.84, 0.92, 1};
enum { ROUNDS = COUNT_OF(round_ends) };

#define ALPHA 0.05

/* Beyond the first pass, a budget also ends once the harness has used this multiple of it. */
#define MOST_WALL_TIME 1.7

typedef struct sample {
    uint64_t position;
    uint64_t ns;
    uint32_t count;
    uint32_t round;
} sample;

typedef struct measuring {
    trial *subject;
    uint64_t started_at;
    uint64_t reference_ns; /* at the start */
    uint64_t position;
    sample *samples;
    size_t sample_count;
    uint32_t least_batch;
} measuring;

uint32_t measure_next_batch(uint32_t last, uint32_t done, uint64_t ns, uint64_t target_ns) {
    const double fitting = (double)target_ns * done / (double)GREATER(ns, 1);
    return (uint32_t)fmax(1, fmin(fmin(2.0 * last, PLAN_MAX_BATCH), fitting));
}

/* How much of the work is done, from 0 to 1 and beyond. */
static double share_done(const measuring *self) {
    const trial *subject = self->subject;
    const bool passed = self->position >= subject->items;
    double spent = (double)subject->entry.measured_ns;
    if (passed || trial_has_faults(subject)) {
        const uint64_t checking = trial_reference_ns(subject) - self->reference_ns;
        spent = fmax(spent, (double)(clock_now() - self->started_at - checking) / MOST_WALL_TIME);
    }
    const double share = spent / (double)subject->settings.time_ns;
    if (passed) {
        return trial_has_faults(subject) ? 1 : share;
    }
    return subject->settings.complete ? fmin(share, (double)self->position / subject->items)
                                      : share;
}

/* Runs the next stretch. A program's first one is run again, longer each time, until its work
 * outweighs its start-up; later ones are then at least as long. */
static bool run_stretch(measuring *self, uint32_t batch, timing *time) {
    trial *subject = self->subject;
    const uint32_t fixed = (uint32_t)subject->settings.batch;
    uint32_t count = batch > fixed && fixed ? batch / fixed * fixed : batch;
    if (self->position < subject->items) {
        count = (uint32_t)LESSER(count, subject->items - self->position);
    }
    if (!trial_has_faults(subject) || !subject->puzzles) {
        count = GREATER(count, self->least_batch);
    }
    bool timed = trial_run(subject, self->position, count, time);
    while (timed && self->position == 0 && time->count == count &&
           trial_was_too_short(subject, time)) {
        count =
            LESSER(8 * count, count < subject->items ? subject->items : subject->runner->capacity);
        self->least_batch = count;
        timed = trial_run(subject, 0, count, time);
    }
    return timed;
}

static void collect(measuring *self, progress *watcher) {
    trial *subject = self->subject;
    const uint64_t target_ns =
        LESSER(subject->settings.time_ns / 20, subject->settings.timeout_ns / 20);
    const uint32_t fixed = (uint32_t)subject->settings.batch;
    uint32_t batch = 1;
    for (uint32_t round = 0; round < ROUNDS && !subject->over;) {
        timing time;
        if (!run_stretch(self, batch, &time)) {
            return;
        }
        *APPEND(self->samples, self->sample_count) =
            (sample){self->position, time.ns, time.count, round};
        self->position += time.count;
        batch = GREATER(measure_next_batch(batch, time.count, time.ns, target_ns),
                        LESSER(2 * batch, fixed));

        const double share = share_done(self);
        progress_show(watcher, fmin(share, 1));
        if (share >= round_ends[round]) {
            /* An interval takes two rounds, so those are run whatever the budget says. */
            round = share >= 1 && (round > 0 || trial_has_faults(subject)) ? ROUNDS : round + 1;
            if (trial_can_seek(subject)) {
                runner_stop(subject->runner);
            }
        }
    }
}

/* The last pass is usually cut short, so some puzzles were met once more than others. Weighing each
 * meeting by one over that number gives every puzzle the same say. This is the sum of those weights
 * over the stream's first `position` places, if it ended at `end`. */
static double weight_before(uint64_t position, uint64_t end, uint64_t items) {
    const uint64_t passes = end / items;
    const uint64_t extra = end % items;
    const uint64_t often = position / items * extra + LESSER(position % items, extra);
    return (double)often / (double)(passes + 1) +
           (double)(position - often) / (double)GREATER(passes, 1);
}

void measure_estimate(result_entry *entry, const fraction *rounds, size_t count) {
    if (entry->status != STATUS_OK && entry->status != STATUS_TIMEOUT) {
        return;
    }
    entry->ns_per_item = interval_of_ratio(rounds, count, ALPHA);
    if (entry->status == STATUS_TIMEOUT) {
        entry->ns_per_item.low = entry->ns_per_item.high = entry->ns_per_item.estimate;
    }
    for (size_t i = 0; i < count; i++) {
        *APPEND(entry->rounds, entry->round_count) = rounds[i].above / rounds[i].below;
    }
}

static void estimate(const measuring *self, result_entry *entry) {
    fraction rounds[ROUNDS] = {{0}};
    size_t round_count = 0;
    for (size_t i = 0; i < self->sample_count; i++) {
        const sample *one = &self->samples[i];
        const double weight =
            weight_before(one->position + one->count, self->position, entry->items) -
            weight_before(one->position, self->position, entry->items);
        rounds[one->round].above += weight * (double)one->ns / one->count;
        rounds[one->round].below += weight;
        round_count = one->round + 1;
    }
    measure_estimate(entry, rounds, round_count);
}

bool measure_trial(trial *subject, progress *watcher, result_entry *entry, errmsg *error) {
    measuring self = {subject, clock_now(), trial_reference_ns(subject), 0,
                      NULL,    0,           trial_first_batch(subject)};
    collect(&self, watcher);
    if (!subject->aborted && watcher) {
        latency_measure(subject);
    }
    const bool aborted = subject->aborted;
    *error = subject->error;
    const uint64_t items = subject->items;
    *entry = trial_finish(subject);
    entry->items = items;
    if (aborted) {
        result_entry_free(entry);
    } else {
        estimate(&self, entry);
    }
    free(self.samples);
    return !aborted;
}
