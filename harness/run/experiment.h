/* What every measuring command sets up: the strategies and datasets that it will use, all loaded
 * and checked before anything is timed, and the result that it fills. */
#ifndef RUN_EXPERIMENT_H
#define RUN_EXPERIMENT_H

#include "base/progress.h"
#include "run/trial.h"

typedef struct experiment {
    /* Set by the caller. */
    plan *plan;
    strings only;      /* globs; none selects everything */
    const char *rerun; /* a shell command that runs all this again */
    progress watcher;
    void (*skipped)(void *context, const char *message); /* as in read_options */
    void *context;
    bool (*checkpoint)(struct experiment *self, errmsg *error); /* after each finished result */

    result_set result;
    uint64_t started_at;
    strategy **strategies;
    size_t strategy_count;
    workload **workloads;
    size_t workload_count;
    uint64_t dealt; /* datasets, to whichever shard */
} experiment;

/* Notes the host and the settings in the result. */
void experiment_begin(experiment *self, const char *command);
void experiment_free(experiment *self);

/* Whether --only selects this pair. `dataset` is NULL for a generator. */
bool experiment_selects(const experiment *self, const char *strategy_label,
                        const char *dataset_label);

/* Shards take the selected datasets in turn, and then all generators as one, so all that is
 * compared stays on one machine. Says whether the next is this shard's: once every dataset has been
 * through experiment_load_dataset, that is the generators. */
bool experiment_has_turn(const experiment *self);

/* Notes in the result what two runs must share to be parts of one. Call it once the plan is final.
 */
void experiment_seal(experiment *self);

/* Whether all of a dataset's results are there, and to say so. */
bool *experiment_finished(experiment *self, const workload *puzzles);

/* Opens a strategy, and notes it in the result. The experiment owns it. `side` is "old", "new" or
 * NULL.
 */
strategy *experiment_open_strategy(experiment *self, const section *part, bool any_kind,
                                   const char *side, errmsg *error);

/* Reads or generates a dataset if it is this shard's turn, and notes it in the result. If its
 * generator breaks down, that becomes a result, and there is no workload. */
bool experiment_load_dataset(experiment *self, const section *part, errmsg *error);

/* What a section asks a generator for. */
bool experiment_shape_of(const section *part, geometry *shape, errmsg *error);
uint32_t experiment_count_of(const section *part);

/* Has each strategy create an instance for all it will meet, so that a refusal comes before any
 * measuring. */
bool experiment_check_strategies(const experiment *self, errmsg *error);

/* A trial of a solver on `puzzles`, or with NULL, of a generator that was checked. */
NEVER_NULL trial *experiment_trial(const experiment *self, const strategy *subject,
                                   workload *puzzles);

bool experiment_checkpoint(experiment *self, errmsg *error);

#endif
