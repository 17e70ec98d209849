/* Ending a run from outside, while a plugin hangs and has a child outside its process group. */
#include "support/results.h"

#include <signal.h>

SCRATCH_SUITE(signals);

#define HANGING                       \
    "[solver bad]\nplugin = " FAULTY( \
        "solver") "\n"                \
                  "option.fault = hang_with_child\noption.log = log\n"

/* The log's lines start with process ids. A zombie, which awaits a slow init, counts as gone. */
#define NONE_LEFT \
    "for p in $(cut -d' ' -f1 log); do grep -q '^State:.[^Z]' /proc/$p/status && exit 1; done; :"

static ran end_run_with(int signal_number) {
    write_easy_puzzles();
    write_file("test.ini",
               QUICK_RUN EASY_DATASET "[dataset later]\nfile = easy.txt\n[solver dlx]\n" HANGING);
    const shell_job running =
        shell_start("exec sbench test.ini --only dlx --only bad/later --out out");
    cr_assert(shell_eventually("grep -q child log"));
    expect_exit(shell(NONE_LEFT), 1);
    kill(-running.pid, signal_number);
    const ran ended = shell_finish(running);
    expect_exit(ended, 128 + signal_number);
    cr_expect(json_is_true(value_at(saved_result(), "interrupted")));
    return ended;
}

static void expect_orderly_end(int signal_number) {
    const ran ended = end_run_with(signal_number);
    expect_text(ended.out, "dlx");
    expect_text(ended.err, "to finish, run: sbench run --resume out");
    expect_exit(shell(NONE_LEFT), 0);
    cr_expect_eq(size_at(saved_result(), "results"), 1);
    expect_healthy(entry_of(saved_result(), "dlx", "easy"));
}

Test(signals, ctrl_c_keeps_finished_results_and_leaves_no_worker) {
    expect_orderly_end(SIGINT);
}

Test(signals, sigterm_does_the_same) {
    expect_orderly_end(SIGTERM);
}

/* resume_test.c checks which results the last checkpoint keeps. */
Test(signals, sigkill_leaves_no_worker) {
    end_run_with(SIGKILL);
    cr_expect(shell_eventually(NONE_LEFT));
}

/* sbench watches the files that a probe opens. Once it is dead, the keeper can open none. */
Test(signals, sigkill_during_a_probe_leaves_no_worker) {
    write_easy_puzzles();
    write_file("test.ini", QUICK_RUN EASY_DATASET HANGING);
    const shell_job running = shell_start("exec sbench baseline test.ini base");
    cr_assert(shell_eventually("grep -q child log"));
    kill(running.pid, SIGKILL);
    expect_exit(shell_finish(running), 128 + SIGKILL);
    cr_expect(shell_eventually(NONE_LEFT));
}

Test(signals, a_timeout_ends_the_plugins_children_too) {
    expect_exit(run_config("", "[run]\ntime = 5ms\ntimeout = 0.3s\n" EASY_DATASET HANGING), 0);
    expect_field(entry_of(saved_result(), "bad", "easy"), "status", "timeout");
    expect_exit(shell(NONE_LEFT), 0);
}
