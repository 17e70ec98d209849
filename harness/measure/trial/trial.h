/* A trial is one strategy being timed on one stream of work. It makes the checked calls that it is
 * told to, and adds up their times. timing.h and interleave.h decide which calls those are. */
#pragma once

#include "check/checker.h"
#include "measure/trial/workload.h"

/* A call of a strategy with a start-up should work for so many start-ups, to be timed well. */
enum { TRIAL_LEAST_WORK = 4 };

typedef struct trial_setup {
    const strategy *strategy;
    workload *puzzles; /* NULL for a generator */
    settings settings;
    geometry shape;
    uint32_t items;      /* in one pass */
    result_entry *entry; /* gets each fault at once, and the figures from trial_finish */
    uint32_t *denied;    /* as in an answer key; may be NULL */
    const char *rerun;   /* the shell command of the whole experiment */
} trial_setup;

typedef struct call_time {
    uint32_t count; /* how far it got: at least 1, but fewer than asked after a fault */
    uint64_t ns;
    bool preempted;
} call_time;

typedef struct trial {
    trial_setup setup;
    checker *checker;
    answer_key key;
    char *rerun;     /* of this trial alone */
    bool one_by_one; /* after a hang, so that the next costs one deadline and not two */

    uint64_t covered;
    uint64_t verified;
    uint64_t timed_items;
    uint64_t measured_ns;
    uint64_t cpu_ns;
    uint64_t counters[SBENCH_MAX_COUNTERS];
    uint64_t counted_items; /* of the calls that gave those two */
    uint64_t later_calls;   /* after the first pass */

    uint64_t first_late; /* the first position that timed out or was given up, or UINT64_MAX */
    double *each;        /* times of the first puzzles, as far as they had a step each */
    size_t each_count;
} trial;

NEVER_NULL trial *trial_new(const trial_setup *setup);

/* Frees the trial. False, with the cause, if sbench could not carry it out. */
bool trial_close(trial *self, errmsg *error);

/* The shell command that runs this trial alone again. */
NEVER_NULL char *trial_rerun_command(const trial_setup *setup);

/* Puts the figures into the entry, with a time from the nanoseconds and items of independent
 * rounds. */
void trial_finish(trial *self, const fraction *rounds, size_t round_count);

/* Times up to `count` items from `position` of the stream; a generator stops at the end of a pass.
 * False if nothing could be timed. Afterwards checker->late holds this call's timeouts. */
bool trial_run(trial *self, uint64_t position, uint32_t count, call_time *time);

/* Hands a solver up to `count` puzzles, one to a step, for about `enough_ns` at most. Returns how
 * many it answered. Their times are in checker->memory->times, and are not added to the trial's. */
uint32_t trial_time_each(trial *self, uint64_t position, uint32_t count, uint64_t enough_ns);

/* Whether a position may be run out of turn. If not, each worker starts at a pass's beginning. */
bool trial_can_seek(const trial *self);

/* Whether a call was too short to be told from the strategy's start-up, and could be longer. */
bool trial_was_too_short(const trial *self, const call_time *time);

/* The size of the first call: 1, but all its boards for a generator without state. */
uint32_t trial_first_batch(const trial *self);

static inline bool trial_has_faults(const trial *self) {
    return self->setup.entry->status >= STATUS_TIMEOUT;
}

/* Whether it has neither failed nor ended. */
static inline bool trial_can_go_on(const trial *self) {
    return !self->checker->over && !result_entry_failed(self->setup.entry);
}

/* The time by which budgets are spent. It stands still while the reference solver works. */
static inline uint64_t trial_clock(const trial *self) {
    return strategy_now(self->setup.strategy) - self->checker->reference_ns;
}
