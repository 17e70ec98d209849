/* One suite over every bundled solver, with the reference solver as the judge. */
#include "base/memory.h"
#include "base/random.h"
#include "sudoku/reference.h"
#include "sudoku/scramble.h"
#include "sudoku/verify.h"
#include "support/host.h"
#include "support/sat.h"

#include <criterion/criterion.h>
#include <string.h>

enum { BATCH = 40 };

static const struct {
    const char *name;
    const char *options;
    uint32_t min_side;
    uint32_t max_side;
} solvers[] = {
    {"naive", "", 4, 25},        {"bitmask", "", 4, 25}, {"bitmask", "order=first", 4, 25},
    {"dlx", "", 4, 25},          {"lanes", "", 9, 9},    {"sat", "", 4, 25},
    {"sat", "search=no", 4, 25},
};

/* With as many blanks as still leave the naive solver quick. */
static const struct {
    uint32_t box_width;
    uint32_t box_height;
    uint32_t blanks;
} sizes[] = {{2, 2, 14}, {3, 2, 28},  {2, 3, 28},  {4, 2, 40},   {3, 3, 50}, {5, 2, 55},
             {3, 4, 70}, {4, 4, 110}, {5, 4, 140}, {2, 12, 160}, {5, 5, 190}};

static void random_grid(geometry shape, rng *random, uint8_t *grid) {
    uint8_t pattern[MAX_CELLS];
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t row = cell / shape.side;
        const uint32_t shift = row % shape.box_height * shape.box_width + row / shape.box_height;
        pattern[cell] = (uint8_t)((shift + cell) % shape.side + 1);
    }
    scramble change;
    scramble_draw(&change, shape, random);
    scramble_apply(&change, pattern, grid);
}

static void random_puzzle(geometry shape, rng *random, uint32_t blanks, uint8_t *puzzle) {
    random_grid(shape, random, puzzle);
    while (blanks > 0) {
        const uint32_t cell = rng_below(random, shape.cells);
        blanks -= puzzle[cell] != 0;
        puzzle[cell] = 0;
    }
}

/* Writes a random digit to a random cell, where it clashes with no given. */
static void add_stray_clue(geometry shape, rng *random, uint8_t *puzzle) {
    for (;;) {
        const uint32_t cell = rng_below(random, shape.cells);
        const uint8_t before = puzzle[cell];
        puzzle[cell] = (uint8_t)(1 + rng_below(random, shape.side));
        flaw conflict;
        if (!verify_find_conflict(shape, puzzle, &conflict)) {
            return;
        }
        puzzle[cell] = before;
    }
}

static void expect_answers(geometry shape, const uint8_t *puzzles, uint32_t count, uint64_t limit,
                           const uint64_t *expected) {
    for (size_t s = 0; s < COUNT_OF(solvers); s++) {
        /* The suite `sat` shows as skipped in a build without that plugin. */
        const bool left_out = strcmp(solvers[s].name, "sat") == 0 && !sat_is_built();
        if (left_out || shape.side < solvers[s].min_side || shape.side > solvers[s].max_side) {
            continue;
        }
        host solver;
        uint8_t solutions[BATCH * MAX_CELLS];
        uint64_t counts[BATCH];
        cr_assert_eq(host_open(&solver, solvers[s].name, shape, 0, solvers[s].options), SBENCH_OK);
        cr_assert_eq(host_solve(&solver, puzzles, count, limit, solutions, counts), SBENCH_OK);
        host_close(&solver);
        for (uint32_t i = 0; i < count; i++) {
            const uint8_t *puzzle = puzzles + i * shape.cells;
            char text[MAX_CELLS + 1];
            board_to_text(shape, puzzle, text);
            cr_assert_eq(counts[i], expected[i], "%s miscounts %s", solvers[s].name, text);
            cr_assert(counts[i] == 0 || verify_solution(shape, puzzle, solutions + i * shape.cells),
                      "%s gives a wrong solution to %s", solvers[s].name, text);
        }
    }
}

static void expect_count(geometry shape, const char *text, uint64_t limit, uint64_t expected) {
    uint8_t puzzle[MAX_CELLS];
    cr_assert(board_from_text(shape, text, puzzle));
    expect_answers(shape, puzzle, 1, limit, &expected);
}

static void expect_agreement(uint64_t limit) {
    rng random = rng_stream(limit, 0);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const geometry shape = geometry_of(sizes[size].box_width, sizes[size].box_height);
        reference *judge = reference_new(shape);
        uint8_t puzzles[BATCH * MAX_CELLS];
        uint64_t expected[BATCH];
        for (uint32_t i = 0; i < BATCH; i++) {
            uint8_t *puzzle = puzzles + i * shape.cells;
            random_puzzle(shape, &random, sizes[size].blanks - i % 8, puzzle);
            for (uint32_t strays = i % 3; strays > 0; strays--) {
                add_stray_clue(shape, &random, puzzle);
            }
            expected[i] = reference_count(judge, puzzle, limit, NULL);
        }
        reference_free(judge);
        expect_answers(shape, puzzles, BATCH, limit, expected);
    }
}

