/* Timing the strategies of one table. docs/measuring.md has the method. */
#pragma once

#include "measure/rank/group.h"

/* Several groups are timed together, so that drift falls on them all. But an interruption loses
 * what is not finished, so a long table is timed in parts. */
typedef struct rank_schedule {
    timing *timings; /* in the order of the trials; `subject` is NULL once that is finished */
    size_t count;
    group_list groups;
} rank_schedule;

/* The trials are solvers on one workload, or else one generator. The watcher may be NULL. */
rank_schedule rank_schedule_new(trial *const *trials, size_t count, progress *watcher);
void rank_schedule_free(rank_schedule *self);

/* Measures and finishes the trials of the next part, and adds to `warnings` what limits their
 * figures. False if there was none left. */
bool rank_next_part(rank_schedule *self, strings *warnings);

/* Spends the budget of one trial, and returns its time per item. The trial is not finished. */
double rank_time_alone(trial *subject);
