/* When the batch has no puzzle left, idle lanes take branches from busy ones.
 *
 * That must not change which solution is returned: it is always the one that a single lane would
 * have met first. A lane gives away the bottom of its stack, the branch that it would have tried
 * last, so the lanes of a job hold consecutive parts of that single lane's search. Ranks number
 * the parts, and the solution of the lowest rank wins.
 *
 *     before    [ rank 0                  ][ rank 1 ]
 *     after     [ rank 0 ][ rank 1: taken ][ rank 2 ] */
#pragma once

#include "solvers/lanes/state.h"

/* The lanes of a job that may yet find a solution ahead of the one written. */
static lane_set share_ahead(const search *s, const job *task) {
    lane_set ahead = 0;
    for (lane_set left = task->lanes; left; left &= left - 1) {
        const unsigned lane = set_first(left);
        ahead |= (lane_set)(s->states[lane].rank < task->solution_rank) << lane;
    }
    return ahead;
}

static void share_branch(search *s, lane_state *donor, unsigned lane) {
    job *task = donor->job;
    for (lane_set left = task->lanes; left; left &= left - 1) {
        lane_state *other = &s->states[set_first(left)];
        other->rank += other->rank > donor->rank;
    }
    if (task->found) {
        task->solution_rank += task->solution_rank > donor->rank;
    }
    task->lanes |= 1U << lane;
    task->shared = true;

    lane_state *receiver = &s->states[lane];
    receiver->job = task;
    receiver->rank = donor->rank + 1;
    receiver->bottom = receiver->top = receiver->stack;
    state_restore(s, lane, donor->bottom++);
    s->busy |= 1U << lane;
    s->has_guessed |= 1U << lane;
}

static void share_work(search *s) {
    for (lane_set left = s->busy; left && s->busy != ALL_LANES; left &= left - 1) {
        lane_state *donor = &s->states[set_first(left)];
        while (s->busy != ALL_LANES && donor->bottom < donor->top &&
               (donor->job->found || !donor->job->single_lane)) {
            share_branch(s, donor, set_first(~s->busy));
        }
    }
}