Test(solvers, agree_with_the_reference_on_whether_there_is_a_solution) {
    expect_agreement(1);
}

Test(solvers, agree_with_the_reference_on_uniqueness) {
    expect_agreement(2);
}

Test(solvers, agree_with_the_reference_on_counts) {
    expect_agreement(200);
}

Test(solvers, count_all_288_grids_of_the_smallest_board) {
    expect_count(geometry_of(2, 2), "................", UINT64_MAX, 288);
}

Test(solvers, stop_at_the_limit_on_an_empty_board) {
    const uint8_t empty[MAX_CELLS] = {0};
    const uint64_t limit = 1000;
    expect_answers(geometry_of(3, 3), empty, 1, limit, &limit);
}

Test(solvers, count_exactly_on_either_side_of_the_limit) {
    const char *six_solutions =
        "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
    for (uint64_t limit = 1; limit <= 8; limit++) {
        expect_count(geometry_of(3, 3), six_solutions, limit, limit < 6 ? limit : 6);
    }
}

Test(solvers, accept_a_full_grid_only_if_it_is_valid) {
    rng random = rng_stream(1, 0);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const geometry shape = geometry_of(sizes[size].box_width, sizes[size].box_height);
        uint8_t grids[2 * MAX_CELLS];
        random_grid(shape, &random, grids);
        random_grid(shape, &random, grids + shape.cells);
        grids[2 * shape.cells - 1] = grids[2 * shape.cells - 2];
        expect_answers(shape, grids, 2, 2, (const uint64_t[]){1, 0});
    }
}

/* A solver that searched these almost empty boards would never finish. */
Test(solvers, see_at_once_that_two_givens_conflict_in_a_row_a_column_or_a_box) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const geometry shape = geometry_of(sizes[size].box_width, sizes[size].box_height);
        const uint32_t last = shape.cells - 1;
        const uint32_t rivals[] = {shape.cells - shape.side, shape.side - 1, last - shape.side - 1};
        uint8_t puzzles[COUNT_OF(rivals) * MAX_CELLS] = {0};
        for (size_t i = 0; i < COUNT_OF(rivals); i++) {
            puzzles[i * shape.cells + last] = (uint8_t)shape.side;
            puzzles[i * shape.cells + rivals[i]] = (uint8_t)shape.side;
        }
        expect_answers(shape, puzzles, COUNT_OF(rivals), 2, (const uint64_t[]){0, 0, 0});
    }
}

/* Solves one puzzle to the end; the counters stay readable in the closed host. */
static host after_solving(const char *name, const char *options, geometry shape, const char *text) {
    host solver;
    uint8_t puzzle[MAX_CELLS];
    uint8_t solution[MAX_CELLS];
    uint64_t count = 0;
    cr_assert(board_from_text(shape, text, puzzle));
    cr_assert_eq(host_open(&solver, name, shape, 0, options), SBENCH_OK);
    cr_assert_str_eq(solver.plugin->counters[0], "guesses");
    cr_assert_str_eq(solver.plugin->counters[1], "nodes");
    cr_assert_eq(host_solve(&solver, puzzle, 1, UINT64_MAX, solution, &count), SBENCH_OK);
    host_close(&solver);
    return solver;
}

Test(solvers, count_a_choice_between_two_as_one_guess_and_a_forced_move_as_none) {
    const char *const textbook[] = {"naive", "bitmask", "dlx"};
    for (size_t i = 0; i < COUNT_OF(textbook); i++) {
        const host forced = after_solving(textbook[i], "", geometry_of(2, 2), ".2343.1221.3432.");
        const host choice = after_solving(textbook[i], "", geometry_of(2, 2), "..343412..434321");
        cr_expect_eq(forced.counters[0], 0, "%s", textbook[i]);
        cr_expect_eq(choice.counters[0], 1, "%s", textbook[i]);
        cr_expect_gt(choice.counters[1], 1, "%s", textbook[i]);
    }
}

Test(solvers, bitmask_finds_hidden_singles_without_guessing) {
    const char *against_cell_order =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    cr_expect_eq(after_solving("bitmask", "", geometry_of(3, 3), against_cell_order).counters[0],
                 0);
}

Test(solvers, bitmask_guesses_more_when_it_takes_the_first_open_cell) {
    const geometry shape = geometry_of(3, 3);
    host maker;
    uint8_t puzzles[BATCH * MAX_CELLS];
    cr_assert_eq(host_open(&maker, "minimal", shape, 1, ""), SBENCH_OK);
    cr_assert_eq(host_generate(&maker, 0, BATCH, puzzles), SBENCH_OK);
    host_close(&maker);
    uint64_t fewest = 0;
    uint64_t first = 0;
    for (uint32_t i = 0; i < BATCH; i++) {
        char text[MAX_CELLS + 1];
        board_to_text(shape, puzzles + i * shape.cells, text);
        fewest += after_solving("bitmask", "order=fewest", shape, text).counters[0];
        first += after_solving("bitmask", "order=first", shape, text).counters[0];
    }
    cr_expect_gt(first, fewest);
}
