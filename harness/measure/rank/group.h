/* A group is the trials that take turns on the same puzzles, so that the machine's drift falls on
 * all alike. Its budget is spent in rounds, each with fresh workers. A group may have one member.
 */
#pragma once

#include "base/progress.h"
#include "base/random.h"
#include "measure/rank/timing.h"

enum { GROUP_MOST_MEMBERS = 32 };

/* The first round lasts longest, so that faults that need an aged worker get their chance. */
#define GROUP_FIRST_ROUND_SHARE 0.28

typedef struct group {
    timing *members[GROUP_MOST_MEMBERS];
    size_t count;
    bool is_due; /* group_run_due is to run it */
    bool over;
    bool needs_no_interval; /* so one round can be enough */

    uint32_t round;
    uint32_t batch;
    uint32_t least_turn; /* in items, where a member gains from batches */
    rng order;
} group;

/* The list has room for as many groups as there are trials. */
typedef struct group_list {
    group *items;
    size_t count;
    progress *watcher; /* may be NULL */
} group_list;

/* Adds a group. Several members start again from the first puzzle; one alone goes on. */
void group_add(group_list *list, timing *const *members, size_t count);

/* With code layouts, a round is a block of them, and each member has a worker for each. */
uint32_t group_workers_per_round(const group *self);

/* Spends the budgets of the groups that are due, a round at a time of whichever is furthest behind.
 * A member that has a fault goes on as a group of its own. */
void group_run_due(group_list *list);
