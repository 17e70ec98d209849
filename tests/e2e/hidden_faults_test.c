/* Faults that show only in a call that is not the timed one, or that look like something harmless.
 */
#include "support/results.h"

#include "base/memory.h"

#include <signal.h>
#include <stdlib.h>

SCRATCH_SUITE(hidden_faults);

#define HUNT(bug) "sbench test " SUBTLE_BUG("solver") " --box 2x2 --time 0.1s --option bug=" bug

/* The first replay command in the text. */
static const char *replay_in(const char *report) {
    const char *command = strstr(report, "replay: ");
    cr_assert_not_null(command, "%s", report);
    command += strlen("replay: ");
    return scratch_text("%.*s", (int)strcspn(command, "\n"), command);
}

Test(hidden_faults, wrong_only_while_it_is_timed_again_for_a_slower_solver) {
    const ran run = run_config(
        "", "[run]\ntime = 50ms\ntimeout = 30s\n" EASY_DATASET "[solver fast]\nplugin = " FAULTY(
                "solver") "\noption.fault = deny\noption.once = log\n"
                          "[solver slow]\nplugin = " FAULTY(
                              "solver") "\noption.fault = slow\noption.log = log\n");
    expect_exit(run, 1);
    expect_no_text(run.out, "No wrong answers");
    json_t *entry = entry_of(saved_result(), "fast", "easy");
    expect_field(entry, "status", "wrong");
    cr_expect(json_is_null(value_at(entry, "ns_per_item")));
    expect_number(entry_of(saved_result(), "slow", "easy"), "rank", 1);
}

Test(hidden_faults, a_hang_on_batches_of_more_than_255) {
    const ran hunted = shell(HUNT("byte_index") " --timeout 0.3s");
    expect_exit(hunted, 1);
    expect_text(unwrapped(hunted.out), "only on a batch of 256 puzzles");
}

Test(hidden_faults, a_hang_on_the_same_puzzle_twice_in_a_row) {
    const ran hunted = shell(HUNT("same_twice") " --timeout 0.3s");
    expect_exit(hunted, 1);
    expect_text(unwrapped(hunted.out), "as puzzle 2 of 2");
    expect_exit(shell("%s", replay_in(strstr(hunted.out, "crashed, in"))), 1);
}

Test(hidden_faults, a_program_that_hangs_on_more_than_one_puzzle) {
    write_file("mine.sh", "read -r one; read -r two && exec sleep 600; echo %s\n", easy_puzzle(0));
    expect_exit(run_config("", "[run]\ntime = 20ms\ntimeout = 0.5s\nscramble = no\n" EASY_DATASET
                               "[solver mine]\ncommand = sh mine.sh\n"),
                0);
    json_t *entry = entry_of(saved_result(), "mine", "easy");
    expect_field(entry, "status", "timeout");
    expect_text(text_at(entry, "failures.0.reason"), "the rest of the batch");
    cr_expect(json_is_null(value_at(entry, "rank")));
}

Test(hidden_faults, a_generator_program_that_is_wrong_only_for_one_board) {
    write_file("mine.sh",
               "sbench generate random --count $1 | if [ $1 = 1 ]; then tr 1 2; else cat; fi\n");
    expect_exit(
        run_config("", QUICK_RUN "[generator mine]\ncommand = sh mine.sh {count}\ncount = 5\n"), 1);
    json_t *entry = entry_of(saved_result(), "mine", NULL);
    expect_field(entry, "status", "wrong");
    expect_text(text_at(entry, "failures.0.reason"), "measures its start-up");
}

Test(hidden_faults, a_crash_whose_report_outlasts_the_timeout) {
    const ran hunted = shell(HUNT("slow_report"));
    expect_exit(hunted, 1);
    expect_text(hunted.out, "crashed, in");
    expect_text(unwrapped(hunted.out), "heap-buffer-overflow");
}

/* Both scripts solve the trivial puzzle that measures their start. Another plugin hides `sat`, so
 * that there is no arbiter. */
static void write_undecided_config(void) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the reference solver takes too long to give up; scripted/ has the same cases");
#endif
    expect_exit(shell("cp " BUILD_DIR "/plugins/bitmask.so sat.so"), 0);
    setenv("SBENCH_PLUGIN_PATH", ".", true);
    static const char *const answers[][2] = {{"denies", "echo unsolvable"},
                                             {"solves", "cat " UNDECIDED ".solution.txt"}};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        write_file(
            answers[i][0],
            "while read -r p; do case $p in *.*.*) %s;; *) echo $p | sbench solve;; esac; done\n",
            answers[i][1]);
    }
    write_file("c.ini", QUICK_RUN
               "scramble = no\nbatch = 1\n[dataset big]\nfile = " UNDECIDED ".txt\n"
               "[solver denies]\ncommand = sh denies\n[solver solves]\ncommand = sh solves\n");
}

Test(hidden_faults, no_solution_that_nobody_can_verify) {
    write_undecided_config();
    const ran run = shell("sbench c.ini --only denies --out out --format github");
    expect_exit(run, 0);
    expect_no_text(run.out, "verified");
    json_t *entry = entry_of(saved_result(), "denies", "big");
    cr_expect_gt(number_at(entry, "unverified"), 0);
    cr_expect(json_is_null(value_at(entry, "rank")) &&
              json_is_null(value_at(entry, "ns_per_item")));
}

