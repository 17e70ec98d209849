#include "sudoku/test_puzzles.h"

#include "base/memory.h"
#include "sudoku/edge_cases.h"
#include "sudoku/verify.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SAMPLES = 12 };

typedef struct tally {
    int by_count[3];
    int conflicting;
    int full;
    int empty;
} tally;

static tally sample(geometry shape, puzzle_kind kind) {
    test_puzzles maker = {shape, reference_new(shape), rng_stream(1, 0), {0}};
    tally seen = {0};
    for (int i = 0; i < SAMPLES; i++) {
        uint8_t puzzle[MAX_CELLS];
        flaw unused;
        test_puzzles_make(&maker, kind, puzzle);
        const uint64_t count = reference_count(maker.solver, puzzle, 2, NULL);
        cr_assert_leq(count, 2);
        seen.by_count[count]++;
        seen.conflicting += verify_find_conflict(shape, puzzle, &unused);
        seen.full += board_clues(shape, puzzle) == shape.cells;
        seen.empty += board_clues(shape, puzzle) == 0;
    }
    reference_free(maker.solver);
    return seen;
}

Test(test_puzzles, each_kind_is_what_its_name_says) {
    const geometry shapes[] = {geometry_of(3, 3), geometry_of(3, 2), geometry_of(2, 3)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        cr_expect_geq(sample(shapes[i], PUZZLE_NEARLY_FULL).full, 1);
        cr_expect_eq(sample(shapes[i], PUZZLE_UNIQUE).by_count[1], SAMPLES);
        cr_expect_eq(sample(shapes[i], PUZZLE_SEVERAL).by_count[2], SAMPLES);
        cr_expect_eq(sample(shapes[i], PUZZLE_CONFLICTING).conflicting, SAMPLES);
        cr_expect_geq(sample(shapes[i], PUZZLE_SPARSE).empty, 1);
        const tally none = sample(shapes[i], PUZZLE_UNSOLVABLE);
        cr_expect(none.by_count[0] > SAMPLES / 2 && !none.conflicting);
    }
}

Test(test_puzzles, large_boards_have_no_solution_one_and_several) {
    for (uint32_t box = 4; box <= 5; box++) {
        const geometry shape = geometry_of(box, box);
        cr_expect_gt(sample(shape, PUZZLE_UNSOLVABLE).by_count[0], 0);
        cr_expect_gt(sample(shape, PUZZLE_UNIQUE).by_count[1], 0);
        cr_expect_gt(sample(shape, PUZZLE_SEVERAL).by_count[2], 0);
    }
}

/* One that it left undecided would be passed over in silence. */
Test(test_puzzles, the_reference_solver_decides_every_known_edge_case) {
    const geometry shape = geometry_of(3, 3);
    test_puzzles maker = {shape, reference_new(shape), rng_stream(1, 0), {0}};
    for (size_t i = 0; i < edge_case_count; i++) {
        uint8_t puzzle[MAX_CELLS];
        char text[MAX_CELLS + 1];
        test_puzzles_make(&maker, PUZZLE_EDGE_CASE, puzzle);
        board_to_text(shape, puzzle, text);
        cr_expect_str_eq(text, edge_cases[i]);
        cr_expect_neq(reference_count(maker.solver, puzzle, 1000, NULL), REFERENCE_UNDECIDED);
    }
    reference_free(maker.solver);
}
