/* What every generator must do: keep its claims, and make one sequence for each seed. */
#include "base/memory.h"
#include "sudoku/reference.h"
#include "sudoku/verify.h"
#include "support/host.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { PROPER = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL };
enum { GRIDS = SBENCH_CLAIM_FULL | SBENCH_CLAIM_DISTINCT };
enum { DUG = SBENCH_CLAIM_FIRST_GIVEN, DUG_UNIQUE = DUG | SBENCH_CLAIM_UNIQUE };

typedef struct recipe {
    const char *name;
    const char *options;
    uint32_t box_width;
    uint32_t box_height;
    uint32_t count;
    uint32_t claims;
    uint32_t symmetry;
} recipe;

static const recipe recipes[] = {
    {"random", "", 3, 3, 100, SBENCH_CLAIM_FULL, 0},
    {"random", "first=12", 4, 4, 5, SBENCH_CLAIM_FULL, 0},
    {"random", "draw=blind first=7", 3, 3, 10, SBENCH_CLAIM_FULL, 0},
    {"random", "draw=blind", 2, 3, 20, SBENCH_CLAIM_FULL, 0},
    {"random", "first=25", 5, 5, 20, SBENCH_CLAIM_FULL, 0},
    {"random", "", 2, 9, 20, SBENCH_CLAIM_FULL, 0},
    {"random", "", 7, 3, 20, SBENCH_CLAIM_FULL, 0},
    {"ordered", "first=4", 3, 3, 300, GRIDS, 0},
    {"holes", "first=3", 3, 3, 100, DUG, 0},
    {"holes", "min_holes=0 max_holes=18", 3, 3, 50, DUG, 0},
    {"holes", "min_holes=80 max_holes=81", 3, 3, 5, DUG, 0},
    {"holes", "", 3, 4, 10, DUG, 0},
    {"holes", "unique=yes first=8", 3, 3, 100, DUG_UNIQUE, 0},
    {"holes", "unique=yes min_holes=59", 3, 3, 5, DUG_UNIQUE, 0},
    {"holes", "unique=yes min_holes=8 max_holes=8", 2, 2, 300, DUG_UNIQUE, 0},
    {"holes", "unique=yes min_holes=12", 2, 2, 300, DUG_UNIQUE, 0},
    {"holes", "", 12, 2, 5, DUG, 0},
    {"holes", "unique=yes min_holes=315 max_holes=325", 5, 5, 2, DUG_UNIQUE, 0},
    {"permutation", "", 3, 3, 300, GRIDS, 0},
    {"permutation", "first=9", 3, 3, 300, GRIDS, 0},
    {"minimal", "", 2, 2, 300, PROPER, 0},
    {"minimal", "", 3, 2, 40, PROPER, 0},
    {"minimal", "", 3, 3, 300, PROPER, 0}, /* more than the minimizer works on at once */
    {"minimal", "", 3, 4, 3, PROPER, 0},
    {"minimal", "symmetry=rotate180", 3, 3, 20, PROPER, SBENCH_SYMMETRY_ROTATE180},
    {"minimal", "symmetry=rotate90", 3, 3, 20, PROPER, SBENCH_SYMMETRY_ROTATE90},
    {"minimal", "symmetry=mirror", 3, 3, 20, PROPER, SBENCH_SYMMETRY_MIRROR},
    {"minimal", "symmetry=flip", 3, 3, 20, PROPER, SBENCH_SYMMETRY_FLIP},
    {"minimal", "symmetry=diagonal", 3, 3, 20, PROPER, SBENCH_SYMMETRY_DIAGONAL},
    {"minimal", "symmetry=diagonal", 4, 2, 20, PROPER, SBENCH_SYMMETRY_DIAGONAL},
    {"minimal", "symmetry=rotate90", 4, 4, 2, PROPER, SBENCH_SYMMETRY_ROTATE90},
    {"altered", "make=easy", 3, 3, 20, SBENCH_CLAIM_UNIQUE, 0},
    {"altered", "make=easy clues=5", 2, 2, 100, SBENCH_CLAIM_UNIQUE, 0},
    {"altered", "make=several", 3, 3, 20, SBENCH_CLAIM_SEVERAL, 0},
    {"altered", "make=several remove=1", 3, 2, 20, SBENCH_CLAIM_SEVERAL, 0},
    {"altered", "make=several remove=15", 2, 2, 20, SBENCH_CLAIM_SEVERAL, 0},
    {"altered", "make=unsolvable", 3, 3, 20, SBENCH_CLAIM_UNSOLVABLE, 0},
    {"altered", "make=unsolvable", 2, 2, 300, SBENCH_CLAIM_UNSOLVABLE, 0},
    {"hard", "steps=6", 3, 3, 4, PROPER, 0},
};

