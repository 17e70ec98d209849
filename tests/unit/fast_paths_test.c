/* The 9x9 functions that have vector code, against plain statements of what they do. */
#include "base/memory.h"
#include "sudoku/scramble.h"
#include "sudoku/verify.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CELLS = 81 };
static const geometry classic = {.box_width = 3, .box_height = 3, .side = 9, .cells = CELLS};

static void draw_grid(rng *random, uint8_t grid[CELLS]) {
    uint8_t pattern[CELLS];
    for (unsigned cell = 0; cell < CELLS; cell++) {
        pattern[cell] = (uint8_t)((cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
    }
    scramble change;
    scramble_draw(&change, classic, random);
    scramble_apply(&change, pattern, grid);
}

static void draw_puzzle(rng *random, const uint8_t grid[CELLS], uint8_t puzzle[CELLS]) {
    for (unsigned cell = 0; cell < CELLS; cell++) {
        puzzle[cell] = rng_below(random, 3) ? 0 : grid[cell];
    }
}

static void swap(uint8_t grid[CELLS], unsigned a, unsigned b) {
    const uint8_t kept = grid[a];
    grid[a] = grid[b];
    grid[b] = kept;
}

/* Returns the verdict, once verify_find_flaw, which has no vector code, has agreed. */
static bool verdict(const uint8_t puzzle[CELLS], const uint8_t grid[CELLS]) {
    flaw found = {.reason = "it has no flaw"};
    const bool right = !verify_find_flaw(classic, puzzle, grid, &found);
    if ((puzzle ? verify_solution(classic, puzzle, grid) : verify_grid(classic, grid)) != right) {
        cr_assert_fail("a grid was misjudged: %s", found.reason);
    }
    return right;
}

Test(fast_paths, any_other_byte_in_any_cell_of_a_grid_or_its_givens_is_caught) {
    rng random = rng_stream(1, 0);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint8_t grid[CELLS];
        uint8_t puzzle[CELLS];
        draw_grid(&random, grid);
        draw_puzzle(&random, grid, puzzle);
        const uint8_t digit = grid[cell];
        unsigned accepted = 0;
        for (unsigned value = 0; value < 256; value++) {
            puzzle[cell] = grid[cell] = (uint8_t)value;
            accepted += verdict(puzzle, grid);
            accepted += verdict(NULL, grid);
            grid[cell] = digit;
            accepted += verdict(puzzle, grid);
        }
        cr_assert_eq(accepted, 4, "cell %u: the digit passes three times, a blank given once",
                     cell);
    }
}

/* Within a box, a swap along a row breaks only columns, and one along a column only rows. */
Test(fast_paths, every_swap_of_two_different_digits_is_caught) {
    rng random = rng_stream(2, 0);
    for (unsigned pair = 0; pair < 10 * CELLS * CELLS; pair++) {
        uint8_t grid[CELLS];
        draw_grid(&random, grid);
        const unsigned a = pair % CELLS;
        const unsigned b = pair / CELLS % CELLS;
        swap(grid, a, b);
        if (verdict(NULL, grid) != (grid[a] == grid[b])) {
            cr_assert_fail("cells %u and %u", a, b);
        }
    }
}

Test(fast_paths, latin_squares_that_break_only_boxes_are_caught) {
    rng random = rng_stream(3, 0);
    unsigned caught = 0;
    for (unsigned trial = 0; trial < 5000; trial++) {
        uint8_t grid[CELLS];
        draw_grid(&random, grid);
        const unsigned a = rng_below(&random, 9);
        const unsigned b = rng_below(&random, 9);
        const unsigned along = trial % 2 ? 1 : 9;
        for (unsigned i = 0; i < 9; i++) {
            swap(grid, a * (10 - along) + i * along, b * (10 - along) + i * along);
        }
        caught += !verdict(NULL, grid);
    }
    cr_assert(caught > 1000 && caught < 5000);
}

/* Rows are checked by their sums, so this tries every way to spoil the rows of a band alone,
 * among them those whose errors cancel in a sum. */
Test(fast_paths, bands_that_break_only_rows_are_caught) {
    rng random = rng_stream(4, 0);
    uint8_t grid[CELLS];
    draw_grid(&random, grid);
    unsigned misjudged = 0;
    /* The first column stays, since its orders only renumber the rows. */
    for (unsigned step = 1; step <= 6 * 6 * 6 * 6 * 6 * 6 * 6 * 6; step++) {
        unsigned rows[3] = {0};
        for (unsigned cell = 0; cell < 27; cell++) {
            rows[cell / 9] |= 1U << grid[54 + cell];
        }
        misjudged += verify_grid(classic, grid) != ((rows[0] & rows[1] & rows[2]) == 0x3FE);
        /* An odometer: swapping the upper and the lower pair in turn visits a column's orders. */
        for (unsigned column = 1, turn = step; column < 9; column++, turn /= 6) {
            swap(grid, 63 + column, (turn % 2 ? 54 : 72) + column);
            if (turn % 6) {
                break;
            }
        }
    }
    cr_assert_eq(misjudged, 0);
}

Test(fast_paths, a_scramble_takes_each_cell_from_its_source_and_relabels_it) {
    rng random = rng_stream(5, 0);
    for (unsigned trial = 0; trial < 2000; trial++) {
        scramble change;
        scramble_draw(&change, classic, &random);
        uint8_t board[CELLS];
        uint8_t expected[CELLS];
        uint8_t scrambled[CELLS];
        for (unsigned cell = 0; cell < CELLS; cell++) {
            board[cell] = (uint8_t)rng_below(&random, 10);
        }
        for (unsigned cell = 0; cell < CELLS; cell++) {
            expected[cell] = change.digit[board[change.source[cell]]];
        }
        scramble_apply(&change, board, scrambled);
        cr_assert_arr_eq(scrambled, expected, CELLS);
    }
}

Test(fast_paths, any_byte_in_any_cell_becomes_its_symbol) {
    for (unsigned first = 0; first < 256; first++) {
        uint8_t board[CELLS];
        char expected[CELLS + 1] = {0};
        char text[CELLS + 1];
        memset(text, 'x', sizeof text);
        for (unsigned cell = 0; cell < CELLS; cell++) {
            board[cell] = (uint8_t)(first + cell);
            expected[cell] = ".123456789?"[LESSER(board[cell], 10)];
        }
        board_to_text(classic, board, text);
        cr_assert_arr_eq(text, expected, sizeof text);
    }
}

Test(fast_paths, only_digits_and_dots_are_read_and_a_bad_cell_is_out_of_range) {
    rng random = rng_stream(6, 0);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint8_t expected[CELLS];
        char text[CELLS + 1];
        draw_grid(&random, expected);
        board_to_text(classic, expected, text);
        for (unsigned symbol = 0; symbol < 256; symbol++) {
            uint8_t board[CELLS];
            const bool digit = symbol >= '0' && symbol <= '9';
            const bool valid = digit || symbol == '.';
            text[cell] = (char)symbol;
            const bool accepted = board_from_text(classic, text, board);
            expected[cell] = digit ? (uint8_t)(symbol - '0') : valid ? 0 : GREATER(board[cell], 10);
            if (accepted != valid || memcmp(board, expected, CELLS) != 0) {
                cr_assert_fail("symbol %u in cell %u", symbol, cell);
            }
        }
    }
}

/* Pages 1 and 3 lie between pages that may not be touched. */
Test(fast_paths, boards_may_begin_and_end_where_memory_does) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *pages = mmap(NULL, 5 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(pages, MAP_FAILED);
    cr_assert_eq(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
    cr_assert_eq(mprotect(pages + 3 * page, page, PROT_READ | PROT_WRITE), 0);
    rng random = rng_stream(7, 0);
    for (size_t at_end = 0; at_end < 2; at_end++) {
        uint8_t *first = pages + page + at_end * (page - CELLS);
        uint8_t *second = first + 2 * page;
        scramble change;
        scramble_draw(&change, classic, &random);
        draw_grid(&random, first);
        scramble_apply(&change, first, second);
        cr_assert(verify_solution(classic, second, second));

        char *text = (char *)second - at_end;
        board_to_text(classic, first, text);
        memmove(second, text, CELLS);
        cr_assert(board_from_text(classic, (char *)second, first));
        cr_assert(verify_grid(classic, first));
    }
    munmap(pages, 5 * page);
}
