/* What is particular to `sat`: boards that its plain search gives up on. */
#include "base/memory.h"
#include "sudoku/reference.h"
#include "sudoku/verify.h"
#include "support/host.h"
#include "support/sat.h"

#include <string.h>

TestSuite(sat, .init = sat_require);

enum { COUNT = 8, COUNTER_FORMULAS = 2 };

static void dig_puzzles(geometry shape, const char *options, uint8_t *puzzles) {
    host maker;
    cr_assert_eq(host_open(&maker, "holes", shape, 1, options), SBENCH_OK);
    cr_assert_eq(host_generate(&maker, 0, COUNT, puzzles), SBENCH_OK);
    host_close(&maker);
}

/* Returns how many of the puzzles were turned into clauses. */
static uint64_t expect_agreement(geometry shape, const uint8_t *puzzles, const char *options,
                                 uint64_t limit) {
    host solver;
    uint8_t solutions[COUNT * MAX_CELLS];
    uint64_t counts[COUNT];
    cr_assert_eq(host_open(&solver, "sat", shape, 0, options), SBENCH_OK);
    cr_assert_eq(host_solve(&solver, puzzles, COUNT, limit, solutions, counts), SBENCH_OK);
    host_close(&solver);
    reference *judge = reference_new(shape);
    for (size_t i = 0; i < COUNT; i++) {
        const uint8_t *puzzle = puzzles + i * shape.cells;
        cr_expect_eq(counts[i], reference_count(judge, puzzle, limit, NULL), "puzzle %zu", i);
        cr_expect(!counts[i] || verify_solution(shape, puzzle, solutions + i * shape.cells));
    }
    reference_free(judge);
    return solver.counters[COUNTER_FORMULAS];
}

Test(sat, counts_rightly_after_the_search_has_given_up) {
    const geometry shape = geometry_of(5, 5);
    uint8_t puzzles[COUNT * MAX_CELLS];
    dig_puzzles(shape, "min_holes=316 max_holes=320", puzzles);
    cr_expect_gt(expect_agreement(shape, puzzles, "", 5), 0);
}

Test(sat, counts_rightly_when_the_search_and_the_clauses_take_turns) {
    const geometry shape = geometry_of(4, 4);
    uint8_t puzzles[COUNT * MAX_CELLS];
    dig_puzzles(shape, "min_holes=160 max_holes=160", puzzles);
    cr_expect_gt(expect_agreement(shape, puzzles, "order=first", 500), 0);
}

Test(sat, makes_no_clauses_for_easy_boards_unless_the_search_is_off) {
    const geometry shape = geometry_of(4, 4);
    uint8_t puzzles[COUNT * MAX_CELLS];
    dig_puzzles(shape, "min_holes=120 max_holes=135", puzzles);
    cr_expect_eq(expect_agreement(shape, puzzles, "", 50), 0);
    cr_expect_eq(expect_agreement(shape, puzzles, "search=no check_proof=yes", 50), COUNT);
}

Test(sat, gives_the_same_solution_whatever_came_before) {
    const geometry shape = geometry_of(4, 4);
    uint8_t puzzles[COUNT * MAX_CELLS];
    uint8_t solutions[COUNT * MAX_CELLS];
    uint64_t counts[COUNT];
    dig_puzzles(shape, "min_holes=170 max_holes=170", puzzles);
    memcpy(puzzles + (COUNT - 1) * shape.cells, puzzles, shape.cells);
    host solver;
    cr_assert_eq(host_open(&solver, "sat", shape, 0, "search=no"), SBENCH_OK);
    cr_assert_eq(host_solve(&solver, puzzles, COUNT, 2, solutions, counts), SBENCH_OK);
    host_close(&solver);
    cr_expect_eq(counts[0], 2);
    cr_expect_arr_eq(solutions, solutions + (COUNT - 1) * shape.cells, shape.cells);
}
