/* The part of a result that `bisect` and `history` add: the commits, and every comparison of two of
 * them. An interrupted command goes on from these. */
#pragma once

#include "base/buffer.h"
#include "stats/verdict.h"

#include <stdint.h>

typedef enum range_outcome {
    RANGE_UNFINISHED,
    RANGE_CHARTED, /* a whole history; the others are outcomes of a bisection */
    RANGE_NO_CHANGE,
    RANGE_OPEN, /* the comparison of the two ends stayed inconclusive */
    RANGE_FOUND,
    RANGE_GRADUAL,
    RANGE_UNCONFIRMED,
    RANGE_HIDDEN, /* among commits that could not be measured */
    RANGE_GOOD_FAILS,
} range_outcome;

typedef enum reading_purpose {
    READING_ENDS,
    READING_SEARCH,
    READING_CONFIRM,
    READING_LEVEL, /* a history's commit against its reference */
    READING_STEP,  /* a history's commit against the one before it */
} reading_purpose;

/* What became of the new commit. */
typedef enum reading_state {
    READING_OK,
    READING_UNBUILT,
    READING_UNSUPPORTED,
    READING_TIMEOUT, /* where the old commit has none */
    READING_CRASHED,
    READING_WRONG,
} reading_state;

/* What comparing two commits showed for one strategy on one dataset. */
typedef struct range_reading {
    reading_purpose purpose;
    char *old_commit;
    char *new_commit;
    char *strategy;
    char *dataset;
    uint64_t repeat; /* from 0; each repeat doubles the budget */
    reading_state state;
    bool old_failed;
    verdict_kind verdict;
    interval ratio;
    char *note;
} range_reading;

typedef struct range_commit {
    char *commit;
    char *subject;
    char *date;
} range_commit;

typedef struct result_range {
    uint64_t total; /* 0 for other commands */
    range_outcome outcome;
    range_commit *commits;
    size_t commit_count;
    range_reading *readings;
    size_t reading_count;
    strings suspects;
} result_range;

static inline bool reading_failed(reading_state state) {
    return state >= READING_CRASHED;
}

bool reading_is_of(const range_reading *reading, const char *strategy, const char *dataset);
void reading_free(range_reading *reading);

/* NULL if the range does not list it. */
const range_commit *range_find_commit(const result_range *range, const char *commit);

/* A history's ratio to its reference, which for the reference itself is exactly 1. */
interval range_level_of(const range_reading *level);

/* In a history, the last comparison of a level's commit with the one before it, or NULL. */
const range_reading *range_step_to(const result_range *range, const range_reading *level);

/* The same, but only if its verdict is slower or faster. */
const range_reading *range_marked_step(const result_range *range, const range_reading *level);

/* Whether it is inconclusive, and looks like a step or could hide one of twice the threshold. */
bool range_step_is_open(const range_reading *step, double threshold);

/* A history has an entry for each level that was built, with a label like mine@0123456789ab. */
NEVER_NULL char *range_entry_label(const range_reading *level);