static geometry shape_of(const recipe *plan) {
    return geometry_of(plan->box_width, plan->box_height);
}

static size_t bytes_of(const recipe *plan) {
    return (size_t)plan->count * shape_of(plan).cells;
}

static void open_recipe(host *maker, const recipe *plan, uint64_t seed) {
    cr_assert_eq(host_open(maker, plan->name, shape_of(plan), seed, plan->options), SBENCH_OK,
                 "%s %s: %s", plan->name, plan->options, maker->message);
}

/* The caller frees the boards. */
static uint8_t *make(const recipe *plan, uint64_t seed, uint32_t batch_size) {
    host maker;
    open_recipe(&maker, plan, seed);
    uint8_t *boards = mem_alloc(bytes_of(plan), 1);
    for (uint32_t first = 0; first < plan->count; first += batch_size) {
        const uint32_t left = plan->count - first;
        cr_assert_eq(host_generate(&maker, first, LESSER(left, batch_size),
                                   boards + (size_t)first * maker.shape.cells),
                     SBENCH_OK);
    }
    host_close(&maker);
    return boards;
}

static uint32_t mirror_cell(geometry shape, uint32_t symmetry, uint32_t cell) {
    const uint32_t row = cell / shape.side;
    const uint32_t column = cell % shape.side;
    const uint32_t n = shape.side - 1;
    const uint32_t images[][2] = {{row, column},     {n - row, n - column}, {column, n - row},
                                  {row, n - column}, {n - row, column},     {column, row}};
    return images[symmetry][0] * shape.side + images[symmetry][1];
}

static bool has_spare_clue(reference *judge, const host *maker, const uint8_t *puzzle) {
    for (uint32_t start = 0; start < maker->shape.cells; start++) {
        uint8_t fewer[MAX_CELLS];
        memcpy(fewer, puzzle, maker->shape.cells);
        for (uint32_t cell = start; fewer[cell] != 0;) {
            fewer[cell] = 0;
            cell = mirror_cell(maker->shape, maker->instance.symmetry, cell);
        }
        if (puzzle[start] != 0 && reference_count(judge, fewer, 2, NULL) != 2) {
            return true;
        }
    }
    return false;
}

static uint32_t fewest_box_holes(geometry shape, const uint8_t *board) {
    uint32_t holes[SBENCH_MAX_SIDE] = {0};
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t band = cell / shape.side / shape.box_height;
        holes[band * shape.box_height + cell % shape.side / shape.box_width] += board[cell] == 0;
    }
    uint32_t fewest = shape.side;
    for (uint32_t box = 0; box < shape.side; box++) {
        fewest = LESSER(fewest, holes[box]);
    }
    return fewest;
}

/* What is wrong with a board, or NULL. */
static const char *broken_claim(reference *judge, const host *maker, const uint8_t *board) {
    const sbench_instance *claimed = &maker->instance;
    const geometry shape = maker->shape;
    flaw conflict;
    if (verify_find_conflict(shape, board, &conflict)) {
        return "conflicting givens";
    }
    const uint64_t solutions = claimed->claims & SBENCH_CLAIM_UNSOLVABLE ? 0
                               : claimed->claims & SBENCH_CLAIM_SEVERAL  ? 2
                                                                         : 1;
    const uint64_t limit = claimed->claims == DUG ? 1 : 2;
    if (reference_count(judge, board, limit, NULL) != solutions) {
        return "the wrong number of solutions";
    }
    const uint32_t holes = shape.cells - board_clues(shape, board);
    if ((claimed->claims & SBENCH_CLAIM_FULL && holes > 0) ||
        (claimed->max_holes && holes > claimed->max_holes)) {
        return "too many blanks";
    }
    if (holes < claimed->min_holes || fewest_box_holes(shape, board) < claimed->min_box_holes) {
        return "too few blanks";
    }
    if ((claimed->first_cell && board[0] != claimed->first_cell) ||
        (claimed->claims & SBENCH_CLAIM_FIRST_GIVEN && board[0] == 0)) {
        return "the wrong first cell";
    }
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        if (!board[cell] != !board[mirror_cell(shape, claimed->symmetry, cell)]) {
            return "a broken symmetry";
        }
    }
    if (claimed->claims & SBENCH_CLAIM_MINIMAL && has_spare_clue(judge, maker, board)) {
        return "a spare clue";
    }
    return NULL;
}

