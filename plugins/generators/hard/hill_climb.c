/* A step removes one clue and tries every other clue instead. The lanes engine finds the few of
 * those neighbours that have one solution, and the bitmask search scores them.
 *
 * The score is the guesses needed to solve a puzzle and prove it unique, summed over several
 * scrambles. Without those, a puzzle would be hard only for one order of cells and digits. */
#include "generators/hard/hill_climb.h"

#include "common/effort.h"
#include "generators/shared/count_batch.h"
#include "generators/shared/grid.h"
#include "solvers/bitmask/search.h"

#include <stdlib.h>
#include <string.h>

struct hill_climber {
    uint32_t steps;
    uint32_t scrambles;
    count_batch *counter;
    search *scorer;
};

typedef struct scored {
    uint8_t puzzle[COUNT_BATCH_CELLS];
    uint64_t score;
} scored;

hill_climber *hill_climb_open(uint32_t steps, uint32_t scrambles) {
    hill_climber *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (hill_climber){steps, scrambles, count_batch_open(),
                           search_open(3, 3, SEARCH_FEWEST_CANDIDATES)};
    if (!self->counter || !self->scorer) {
        hill_climb_close(self);
        return NULL;
    }
    return self;
}

void hill_climb_close(hill_climber *self) {
    if (self) {
        count_batch_close(self->counter);
        search_close(self->scorer);
        free(self);
    }
}

/* Most neighbours score far less than `to_beat`. So this returns 0 early, as soon as the guesses
 * per scramble are below three quarters of what it would take to beat that. */
static uint64_t score(hill_climber *self, const minimal_puzzle *board, const uint8_t *puzzle,
                      uint64_t to_beat) {
    uint64_t effort[EFFORT_COUNTERS] = {0};
    for (uint32_t done = 1; done <= self->scrambles; done++) {
        uint8_t scrambled[COUNT_BATCH_CELLS];
        uint8_t solution[COUNT_BATCH_CELLS];
        grid_scramble(board->shape, board->random, puzzle, scrambled);
        search_solve(self->scorer, scrambled, 2, solution, effort);
        board->counters[MINIMIZER_SOLVER_CALLS]++;
        if (4 * effort[EFFORT_GUESSES] * self->scrambles < 3 * to_beat * done) {
            return 0;
        }
    }
    return effort[EFFORT_GUESSES];
}

/* Counts the solutions of the listed puzzles up to two, and returns how many puzzles there were. */
static uint32_t count_solutions(hill_climber *self, const minimal_puzzle *board) {
    const uint32_t count = count_batch_run(self->counter, 2);
    board->counters[MINIMIZER_SOLVER_CALLS] += count;
    return count;
}

/* Removes redundant clues until none is left. Each round tests all that may still be redundant. */
static void minimize(hill_climber *self, const minimal_puzzle *board, uint8_t *puzzle) {
    uint16_t maybe_redundant[COUNT_BATCH_CELLS];
    uint32_t count =
        grid_shuffled_cells(board->shape, board->random, puzzle, true, maybe_redundant);
    while (count > 0) {
        for (uint32_t i = 0; i < count; i++) {
            count_batch_add(self->counter, puzzle)[maybe_redundant[i]] = 0;
        }
        const uint32_t counted = count_solutions(self, board);
        count = 0;
        for (uint32_t i = 0; i < counted; i++) {
            if (self->counter->counts[i] == 1) {
                maybe_redundant[count++] = maybe_redundant[i];
            }
        }
        if (count > 0) {
            puzzle[maybe_redundant[--count]] = 0;
        }
    }
}

/* Lists the puzzles that have one random clue of `puzzle` replaced by any other clue. */
static void list_neighbours(hill_climber *self, const minimal_puzzle *board,
                            const uint8_t *puzzle) {
    uint16_t clues[COUNT_BATCH_CELLS];
    grid_shuffled_cells(board->shape, board->random, puzzle, true, clues);
    uint8_t rest[COUNT_BATCH_CELLS];
    memcpy(rest, puzzle, sizeof rest);
    rest[clues[0]] = 0;

    digit_set used[MAX_UNITS];
    geometry_used_digits(board->shape, rest, used);
    for (unsigned cell = 0; cell < COUNT_BATCH_CELLS; cell++) {
        digit_set fresh = rest[cell] ? 0 : geometry_candidates(board->shape, used, cell);
        for (fresh &= ~digits_of(puzzle[cell]); fresh != 0; fresh = digits_without_lowest(fresh)) {
            count_batch_add(self->counter, rest)[cell] = digits_lowest(fresh);
        }
    }
}

/* Moves to the best neighbour that beats the current score, if there is one. */
static bool step(hill_climber *self, const minimal_puzzle *board, scored *current) {
    list_neighbours(self, board, current->puzzle);
    const uint32_t count = count_solutions(self, board);
    bool moved = false;
    for (uint32_t i = 0; i < count; i++) {
        if (self->counter->counts[i] == 1) {
            const uint8_t *neighbour = count_batch_puzzle(self->counter, i);
            const uint64_t its_score = score(self, board, neighbour, current->score);
            if (its_score > current->score) {
                memcpy(current->puzzle, neighbour, COUNT_BATCH_CELLS);
                current->score = its_score;
                moved = true;
            }
        }
    }
    return moved;
}

void hill_climb(hill_climber *self, const minimal_puzzle *board) {
    scored current = {.score = score(self, board, board->puzzle, 0)};
    memcpy(current.puzzle, board->puzzle, COUNT_BATCH_CELLS);
    uint64_t best = current.score;
    for (uint32_t i = 0; i < self->steps; i++) {
        if (!step(self, board, &current)) {
            /* Lowering the score to beat after each failure escapes from a local maximum. */
            current.score = current.score * 15 / 16;
            continue;
        }
        minimize(self, board, current.puzzle);
        /* The best of many scores owes much to luck, so the winner is scored afresh. */
        current.score = score(self, board, current.puzzle, 0);
        if (current.score > best) {
            best = current.score;
            memcpy(board->puzzle, current.puzzle, COUNT_BATCH_CELLS);
        }
    }
}
