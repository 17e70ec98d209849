#include "sudoku/test_pencilmarks.h"

#include "sudoku/pencilmarks.h"
#include "sudoku/scramble.h"

enum { SIDE = 9, CELLS = PENCILMARK_CELLS };

static uint32_t draw(test_puzzles *self, uint32_t bound) {
    return rng_below(&self->random, bound);
}

static void rule_out(uint8_t *puzzle, uint32_t cell, uint32_t digit) {
    pencilmarks_set(puzzle, cell, pencilmarks_get(puzzle, cell) & ~pencilmarks_bit(digit));
}

/* Rules out random candidates, though none of the grid's digits. Some may be gone already. */
static void thin_out(test_puzzles *self, const uint8_t *grid, uint32_t tries, uint8_t *puzzle) {
    for (; tries; tries--) {
        const uint32_t cell = draw(self, CELLS);
        const uint32_t digit = 1 + draw(self, SIDE);
        rule_out(puzzle, cell, digit == grid[cell] ? 0 : digit);
    }
}

static void allow_all(uint8_t *puzzle) {
    pencilmarks_from_givens((const uint8_t[CELLS]){0}, puzzle);
}

/* A few random clues make the solver's grid one of many; a scramble hides its order of search. */
static void make_grid(test_puzzles *self, uint8_t *grid) {
    uint8_t plain[CELLS] = {0};
    uint8_t seed[PENCILMARK_SIZE];
    allow_all(seed);
    thin_out(self, plain, CELLS, seed);
    if (reference_count(self->solver, seed, 1, plain) != 1) {
        board_pattern(self->shape, plain);
    }
    scramble change;
    scramble_draw(&change, geometry_of_grids(self->shape), &self->random);
    scramble_apply(&change, plain, grid);
}

static void make_nearly_full(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    pencilmarks_from_givens(grid, puzzle);
    for (uint32_t left = self->made[PUZZLE_NEARLY_FULL] ? draw(self, 2 * SIDE) : 0; left; left--) {
        const uint32_t cell = draw(self, CELLS);
        pencilmarks_set(puzzle, cell, pencilmarks_bit(grid[cell]) | draw(self, ALL_CANDIDATES + 1));
    }
}

/* Rules out candidates until the grid is the only solution. `before` gets the last puzzle that had
 * others. Half of the puzzles have givens too, whose digits stay candidates of their peers. */
static void narrow(test_puzzles *self, const uint8_t *grid, uint8_t *before, uint8_t *puzzle) {
    allow_all(before);
    allow_all(puzzle);
    const uint32_t givens = draw(self, 2) ? draw(self, 2 * SIDE) : 0;
    for (uint32_t i = 0; i < givens; i++) {
        const uint32_t cell = draw(self, CELLS);
        pencilmarks_set(puzzle, cell, pencilmarks_bit(grid[cell]));
    }
    thin_out(self, grid, 3 * CELLS, puzzle);
    while (reference_count(self->solver, puzzle, 2, NULL) != 1) {
        memcpy(before, puzzle, PENCILMARK_SIZE);
        thin_out(self, grid, 3 * SIDE, puzzle);
    }
}

static void make_unique(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    narrow(self, grid, (uint8_t[PENCILMARK_SIZE]){0}, puzzle);
}

static void make_several(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    narrow(self, grid, puzzle, (uint8_t[PENCILMARK_SIZE]){0});
}

static void make_unsolvable(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    make_unique(self, grid, puzzle);
    const uint32_t cell = draw(self, CELLS);
    rule_out(puzzle, cell, grid[cell]);
}

/* The cell at a place of the row, column or box that `cell` is in. */
static uint32_t cell_of_unit(size_t kind, uint32_t cell, uint32_t place) {
    const uint32_t row = cell / SIDE;
    const uint32_t column = cell % SIDE;
    const uint32_t cells[] = {row * SIDE + place, place * SIDE + column,
                              (row / 3 * 3 + place / 3) * SIDE + column / 3 * 3 + place % 3};
    return cells[kind];
}

/* In turn: a cell without candidates, a digit without a place in a unit, and a digit that two cells
 * of a unit are down to. */
static void make_conflicting(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    const size_t made = self->made[PUZZLE_CONFLICTING];
    const size_t kind = made / 3 % 3;
    const uint32_t cell = draw(self, CELLS);
    const uint32_t first = draw(self, SIDE);
    allow_all(puzzle);
    thin_out(self, grid, draw(self, 8 * CELLS), puzzle);
    if (made % 3 == 0) {
        pencilmarks_set(puzzle, cell, 0);
    } else if (made % 3 == 1) {
        for (uint32_t place = 0; place < SIDE; place++) {
            rule_out(puzzle, cell_of_unit(kind, cell, place), grid[cell]);
        }
    } else {
        const uint32_t second = (first + 1 + draw(self, SIDE - 1)) % SIDE;
        pencilmarks_set(puzzle, cell_of_unit(kind, cell, first), pencilmarks_bit(grid[cell]));
        pencilmarks_set(puzzle, cell_of_unit(kind, cell, second), pencilmarks_bit(grid[cell]));
    }
}

static void make_sparse(test_puzzles *self, const uint8_t *grid, uint8_t *puzzle) {
    allow_all(puzzle);
    thin_out(self, grid, self->made[PUZZLE_SPARSE] ? draw(self, 2 * CELLS) : 0, puzzle);
}

void test_pencilmarks_make(test_puzzles *self, puzzle_kind kind, uint8_t *puzzle) {
    static void (*const makers[PUZZLE_EDGE_CASE])(test_puzzles *, const uint8_t *, uint8_t *) = {
        [PUZZLE_NEARLY_FULL] = make_nearly_full, [PUZZLE_UNIQUE] = make_unique,
        [PUZZLE_SEVERAL] = make_several,         [PUZZLE_UNSOLVABLE] = make_unsolvable,
        [PUZZLE_CONFLICTING] = make_conflicting, [PUZZLE_SPARSE] = make_sparse,
    };
    uint8_t grid[CELLS];
    make_grid(self, grid);
    makers[kind](self, grid, puzzle);
}
