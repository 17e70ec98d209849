/* Solvers that go wrong, each beside a healthy one. */
#include "support/results.h"

SCRATCH_SUITE(faults);

enum { BAD_LINE = 7 };

/* The faulty solver comes first, so that the healthy one runs after the damage. */
static json_t *run_faulty(const char *fault, const char *options, int code) {
    const ran run = run_config(options,
                               QUICK_RUN EASY_DATASET "[solver bad]\nplugin = " FAULTY(
                                   "solver") "\n"
                                             "option.fault = %s\noption.holes = %d\n[solver dlx]\n",
                               fault, BAD_LINE);
    expect_exit(run, code);
    json_t *result = saved_result();
    expect_healthy(entry_of(result, "dlx", "easy"));
    json_t *entry = entry_of(result, "bad", "easy");
    if (code == 1) {
        expect_text(run.out, text_at(entry, "failures.0.replay"));
    }
    expect_no_text(run.out, "chatter");
    return entry;
}

static void expect_blame(json_t *entry, const char *status, const char *reason) {
    expect_field(entry, "status", status);
    expect_field(entry, "failures.0.kind", status);
    expect_text(text_at(entry, "failures.0.reason"), reason);
    expect_field(entry, "failures.0.puzzle", easy_puzzle(BAD_LINE));
    for (size_t i = 0; i < size_at(entry, "failures"); i++) {
        expect_number(entry, scratch_text("failures.%zu.line", i), BAD_LINE);
    }
    expect_number(entry, "covered", EASY_COUNT);
}

static void expect_failure(const char *fault, const char *options, const char *status,
                           const char *reason) {
    json_t *entry = run_faulty(fault, options, 1);
    expect_blame(entry, status, reason);
    cr_expect_geq(number_at(entry, status), 1);
    cr_expect(json_is_null(value_at(entry, "ns_per_item")));
    const char *replay = text_at(entry, "failures.0.replay");
    expect_text(replay, easy_puzzle(BAD_LINE));
    const ran again = shell("mkdir elsewhere && cd elsewhere && %s", replay);
    expect_exit(again, 1);
    expect_text(unwrapped(again.out), reason);
}

Test(faults, a_crash_is_traced_to_its_puzzle) {
    expect_failure("crash", "", "crashed", "SIGSEGV");
}

Test(faults, the_last_words_before_an_abort_are_quoted) {
    expect_failure("abort", "", "crashed", "my last words");
}

Test(faults, exiting_with_success_is_a_crash) {
    expect_failure("exit", "", "crashed", "exited with code 0");
}

Test(faults, a_reported_failure_is_a_crash) {
    expect_failure("fail", "", "crashed", "out of ideas");
}

Test(faults, eating_memory_ends_at_the_limit) {
    expect_failure("eat_memory", "--set run.memory=64M", "crashed", "memory limit");
}

Test(faults, closing_the_workers_files_is_a_crash) {
    expect_failure("close_files", "", "crashed", "closed");
}

Test(faults, writing_behind_the_answers_is_a_crash) {
    expect_failure("overrun", "", "crashed", "outside");
}

Test(faults, damage_that_shows_after_the_call_is_traced_wherever_its_puzzle_stands) {
    for (int seed = 2; seed < 8; seed++) {
        const char *options = scratch_text("--time 0.1s --seed %d", seed);
        expect_blame(run_faulty("overrun", options, 1), "crashed", "outside");
    }
}

Test(faults, puzzles_cannot_be_changed) {
    expect_failure("change_puzzle", "", "crashed", "SIGSEGV");
}

Test(faults, writing_nothing_is_wrong) {
    expect_failure("write_nothing", "", "wrong", "no answer");
}

Test(faults, a_count_without_a_grid_is_wrong) {
    expect_failure("write_no_grid", "", "wrong", "wrote none");
}

Test(faults, a_valid_grid_that_ignores_the_givens_is_wrong) {
    expect_failure("ignore_givens", "", "wrong", "given");
}

Test(faults, a_repeated_digit_is_wrong) {
    expect_failure("repeat_digit", "", "wrong", "twice");
}

Test(faults, a_blank_is_wrong) {
    expect_failure("leave_blank", "", "wrong", "blank");
}

Test(faults, counting_beyond_the_limit_is_wrong) {
    expect_failure("overcount", "", "wrong", "limit");
}

Test(faults, a_second_solution_that_does_not_exist_is_wrong) {
    expect_failure("overcount", "--set run.limit=2", "wrong", "counted 2");
}

Test(faults, denying_a_solution_is_wrong) {
    expect_failure("deny", "", "wrong", "no solution");
}

