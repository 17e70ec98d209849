/* What `bisect` and `history` share: gates between two commits, each an experiment of its own,
 * whose outcomes become readings in the command's result. */
#pragma once

#include "measure/experiment.h"

/* A solver on a dataset, or with a NULL dataset a generator. The plan owns the labels. */
typedef struct series {
    const char *strategy;
    const char *dataset;
} series;

/* Starts zeroed. */
typedef struct range_work {
    experiment *whole;  /* of the command; it has no jobs */
    char *gate_command; /* a shell command that runs such a gate, but for the two commits */
    char *top;          /* of the working tree */
    series *all;
    size_t series_count;
    named_text *unbuilt; /* commits whose checkout or [build] command failed, and why */
    size_t unbuilt_count;
} range_work;

typedef struct commit_pair {
    reading_purpose purpose;
    const char *old;
    const char *newer;
    unsigned repeat;
    const series *wanted;
    size_t wanted_count;
} commit_pair;

/* Finds the repository and the series, and reads each dataset once, so that a refusal comes first.
 */
bool range_work_open(range_work *self, experiment *whole, const char *oldest, errmsg *error);
void range_work_free(range_work *self);

/* The hashes of two references, of which the second must descend from the first. If they have only
 * a common ancestor, that replaces the first, with a warning. */
bool range_work_line(range_work *self, const char *first, const char *last, strings *line,
                     errmsg *error);

/* Lists the commit in the result, unless it is there. */
void range_work_describe(range_work *self, const char *commit);

/* Refuses a commit of which a strategy does not build. */
bool range_work_check_build(range_work *self, const char *commit, errmsg *error);

/* Runs the gate, and adds a reading for each wanted series, also where a commit does not build.
 * `gated` gets the gate's result, which the caller frees either way. False if the gate was
 * interrupted, or failed for a cause that is no commit's. */
bool range_work_compare(range_work *self, const commit_pair *pair, result_set *gated,
                        errmsg *error);

/* The reading that such a gate has left for one series, or NULL. The next gate may move it. */
const range_reading *range_work_find(const range_work *self, const commit_pair *pair,
                                     const series *one);

/* Saves the result so far, for --resume. */
void range_work_save(range_work *self);

/* `AUTO_RESULT gated = {0};` calls result_free on every way out of the block. */
#define AUTO_RESULT __attribute__((cleanup(result_free))) result_set
