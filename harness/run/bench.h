/* What every measuring command sets up: the strategies and datasets that it will use, all loaded
 * and checked before anything is timed, and the result that it fills. */
#ifndef RUN_BENCH_H
#define RUN_BENCH_H

#include "base/progress.h"
#include "run/trial.h"

typedef struct bench {
    /* Set by the caller. */
    plan *plan;
    strings only;      /* globs; none selects everything */
    const char *rerun; /* a shell command that runs all this again */
    progress watcher;
    void (*skipped)(void *context, const char *message); /* as in read_options */
    void *context;
    bool (*checkpoint)(struct bench *self, errmsg *error); /* after each finished result */

    result_set result;
    uint64_t started_at;
    strategy **strategies;
    size_t strategy_count;
    workload **workloads;
    size_t workload_count;
    uint64_t dealt; /* datasets, to whichever shard */
} bench;

/* Notes the host and the settings in the result. */
void bench_begin(bench *self, const char *command);
void bench_free(bench *self);

/* Whether --only selects this pair. `dataset` is NULL for a generator. */
bool bench_selects(const bench *self, const char *strategy_label, const char *dataset_label);

/* Shards take the selected datasets in turn, and then all generators as one, so all that is
 * compared stays on one machine. Says whether the next is this shard's: once every dataset has been
 * through bench_load_dataset, that is the generators. */
bool bench_has_turn(const bench *self);

/* Notes in the result what two runs must share to be parts of one. Call it once the plan is final.
 */
void bench_seal(bench *self);

/* Whether all of a dataset's results are there, and to say so. */
bool *bench_finished(bench *self, const workload *puzzles);

/* Opens a strategy, and notes it in the result. The bench owns it. `side` is "old", "new" or NULL.
 */
strategy *bench_open_strategy(bench *self, const section *part, bool any_kind, const char *side,
                              errmsg *error);

/* Reads or generates a dataset if it is this shard's turn, and notes it in the result. If its
 * generator breaks down, that becomes a result, and there is no workload. */
bool bench_load_dataset(bench *self, const section *part, errmsg *error);

/* What a section asks a generator for. */
bool bench_shape_of(const section *part, geometry *shape, errmsg *error);
uint32_t bench_count_of(const section *part);

/* Has each strategy create an instance for all it will meet, so that a refusal comes before any
 * measuring. */
bool bench_check_strategies(const bench *self, errmsg *error);

/* A trial of a solver on `puzzles`, or with NULL, of a generator that was checked. */
NEVER_NULL trial *bench_trial(const bench *self, const strategy *subject, workload *puzzles);

bool bench_checkpoint(bench *self, errmsg *error);

#endif