Test(faults, missing_a_second_solution_is_wrong) {
    write_file("open.txt", "%081d\n", 0);
    expect_exit(run_config("",
                           QUICK_RUN "[dataset open]\nfile = open.txt\nlimit = 2\n[solver bad]\n"
                                     "plugin = " FAULTY("solver") "\noption.fault = undercount\n"),
                1);
    json_t *entry = entry_of(saved_result(), "bad", "open");
    expect_text(text_at(entry, "failures.0.reason"), "at least 2");
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(faults, a_hang_is_a_timeout_with_a_lower_bound) {
    json_t *entry = run_faulty("hang", "--set dataset.easy.timeout=0.5s", 0);
    expect_blame(entry, "timeout", "timeout");
    cr_expect_geq(number_at(entry, "timed_out"), 1);
    cr_expect_geq(number_at(entry, "ns_per_item.estimate"), 0.5e9 / EASY_COUNT);
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(faults, giving_up_is_a_timeout_and_no_wrong_answer) {
    expect_blame(run_faulty("give_up", "", 0), "timeout", "gave up");
}

Test(faults, printing_is_harmless) {
    expect_healthy(run_faulty("print", "", 0));
}

Test(faults, an_unsupported_solver_is_no_failure) {
    json_t *entry = run_faulty("unsupported", "", 0);
    expect_field(entry, "status", "unsupported");
    expect_text(text_at(entry, "note"), "Tuesday");
    cr_expect(json_is_null(value_at(entry, "ns_per_item")));
}

Test(faults, a_crash_in_create_is_a_result) {
    json_t *entry = run_faulty("crash_in_create", "", 1);
    expect_text(text_at(entry, "failures.0.reason"), "create");
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(faults, a_crash_while_loading_is_a_result) {
    expect_exit(run_config("", QUICK_RUN EASY_DATASET "[solver bad]\nplugin = " UNLOADABLE(
                                   "aborting_constructor") "\n[solver dlx]\n"),
                1);
    expect_healthy(entry_of(saved_result(), "dlx", "easy"));
    json_t *entry = entry_of(saved_result(), "bad", "easy");
    expect_field(entry, "status", "crashed");
    expect_text(text_at(entry, "failures.0.reason"), "loading");
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

/* The budget is far more than it takes to get warm, and the fault ends the measuring. */
static void expect_warm_failure(const char *fault, const char *status) {
    expect_exit(run_config("--time 60s",
                           QUICK_RUN EASY_DATASET "[solver bad]\nplugin = " FAULTY(
                               "solver") "\n"
                                         "option.fault = %s\noption.after = 500\n",
                           fault),
                1);
    json_t *entry = entry_of(saved_result(), "bad", "easy");
    expect_field(entry, "status", status);
    cr_expect(json_is_null(value_at(entry, "ns_per_item")));
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(faults, going_wrong_only_once_warm_is_caught_and_replayed) {
    expect_warm_failure("ignore_givens", "wrong");
}

Test(faults, crashing_only_once_warm_is_caught_and_replayed) {
    expect_warm_failure("crash", "crashed");
}

Test(faults, a_whole_run_is_replayed_from_any_folder) {
    write_easy_puzzles();
    write_file("c.ini", QUICK_RUN "[solver bad]\noption.fault = deny\noption.after = 500\n");
    expect_exit(shell("mkdir away lib && cp " FAULTY(
                    "solver") " lib/bad.so && SBENCH_PLUGIN_PATH=lib sbench compare dlx bad "
                              "--config c.ini --dataset easy.txt --time 60s --out out"),
                1);
    const char *replay = text_at(entry_of(saved_result(), "bad", "easy"), "failures.0.replay");
    expect_text(replay, " compare ");
    expect_exit(shell("cd away && %s", replay), 1);
}

Test(faults, a_comparison_of_relative_paths_is_replayed) {
    write_easy_puzzles();
    write_file("c.ini", QUICK_RUN "[solver bad.so]\noption.fault = deny\noption.after = 500\n");
    expect_exit(shell("cp " FAULTY("solver") " bad.so && sbench compare dlx bad.so --config c.ini "
                                             "--dataset easy.txt --time 60s --out out"),
                1);
    expect_exit(
        shell("%s", text_at(entry_of(saved_result(), "bad.so", "easy"), "failures.0.replay")), 1);
}

Test(faults, failing_everywhere_is_counted_in_full_but_listed_in_short) {
    json_t *entry = run_faulty("deny", "--set solver.bad.option.holes=0", 1);
    cr_expect_geq(number_at(entry, "wrong"), EASY_COUNT);
    cr_expect_lt(size_at(entry, "failures"), EASY_COUNT);
}

Test(faults, a_replay_that_does_not_fail_exits_with_0) {
    expect_exit(shell("sbench replay " FAULTY("solver") " --option fault=crash --option holes=7 %s",
                      easy_puzzle(8)),
                0);
}

Test(faults, a_replay_survives_quotes_and_spaces_in_a_path) {
    expect_exit(shell("cp " FAULTY("solver") " \"it's mine.so\""), 0);
    json_t *entry = run_faulty("deny", "--set \"solver.bad.plugin=it's mine.so\"", 1);
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(faults, a_replay_works_without_sbench_in_the_path) {
    run_faulty("deny", "", 1);
    expect_exit(shell("PATH=/absent '" BUILD_DIR "/sbench' test.ini --out out"), 1);
    const char *replay = text_at(entry_of(saved_result(), "bad", "easy"), "failures.0.replay");
    expect_exit(shell("PATH=/absent; %s", replay), 1);
}
