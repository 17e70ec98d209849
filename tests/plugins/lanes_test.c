/* Every test runs on each variant that this CPU has, and on the emulated AVX-512 kernel. */
#include <criterion/criterion.h>
#include <string.h>

#include "sudoku/reference.h"
#include "sudoku/scramble.h"
#include "sudoku/verify.h"
#include "support/host.h"

enum { CELLS = 81, MOST = 240 };

static const struct {
    const char *plugin;
    const char *options;
} variants[] = {
    {"lanes", "variant=portable"},
    {"lanes", "variant=avx2"},
    {"lanes", "variant=avx512"},
#ifdef LANES_EMULATED
    {LANES_EMULATED, "variant=portable"},
#endif
};
enum { VARIANTS = sizeof variants / sizeof variants[0] };

static const char grid[] =
    "864371259325849761971265843436192587198657432257483916689734125713528694542916378";
static const char hard[] =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/* Each keeps a search by fixed rules busy for a long time, as it stands or when scrambled. */
static const char *const traps_without_solution[] = {
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ".4..........4.5...5.8............479.......3.8..56........8.................4.9..",
    "..........5.........36..5......28....................21.5....87............463...",
    "..9....7.5.....4.9.......51.......15...1...9.......................6.3.7.7.......",
};
static const char *const traps_with_many[] = {
    ".....6....59.....82....8....45........3........6..3.54...325..6..................",
    "..6.3.................2..............8..9..2.............7..45..6.5...1.7......3.",
    ".7..1.......5......8....2.............8.97....97.8..3.6....1......9..3.........64",
    "....8......9..............5..79...8.....2.......4.............4..8.9......2..8..1",
};

static host hosts[VARIANTS];
static size_t host_count;
static geometry shape;
static rng random_numbers;

static uint8_t puzzles[MOST][CELLS];
static uint64_t
    totals[MOST]; /* solutions of each puzzle, counted at least up to any limit in use */
static uint32_t puzzle_count;

static void open_variants(void) {
    shape = geometry_of(3, 3);
    random_numbers = rng_stream(1, 0);
    for (size_t i = 0; i < VARIANTS; i++) {
        host *next = &hosts[host_count];
        if (host_open(next, variants[i].plugin, shape, 0, variants[i].options) == SBENCH_OK) {
            host_count++;
        } else {
            cr_assert_eq(next->status, SBENCH_UNSUPPORTED, "%s", next->message);
            host_close(next);
        }
    }
    cr_assert_gt(host_count, 0);
}

static void close_variants(void) {
    for (size_t i = 0; i < host_count; i++) {
        host_close(&hosts[i]);
    }
}

TestSuite(lanes, .init = open_variants, .fini = close_variants, .timeout = 300);

static uint8_t *add_scrambled(const char *text, uint64_t total) {
    uint8_t board[CELLS];
    scramble change;
    cr_assert(puzzle_count < MOST && board_from_text(shape, text, board));
    scramble_draw(&change, shape, &random_numbers);
    scramble_apply(&change, board, puzzles[puzzle_count]);
    totals[puzzle_count] = total;
    return puzzles[puzzle_count++];
}

/* Grids with holes. A third get one cell overwritten, which mostly leaves them no solution. */
static void add_random(uint32_t count, uint64_t limit) {
    reference *solver = reference_new(shape);
    cr_assert(solver);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *puzzle = add_scrambled(grid, 0);
        uint32_t order[CELLS];
        rng_permutation(&random_numbers, order, CELLS);
        for (uint32_t holes = 35 + rng_below(&random_numbers, 30); holes-- > 0;) {
            puzzle[order[holes]] = 0;
        }
        if (i % 3 == 0) {
            puzzle[order[0]] = (uint8_t)(1 + rng_below(&random_numbers, 9));
        }
        totals[puzzle_count - 1] = reference_count(solver, puzzle, limit, NULL);
        cr_assert_neq(totals[puzzle_count - 1], REFERENCE_UNDECIDED);
    }
    reference_free(solver);
}

/* Solves all puzzles on every variant. Each solution must also be the one that this test got for
 * that puzzle the first time. */
static void expect_right_answers(uint32_t batch_size, uint64_t limit) {
    static uint8_t first[MOST][CELLS];
    static uint8_t solutions[MOST][CELLS];
    uint64_t counts[MOST];
    for (size_t v = 0; v < host_count; v++) {
        memset(solutions, 0, sizeof solutions);
        for (uint32_t i = 0; i < puzzle_count; i += batch_size) {
            const uint32_t count = puzzle_count - i < batch_size ? puzzle_count - i : batch_size;
            cr_assert_eq(host_solve(&hosts[v], puzzles[i], count, limit, solutions[i], &counts[i]),
                         SBENCH_OK);
        }
        for (uint32_t i = 0; i < puzzle_count; i++) {
            const char *fault = NULL;
            if (counts[i] && !first[i][0]) {
                memcpy(first[i], solutions[i], CELLS);
            }
            if (counts[i] != (totals[i] < limit ? totals[i] : limit)) {
                fault = "wrong count";
            } else if (counts[i] && !verify_solution(shape, puzzles[i], solutions[i])) {
                fault = "wrong grid";
            } else if (counts[i] && memcmp(first[i], solutions[i], CELLS) != 0) {
                fault = "another solution than before";
            }
            if (fault) {
                char text[CELLS + 1];
                board_to_text(shape, puzzles[i], text);
                cr_assert_fail("%s: %s (variant %zu, batches of %u, limit %llu)", fault, text, v,
                               batch_size, (unsigned long long)limit);
            }
        }
    }
}

