/* The job list of an experiment. --only and --shard decide which jobs are on it, and a job whose
 * entries are in the result already, as after --resume, is skipped. */
#pragma once

#include "measure/experiment.h"

typedef enum job_kind {
    JOB_COMPARE, /* two versions, on a dataset or as generators */
    JOB_TIME,    /* one strategy, likewise; those of a dataset are carried out together */
    JOB_FINISH,  /* a dataset whose other jobs are done: its ratios to the fastest */
} job_kind;

typedef struct job_side {
    const strategy *strategy; /* NULL if the job has no such side */
    result_entry entry;       /* until the job is done; then it moves to the result */
    uint32_t *denied;         /* as in an answer key */
} job_side;

typedef struct job {
    job_kind kind;
    workload *puzzles;     /* NULL for generators */
    job_side sides[SIDES]; /* a strategy alone is the new side */
} job;

/* The number of timings and comparisons in all shards together, and of the comparisons alone. */
size_t jobs_count(const experiment *self);
size_t jobs_count_comparisons(const experiment *self);

/* Loads this shard's datasets, and lists its jobs. Call it once all strategies are entered. */
bool jobs_expand(experiment *self, errmsg *error);
void jobs_free(experiment *self);

/* Has each strategy create an instance for every size that it will meet, so that a refusal comes
 * before anything is timed. A crash there is no error, but a fault of the first such job. */
bool jobs_check_strategies(experiment *self, errmsg *error);

/* Runs the jobs that are not done. A job that sbench cannot carry out holds up no other. False,
 * with the first cause, if any is left undone. */
bool jobs_run(experiment *self, errmsg *error);

bool job_is_done(const experiment *self, const job *task);

/* The entry that one side of a job has in the result, or NULL if the job is not done. */
result_entry *job_result(const experiment *self, const job *task, int side);

/* What a trial of one side needs. Its faults go to the job's own entry. */
trial_setup job_trial(const experiment *self, job *task, int side);