Test(hidden_faults, no_solution_where_the_old_version_has_shown_one) {
    write_undecided_config();
    expect_exit(shell("sbench compare solves denies --config c.ini --out out"), 1);
    expect_field(entry_of(saved_result(), "denies", "big"), "status", "wrong");
    expect_field(saved_result(), "comparisons.0.verdict", "inconclusive");
}

Test(hidden_faults, a_generator_with_the_label_of_a_solver) {
    write_file("c.ini", "[solver ada]\nplugin = bitmask\n[generator ada]\nplugin = " FAULTY(
                            "generator") "\noption.min_holes = 10\n");
    const ran hunted = shell("sbench test ada --config c.ini --box 3x3 --time 0.2s");
    expect_exit(hunted, 1);
    expect_text(hunted.out, "solver ada, seed 1");
    expect_text(hunted.out, "Passed");
    expect_text(hunted.out, "generator ada, seed 1");
    expect_text(shell("sbench list ada --config c.ini").out, "ada: generator");
}

Test(hidden_faults, a_program_that_crashes_under_solve) {
    write_easy_puzzles();
    write_file("mine.sh", "tee seen | sbench solve; ! grep -qxF %s seen\n", easy_puzzle(13));
    write_file("c.ini", "[solver mine]\ncommand = sh mine.sh\n");
    const ran stopped = shell("sbench solve easy.txt --solver mine --config c.ini");
    expect_exit(stopped, 1);
    expect_text(stopped.err, "easy.txt:13: exited with code 1");
    cr_expect_eq(count_lines(stopped.out), 11);
}

/* This solver claims a solution for every unsolvable puzzle, and denies the empty board one. */
Test(hidden_faults, shrinking_does_not_trade_one_bug_for_another) {
    const ran hunted = shell(HUNT("two_bugs"));
    expect_exit(hunted, 1);
    const char *failure = strstr(hunted.out, "wrong, in \"no solution\"");
    cr_assert_not_null(failure, "%s", hunted.out);
    const char *puzzle = strrchr(replay_in(failure), ' ') + 1;
    cr_expect_str_eq(shell("echo %s | sbench solve", puzzle).out, "unsolvable\n");
}

Test(hidden_faults, a_wrong_answer_seen_before_ctrl_c) {
    write_easy_puzzles();
    write_file("mine.sh",
               "[ ! -e second ] || { touch waiting; sleep 600; }\n"
               "sed 's/.*[.].*[.].*/unsolvable/' | tee out.txt | sed '/[.]/s/.*/%s/'\n"
               "! grep -q unsolvable out.txt || touch second\n",
               easy_puzzle(0));
    write_file("c.ini", QUICK_RUN EASY_DATASET "[solver mine]\ncommand = sh mine.sh\n");
    const shell_job running = shell_start("exec sbench c.ini --out out");
    cr_assert(shell_eventually("test -e waiting"));
    kill(running.pid, SIGINT);
    expect_exit(shell_finish(running), 128 + SIGINT);
    expect_field(entry_of(saved_result(), "mine", "easy"), "status", "wrong");
}

Test(hidden_faults, a_crash_in_destroy_after_solving) {
    expect_exit(run_config("", QUICK_RUN EASY_DATASET "[solver bad]\nplugin = " FAULTY(
                                   "solver") "\noption.fault = crash_in_destroy\n"),
                1);
    expect_text(text_at(entry_of(saved_result(), "bad", "easy"), "failures.0.reason"),
                "SIGSEGV in destroy");
    expect_exit(shell("sbench solve easy.txt --solver bad --config test.ini"), 1);
    expect_exit(shell("sbench test bad --config test.ini --time 1ms"), 1);
    expect_exit(shell("sbench replay bad --config test.ini %s", easy_puzzle(3)), 1);
}

Test(hidden_faults, a_hang_after_what_looked_like_a_crash_report) {
    write_file("mine.sh",
               "read -r a; read -r b && { echo '==1==ERROR: handled' >&2; sleep 1.5; echo %s; "
               "}\necho %s\n",
               easy_puzzle(0), easy_puzzle(0));
    const ran replayed = shell("sbench replay mine --command 'sh mine.sh' --timeout 0.3s %s %s",
                               easy_puzzle(3), easy_puzzle(4));
    expect_exit(replayed, 1);
    expect_text(replayed.out, "mine: timeout");
}

Test(hidden_faults, a_crash_that_takes_a_batch_is_blamed_on_no_single_line) {
    write_easy_puzzles();
    write_file("mine.sh", "tee seen | sbench solve; [ $(wc -l <seen) -lt 5 ]\n");
    write_file("c.ini", "[solver mine]\ncommand = sh mine.sh\n");
    const ran stopped = shell("sbench solve easy.txt --solver mine --config c.ini");
    expect_exit(stopped, 1);
    expect_text(stopped.err, "lines 2 to 21, but not on a second try with one puzzle");
}
