#include "check/claims.h"

#include "support/boards.h"
#include "support/shell.h"

#define GRID "1234341221434321"
#define MINIMAL "1..4.........32."

static void expect_ruling(sbench_instance claims, const char *text, const char *reason) {
    const geometry shape = geometry_of(2, 2);
    const small_board board = small_board_of(text);
    reference *solver = reference_new(shape);
    uint64_t solutions = 0;
    flaw found = {.reason = "nothing"};
    const bool kept = claims_check_board(shape, &claims, board.cells, &found) &&
                      claims_check_solutions(shape, &claims, board.cells, solver, &solutions,
                                             &found) == RULING_RIGHT;
    reference_free(solver);
    cr_expect_eq(kept, !reason, "%s: %s", text, found.reason);
    if (reason) {
        expect_text(found.reason, reason);
    }
}

Test(claims, a_board_must_be_solvable_unless_claimed_otherwise) {
    const sbench_instance none = {0};
    const sbench_instance unsolvable = {.claims = SBENCH_CLAIM_UNSOLVABLE};
    expect_ruling(none, "1...............", NULL);
    expect_ruling(none, "11..............", "twice");
    expect_ruling(none, "123....4........", "no solution");
    expect_ruling(unsolvable, "11..............", NULL);
    expect_ruling(unsolvable, "123....4........", NULL);
    expect_ruling(unsolvable, GRID, "has one solution");
}

Test(claims, the_number_of_solutions_is_checked) {
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_UNIQUE}, "....341221434321", NULL);
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_UNIQUE}, "........21434321", "several");
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_SEVERAL}, "........21434321", NULL);
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_SEVERAL}, GRID, "has one solution");
}

/* No 4x4 puzzle with fewer than four clues has one solution. */
Test(claims, a_minimal_puzzle_has_no_spare_clue) {
    const sbench_instance minimal = {.claims = SBENCH_CLAIM_MINIMAL};
    expect_ruling(minimal, MINIMAL, NULL);
    expect_ruling(minimal, "....341221434321", "spare");
    expect_ruling(minimal, "1...............", "several");
}

Test(claims, each_symmetry_has_its_own_partner_cells) {
    static const char *const boards[] = {
        [SBENCH_SYMMETRY_ROTATE180] = ".2............2.",
        [SBENCH_SYMMETRY_ROTATE90] = ".2.....22.....2.",
        [SBENCH_SYMMETRY_MIRROR] = ".23.............",
        [SBENCH_SYMMETRY_FLIP] = ".2...........3..",
        [SBENCH_SYMMETRY_DIAGONAL] = ".2..3...........",
    };
    for (uint32_t claimed = 1; claimed < COUNT_OF(boards); claimed++) {
        for (uint32_t real = 1; real < COUNT_OF(boards); real++) {
            const bool implied =
                claimed == SBENCH_SYMMETRY_ROTATE180 && real == SBENCH_SYMMETRY_ROTATE90;
            expect_ruling((sbench_instance){.symmetry = claimed}, boards[real],
                          claimed == real || implied ? NULL : "symmetric");
        }
    }
}

Test(claims, holes_are_counted_in_all_and_by_box) {
    const char *four_holes = "....341221434321";
    expect_ruling((sbench_instance){.min_holes = 4, .max_holes = 4}, four_holes, NULL);
    expect_ruling((sbench_instance){.min_holes = 5}, four_holes, "4 holes");
    expect_ruling((sbench_instance){.max_holes = 3}, four_holes, "4 holes");
    expect_ruling((sbench_instance){.min_box_holes = 1}, four_holes, "box 3");
    expect_ruling((sbench_instance){.min_box_holes = 1}, ".23.3412.14.4321", NULL);
}

Test(claims, a_full_grid_and_its_first_cell_are_checked) {
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_FULL, .first_cell = 1}, GRID, NULL);
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_FULL, .first_cell = 2}, GRID,
                  "top-left");
    expect_ruling((sbench_instance){.claims = SBENCH_CLAIM_FULL}, MINIMAL, "blank");
}
