/* A depth-first search of pencilmark puzzles that can be paused between any two rounds. How it
 * guesses is left to its caller. The lanes either have a puzzle each, or all share one. */
#pragma once

#include <stdbool.h>

#include <sbench/pencilmarks.h>

#include "solvers/lanes/round.h"

typedef struct tree_puzzle {
    uint64_t found;
    uint8_t *solution;
} tree_puzzle;

/* Each board on the stack stands for a cell that the lane has filled since. */
typedef struct tree_lane {
    tree_puzzle *puzzle;
    board *bottom; /* the boards below were given to other lanes */
    board *top;
    board stack[BOARD_CELLS + 1];
} tree_lane;

typedef struct tree {
    boards boards;
    lane_set busy;  /* the others compute on stale boards, and are ignored */
    lane_set fresh; /* given another board since the last round */
    lane_set has_guessed;
    uint64_t limit;
    uint64_t guesses;
    tree_lane lanes[LANES];
} tree;

static void tree_read(const uint16_t *candidates, board *to) {
    *to = (board){0};
    for (unsigned band = 0; band < BANDS; band++) {
        for (unsigned cell = 0; cell < BAND_CELLS; cell++) {
            const uint32_t mask = *candidates++;
            for (unsigned digit = 0; digit < DIGITS; digit++) {
                to->places[band][digit] |= (mask >> digit & 1) << band_bit(cell);
            }
        }
    }
}

INLINE void tree_load(tree *self, unsigned lane, const board *from) {
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            WORD(self->boards.places[band][digit], lane) = from->places[band][digit];
        }
    }
    self->fresh |= 1U << lane;
}

static void tree_reset(tree *self, uint64_t limit) {
    self->busy = self->fresh = self->has_guessed = 0;
    self->limit = limit;
    self->guesses = 0;
}

/* Sets an idle lane to search a board of this puzzle. */
static void tree_start(tree *self, unsigned lane, tree_puzzle *puzzle, const board *from) {
    tree_lane *own = &self->lanes[lane];
    own->puzzle = puzzle;
    own->bottom = own->top = own->stack;
    tree_load(self, lane, from);
    self->busy |= 1U << lane;
    self->has_guessed &= ~(1U << lane);
}

/* Pushes a copy of the lane's board, for the caller to make a guess and its opposite of the two. */
INLINE board *tree_branch(tree *self, unsigned lane) {
    board *copy = self->lanes[lane].top++;
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            copy->places[band][digit] = WORD(self->boards.places[band][digit], lane);
        }
    }
    self->guesses++;
    return copy;
}

/* The first half of a round. Returns the lanes that have stalled. */
INLINE lane_set tree_begin_round(tree *self) {
    const lane_set stalled = round_cells(&self->boards, self->fresh, self->has_guessed);
    self->fresh = 0;
    return stalled & self->busy;
}

static void tree_note_solutions(tree *self, lane_set solved) {
    vec planes[BANDS][PLANES];
    round_planes(&self->boards, planes);
    for (; solved; solved &= solved - 1) {
        tree_puzzle *puzzle = self->lanes[set_first(solved)].puzzle;
        for (unsigned band = 0; band < BANDS && !puzzle->found; band++) {
            bytes_write(puzzle->solution + band * BAND_CELLS, planes[band], set_first(solved));
        }
        puzzle->found += puzzle->found < self->limit;
    }
}

/* The second half. A lane that is dead or solved takes its next branch, or becomes idle. */
INLINE void tree_end_round(tree *self) {
    const outcome round = round_digits(&self->boards, 0);
    if (round.solved & self->busy) {
        tree_note_solutions(self, round.solved & self->busy);
    }
    for (lane_set left = (round.dead | round.solved) & self->busy; left; left &= left - 1) {
        const unsigned lane = set_first(left);
        tree_lane *own = &self->lanes[lane];
        if (own->top > own->bottom && own->puzzle->found < self->limit) {
            tree_load(self, lane, --own->top);
        } else {
            self->busy &= ~(1U << lane);
        }
    }
}

/* Each idle lane takes the bottom branch of a busy one, which is likely to be its largest. */
INLINE void tree_share(tree *self) {
    for (lane_set left = self->busy; left && self->busy != ALL_LANES; left &= left - 1) {
        tree_lane *donor = &self->lanes[set_first(left)];
        if (donor->bottom < donor->top) {
            tree_start(self, set_first(~self->busy), donor->puzzle, donor->bottom++);
        }
    }
}
