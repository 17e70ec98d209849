/* Depth-first search with one puzzle in each vector lane, compiled once for each instruction set.
 *
 * A solver that works on one puzzle spends its time waiting for its own last instruction. Here all
 * lanes run the same branch-free round of deduction (round.h). Between rounds, scalar code attends
 * to the few that need it: a stalled lane guesses (guess.h), and a solved or dead one takes its
 * next branch, the next puzzle, or a branch of another lane (share.h). A batch too small to fill
 * the lanes starts with one puzzle spread over all of them (dive.h). */
#include <string.h>

#include "solvers/lanes/dive.h"
#include "solvers/lanes/guess.h"
#include "solvers/lanes/kernel.h"
#include "solvers/lanes/share.h"

/* Takes lanes off their job. When the last one leaves, the job is answered. */
INLINE void release(search *s, job *task, lane_set lanes) {
    s->busy &= ~lanes;
    task->lanes &= ~lanes;
    if (!task->lanes) {
        s->batch->counts[task->index] =
            task->found < s->batch->limit ? task->found : s->batch->limit;
    }
}

INLINE void backtrack(search *s, unsigned lane) {
    lane_state *own = &s->states[lane];
    if (own->top > own->bottom) {
        state_restore(s, lane, --own->top);
    } else {
        release(s, own->job, 1U << lane);
    }
}

INLINE void on_dead_end(search *s, unsigned lane) {
    const lane_state *own = &s->states[lane];
    if (own->job->weighted) {
        own->job->weights[own->last_cell]++;
    }
    backtrack(s, lane);
}

INLINE void on_solution(search *s, unsigned lane, vec planes[BANDS][PLANES]) {
    const lane_state *own = &s->states[lane];
    job *task = own->job;
    if (own->rank < task->solution_rank) {
        task->solution_rank = own->rank;
        uint8_t *solution = s->batch->solutions + task->index * BOARD_CELLS;
        UNROLLED
        for (unsigned band = 0; band < BANDS; band++) {
            bytes_write(solution + band * BAND_CELLS, planes[band], lane);
        }
    }
    const lane_set ahead = task->shared ? share_ahead(s, task) : 0;
    if (!ahead) {
        task->guesses_left = GUESS_BUDGET;
        task->weighted = false;
    }
    if (++task->found < s->batch->limit) {
        backtrack(s, lane);
    } else {
        release(s, task, task->lanes & ~ahead);
    }
}

/* Weighted guesses depend on the order of the dead ends, so only a single lane can tell
 * which solution comes first. If several are still looking for it, the job starts again in one. */
static void on_budget_spent(search *s, job *task) {
    if (task->shared && share_ahead(s, task)) {
        s->busy &= ~task->lanes;
        state_start(s, set_first(task->lanes), task, task->index);
    } else {
        memset(task->weights, 0, sizeof task->weights);
        task->weighted = true;
    }
    task->single_lane = true;
}

/* Lanes share work only after the last puzzle has started. Until then, lane i uses job i. */
INLINE void fill_idle_lanes(search *s) {
    for (lane_set idle = ALL_LANES & ~s->busy; idle; idle &= idle - 1) {
        if (s->next == s->batch->count) {
            share_work(s);
            return;
        }
        const unsigned lane = set_first(idle);
        state_start(s, lane, &s->jobs[lane], s->next++);
    }
}

/* Each puzzle of a small batch starts with a few dives. One that outlasts them has enough branches
 * to share among the lanes. */
enum { SMALL_BATCH = 2, DIVES = 4 };
_Static_assert((DIVES * BOARD_CELLS) < GUESS_BUDGET, "a dive knows no weighted guessing");

/* Returns whether the lane is left with a stalled board. */
static bool start_with_dives(search *s, unsigned lane) {
    state_start(s, lane, &s->jobs[lane], s->next++);
    for (unsigned dives = 0; dives < DIVES && s->busy >> lane & 1; dives++) {
        const narrow_end end = dive(s, lane);
        if (end == NARROW_STALLED) {
            return true;
        }
        if (end == NARROW_DEAD) {
            on_dead_end(s, lane);
        } else {
            vec planes[BANDS][PLANES];
            dive_planes(&s->narrow, lane, planes);
            on_solution(s, lane, planes);
        }
    }
    return false;
}

NOINLINE void start_small_batch(search *s) {
    lane_set stalled = 0;
    for (unsigned lane = 0; lane < s->batch->count; lane++) {
        stalled |= (lane_set)start_with_dives(s, lane) << lane;
    }
    if (stalled) {
        round_cells(&s->boards, ALL_LANES, 0); /* only counts the candidates */
        s->fresh &= ~stalled;
        guess_all(s, stalled);
    }
}

static void solve(void *workspace, const sbench_solve_batch *batch) {
    search *s = workspace;
    s->batch = batch;
    s->next = 0;
    s->guesses = 0;
    s->busy = s->fresh = s->has_guessed = s->over_budget = 0;
    if (batch->count <= SMALL_BATCH) {
        start_small_batch(s);
    }

    for (fill_idle_lanes(s); s->busy; fill_idle_lanes(s)) {
        const outcome round = round_digits(&s->boards, s->fresh);
        const lane_set stalled = round_cells(&s->boards, 0, s->has_guessed);
        s->fresh = 0;

        for (; s->over_budget; s->over_budget &= s->over_budget - 1) {
            on_budget_spent(s, s->states[set_first(s->over_budget)].job);
        }
        const lane_set judged = s->busy & ~s->fresh;
        for (lane_set left = round.dead & judged; left; left &= left - 1) {
            on_dead_end(s, set_first(left));
        }
        if (round.solved & judged) {
            vec planes[BANDS][PLANES];
            round_planes(&s->boards, planes);
            /* A solution can release other lanes too. */
            for (lane_set left = round.solved & judged; (left &= s->busy) != 0; left &= left - 1) {
                on_solution(s, set_first(left), planes);
            }
        }
        /* Dead and solved lanes are by now idle or fresh. */
        const lane_set guessing = stalled & s->busy & ~s->fresh;
        if (guessing) {
            guess_all(s, guessing);
        }
    }
    batch->counters[0] += s->guesses;
}

const lanes_kernel LANES_KERNEL = {
    .workspace_size = (sizeof(search) + LANES_ALIGNMENT - 1) / LANES_ALIGNMENT * LANES_ALIGNMENT,
    .solve = solve,
};
