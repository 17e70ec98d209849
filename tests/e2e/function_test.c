/* Libraries with the field's usual C function. */
#include "support/results.h"

SCRATCH_SUITE(function);

static json_t *run_library(int flags, int limit, int code) {
    expect_exit(run_config("",
                           QUICK_RUN "limit = %d\n" EASY_DATASET "[solver peer]\nplugin = " FAULTY(
                               "library") "\n"
                                          "function = UsualSolve\nflags = %d\n",
                           limit, flags),
                code);
    json_t *entry = entry_of(saved_result(), "peer", "easy");
    if (code) {
        expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
    }
    return entry;
}

Test(function, is_timed_with_its_guesses) {
    json_t *entry = run_library(0, 1, 0);
    expect_healthy(entry);
    expect_number(entry, "counters.guesses", 7);
}

Test(function, need_not_fill_the_solution_when_it_counts) {
    expect_healthy(run_library(0, 2, 0));
}

Test(function, has_its_grids_checked_at_every_limit) {
    expect_text(text_at(run_library(1, 1, 1), "failures.0.reason"), "given");
    expect_text(text_at(run_library(1, 2, 1), "failures.0.reason"), "given");
}

Test(function, has_its_counts_checked) {
    expect_text(text_at(run_library(2, 2, 1), "failures.0.reason"), "counted 2");
}

Test(function, may_crash) {
    expect_field(run_library(3, 1, 1), "status", "crashed");
}

Test(function, may_end_its_grid_with_a_newline_but_write_no_more) {
    expect_healthy(run_library(5, 1, 0));
    expect_text(text_at(run_library(6, 1, 1), "failures.0.reason"), "wrote outside");
}

Test(function, that_only_counts_is_told_of_the_key) {
    expect_text(text_at(run_library(4, 2, 1), "failures.0.reason"), "solutions = no");
}
