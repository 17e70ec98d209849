#include "sudoku/test_puzzles.h"

#include "base/memory.h"
#include "sudoku/edge_cases.h"
#include "sudoku/scramble.h"
#include "sudoku/test_pencilmarks.h"
#include "sudoku/verify.h"

#include <string.h>

static uint32_t any_cell(test_puzzles *self) {
    return rng_below(&self->random, self->shape.cells);
}

/* Sets a blank cell to a digit that none of its peers holds, if one of a few tries finds one. */
static void add_consistent_clue(test_puzzles *self, uint8_t *puzzle, const uint8_t *avoided) {
    for (int attempt = 0; attempt < 50; attempt++) {
        const uint32_t cell = any_cell(self);
        const uint8_t digit = (uint8_t)(1 + rng_below(&self->random, self->shape.side));
        if (!puzzle[cell] && !(avoided && avoided[cell] == digit)) {
            puzzle[cell] = digit;
            if (!verify_has_conflict(self->shape, puzzle)) {
                return;
            }
            puzzle[cell] = 0;
        }
    }
}

/* A few random clues make the solver's grid one of many; a scramble hides its order of search. */
static void make_grid(test_puzzles *self, uint8_t *grid) {
    const geometry shape = self->shape;
    uint8_t seed[MAX_CELLS] = {0};
    uint8_t plain[MAX_CELLS];
    for (uint32_t i = 0; i < shape.side; i++) {
        add_consistent_clue(self, seed, NULL);
    }
    if (shape.side > 12 || reference_count(self->solver, seed, 1, plain) != 1) {
        board_pattern(shape, plain);
    }
    scramble change;
    scramble_draw(&change, shape, &self->random);
    scramble_apply(&change, plain, grid);
}

/* Large boards get hard abruptly, long before they are minimal. */
static uint32_t most_holes(geometry shape) {
    return shape.side <= 9 ? shape.cells : shape.side <= 16 ? shape.cells * 2 / 5 : shape.cells / 3;
}

/* Tries `tries` cells, and blanks those that the puzzle can spare, or with `freely` all of them. */
static void dig(test_puzzles *self, uint8_t *puzzle, uint32_t tries, bool freely) {
    uint32_t order[MAX_CELLS];
    rng_permutation(&self->random, order, self->shape.cells);
    for (uint32_t i = 0; i < self->shape.cells && tries; i++) {
        const uint8_t clue = puzzle[order[i]];
        tries -= clue != 0;
        puzzle[order[i]] = 0;
        if (clue && !freely && reference_count(self->solver, puzzle, 2, NULL) != 1) {
            puzzle[order[i]] = clue;
        }
    }
}

static void make_unique(test_puzzles *self, uint8_t *puzzle) {
    const uint32_t most = most_holes(self->shape);
    dig(self, puzzle, LESSER(most / 2 + rng_below(&self->random, most), most),
        self->shape.side > 12);
}

static void make_nearly_full(test_puzzles *self, uint8_t *puzzle) {
    const size_t made = self->made[PUZZLE_NEARLY_FULL];
    const uint32_t side = self->shape.side;
    if (made == 1 || made == 2) { /* the two ends of a loop over the cells */
        puzzle[made == 1 ? 0 : self->shape.cells - 1] = 0;
    } else if (made % 8 == 3) {
        memset(puzzle + rng_below(&self->random, side) * side, 0, side);
    } else if (made) {
        dig(self, puzzle, rng_below(&self->random, 2 * side), true);
    }
}

static void make_several(test_puzzles *self, uint8_t *puzzle) {
    if (self->shape.side > 9 || rng_below(&self->random, 4) == 0) { /* two digits may swap */
        for (uint32_t cell = 0; cell < self->shape.cells; cell++) {
            puzzle[cell] = puzzle[cell] <= 2 ? 0 : puzzle[cell];
        }
        dig(self, puzzle, rng_below(&self->random, most_holes(self->shape) / 3), true);
    } else {
        dig(self, puzzle, self->shape.cells, false);
        dig(self, puzzle, 1 + rng_below(&self->random, 3), true);
    }
}

