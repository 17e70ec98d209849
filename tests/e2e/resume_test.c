/* --resume DIR. Runs are stopped at a known place: where the solver `held` meets a chosen puzzle.
 */
#include "support/partial_runs.h"

#include "base/path.h"

#include <signal.h>

SCRATCH_SUITE(resume);

#define HELD "[solver held]\ncommand = sh held.sh\n"
#define CAMPAIGN DATASETS MINE HELD GRIDS

/* Left to itself, sbench would feed the script ever more puzzles, to outweigh its start-up. */
static void set_up(const char *sections) {
    configure(scratch_text("batch = 1\n%s", sections));
    write_file("held.sh",
               "here='%s'\n"
               "puzzles=$(cat)\n"
               "if echo \"$puzzles\" | grep -qsFf \"$here/hold\"; then\n"
               "    touch \"$here/reached\"\n"
               "    sleep 600\n"
               "fi\n"
               "echo \"$puzzles\" | sed 's/.*/%s/'\n",
               shell("printf %%s \"$PWD\"").out, easy_puzzle(0));
}

/* Returns what the stopped run left in out/, which must have `finished` entries. */
static json_t *stop_at(char dataset, int signal_number, const char *command, size_t finished) {
    expect_exit(shell("rm -f reached && cp %c.txt hold", dataset), 0);
    const shell_job running = shell_start("exec sbench %s", command);
    cr_assert(shell_eventually("test -e reached"));
    kill(running.pid, signal_number);
    expect_exit(shell_finish(running), 128 + signal_number);
    expect_exit(shell("rm hold"), 0);
    json_t *left = path_exists("out/partial.json") ? load_json("out/partial.json") : saved_result();
    cr_assert_eq(size_at(left, "results"), finished, "%s", column(left, "results", "dataset"));
    cr_expect(json_is_true(value_at(left, "interrupted")));
    return left;
}

/* Times never repeat, so an equal entry was not measured again. Ratios come once a dataset is done.
 */
static void expect_kept(json_t *before) {
    json_t *after = saved_result();
    for (size_t i = 0; i < size_at(before, "results"); i++) {
        const char *path = scratch_text("results.%zu", i);
        json_t *old = value_at(before, path);
        json_t *kept = value_at(after, path);
        if (!json_is_number(json_object_get(old, "ratio_to_fastest"))) {
            json_object_del(old, "ratio_to_fastest");
            json_object_del(kept, "ratio_to_fastest");
            json_object_del(old, "rank");
            json_object_del(kept, "rank");
        }
        cr_expect(json_equal(old, kept), "%s became %s", dump_json(old), dump_json(kept));
    }
    for (size_t i = 0; i < size_at(before, "comparisons"); i++) {
        const char *path = scratch_text("comparisons.%zu", i);
        cr_expect(json_equal(value_at(before, path), value_at(after, path)));
    }
}

/* The resumed run must end as the same command does without a break. */
static void expect_finished(const char *resumption, const char *command, int code) {
    expect_exit(shell("sbench %s --resume out", resumption), code);
    expect_exit(shell("sbench %s --out whole", command), code);
    expect_same_rows(saved_result(), result_in("whole"));
}

static void stop_and_resume(int signal_number, const char *resumption, const char *command,
                            size_t finished, int code) {
    json_t *before = stop_at('b', signal_number, scratch_text("%s --out out", command), finished);
    expect_finished(resumption, command, code);
    expect_kept(before);
}

Test(resume, after_ctrl_c_measures_only_the_rest) {
    set_up(CAMPAIGN);
    stop_and_resume(SIGINT, "test.ini", "test.ini", 2, 0);
    cr_expect_gt(number_at(entry_of(saved_result(), "mine", "b"), "ratio_to_fastest"), 0);
}

Test(resume, after_sigkill_remembers_the_command_line) {
    set_up(CAMPAIGN);
    stop_and_resume(SIGKILL, "", "test.ini --seed 9 --only b --only 'mine/*'", 1, 0);
    expect_field(saved_result(), "settings.seed", "9");
}

Test(resume, a_repeated_run_that_is_stopped_sooner_loses_nothing) {
    set_up(CAMPAIGN);
    expect_exit(shell("sbench test.ini --only mine/a --out out"), 0);
    json_t *before = stop_at('c', SIGINT, "test.ini --out out", 4);
    stop_at('b', SIGINT, "test.ini --out out", 4);
    cr_expect_eq(size_at(load_json("out/partial.2.json"), "results"), 2);
    expect_exit(shell("sbench --resume out"), 0);
    expect_kept(before);
    cr_expect_str_empty(shell("ls out | grep partial").out);
}

Test(resume, another_run_sets_the_unfinished_one_aside) {
    set_up(CAMPAIGN);
    expect_exit(shell("sbench test.ini --only mine/a --out out"), 0);
    stop_at('c', SIGINT, "test.ini --out out", 4);
    expect_field(stop_at('b', SIGINT, "test.ini --seed 2 --out out", 2), "settings.seed", "2");
    cr_expect_eq(size_at(load_json("out/partial.2.json"), "results"), 4);
}

Test(resume, finishes_a_comparison) {
    set_up(CAMPAIGN);
    stop_and_resume(SIGKILL, "compare", "compare held mine --config test.ini --threshold 10000%", 2,
                    0);
    expect_number(saved_result(), "comparisons.2.confidence",
                  number_at(result_in("whole"), "comparisons.2.confidence"));
}

