/* What real processes add to a time, or hide from it: a first call, a child and a pause. */
#include "support/results.h"

SCRATCH_SUITE(clocks);

#define IRREGULAR(label) "[solver " label "]\nplugin = " VERSION("irregular") "\n"

static ran compare_with(const char *options_of_new) {
    write_easy_puzzles();
    write_file("test.ini",
               QUICK_RUN "threshold = 300%%\n" EASY_DATASET IRREGULAR("old")
                   IRREGULAR("new") "%s\n",
               options_of_new);
    return shell("sbench compare old new --config test.ini --out out");
}

Test(clocks, a_table_of_the_first_call_is_shown_as_set_up) {
    const ran compared = compare_with("option.table = 30000");
    expect_exit(compared, 0);
    expect_text(unwrapped(compared.out), "set-up, which is not judged");
    cr_expect_gt(number_at(entry_of(saved_result(), "new", "easy"), "setup_ns"), 1e6);
    expect_text(
        unwrapped(run_config("", QUICK_RUN EASY_DATASET IRREGULAR("a") "option.table = 30000").out),
        "set-up takes another");
}

/* The worker itself uses little processor time, and never sleeps. */
Test(clocks, the_work_of_a_child_counts) {
    expect_exit(run_config("", "[run]\ntime = 5ms\ntimeout = 30s\n" EASY_DATASET IRREGULAR(
                                   "a") "option.cost = 50000\noption.child = 1"),
                0);
    cr_expect_geq(number_at(saved_result(), "results.0.ns_per_item.estimate"), 49e6);
}

Test(clocks, a_pause_of_the_whole_job_counts_for_nothing) {
    write_easy_puzzles();
    write_file("test.ini", QUICK_RUN EASY_DATASET IRREGULAR("a"));
    const shell_job running =
        shell_start("exec sbench test.ini --set solver.a.option.stops=$$ --out out");
    cr_assert(shell_eventually("grep -qs '^State:.T' /proc/$(readlink stopped)/status"));
    expect_exit(shell("sleep 0.8; kill -CONT $(readlink stopped) %d", running.pid), 0);
    expect_exit(shell_finish(running), 0);
    cr_expect_lt(number_at(saved_result(), "results.0.measured_ns"), 0.7e9);
}
