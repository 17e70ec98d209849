/* Every bundled solver of pencilmark puzzles, with the reference solver as the judge. */
#include "base/memory.h"
#include "sudoku/pencilmarks.h"
#include "sudoku/test_puzzles.h"
#include "sudoku/verify.h"
#include "support/host.h"
#include "support/sat.h"

#include <criterion/criterion.h>

enum { MOST = 60, HIGHEST_LIMIT = 20 };

static const struct {
    const char *plugin;
    const char *options;
} solvers[] = {
    {"bitmask", ""},
    {"dlx", ""},
    {"sat", ""},
    {"sat", "search=no"},
    {"lanes", "variant=portable"},
    {"lanes", "variant=avx2"},
    {"lanes", "variant=avx512"},
#ifdef LANES_EMULATED
    {LANES_EMULATED, "variant=portable"},
#endif
};

typedef struct puzzle_set {
    uint8_t puzzles[MOST][PENCILMARK_SIZE];
    uint64_t totals[MOST]; /* solutions, up to HIGHEST_LIMIT */
    uint32_t count;
} puzzle_set;

static void expect_answers(host *solver, size_t which, const puzzle_set *set, uint64_t limit) {
    uint8_t solutions[MOST][PENCILMARK_CELLS];
    uint64_t counts[MOST];
    cr_assert_eq(host_solve(solver, *set->puzzles, set->count, limit, *solutions, counts),
                 SBENCH_OK);
    for (uint32_t i = 0; i < set->count; i++) {
        char text[MAX_LINE + 1];
        pencilmarks_to_text(set->puzzles[i], text);
        cr_assert(counts[i] == LESSER(set->totals[i], limit) &&
                      (!counts[i] || verify_solution(solver->shape, set->puzzles[i], solutions[i])),
                  "%s %s counts %ju of %ju at limit %ju, or has a wrong grid: %s",
                  solvers[which].plugin, solvers[which].options, (uintmax_t)counts[i],
                  (uintmax_t)set->totals[i], (uintmax_t)limit, text);
    }
}

static void expect_agreement(puzzle_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        reference *judge = reference_new(geometry_of_pencilmarks());
        set->totals[i] = reference_count(judge, set->puzzles[i], HIGHEST_LIMIT, NULL);
        reference_free(judge);
        cr_assert_neq(set->totals[i], REFERENCE_UNDECIDED);
    }
    cr_assert(FIND(total, set->totals, set->count, *total == 0));
    cr_assert(FIND(total, set->totals, set->count, *total > 1));
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        if (strcmp(solvers[i].plugin, "sat") == 0 && !sat_is_built()) {
            continue;
        }
        host solver;
        if (host_open(&solver, solvers[i].plugin, geometry_of_pencilmarks(), 0,
                      solvers[i].options) == SBENCH_OK) {
            expect_answers(&solver, i, set, 1);
            expect_answers(&solver, i, set, 2);
            expect_answers(&solver, i, set, HIGHEST_LIMIT);
        } else {
            cr_assert(strstr(solver.message, "this CPU lacks"), "%s", solver.message);
        }
        host_close(&solver);
    }
}

Test(pencilmarks, every_solver_agrees_with_the_reference_on_each_kind_of_test_puzzle) {
    const geometry shape = geometry_of_pencilmarks();
    test_puzzles maker = {shape, reference_new(shape), rng_stream(1, 0), {0}};
    puzzle_set set = {0};
    for (; set.count < MOST; set.count++) {
        test_puzzles_make(&maker, set.count % PUZZLE_EDGE_CASE, set.puzzles[set.count]);
    }
    reference_free(maker.solver);
    expect_agreement(&set);
}

/* No grid is planted in these. Around half of all candidates, they turn from unsolvable to loose.
 */
Test(pencilmarks, every_solver_agrees_with_the_reference_on_random_masks) {
    rng random = rng_stream(2, 0);
    puzzle_set set = {0};
    for (; set.count < MOST; set.count++) {
        const uint32_t percent = 40 + set.count / 2;
        for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
            uint32_t mask = 0;
            for (uint32_t digit = 1; digit <= 9; digit++) {
                mask |= rng_below(&random, 100) < percent ? pencilmarks_bit(digit) : 0;
            }
            pencilmarks_set(set.puzzles[set.count], cell, mask);
        }
    }
    expect_agreement(&set);
}
