/* `sbench compare` and `sbench gate`: pairs of versions, each on every dataset, with one rate of
 * false alarms for all their verdicts together. */
#ifndef RUN_JOBS_H
#define RUN_JOBS_H

#include "run/experiment.h"
#include "run/slower_puzzles.h"

typedef struct match {
    const strategy *sides[SIDES];
} match;

/* Starts zeroed. */
typedef struct contest {
    match *matches;
    size_t match_count;
} contest;

/* Opens both strategies, which must be of one kind. With `any_kind`, their plugins decide which. */
bool contest_add(contest *self, experiment *work, const section *old, const section *newer,
                 bool any_kind, errmsg *error);

/* Loads the plan's datasets that a match needs, and checks all strategies. */
bool contest_prepare(const contest *self, experiment *work, errmsg *error);

/* How many comparisons the contest makes, in all shards together. */
size_t contest_size(const contest *self, const experiment *work);

/* False if it was cut short; what was finished is in the result. */
bool contest_run(const contest *self, experiment *work, errmsg *error);
void contest_free(contest *self);

#endif
