/* `persistent = yes`, on shell scripts that answer each line as it comes. */
#include "support/results.h"

SCRATCH_SUITE(persistent);

#define MINE "[solver mine]\ncommand = ./mine\npersistent = yes\n"
#define PLAIN_RUN QUICK_RUN "scramble = no\n" EASY_DATASET

/* The easy puzzles all have one solution, and the first puzzle of each process lacks only its last
 * cell. `quirk` runs before each other answer, with the puzzle in $p. */
static void write_solver(const char *quirk) {
    write_file("mine",
               "#!/bin/sh\necho >>starts\nread -r p && echo \"${p%%.}8\"\n"
               "while read -r p; do a=%s; %s\necho \"$a\"; done\n",
               easy_puzzle(0), quirk);
    expect_exit(shell("chmod +x mine"), 0);
}

static const char *at_line_7(const char *deed) {
    return scratch_text("[ \"$p\" != %s ] || %s", easy_puzzle(7), deed);
}

static json_t *run_solver(const char *quirk, const char *options, int code) {
    write_solver(quirk);
    expect_exit(run_config(options, PLAIN_RUN MINE), code);
    return entry_of(saved_result(), "mine", "easy");
}

static void expect_failure(json_t *entry, const char *status, const char *reason) {
    expect_field(entry, "status", status);
    expect_text(text_at(entry, "failures.0.reason"), reason);
    expect_number(entry, "failures.0.line", 7);
    const char *replay = text_at(entry, "failures.0.replay");
    expect_text(replay, "--persistent yes");
    expect_text(shell("mkdir -p away && cd away && %s", replay).out, status);
}

Test(persistent, gives_times_and_latencies_without_a_start_for_each_call) {
    json_t *entry = run_solver("", "--set run.batch=1", 0);
    expect_healthy(entry);
    expect_number(entry, "latency.items", EASY_COUNT);
    cr_expect(json_is_null(value_at(entry, "startup_ns")));
    cr_expect_leq(count_lines(read_file("starts")), size_at(entry, "rounds") + 1);
}

Test(persistent, a_fault_is_traced_to_its_puzzle) {
    expect_failure(run_solver(at_line_7("a=$p"), "", 1), "wrong", "standard output, line");
    expect_failure(run_solver(at_line_7("a=oops"), "", 1), "wrong", "\"oops\"");
    expect_failure(run_solver(at_line_7("exit 3"), "", 1), "crashed", "exited with code 3");
    expect_failure(run_solver(at_line_7("exit 0"), "", 1), "crashed", "until its input ends");
}

Test(persistent, a_hang_is_traced_to_its_puzzle) {
    expect_failure(run_solver(at_line_7("sleep 100"), "--timeout 1s", 0), "timeout", "no answer");
}

Test(persistent, a_wrong_first_answer_is_not_lost) {
    write_solver("");
    expect_exit(shell("sed -i 's/}8/}1/' mine"), 0);
    expect_exit(run_config("", PLAIN_RUN MINE), 1);
    expect_text(text_at(saved_result(), "results.0.failures.0.reason"), "trivial puzzle");
}

Test(persistent, a_program_that_holds_its_answers_back_is_told_to_flush) {
    write_solver("");
    const char *const commands[] = {"sh -c './mine | tail -n 99'", "sh -c 'tail -n 99 | ./mine'"};
    for (size_t i = 0; i < 2; i++) {
        const ran told = shell("sbench replay \"%s\" --persistent yes --timeout 0.1s %s",
                               commands[i], easy_puzzle(3));
        cr_expect_neq(told.code, 0);
        expect_text(unwrapped(scratch_text("%s%s", told.out, told.err)), "flush=True");
    }
}

Test(persistent, solve_takes_more_than_a_pipe_holds_and_names_a_line) {
    write_solver(at_line_7("exit 3"));
    const ran solved = shell("(yes %s | head -n 5000; echo %s) >many.txt; "
                             "sbench solve many.txt --solver ./mine --persistent yes",
                             easy_puzzle(9), easy_puzzle(7));
    expect_exit(solved, 1);
    cr_expect_eq(count_lines(solved.out), 5000);
    expect_text(solved.err, "many.txt:5001");
}

Test(persistent, a_baseline_keeps_the_key) {
    run_solver("", "", 0);
    expect_exit(shell("sbench baseline test.ini kept"), 0);
    write_solver(at_line_7("exit 3"));
    expect_exit(shell("sbench gate test.ini --against kept --out gated"), 1);
    json_t *result = load_json("gated/result.json");
    for (int side = 0; side < 2; side++) {
        cr_expect(json_is_true(value_at(result, scratch_text("strategies.%d.persistent", side))));
    }
}

Test(persistent, is_hunted_at_each_limit) {
    write_file("mine",
               "#!/bin/sh\nwhile read -r p; do\n"
               "echo \"$p\" | sbench solve --threads 1 $([ $1 = 1 ] || echo --count 1)\ndone\n");
    const ran hunted =
        shell("sbench test 'sh mine {limit}' --persistent yes --time 1ms --timeout 30s");
    expect_exit(hunted, 1);
    expect_text(unwrapped(hunted.out), "counted 1 solution, but");
    expect_text(hunted.out, "--persistent yes");
}

Test(persistent, takes_no_placeholder_of_one_run) {
    expect_refusal(
        run_config("", PLAIN_RUN "[solver mine]\ncommand = cat {in}\npersistent = yes\n"),
        "cannot have {in}");
}
