/* sbench rate, the mix that check shows, and the minimal generator's difficulty. */
#include "base/memory.h"
#include "support/boards.h"
#include "support/results.h"

SCRATCH_SUITE(rate);

static const char *const classes[] = {"simple", "easy", "intermediate", "expert"};

Test(rate, classes_are_those_of_qqwing) {
    if (shell("command -v qqwing").code) {
        cr_skip_test("qqwing is not installed");
    }
    expect_exit(
        shell("sbench generate minimal --count 1003 > set && "
              "qqwing --solve --stats --csv --nosolution < set | "
              "awk -F, 'NR > 1 { print tolower($(NF - 1)) }' | paste -d ' ' - set > theirs"),
        0);
    expect_exit(shell("sbench rate set | cmp - theirs"), 0);
    cr_expect_eq(count_lines(shell("cut -d ' ' -f 1 theirs | sort -u").out), 4);
}

Test(rate, a_puzzle_without_one_solution_has_no_class) {
    const ran rated =
        shell("printf '1234341221434321\\n11..............\\n1...............\\n' | sbench rate");
    expect_exit(rated, 0);
    cr_expect_str_eq(rated.out, "simple 1234341221434321\nunsolvable 11..............\n"
                                "multiple 1...............\n");
}

/* The blanks include every 25, which a set of 16 digits would lose. */
Test(rate, the_largest_boards_are_rated_too) {
    const geometry shape = geometry_of(5, 5);
    uint8_t board[MAX_CELLS];
    char text[MAX_CELLS + 1];
    pattern_grid(shape, board);
    for (size_t cell = 0; cell < shape.cells; cell++) {
        board[cell] = board[cell] == 25 || cell % 26 == 0 ? 0 : board[cell];
    }
    board_to_text(shape, board, text);
    expect_text(shell("echo %s | sbench rate", text).out, "simple ");
}

Test(rate, minimal_makes_each_class_and_check_counts_them) {
    const char *const boxes[] = {"3x3", "3x2", "2x4"};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        expect_exit(shell(": > all"), 0);
        for (size_t j = 0; j < COUNT_OF(classes); j++) {
            const ran made =
                shell("sbench generate minimal --box %s --count %zu --option difficulty=%s | "
                      "tee -a all | sbench rate --box %s | grep -c '^%s '",
                      boxes[i], j + 1, classes[j], boxes[i], classes[j]);
            cr_expect_str_eq(made.out, scratch_text("%zu\n", j + 1), "%s", made.err);
        }
        expect_text(
            shell("(cat all; head -n 1 all | tr 1-9 .) | sbench check --box %s", boxes[i]).out,
            "difficulty: 1 simple, 2 easy, 3 intermediate, 4 expert\n");
        expect_text(shell("sbench check all --box %s --format json", boxes[i]).out,
                    "\"intermediate\": 3");
    }
}

Test(rate, minimal_refuses_a_class_that_it_cannot_make) {
    expect_refusal(shell("sbench generate minimal --box 2x2 --count 1 --option difficulty=expert"),
                   "difficulty=expert takes sides from 6 to 16");
    expect_refusal(shell("sbench generate minimal --box 4x4 --count 1 --option difficulty=simple"),
                   "too rare at 16x16");
}
