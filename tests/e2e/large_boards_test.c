/* Solving and making boards above 9x9 with the tools. */
#include "base/memory.h"
#include "support/results.h"
#include "support/sat.h"

SCRATCH_SUITE(large_boards);

Test(large_boards, solve_and_check_take_a_board_that_stalls_a_plain_search) {
    sat_require();
    const ran solved = shell("sbench solve " UNDECIDED ".txt --option search=yes | sbench check");
    expect_text(solved.out, "unique:     1\n");
    expect_text(solved.out, "holes:      0 to 0\n");
    expect_text(shell("sbench check " UNDECIDED ".txt").out, "multiple:   1 ");
}

Test(large_boards, solve_still_takes_the_option_of_bitmask) {
    expect_exit(shell("sbench generate holes --box 4x4 --count 2 | "
                      "sbench solve --option order=first"),
                0);
}

Test(large_boards, a_build_without_sat_solves_with_bitmask) {
    expect_exit(shell("mkdir plugins && cp " BUILD_DIR "/sbench . && cp " BUILD_DIR
                      "/plugins/bitmask.so plugins"),
                0);
    const ran checked = shell("sbench generate holes --box 5x5 --count 3 --option unique=yes | "
                              "./sbench check");
    expect_exit(checked, 0);
    expect_text(checked.out, "unique:     3\n");
}

Test(large_boards, sat_exports_nothing_but_its_entry_point) {
    sat_require();
    cr_expect_str_eq(shell("nm -D --defined-only --format=just-symbols " SAT_PLUGIN).out,
                     "sbench_plugin_v1\n");
}

/* The hashes are those of the first release's output. */
Test(large_boards, a_seed_gives_the_boards_that_it_always_gave) {
    static const char *const cases[][2] = {
        {"random --box 3x3", "d6370e28ec931e3a"},
        {"random --box 4x4", "e76b69716a642880"},
        {"holes --box 4x4 --option unique=yes --option max_holes=150", "a3f143f44c7b8a54"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(shell("sbench generate %s --count 3 --seed 7 | sha256sum", cases[i][0]).out,
                    cases[i][1]);
    }
}
