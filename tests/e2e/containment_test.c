/* Plugins that misuse their process. Each spoils its own result at most, and leaves nothing. */
#include "support/leftover_processes.h"
#include "support/results.h"

SCRATCH_SUITE(containment);

#define SOLVER "[solver bad]\nplugin = " PROCESS_MISUSE("solver") "\n"
#define GENERATOR "[generator bad]\ncount = 50\nplugin = " PROCESS_MISUSE("generator") "\n"

/* The healthy solver comes after the damage. */
static json_t *run_misuse(const char *section, const char *misuse, const char *status) {
    const bool hangs = strcmp(status, "timeout") == 0;
    write_easy_puzzles();
    write_file("few.txt", "%s\n%s\n%s\n", easy_puzzle(3), easy_puzzle(4), easy_puzzle(5));
    write_file("test.ini",
               QUICK_RUN "[dataset few]\nfile = few.txt\n%s%soption.misuse = %s\n[solver dlx]\n",
               hangs ? "timeout = 0.5s\n" : "", section, misuse);
    const ran run =
        shell(MARKED "sbench test.ini --out out %s 9>ours", hangs ? "--set run.complete=no" : "");
    expect_exit(shell(NO_PROCESS_LEFT), 0);
    expect_exit(run, strcmp(status, "crashed") == 0);
    cr_expect_str_empty(read_file("ours"), "the plugin wrote to a file of sbench's caller");
    json_t *healthy = entry_of(saved_result(), "dlx", "few");
    expect_field(healthy, "status", "ok");
    cr_expect_gt(number_at(healthy, "ns_per_item.estimate"), 0);

    json_t *entry = entry_of(saved_result(), "bad", strstr(section, "[solver") ? "few" : NULL);
    expect_field(entry, "status", status);
    return entry;
}

static void expect_reason(json_t *entry, const char *reason) {
    expect_text(text_at(entry, "failures.0.reason"), reason);
}

Test(containment, scribbling_over_shared_memory_is_a_crash) {
    expect_reason(run_misuse(SOLVER, "scribble", "crashed"), "outside");
    expect_reason(run_misuse(GENERATOR, "scribble", "crashed"), "outside");
}

Test(containment, what_a_dead_worker_scribbled_is_not_believed) {
    expect_reason(run_misuse(SOLVER, "scribble_and_crash", "crashed"), "SIGKILL");
    expect_reason(run_misuse(GENERATOR, "scribble_and_crash", "crashed"), "SIGKILL");
}

Test(containment, an_overwritten_time_is_noticed) {
    expect_exit(run_config("--set run.batch=1",
                           QUICK_RUN EASY_DATASET SOLVER "option.misuse = shorten_time\n"),
                1);
    expect_reason(entry_of(saved_result(), "bad", "easy"), "damaged");
}

Test(containment, a_thread_or_a_child_that_goes_on_scribbling_is_a_crash) {
    for (int i = 0; i < 2; i++) {
        const char *section = i ? SOLVER : GENERATOR;
        expect_reason(run_misuse(section, "scribble_in_thread", "crashed"), "outside");
        expect_reason(run_misuse(section, "scribble_in_child", "crashed"), "outside");
    }
}

Test(containment, an_answer_that_changes_after_its_check_is_never_printed) {
    const ran made = shell("for seed in $(seq 30); do sbench generate %s --count 200000 "
                           "--seed $seed --option misuse=flicker; done | uniq",
                           PROCESS_MISUSE("generator"));
    cr_expect_eq(count_lines(made.out), 1, "it makes one grid, but these came:\n%s", made.out);
    expect_text(made.err, "blank");
}

Test(containment, a_thread_left_running_ends_with_its_worker) {
    run_misuse(SOLVER, "leave_thread", "ok");
}

Test(containment, a_forked_copy_that_returns_does_not_answer) {
    run_misuse(SOLVER, "fork_and_return", "ok");
}

Test(containment, a_daemon_ends_with_its_worker) {
    run_misuse(SOLVER, "daemonise", "ok");
}

Test(containment, closing_every_descriptor_is_a_crash) {
    run_misuse(SOLVER, "close_all", "crashed");
}

Test(containment, writing_to_every_descriptor_reaches_no_file) {
    expect_reason(run_misuse(SOLVER, "write_to_all", "crashed"), "garbled");
}

Test(containment, blocking_signals_does_not_escape_the_timeout) {
    run_misuse(SOLVER, "block_signals", "timeout");
}

Test(containment, ignoring_signals_does_not_escape_the_timeout) {
    run_misuse(SOLVER, "ignore_signals", "timeout");
}

Test(containment, stopping_itself_is_a_timeout) {
    run_misuse(SOLVER, "stop", "timeout");
}

Test(containment, printing_without_end_is_a_timeout) {
    run_misuse(SOLVER, "flood", "timeout");
}

Test(containment, signalling_its_process_group_hits_only_itself) {
    expect_reason(run_misuse(SOLVER, "signal_group", "crashed"), "SIGTERM");
}

Test(containment, a_message_without_an_end_is_cut_and_cleaned) {
    expect_reason(run_misuse(SOLVER, "garble_message", "crashed"), "reported a failure");
}

Test(containment, changing_the_folder_is_harmless) {
    run_misuse(SOLVER, "change_folder", "ok");
}

Test(containment, hanging_in_destroy_is_harmless) {
    run_misuse(SOLVER, "hang_in_destroy", "ok");
}

Test(containment, hanging_in_a_constructor_is_a_crash) {
    write_easy_puzzles();
    write_file("test.ini", QUICK_RUN EASY_DATASET "[solver bad]\nplugin = %s\n[solver dlx]\n",
               PROCESS_MISUSE("constructor"));
    expect_exit(shell(MARKED "sbench test.ini --out out --set run.timeout=1s"), 1);
    expect_exit(shell(NO_PROCESS_LEFT), 0);
    expect_healthy(entry_of(saved_result(), "dlx", "easy"));
    expect_reason(entry_of(saved_result(), "bad", "easy"), "hung while loading");
}
