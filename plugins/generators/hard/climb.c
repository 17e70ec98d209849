/* A step takes one clue out and tries every other clue in its stead. The lanes engine sifts those
 * neighbours for the few with one solution; the bitmask search scores them.
 *
 * The score is the guesses needed to solve a puzzle and prove it unique, summed over several
 * scrambles. On one form alone, the climb would learn the search's order of cells and digits. */
#include "generators/hard/climb.h"

#include "common/effort.h"
#include "generators/shared/grid.h"
#include "generators/shared/questions.h"
#include "solvers/bitmask/search.h"

#include <stdlib.h>
#include <string.h>

struct climber {
    uint32_t steps;
    uint32_t scrambles;
    questions *lanes;
    search *judge;
};

typedef struct scored {
    uint8_t puzzle[QUESTION_CELLS];
    uint64_t score;
} scored;

climber *climb_open(uint32_t steps, uint32_t scrambles) {
    climber *walker = malloc(sizeof *walker);
    if (!walker) {
        return NULL;
    }
    *walker =
        (climber){steps, scrambles, questions_open(), search_open(3, 3, SEARCH_FEWEST_CANDIDATES)};
    if (!walker->lanes || !walker->judge) {
        climb_close(walker);
        return NULL;
    }
    return walker;
}

void climb_close(climber *walker) {
    if (walker) {
        questions_close(walker->lanes);
        search_close(walker->judge);
        free(walker);
    }
}

/* Most neighbours are far easier than the score to beat, so this gives up, with 0, as soon as a
 * puzzle falls below three quarters of the pace for it. */
static uint64_t score(climber *walker, const carved *board, const uint8_t *puzzle,
                      uint64_t to_beat) {
    uint64_t effort[EFFORT_COUNTERS] = {0};
    for (uint32_t done = 1; done <= walker->scrambles; done++) {
        uint8_t scrambled[QUESTION_CELLS];
        uint8_t solution[QUESTION_CELLS];
        grid_scramble(board->shape, board->random, puzzle, scrambled);
        search_solve(walker->judge, scrambled, 2, solution, effort);
        board->counters[CARVER_SOLVER_CALLS]++;
        if (4 * effort[EFFORT_GUESSES] * walker->scrambles < 3 * to_beat * done) {
            return 0;
        }
    }
    return effort[EFFORT_GUESSES];
}

/* Counts the solutions of the listed puzzles up to two, and returns how many puzzles there were. */
static uint32_t ask(climber *walker, const carved *board) {
    const uint32_t count = questions_ask(walker->lanes, 2);
    board->counters[CARVER_SOLVER_CALLS] += count;
    return count;
}

/* Takes out spare clues until none is left. Each round tests all that may still be spare. */
static void minimise(climber *walker, const carved *board, uint8_t *puzzle) {
    uint16_t suspects[QUESTION_CELLS];
    uint32_t count = grid_shuffled_cells(board->shape, board->random, puzzle, true, suspects);
    while (count > 0) {
        for (uint32_t i = 0; i < count; i++) {
            questions_add(walker->lanes, puzzle)[suspects[i]] = 0;
        }
        const uint32_t asked = ask(walker, board);
        count = 0;
        for (uint32_t i = 0; i < asked; i++) {
            if (walker->lanes->answers[i] == 1) {
                suspects[count++] = suspects[i];
            }
        }
        if (count > 0) {
            puzzle[suspects[--count]] = 0;
        }
    }
}

/* Lists the puzzles that have one random clue of `puzzle` traded for any other. */
static void list_neighbours(climber *walker, const carved *board, const uint8_t *puzzle) {
    uint16_t clues[QUESTION_CELLS];
    grid_shuffled_cells(board->shape, board->random, puzzle, true, clues);
    uint8_t rest[QUESTION_CELLS];
    memcpy(rest, puzzle, sizeof rest);
    rest[clues[0]] = 0;

    digit_set used[MAX_UNITS];
    geometry_used_digits(board->shape, rest, used);
    for (unsigned cell = 0; cell < QUESTION_CELLS; cell++) {
        digit_set fresh = rest[cell] ? 0 : geometry_candidates(board->shape, used, cell);
        for (fresh &= ~digits_of(puzzle[cell]); fresh != 0; fresh = digits_without_lowest(fresh)) {
            questions_add(walker->lanes, rest)[cell] = digits_lowest(fresh);
        }
    }
}

/* Moves to the best neighbour that beats the current score, if there is one. */
static bool step(climber *walker, const carved *board, scored *current) {
    list_neighbours(walker, board, current->puzzle);
    const uint32_t count = ask(walker, board);
    bool moved = false;
    for (uint32_t i = 0; i < count; i++) {
        if (walker->lanes->answers[i] == 1) {
            const uint8_t *neighbour = questions_puzzle(walker->lanes, i);
            const uint64_t its_score = score(walker, board, neighbour, current->score);
            if (its_score > current->score) {
                memcpy(current->puzzle, neighbour, QUESTION_CELLS);
                current->score = its_score;
                moved = true;
            }
        }
    }
    return moved;
}

void climb(climber *walker, const carved *board) {
    scored current = {.score = score(walker, board, board->puzzle, 0)};
    memcpy(current.puzzle, board->puzzle, QUESTION_CELLS);
    uint64_t best = current.score;
    for (uint32_t i = 0; i < walker->steps; i++) {
        if (!step(walker, board, &current)) {
            /* Lowering the bar a little at each failure gets the climb off a local peak. */
            current.score = current.score * 15 / 16;
            continue;
        }
        minimise(walker, board, current.puzzle);
        /* The best of many scores owes much to luck, so the winner is scored afresh. */
        current.score = score(walker, board, current.puzzle, 0);
        if (current.score > best) {
            best = current.score;
            memcpy(board->puzzle, current.puzzle, QUESTION_CELLS);
        }
    }
}
