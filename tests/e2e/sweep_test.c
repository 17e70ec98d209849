/* sweep.KEY and cores = N. */
#include "support/projects.h"

#include <sched.h>
#include <signal.h>

SCRATCH_SUITE(sweep);

#define ONE_LAYOUT QUICK_RUN "relink = no\n" EASY_DATASET
#define THREADED "source = " THREADED_SOURCE "\ncflags = -D_GNU_SOURCE -pthread\n"
#define ORDERS "[solver bitmask]\nsweep.option.order = fewest | first\n"

static int usable_cores(void) {
    cpu_set_t allowed;
    cr_assert_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    return CPU_COUNT(&allowed);
}

Test(sweep, each_combination_is_built_and_the_reports_name_the_winner) {
    const ran run =
        run_config("", ONE_LAYOUT "[solver m]\nsource = " SOLVE_SOURCE
                                  "\nfunction = solve\nsweep.flags = 1..2\n"
                                  "sweep.cflags = -DREPEATS=1 | -DREPEATS=300 | -DWRONG\n"
                                  "[solver dlx]\n");
    expect_exit(run, 1);
    json_t *slow = entry_of(saved_result(), "m (flags=2, -DREPEATS=300)", "easy");
    expect_field(slow, "parameters.flags", "2");
    expect_field(slow, "parameters.cflags", "-DREPEATS=300");
    expect_field(entry_of(saved_result(), "m (flags=1, -DWRONG)", "easy"), "status", "wrong");
    cr_expect_str_eq(dump_json(value_at(entry_of(saved_result(), "dlx", "easy"), "parameters")),
                     "{}");

    const char *sentence = strstr(unwrapped(run.out), "In the sweep of m, (flags=");
    cr_assert(sentence, "%s", run.out);
    cr_expect(!strncmp(sentence + strlen("In the sweep of m, (flags=1"), ", -DREPEATS=1)", 14));
    expect_text(sentence, "; 2 of 6 could not be ranked.");
    expect_text(read_file("out/report.md"), "In the sweep of m");
    const char *page = read_file("out/report.html");
    expect_text(page, "over <code>flags</code>");
    expect_text(page, "<th>cflags = -DREPEATS=300</th>");
    cr_expect_str_eq(shell("sbench report out --format html").out, page);
}

Test(sweep, a_generator_s_count_is_swept) {
    const ran run = run_config("", QUICK_RUN "[generator permutation]\nsweep.count = 3 | 500\n");
    expect_exit(run, 0);
    expect_number(entry_of(saved_result(), "permutation (count=3)", NULL), "covered", 3);
    expect_number(entry_of(saved_result(), "permutation (count=500)", NULL), "covered", 500);
    expect_text(run.out, "In the sweep of permutation");
}

Test(sweep, its_label_selects_all_combinations_and_is_no_single_strategy) {
    expect_exit(run_config("--only bitmask/easy", ONE_LAYOUT ORDERS "[solver dlx]\n"), 0);
    cr_expect_eq(size_at(saved_result(), "results"), 2);
    expect_refusal(shell("sbench compare bitmask dlx --config test.ini"),
                   "name one of its combinations, such as \"bitmask (order=fewest)\"");
    expect_exit(shell("sbench replay 'bitmask (order=first)' --config test.ini %s", easy_puzzle(5)),
                0);
}

Test(sweep, a_gate_compares_each_combination_with_its_own_old_version) {
    start_project("", "true");
    write_file("repo/ci.ini",
               ROUGH_RUN "relink = no\n"
                         "[dataset easy]\nfile = ../easy.txt\n[solver mine]\nsource = mine.c\n"
                         "function = solve\nsweep.cflags = -DPLAIN | -DOTHER\n");
    in_project(COMMIT_ALL);
    expect_exit(shell("sbench baseline repo/ci.ini kept"), 0);
    write_solver("#ifdef OTHER\n" SLOW "\n#endif");
    for (int i = 0; i < 2; i++) {
        expect_exit(gate_project(i ? "kept" : "git:HEAD"), 3);
        expect_field(saved_result(), "comparisons.1.new", "mine (-DOTHER)");
        expect_field(saved_result(), "comparisons.1.verdict", "slower");
        cr_expect_str_neq(text_at(saved_result(), "comparisons.0.verdict"), "slower");
    }
}

Test(sweep, a_plugin_and_a_program_get_the_cores_that_they_ask_for) {
    if (usable_cores() < 2) {
        cr_skip_test("there is only one core");
    }
    write_file("two.sh", "[ \"$(nproc)\" = 2 ] && exec sbench solve -\n");
    const ran run = run_config("", ONE_LAYOUT "[solver t]\n" THREADED "sweep.cores = 2 | 1\n"
                                              "[solver p]\ncommand = sh two.sh\ncores = 2\n");
    expect_exit(run, 0);
    expect_field(entry_of(saved_result(), "t (cores=1)", "easy"), "variant", "1 threads");
    expect_field(entry_of(saved_result(), "t (cores=2)", "easy"), "variant", "2 threads");
    expect_number(entry_of(saved_result(), "p", "easy"), "cores", 2);
    expect_number(entry_of(saved_result(), "t (cores=2)", "easy"), "cores", 2);
    expect_text(unwrapped(run.out), "on 2 cores, with ");
    expect_text(unwrapped(run.out), "of processor time per puzzle and a speed-up of ");
}

Test(sweep, more_cores_than_there_are_is_unsupported_and_says_why) {
    const ran run = run_config("", ONE_LAYOUT "[solver dlx]\ncores = %d\n", usable_cores() + 1);
    expect_exit(run, 0);
    expect_field(entry_of(saved_result(), "dlx", "easy"), "status", "unsupported");
    expect_text(unwrapped(run.out), scratch_text("sbench may use only %d here", usable_cores()));
}

Test(sweep, other_work_on_the_cores_of_a_threaded_solver_is_named) {
    if (usable_cores() < 2) {
        cr_skip_test("there is only one core");
    }
    const shell_job load =
        shell_start("for i in $(seq %d); do timeout --foreground 60 yes >/dev/null & done; wait",
                    usable_cores());
    const ran run = run_config("--time 300ms", ONE_LAYOUT "[solver t]\n" THREADED "cores = %d\n",
                               usable_cores());
    kill(-load.pid, SIGTERM);
    shell_finish(load);
    expect_exit(run, 0);
    expect_text(saved_warnings(), "the strategies with several cores were slowed");
}