Test(lanes, counts_like_the_reference_at_every_limit) {
    static const uint64_t limits[] = {1, 2, 3, 4, 7, 16, 17, 100};
    add_random(150, 100);
    bool seen[3] = {false};
    for (uint32_t i = 0; i < puzzle_count; i++) {
        seen[totals[i] < 2 ? totals[i] : 2] = true;
    }
    cr_assert(seen[0] && seen[1] && seen[2]);
    for (size_t i = 0; i < sizeof limits / sizeof limits[0]; i++) {
        expect_right_answers(MOST, limits[i]);
    }
}

Test(lanes, gives_the_same_answers_in_batches_of_any_size) {
    add_random(40, 3);
    for (uint32_t size = 1; size <= 40; size++) {
        expect_right_answers(size, 1 + size % 3);
    }
}

/* A small batch has rounds of its own, and hands a long search over to the lanes at any point. */
Test(lanes, agrees_with_the_reference_and_with_large_batches_in_small_ones) {
    static const uint64_t limits[] = {1, 2, 3, 6, 30};
    add_random(MOST - 6, 30);
    while (puzzle_count < MOST) {
        add_scrambled(hard, 1);
    }
    expect_right_answers(MOST, 2);
    for (uint32_t i = 0; i < sizeof limits / sizeof limits[0]; i++) {
        expect_right_answers(1, limits[i]);
        expect_right_answers(2, limits[i]);
    }
}

Test(lanes, counts_each_solution_once_when_lanes_share_a_puzzle) {
    add_scrambled(
        "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..", 6);
    for (int i = 0; i < 8; i++) {
        add_scrambled(hard, 1);
    }
    expect_right_answers(1, UINT64_MAX - 1);
    expect_right_answers(3, 2);
}

Test(lanes, solves_an_empty_board_and_a_full_one) {
    memset(add_scrambled(grid, UINT64_MAX), 0, CELLS);
    add_scrambled(grid, 1);
    expect_right_answers(1, 1);
    expect_right_answers(2, 3000);
}

Test(lanes, finds_no_solution_for_two_equal_givens_in_any_unit) {
    for (uint32_t a = 0; a < CELLS; a++) {
        puzzle_count = 0;
        for (uint32_t b = a + 1; b < CELLS; b++) {
            if (a / 9 == b / 9 || a % 9 == b % 9 ||
                geometry_box(shape, a / 9, a % 9) == geometry_box(shape, b / 9, b % 9)) {
                uint8_t *puzzle = memset(add_scrambled(grid, 0), 0, CELLS);
                puzzle[a] = puzzle[b] = (uint8_t)(1 + (a + b) % 9);
            }
        }
        expect_right_answers(MOST, 1);
    }
    for (size_t v = 0; v < host_count; v++) {
        cr_expect_eq(hosts[v].counters[0], 0, "it should need no guess");
    }
}

Test(lanes, rejects_a_full_grid_with_two_cells_swapped) {
    for (uint32_t i = 0; i < MOST; i++) {
        uint8_t *puzzle = add_scrambled(grid, 0);
        const uint32_t a = rng_below(&random_numbers, CELLS);
        const uint32_t b = i % 2 ? a / 9 * 9 + i % 9 : i % 9 * 9 + a % 9;
        const uint8_t digit = puzzle[a];
        puzzle[a] = puzzle[b];
        puzzle[b] = digit;
        totals[i] = a == b;
    }
    expect_right_answers(MOST, 2);
}

Test(lanes, escapes_from_sparse_traps_in_few_guesses) {
    for (size_t i = 0; i < 24; i++) {
        add_scrambled(traps_without_solution[i % (sizeof traps_without_solution /
                                                  sizeof traps_without_solution[0])],
                      0);
    }
    expect_right_answers(1, 2);
    expect_right_answers(MOST, 2);
    for (size_t v = 0; v < host_count; v++) {
        cr_expect_lt(hosts[v].counters[0], 2 * puzzle_count * 2500);
    }
}

Test(lanes, returns_the_same_solution_after_a_long_search) {
    for (size_t i = 0; i < sizeof traps_with_many / sizeof traps_with_many[0]; i++) {
        add_scrambled(traps_with_many[i], UINT64_MAX);
        cr_assert(board_from_text(shape, traps_with_many[i], add_scrambled(grid, UINT64_MAX)));
    }
    expect_right_answers(1, 1);
    expect_right_answers(5, 2);
    expect_right_answers(MOST, 40);
}

Test(lanes, reports_the_variant_or_says_why_the_cpu_cannot_run_it) {
    for (size_t i = 0; i < 3; i++) {
        host forced;
        if (host_open(&forced, "lanes", shape, 0, variants[i].options) == SBENCH_OK) {
            cr_expect_str_eq(forced.instance.variant, variants[i].options + strlen("variant="));
        } else {
            cr_expect(strstr(forced.message, "this CPU lacks"), "%s", forced.message);
        }
        host_close(&forced);
    }
}

Test(lanes, picks_the_widest_variant_by_default) {
    const char *widest = NULL;
    for (size_t v = 0; v < host_count; v++) {
        if (hosts[v].library == hosts[0].library) {
            widest = hosts[v].instance.variant;
        }
    }
    host automatic;
    cr_assert_eq(host_open(&automatic, "lanes", shape, 0, ""), SBENCH_OK);
    cr_expect_str_eq(automatic.instance.variant, widest);
    host_close(&automatic);
}