Test(generators, make_the_expected_claims_and_keep_them) {
    for (const recipe *plan = recipes; plan < recipes + COUNT_OF(recipes); plan++) {
        host maker;
        open_recipe(&maker, plan, 1);
        cr_expect_eq(maker.instance.claims, plan->claims, "%s %s", plan->name, plan->options);
        cr_expect_eq(maker.instance.symmetry, plan->symmetry, "%s", plan->options);
        reference *judge = reference_new(maker.shape);
        uint8_t *boards = make(plan, 1, plan->count);
        for (size_t at = 0; at < bytes_of(plan); at += maker.shape.cells) {
            const char *fault = broken_claim(judge, &maker, boards + at);
            char text[MAX_CELLS + 1];
            board_to_text(maker.shape, boards + at, text);
            cr_assert_null(fault, "%s %s: %s in %s", plan->name, plan->options, fault, text);
        }
        free(boards);
        reference_free(judge);
        host_close(&maker);
    }
}

Test(generators, give_the_same_boards_whatever_the_batch_size) {
    for (const recipe *plan = recipes; plan < recipes + COUNT_OF(recipes); plan++) {
        uint8_t *whole = make(plan, 2, plan->count);
        for (uint32_t batch_size = 1; batch_size <= 7; batch_size += 6) {
            uint8_t *pieces = make(plan, 2, batch_size);
            cr_expect_arr_eq(whole, pieces, bytes_of(plan), "%s %s", plan->name, plan->options);
            free(pieces);
        }
        free(whole);
    }
}

Test(generators, seek_to_any_board_forwards_and_back) {
    for (const recipe *plan = recipes; plan < recipes + COUNT_OF(recipes); plan++) {
        if (strcmp(plan->name, "ordered") == 0) {
            continue;
        }
        uint8_t *whole = make(plan, 3, plan->count);
        host maker;
        open_recipe(&maker, plan, 3);
        cr_expect(maker.plugin->capabilities & SBENCH_CAN_SEEK);
        const size_t numbers[] = {plan->count - 1, 0, plan->count / 2};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            uint8_t board[MAX_CELLS];
            cr_assert_eq(host_generate(&maker, numbers[i], 1, board), SBENCH_OK);
            cr_expect_arr_eq(board, whole + numbers[i] * maker.shape.cells, maker.shape.cells,
                             "%s %s", plan->name, plan->options);
        }
        host_close(&maker);
        free(whole);
    }
}

