/* sbench compare, on versions whose times differ by far more than noise. */
#include "support/versions.h"

#include <signal.h>

SCRATCH_SUITE(compare);

/* clang-format off */
#define SOLVER(label, file) "[solver " label "]\nplugin = " VERSION(file) "\n"
#define GENERATOR(label, file) "[generator " label "]\nplugin = " VERSION(file) "\n"
#define BAD(label, fault) \
    "[solver " label "]\nplugin = " FAULTY("solver") "\noption.fault = " fault "\n"
#define BAD_GENERATOR(label, fault) \
    "[generator " label "]\nplugin = " FAULTY("generator") "\noption.fault = " fault "\n"
/* clang-format on */
#define PAIR SOLVER("a", "quick") SOLVER("b", "slow")
#define SHORT_TIMEOUT " --set run.timeout=0.2s"

static ran compare(const char *words, const char *sections) {
    write_easy_puzzles();
    write_file("test.ini", ROUGH_RUN EASY_DATASET "%s", sections);
    return shell("rm -rf out && sbench compare --config test.ini --out out %s", words);
}

Test(compare, a_slower_version_exits_3_and_shows_its_counters) {
    const ran slower = compare("a b", PAIR);
    expect_exit(slower, 3);
    expect_text(slower.out, "Slower: b on easy");
    expect_text(unwrapped(slower.out), "guesses 50");
    json_t *one = only_comparison();
    expect_field(one, "old", "a");
    expect_field(one, "new", "b");
    expect_field(one, "dataset", "easy");
    expect_field(one, "verdict", "slower");
    cr_expect_gt(number_at(one, "ratio.low"), 1);
    expect_field(one, "counters.0.name", "guesses");
    expect_number(one, "counters.0.old", 50);
    expect_number(one, "counters.0.new", 3000);
}

Test(compare, a_faster_version_passes_even_with_strict) {
    expect_exit(compare("b a --strict --threshold 10% --set run.complete=yes", PAIR), 0);
    expect_field(only_comparison(), "verdict", "faster");
    cr_expect_lt(number_at(only_comparison(), "ratio.high"), 1);
}

Test(compare, a_version_is_not_slower_than_itself) {
    expect_exit(compare("a a", PAIR), 0);
    expect_number(only_comparison(), "counters.0.new", 50);
    expect_field(saved_result(), "results.0.side", "old");
    expect_field(saved_result(), "results.1.side", "new");
}

Test(compare, takes_paths_and_names_of_plugins) {
    expect_exit(shell("cp " VERSION("quick") " v1.so"), 0);
    setenv("SBENCH_PLUGIN_PATH", VERSIONS, 1);
    expect_exit(compare("v1.so slow", ""), 3);
    expect_field(only_comparison(), "old", "v1.so");
    expect_field(only_comparison(), "new", "slow");
}

Test(compare, uses_bundled_datasets_and_shares_the_false_alarms_among_them) {
    expect_exit(shell("sbench compare bitmask dlx --time 10ms --threshold 10000%% --out out"), 0);
    const size_t count = size_at(saved_result(), "comparisons");
    cr_assert_gt(count, 1);
    cr_expect_float_eq(number_at(saved_result(), "comparisons.0.confidence"),
                       1 - 0.01 / (double)count, 1e-5);
}

Test(compare, datasets_may_be_labels_files_or_standard_input) {
    write_file("more/easy.txt", "%s\n", easy_puzzle(9));
    expect_exit(compare("a a --dataset easy --dataset more/easy.txt --dataset - <easy.txt",
                        PAIR "[dataset unused]\nfile = absent.txt\n"),
                0);
    json_t *result = saved_result();
    cr_assert_eq(size_at(result, "comparisons"), 3);
    expect_field(result, "comparisons.0.dataset", "easy");
    expect_field(result, "comparisons.1.dataset", "easy-2");
    expect_field(result, "comparisons.2.dataset", "stdin");
    expect_number(result, "datasets.1.items", 1);
}

Test(compare, only_picks_a_dataset) {
    expect_exit(compare("a b --only 'oth*'", PAIR "[dataset other]\nfile = easy.txt\n"), 3);
    expect_field(only_comparison(), "dataset", "other");
}

Test(compare, refuses_what_it_cannot_compare) {
    expect_refusal(compare("a b --only nothing", PAIR), "--only nothing");
    expect_refusal(compare("a absent.so", PAIR), "absent.so");
    expect_refusal(compare("a dlz", PAIR), "dlx");
    expect_refusal(compare("a b --dataset absent.txt", PAIR), "absent.txt");
    expect_refusal(compare("a b --dataset -", PAIR), "no puzzle");
    expect_refusal(compare("a " VERSION("seeking"), PAIR), "two of a kind");
}

Test(compare, a_faster_wrong_version_fails_and_has_no_ratio) {
    const ran wrong = compare("a c", PAIR SOLVER("c", "wrong"));
    expect_exit(wrong, 1);
    expect_no_text(wrong.out, "aster");
    cr_expect(json_is_null(value_at(only_comparison(), "ratio")));
    json_t *entry = entry_of(saved_result(), "c", "easy");
    expect_field(entry, "status", "wrong");
    expect_exit(shell("%s", text_at(entry, "failures.0.replay")), 1);
}

Test(compare, a_crash_of_either_side_exits_1) {
    const char *sections = PAIR BAD("c", "crash") "option.holes = 7\n";
    expect_exit(compare("a c --set run.complete=yes", sections), 1);
    expect_field(only_comparison(), "note", "the new version crashed");
    expect_exit(compare("c a --set run.complete=yes", sections), 1);
    expect_field(only_comparison(), "note", "the old version crashed");
    expect_exit(compare("a " UNLOADABLE("aborting_constructor"), sections), 1);
}

