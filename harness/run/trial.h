/* One strategy on one stream of work. A trial runs the stretches that it is told to, verifies every
 * answer, traces each fault to its puzzle, and keeps the tally. What to run, and what to make of
 * the times, is up to measure.c and compare.c. */
#ifndef RUN_TRIAL_H
#define RUN_TRIAL_H

#include "run/judge.h"
#include "run/runner.h"
#include "sudoku/board_set.h"

typedef struct timing {
    uint32_t count; /* how far it got: at least 1, but fewer than asked after a fault */
    uint64_t ns;
    uint64_t cpu_ns;
    bool preempted;
} timing;

typedef struct trial {
    const strategy *strategy;
    workload *puzzles; /* NULL for a generator */
    settings settings;
    geometry shape;
    uint32_t items;    /* in one pass */
    const char *rerun; /* the command that replays what does not fail alone */
    runner *runner;
    result_entry entry;
    bool over;    /* it cannot go on */
    bool aborted; /* and that is not the strategy's doing: see `error` */
    errmsg error;

    uint64_t cpu_ns;
    uint64_t counters[SBENCH_MAX_COUNTERS];
    uint64_t counted_items;
    uint64_t stretches; /* after the first pass */
    bool one_by_one;    /* after a timeout, so that the next costs one deadline and not two */

    uint64_t *late; /* positions that timed out or were given up in the last stretch */
    size_t late_count;
    uint64_t first_late; /* in the whole trial; UINT64_MAX if none */
    double *each;        /* times of the first puzzles, as far as they were called one at a time */
    size_t each_count;

    board_set made; /* generators: the first pass */
    reference *solver;
    uint64_t reference_ns;
    uint64_t unique_count;
} trial;

/* `rerun` must outlive the trial. A trial that could not be set up is over and aborted. */
NEVER_NULL trial *trial_for_solver(const strategy *solver, workload *puzzles, const char *rerun);
NEVER_NULL trial *trial_for_generator(const strategy *generator, geometry shape, uint32_t count,
                                      const settings *run, const char *rerun);

/* Ends the trial and returns its entry, without the estimate of its time. */
result_entry trial_finish(trial *self);

/* Runs up to `count` items from `position` of the stream; a generator stops at the end of a pass.
 * False if nothing could be timed, and then the trial is over. */
bool trial_run(trial *self, uint64_t position, uint32_t count, timing *time);

/* Hands a solver up to `count` puzzles one at a time, for about `enough_ns` at most, and returns
 * how many it finished. Their times are in runner->memory.times. Answers are judged, but nothing is
 * added to the trial's time. */
uint32_t trial_time_each(trial *self, uint64_t position, uint32_t count, uint64_t enough_ns);

/* Has the next stretch start with a new worker on new memory. */
void trial_refresh(trial *self);

/* Whether a position may be run out of turn. If not, each worker starts at a pass's beginning. */
bool trial_can_seek(const trial *self);

/* Whether a program's stretch was too short to be told from its start-up, and could be longer. */
bool trial_was_too_short(const trial *self, const timing *time);

/* The size of the first stretch: 1, but all its boards for a generating program. */
uint32_t trial_first_batch(const trial *self);

bool trial_has_faults(const trial *self);

/* Time that went into the reference solver, which no budget counts. */
uint64_t trial_reference_ns(const trial *self);

#endif