Test(generators, give_other_boards_for_another_seed) {
    const recipe plans[] = {{"permutation", "", 3, 3, 1, 0, 0},      {"random", "", 3, 3, 1, 0, 0},
                            {"random", "draw=blind", 3, 3, 1, 0, 0}, {"holes", "", 3, 3, 1, 0, 0},
                            {"minimal", "", 3, 3, 1, 0, 0},          {"altered", "", 3, 3, 1, 0, 0},
                            {"hard", "steps=1", 3, 3, 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        uint8_t *one = make(&plans[i], 1, 1);
        uint8_t *other = make(&plans[i], 2, 1);
        cr_expect_arr_neq(one, other, bytes_of(&plans[i]), "%s", plans[i].name);
        free(one);
        free(other);
    }
}

static int compare_grids(const void *left, const void *right) {
    return memcmp(left, right, 81);
}

/* A stretch that covers many first rows, and a stride that visits every one of them. */
Test(generators, permutation_repeats_no_grid) {
    enum { STRETCH = 20000, STRIDE = 144 };
    host maker;
    cr_assert_eq(host_open(&maker, "permutation", geometry_of(3, 3), 4, "first=5"), SBENCH_OK);
    cr_expect_eq(maker.instance.first_cell, 5);
    uint8_t(*grids)[81] = mem_alloc(STRETCH + maker.instance.capacity / STRIDE, sizeof *grids);
    cr_assert_eq(host_generate(&maker, 0, STRETCH, (uint8_t *)grids), SBENCH_OK);
    size_t count = STRETCH;
    size_t faults = 0;
    for (uint64_t number = STRETCH; number < maker.instance.capacity; number += STRIDE) {
        faults += host_generate(&maker, number, 1, grids[count++]) != SBENCH_OK;
    }
    qsort(grids, count, sizeof *grids, compare_grids);
    for (size_t i = 1; i < count; i++) {
        faults += compare_grids(grids[i - 1], grids[i]) == 0 || !verify_grid(maker.shape, grids[i]);
    }
    cr_expect_eq(faults, 0);
    free(grids);
    host_close(&maker);
}

Test(generators, permutation_refuses_to_go_beyond_its_capacity) {
    host maker;
    uint8_t grids[2 * 81];
    cr_assert_eq(host_open(&maker, "permutation", geometry_of(3, 3), 0, ""), SBENCH_OK);
    const uint64_t capacity = maker.instance.capacity;
    cr_expect_geq(capacity, 1000000);
    cr_expect_eq(host_generate(&maker, capacity - 1, 1, grids), SBENCH_OK);
    cr_expect_eq(host_generate(&maker, capacity - 1, 2, grids), SBENCH_REFUSED);
    cr_expect_eq(host_generate(&maker, UINT64_MAX, 2, grids), SBENCH_REFUSED);
    cr_expect_not_null(strstr(maker.message, "only 5806080 distinct grids"));
    host_close(&maker);
}

Test(generators, minimal_draws_on_all_288_grids_of_the_smallest_board) {
    const recipe plan = {"minimal", "", 2, 2, 4000, 0, 0};
    uint8_t *puzzles = make(&plan, 5, plan.count);
    reference *judge = reference_new(shape_of(&plan));
    uint8_t seen[288 + 1][16];
    size_t distinct = 0;
    for (size_t i = 0; i < plan.count && distinct < 288; i++) {
        reference_count(judge, puzzles + i * 16, 1, seen[distinct]);
        size_t match = 0;
        while (memcmp(seen[match], seen[distinct], 16) != 0) {
            match++;
        }
        distinct += match == distinct;
    }
    cr_expect_eq(distinct, 288);
    reference_free(judge);
    free(puzzles);
}

Test(generators, altered_adds_and_removes_as_many_clues_as_asked) {
    const geometry shape = geometry_of(3, 3);
    uint8_t *plain = make(&(recipe){"minimal", "", 3, 3, 1, 0, 0}, 6, 1);
    uint8_t *easy = make(&(recipe){"altered", "clues=50", 3, 3, 1, 0, 0}, 6, 1);
    uint8_t *loose = make(&(recipe){"altered", "make=several remove=3", 3, 3, 1, 0, 0}, 6, 1);
    cr_expect_eq(board_clues(shape, easy), 50);
    cr_expect_eq(board_clues(shape, loose), board_clues(shape, plain) - 3);
    free(plain);
    free(easy);
    free(loose);
}

Test(generators, altered_refuses_more_clues_than_a_puzzle_can_have) {
    const char *const cases[][2] = {{"make=easy clues=81", "clues = 81 is too many"},
                                    {"make=several remove=81", "remove = 81 is too many"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host maker;
        cr_expect_eq(host_open(&maker, "altered", geometry_of(3, 3), 0, cases[i][0]),
                     SBENCH_REFUSED);
        cr_expect_not_null(strstr(maker.message, cases[i][1]), "%s", maker.message);
        host_close(&maker);
    }
}

Test(generators, call_boards_that_they_cannot_make_unsupported) {
    const recipe plans[] = {
        {"permutation", "", 2, 2, 0, 0, 0}, {"random", "draw=blind", 4, 3, 0, 0, 0},
        {"ordered", "", 4, 3, 0, 0, 0},     {"minimal", "", 5, 5, 0, 0, 0},
        {"altered", "", 6, 3, 0, 0, 0},     {"hard", "", 4, 4, 0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        host maker;
        cr_expect_eq(host_open(&maker, plans[i].name, shape_of(&plans[i]), 0, plans[i].options),
                     SBENCH_UNSUPPORTED);
        host_close(&maker);
    }
}

static uint64_t dlx_guesses(const char *name, const char *options) {
    enum { COUNT = 16 };
    const recipe plan = {name, options, 3, 3, COUNT, 0, 0};
    uint8_t *puzzles = make(&plan, 7, COUNT);
    uint8_t solutions[COUNT * 81];
    uint64_t counts[COUNT];
    host solver;
    cr_assert_eq(host_open(&solver, "dlx", shape_of(&plan), 0, ""), SBENCH_OK);
    cr_assert_eq(host_solve(&solver, puzzles, COUNT, 2, solutions, counts), SBENCH_OK);
    host_close(&solver);
    free(puzzles);
    return solver.counters[0];
}

Test(generators, hard_puzzles_are_hard_for_a_solver_that_did_not_score_them) {
    cr_expect_gt(dlx_guesses("hard", ""), 4 * dlx_guesses("minimal", ""));
}
