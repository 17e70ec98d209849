/* When the batch has no puzzle left, idle lanes take branches from busy ones.
 *
 * That must not change which solution is returned: it is always the one that a single lane would
 * have met first. A lane gives away the bottom of its stack, the branch that it would have tried
 * last, so the lanes of a job hold consecutive stretches of that single lane's walk. Ranks number
 * the stretches, and the solution of the lowest rank wins.
 *
 *     before    [ rank 0                  ][ rank 1 ]
 *     after     [ rank 0 ][ rank 1: taken ][ rank 2 ] */
#ifndef LANES_SHARE_H
#define LANES_SHARE_H

#include "solvers/lanes/state.h"

/* The lanes of a job that may yet find a solution ahead of the one written. */
static lane_set share_ahead(const search *s, const job *task) {
    lane_set ahead = 0;
    for (lane_set left = task->lanes; left; left &= left - 1) {
        const unsigned lane = set_first(left);
        ahead |= (lane_set)(s->walkers[lane].rank < task->solution_rank) << lane;
    }
    return ahead;
}

static void share_branch(search *s, walker *giver, unsigned lane) {
    job *task = giver->job;
    for (lane_set left = task->lanes; left; left &= left - 1) {
        walker *other = &s->walkers[set_first(left)];
        other->rank += other->rank > giver->rank;
    }
    if (task->found) {
        task->solution_rank += task->solution_rank > giver->rank;
    }
    task->lanes |= 1U << lane;
    task->shared = true;

    walker *taker = &s->walkers[lane];
    taker->job = task;
    taker->rank = giver->rank + 1;
    taker->bottom = taker->top = taker->stack;
    state_restore(s, lane, giver->bottom++);
    s->busy |= 1U << lane;
    s->hasty |= 1U << lane;
}

static void share_work(search *s) {
    for (lane_set left = s->busy; left && s->busy != ALL_LANES; left &= left - 1) {
        walker *giver = &s->walkers[set_first(left)];
        if (giver->bottom < giver->top && (giver->job->found || !giver->job->solitary)) {
            share_branch(s, giver, set_first(~s->busy));
        }
    }
}

#endif