static void make_unsolvable(test_puzzles *self, uint8_t *puzzle) {
    uint8_t solution[MAX_CELLS];
    memcpy(solution, puzzle, self->shape.cells);
    make_unique(self, puzzle);
    add_consistent_clue(self, puzzle, solution);
}

/* Rows, columns and boxes take turns. Other clashes of the doubled digit are cleared, so that a
 * solver that overlooks just one kind of unit is caught. */
static void make_conflicting(test_puzzles *self, uint8_t *puzzle) {
    const geometry shape = self->shape;
    const size_t unit = self->made[PUZZLE_CONFLICTING] % 3;
    uint32_t pair[2];
    bool shared[3];
    do {
        pair[0] = any_cell(self);
        pair[1] = any_cell(self);
        shared[0] = pair[0] / shape.side == pair[1] / shape.side;
        shared[1] = pair[0] % shape.side == pair[1] % shape.side;
        shared[2] = geometry_box(shape, pair[0] / shape.side, pair[0] % shape.side) ==
                    geometry_box(shape, pair[1] / shape.side, pair[1] % shape.side);
    } while (!shared[unit] || shared[0] + shared[1] + shared[2] != 1);
    const uint8_t digit = puzzle[pair[0]];
    if (rng_below(&self->random, 4)) {
        dig(self, puzzle, rng_below(&self->random, most_holes(shape) + 1), true);
        for (uint32_t cell = 0; cell < shape.cells; cell++) {
            puzzle[cell] = puzzle[cell] == digit ? 0 : puzzle[cell];
        }
    }
    puzzle[pair[0]] = puzzle[pair[1]] = digit;
}

static void make_sparse(test_puzzles *self, uint8_t *puzzle) {
    memset(puzzle, 0, self->shape.cells);
    const uint32_t clues =
        self->made[PUZZLE_SPARSE] ? rng_below(&self->random, self->shape.cells / 4) : 0;
    for (uint32_t i = 0; i < clues; i++) {
        add_consistent_clue(self, puzzle, NULL);
    }
}

static void make_edge_case(test_puzzles *self, uint8_t *puzzle) {
    board_from_text(self->shape, edge_cases[self->made[PUZZLE_EDGE_CASE] % edge_case_count],
                    puzzle);
}

static const struct {
    const char *name;
    void (*make)(test_puzzles *self, uint8_t *puzzle); /* from a full grid */
    uint32_t min_side;
    uint32_t max_side;
} kinds[PUZZLE_KINDS] = {
    {"full or nearly full", make_nearly_full, MIN_SIDE, MAX_SIDE},
    {"one solution", make_unique, MIN_SIDE, MAX_SIDE},
    {"several solutions", make_several, MIN_SIDE, MAX_SIDE},
    {"no solution", make_unsolvable, MIN_SIDE, MAX_SIDE},
    {"conflicting givens", make_conflicting, MIN_SIDE, MAX_SIDE},
    {"empty or sparse", make_sparse, MIN_SIDE, 9},
    {"known edge cases", make_edge_case, 9, 9},
};

void test_puzzles_make(test_puzzles *self, puzzle_kind kind, uint8_t *puzzle) {
    if (self->shape.pencilmarks) {
        test_pencilmarks_make(self, kind, puzzle);
    } else {
        make_grid(self, puzzle);
        kinds[kind].make(self, puzzle);
    }
    self->made[kind]++;
}

bool test_puzzles_exist(geometry shape, puzzle_kind kind) {
    return shape.side >= kinds[kind].min_side && shape.side <= kinds[kind].max_side &&
           !(shape.pencilmarks && kind == PUZZLE_EDGE_CASE);
}

const char *test_puzzles_name(puzzle_kind kind) {
    return kinds[kind].name;
}
