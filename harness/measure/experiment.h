/* An experiment is what `run`, `compare` and `gate` carry out. The command enters strategies, alone
 * or each beside its old version. The experiment loads the datasets that those need, expands all of
 * it into a list of jobs, and fills its result by running them. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slower_puzzles.h"

/* sides[OLD] is NULL for a strategy that is timed alone. */
typedef struct participant {
    const strategy *sides[SIDES];
} participant;

struct job;

typedef struct experiment {
    /* Set by the caller. */
    plan *plan;
    strings only;      /* globs; none selects everything */
    const char *rerun; /* a shell command that runs all this again */
    progress watcher;
    void (*skipped)(void *context, const char *message); /* as in read_options */
    void *context;
    void (*checkpoint)(struct experiment *self); /* is called after each job, unless NULL */
    const backend *backend; /* runs every strategy; NULL leaves that to their sections */
    bool skips_explaining;  /* `slower` and `faster` verdicts then name no functions */
    bool profiles;          /* each strategy that is timed alone is then sampled too */

    /* Carries out the job of a strategy alone in place of timing it, unless NULL. It fills the
     * job's own entry, and returns false if that was cut short. */
    bool (*check_once)(struct experiment *self, struct job *task, errmsg *error);

    result_set result;
    strategy **strategies; /* in the order of result.strategies */
    size_t strategy_count;
    participant *participants;
    size_t participant_count;
    workload **workloads;
    size_t workload_count;
    struct job *jobs;
    size_t job_count;
} experiment;

/* Notes the host and the settings in the result. */
void experiment_begin(experiment *self, const char *command);
void experiment_free(experiment *self);

/* Notes in the result what two runs must share to be parts of one. The plan must be final. */
void experiment_seal(experiment *self);

/* Whether --only selects this pair. `dataset_label` is NULL for a generator. */
bool experiment_selects(const experiment *self, const char *strategy_label,
                        const char *dataset_label);

/* Whether --only selects this section of a strategy, for anything in the plan. */
bool experiment_needs(const experiment *self, const section *part);

/* Refuses a plan in which nothing is selected. */
bool experiment_check_plan(const experiment *self, errmsg *error);

/* Opens a strategy, and unless `old` is NULL its old version, which must be of the same kind. With
 * `any_kind`, they say themselves which kind that is. */
bool experiment_enter(experiment *self, const section *old, const section *newer, bool any_kind,
                      errmsg *error);

/* Takes an open strategy, and describes it in the result. `side` is "old", "new" or NULL. */
void experiment_adopt(experiment *self, strategy *opened, const char *side);

/* Gives code layouts to the strategies that have jobs. */
void experiment_relink(experiment *self);

/* What a section asks a generator for. */
bool experiment_shape_of(const section *part, geometry *shape, errmsg *error);
uint32_t experiment_count_of(const section *part);