Test(resume, finishes_a_gate_that_was_ranking_an_added_solver) {
    set_up(DATASETS MINE "[solver bitmask]\n" GRIDS);
    expect_exit(shell("sbench baseline test.ini base"), 0);
    set_up(CAMPAIGN);
    stop_and_resume(SIGTERM, "gate", "gate test.ini --against base", 9, 3);
    cr_expect_str_eq(dump_json(value_at(saved_result(), "added")), "[\"held\"]");
    cr_expect_str_eq(dump_json(value_at(saved_result(), "vanished")), "[\"bitmask\"]");
}

Test(resume, finishes_a_shard_for_the_merge) {
    set_up(CAMPAIGN);
    expect_exit(shell("sbench test.ini --shard 1/2 --out first"), 0);
    stop_at('b', SIGKILL, "test.ini --shard 2/2 --out out", 0);
    expect_refusal(shell("sbench merge first out"), "out is unfinished");
    expect_refusal(shell("sbench --resume out --shard 1/2"), "different shards");
    json_t *before = saved_result();
    expect_finished("", "test.ini --shard 2/2", 0);
    expect_kept(before);
    expect_exit(shell("sbench merge first out"), 0);
}

Test(resume, can_itself_be_resumed) {
    set_up(CAMPAIGN);
    json_t *first = stop_at('b', SIGINT, "test.ini --out out", 2);
    json_t *second = stop_at('c', SIGKILL, "--resume out", 4);
    expect_finished("", "test.ini", 0);
    expect_kept(first);
    expect_kept(second);
}

Test(resume, replaces_an_earlier_result_only_once_it_is_whole) {
    set_up(CAMPAIGN);
    expect_exit(shell("sbench test.ini --only mine --out out"), 0);
    const char *earlier = read_file("out/result.json");
    stop_at('b', SIGINT, "test.ini --out out", 2);
    stop_at('c', SIGKILL, "--resume out", 4);
    cr_expect_str_eq(read_file("out/result.json"), earlier);
    json_t *before = load_json("out/partial.json");
    expect_finished("", "test.ini", 0);
    expect_kept(before);
    expect_exit(shell("test -e out/partial.json"), 1);
}

Test(resume, does_not_take_an_earlier_result_for_a_run_that_was_killed_at_once) {
    set_up(DATASETS HELD);
    expect_exit(shell("sbench test.ini --only c --out out"), 0);
    stop_at('a', SIGKILL, "test.ini --out out", 0);
    expect_finished("", "test.ini", 0);
}

Test(resume, repeats_a_whole_result_and_its_exit_code_on_any_host) {
    set_up(DATASETS MINE GRIDS);
    build_mine("wrong");
    expect_exit(shell("sbench test.ini --out out"), 1);
    pretend_host("out", "x");
    json_t *before = saved_result();
    expect_exit(shell("sbench --resume out"), 1);
    cr_expect(json_equal(saved_result(), before));
}

Test(resume, on_another_host_starts_the_unfinished_dataset_again) {
    set_up(CAMPAIGN);
    json_t *left = stop_at('c', SIGINT, "test.ini --out out", 4);
    /* It was stopped between two parts of the table of b. */
    json_array_remove(value_at(left, "results"), 3);
    json_object_set_new(value_at(left, "datasets.1"), "finished", json_false());
    cr_assert_eq(json_dump_file(left, "out/result.json", 0), 0);
    pretend_host("out", "x");
    json_t *before = saved_result();
    expect_finished("", "test.ini", 0);
    json_t *after = saved_result();
    const char *here =
        scratch_text("%s (%s)", text_at(after, "host.name"), text_at(after, "host.cpu"));
    expect_column(after, "datasets", "host", scratch_text("x (Z80) %s %s", here, here));
    expect_field(entry_of(after, "held", "a"), "host", "x (Z80)");
    expect_field(entry_of(after, "mine", "b"), "host", here);
    cr_expect(
        json_equal(value_at(before, "results.0.rounds"), value_at(after, "results.0.rounds")));
    cr_expect(
        !json_equal(value_at(before, "results.2.rounds"), value_at(after, "results.2.rounds")));
}

Test(resume, refuses_what_has_changed_and_leaves_the_folder_alone) {
    static const char *const changes[][2] = {
        {"echo '[solver dlx]' >>test.ini; sbench", "different configs, settings or options"},
        {"sbench --time 1s", "different configs, settings or options"},
        {"sbench --seed 2", "different seeds"},
        {"cp " VERSION("slow") " mine.so; sbench", "different builds of mine"},
        {"echo : >>held.sh; sbench", "different builds of held"},
        {"cp c.txt a.txt; sbench", "different puzzles in a"},
        {"sbench compare", "a result of sbench run"},
        {"sbench --out elsewhere", "--out cannot name another"},
    };
    set_up(CAMPAIGN);
    stop_at('b', SIGINT, "test.ini --out out", 2);
    expect_exit(shell("cp -r out copy"), 0);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        expect_refusal(shell("%s --resume out", changes[i][0]), changes[i][1]);
        expect_exit(shell("diff -r out copy"), 0);
        set_up(CAMPAIGN);
    }
    expect_exit(shell("sbench --resume out"), 0);
}

Test(resume, starts_afresh_in_an_empty_folder_if_told_what_to_run) {
    set_up(DATASETS MINE);
    expect_refusal(shell("sbench test.ini --resume out"), "there is no folder out");
    expect_refusal(shell("mkdir out && sbench --resume out"), "give the whole command again");
    expect_finished("test.ini", "test.ini", 0);
}

Test(resume, refuses_a_damaged_result) {
    set_up(DATASETS MINE);
    write_file("out/result.json", "{\"format\": 1,");
    expect_refusal(shell("sbench test.ini --resume out"), "out/result.json");
    cr_expect_str_eq(read_file("out/result.json"), "{\"format\": 1,");
}
