/* The state of a search: the puzzles in progress, and each lane's stack of untried branches. */
#pragma once

#include <stdbool.h>

#include <sbench/plugin.h>

#include "solvers/lanes/choose.h"
#include "solvers/lanes/narrow.h"

/* After this many guesses without a solution, a puzzle changes to the guessing of weighted.h.
 * The hardest proper puzzles rarely reach it. */
enum { GUESS_BUDGET = 1024 };

#define NO_RANK UINT64_MAX

/* A puzzle in progress. */
typedef struct job {
    size_t index;                 /* in the batch */
    uint64_t found;               /* solutions; lanes that share the job may overshoot the limit */
    int64_t guesses_left;         /* until it changes to weighted guessing */
    uint64_t solution_rank;       /* of the lane whose solution was written, or NO_RANK */
    lane_set lanes;               /* that work on it */
    bool shared;                  /* whether it ever had two */
    bool single_lane;             /* keeps to one lane until it has a solution */
    bool weighted;                /* guesses by conflict weights */
    uint32_t weights[CELL_NAMES]; /* valid while `weighted` is set */
} job;

/* A board that is saved, to be searched later. */
typedef struct branch {
    board board;
    uint32_t cell; /* of the guess in which it differs from the board that went on */
} branch;

/* What a lane has besides its board. Each branch on the stack stands for a cell that the board has
 * filled since, so there are never more than cells. A guess builds its branch in the slot above. */
typedef struct lane_state {
    job *job;
    uint64_t rank;  /* among the job's lanes; see share.h */
    branch *bottom; /* the branches below were given to other lanes */
    branch *top;
    uint32_t last_cell; /* of the latest guess */
    branch stack[BOARD_CELLS + 1];
} lane_state;

typedef struct search {
    boards boards;
    choices choices;
    narrow narrow; /* see dive.h */
    const sbench_solve_batch *batch;
    size_t next; /* the first puzzle that no lane has taken */
    uint64_t guesses;
    lane_set busy;        /* the others compute on stale boards, and are ignored */
    lane_set fresh;       /* refilled since the last round */
    lane_set has_guessed; /* have guessed before, and so are likely to guess again */
    lane_set over_budget; /* used up their job's GUESS_BUDGET in this round */
    job jobs[LANES];
    lane_state states[LANES];
} search;

/* Sets one lane to work on a puzzle from its givens. */
INLINE void state_start(search *s, unsigned lane, job *task, size_t index) {
    task->index = index;
    task->found = 0;
    task->guesses_left = GUESS_BUDGET;
    task->solution_rank = NO_RANK;
    task->lanes = 1U << lane;
    task->shared = false;
    task->weighted = false;
    task->single_lane = false;

    lane_state *own = &s->states[lane];
    own->job = task;
    own->rank = 0;
    own->bottom = own->top = own->stack;

    const uint8_t *puzzle = s->batch->puzzles + index * BOARD_CELLS;
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        bytes_read(puzzle + band * BAND_CELLS, s->boards.places[band], lane);
    }
    s->busy |= 1U << lane;
    s->has_guessed &= ~(1U << lane);
    s->fresh |= 1U << lane;
}

INLINE void state_save(const search *s, unsigned lane, board *to) {
    const uint32_t *words = LANE_WORDS(s->boards.places, lane);
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            to->places[band][digit] = words[(band * DIGITS + digit) * LANES];
        }
    }
}

INLINE void state_restore(search *s, unsigned lane, const branch *from) {
    uint32_t *words = LANE_WORDS(s->boards.places, lane);
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            words[(band * DIGITS + digit) * LANES] = from->board.places[band][digit];
        }
    }
    s->states[lane].last_cell = from->cell;
    s->fresh |= 1U << lane;
}