Test(compare, a_new_timeout_is_a_regression) {
    const ran late = compare("a c --set run.complete=yes" SHORT_TIMEOUT,
                             PAIR BAD("c", "hang") "option.holes = 7\n");
    expect_exit(late, 3);
    expect_text(late.out, "new timeout");
    expect_number(entry_of(saved_result(), "c", "easy"), "failures.0.line", 7);
}

Test(compare, giving_up_is_no_way_to_be_faster) {
    expect_exit(compare("b c", PAIR BAD("c", "give_up")), 3);
    expect_number(only_comparison(), "new_timeouts", 1);
}

Test(compare, solving_what_the_old_version_gave_up_is_no_slowdown) {
    expect_exit(compare("c b", PAIR BAD("c", "give_up")), 0);
    expect_field(only_comparison(), "verdict", "inconclusive");
    expect_text(text_at(only_comparison(), "note"), "old version");
}

Test(compare, timeouts_on_both_sides_are_inconclusive_which_fails_only_with_strict) {
    const char *sections = BAD("c", "hang") BAD("d", "hang");
    expect_exit(compare("c d --time 5ms" SHORT_TIMEOUT, sections), 0);
    expect_field(only_comparison(), "verdict", "inconclusive");
    expect_text(text_at(only_comparison(), "note"), "both versions timed out");
    expect_exit(compare("c d --time 5ms --strict" SHORT_TIMEOUT, sections), 4);
}

Test(compare, an_unsupported_dataset_has_no_ratio) {
    expect_exit(compare("a c", PAIR BAD("c", "unsupported")), 0);
    expect_field(only_comparison(), "note", "the new version does not support this");
    cr_expect(json_is_null(value_at(only_comparison(), "ratio")));
}

Test(compare, names_the_puzzle_that_got_slower_with_replays_for_both_sides) {
    const ran slower =
        compare("a c --time 1.5s", PAIR SOLVER("c", "quick") "option.slow_holes = 12\n");
    expect_exit(slower, 3);
    json_t *puzzle = value_at(only_comparison(), "slower_puzzles.0");
    expect_number(puzzle, "line", 12);
    expect_text(slower.out, text_at(puzzle, "replay"));
    expect_text(text_at(puzzle, "replay"), "slow_holes=12");
    expect_no_text(text_at(puzzle, "old_replay"), "slow_holes");
    expect_exit(shell("cd .. && %s", text_at(puzzle, "replay")), 0);
    expect_exit(shell("cd .. && %s", text_at(puzzle, "old_replay")), 0);
}

#define SLOW_GRIDS "option.cost = 3000\n"

Test(compare, compares_generators_whether_or_not_they_can_seek) {
    const char *sections = GENERATOR("a", "seeking") GENERATOR("b", "seeking")
        SLOW_GRIDS GENERATOR("c", "streaming") GENERATOR("d", "streaming") SLOW_GRIDS;
    for (const char *const *pair = (const char *[]){"a b", "c d", "a d", NULL}; *pair; pair++) {
        expect_exit(compare(*pair, sections), 3);
        cr_expect(json_is_null(value_at(only_comparison(), "dataset")));
        cr_expect_lt(number_at(saved_result(), "results.1.covered"), 1000);
    }
}

Test(compare, complete_checks_every_board_of_a_generator_that_cannot_seek) {
    expect_exit(compare("a a --time 5ms --set run.complete=yes",
                        GENERATOR("a", "streaming") "count = 3000\n"),
                0);
    expect_number(saved_result(), "results.1.covered", 3000);
    cr_expect_geq(number_at(saved_result(), "results.1.checked"), 3000);
}

Test(compare, a_generator_may_be_wrong_or_time_out_too) {
    const char *sections =
        BAD_GENERATOR("a", "none") BAD_GENERATOR("b", "conflict") BAD_GENERATOR("c", "hang");
    expect_exit(compare("a b --set run.complete=yes", sections), 1);
    expect_exit(compare("a c --set run.complete=yes" SHORT_TIMEOUT, sections), 3);
    expect_exit(compare("c a --set run.complete=yes" SHORT_TIMEOUT, sections), 0);
    expect_field(only_comparison(), "verdict", "inconclusive");
    expect_text(text_at(only_comparison(), "note"), "old version");
}

Test(compare, ctrl_c_keeps_the_finished_verdicts_and_gives_no_other) {
    write_easy_puzzles();
    write_file("stuck.txt", "%s\n", easy_puzzle(30));
    write_file("test.ini", ROUGH_RUN EASY_DATASET "[dataset stuck]\nfile = stuck.txt\n%s",
               PAIR BAD("c", "hang_with_child") "option.holes = 30\noption.log = log\n");
    const shell_job running = shell_start("exec sbench compare b c --config test.ini --out out");
    cr_assert(shell_eventually("grep -q child log"));
    kill(-running.pid, SIGINT);
    const ran ended = shell_finish(running);
    expect_exit(ended, 128 + SIGINT);
    expect_text(ended.out, "Interrupted");
    expect_field(only_comparison(), "dataset", "easy");
}

Test(compare, no_option_for_the_puzzles_is_ignored) {
    expect_exit(shell("sbench compare permutation permutation --box 2x2 --time 10ms --out out"), 0);
    expect_field(saved_result(), "results.0.status", "unsupported");
    expect_refusal(shell("sbench compare minimal holes --dataset x.txt"), "generators");
    expect_refusal(shell("sbench compare dlx bitmask --box 2x2"), "--dataset");
}
