#include "sudoku/scramble.h"

#include "sudoku/board_set.h"
#include "sudoku/reference.h"
#include "sudoku/verify.h"
#include "support/boards.h"

#include <string.h>

Test(scramble, a_solution_goes_with_its_puzzle_in_every_geometry) {
    rng random = rng_stream(1, 0);
    for (geometry shape = geometry_of(2, 2); shape.side <= MAX_SIDE; shape = next_geometry(shape)) {
        uint8_t grid[MAX_CELLS] = {0};
        uint8_t puzzle[MAX_CELLS] = {0};
        pattern_grid(shape, grid);
        memcpy(puzzle, grid, shape.cells / 3);
        for (int round = 0; round < 10; round++) {
            uint8_t new_grid[MAX_CELLS];
            uint8_t new_puzzle[MAX_CELLS];
            scramble change;
            scramble_draw(&change, shape, &random);
            scramble_apply(&change, grid, new_grid);
            scramble_apply(&change, puzzle, new_puzzle);
            cr_assert(verify_solution(shape, new_puzzle, new_grid));
            cr_assert_eq(board_clues(shape, new_puzzle), shape.cells / 3);
        }
    }
}

Test(scramble, changes_the_puzzle_but_not_its_number_of_solutions) {
    const geometry shape = geometry_of(3, 3);
    uint8_t puzzle[MAX_CELLS] = {0};
    pattern_grid(shape, puzzle);
    memset(puzzle, 0, 24);
    reference *solver = reference_new(shape);
    const uint64_t count = reference_count(solver, puzzle, 10000, NULL);
    cr_assert(count > 2 && count < 10000);
    board_set seen = {0};
    board_set_add(&seen, shape, puzzle);
    rng random = rng_stream(2, 0);
    for (int round = 0; round < 50; round++) {
        uint8_t changed[MAX_CELLS];
        scramble change;
        scramble_draw(&change, shape, &random);
        scramble_apply(&change, puzzle, changed);
        cr_expect_eq(reference_count(solver, changed, 10000, NULL), count);
        cr_expect_eq(board_set_add(&seen, shape, changed), 0);
    }
    cr_expect_eq(board_set_add(&seen, shape, puzzle), 1);
    board_set_free(&seen);
    reference_free(solver);
}
