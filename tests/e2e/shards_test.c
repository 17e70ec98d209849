/* --shard I/N, and sbench merge. */
#include "support/partial_runs.h"

SCRATCH_SUITE(shards);

#define CAMPAIGN DATASETS MINE "[solver dlx]\n" GRIDS
#define GATE "gate test.ini --against base"

/* Saves in 1, 2 and so on. Returns the exit codes, as "0 3 0". */
static const char *run_shards(const char *command, unsigned count) {
    const char *codes = "";
    for (unsigned i = 1; i <= count; i++) {
        const ran one = shell("sbench %s --shard %u/%u --out %u", command, i, count, i);
        cr_assert_neq(one.code, 2, "%s", one.err);
        codes = scratch_text("%s%s%d", codes, i > 1 ? " " : "", one.code);
    }
    return codes;
}

static ran merge(const char *shards) {
    return shell("sbench merge %s --out out", shards);
}

/* Merges in reverse, and returns the result of the same command without shards. */
static json_t *expect_like_whole(const char *command, unsigned count, int code) {
    run_shards(command, count);
    expect_exit(merge(scratch_text("$(seq %u -1 1)", count)), code);
    expect_exit(shell("sbench %s --out whole", command), code);
    json_t *whole = result_in("whole");
    expect_same_rows(saved_result(), whole);
    for (size_t i = 0; i < size_at(whole, "comparisons"); i++) {
        const char *path = scratch_text("comparisons.%zu.confidence", i);
        expect_number(saved_result(), path, number_at(whole, path));
    }
    return whole;
}

Test(shards, take_datasets_in_turn_and_then_the_generators) {
    configure(CAMPAIGN);
    expect_like_whole("test.ini", 2, 0);
    expect_column(result_in("1"), "results", "dataset", "a a c c");
    expect_column(result_in("2"), "results", "dataset", "b b -");
    expect_column(saved_result(), "results", "host", "- - - - - - -");
    cr_expect(
        json_equal(entry_of(saved_result(), "dlx", "b"), entry_of(result_in("2"), "dlx", "b")));
}

Test(shards, a_generated_dataset_is_the_same_in_any_shard) {
    configure(DATASETS "[dataset fresh]\ngenerator = holes\ncount = 5\n[solver dlx]\n");
    expect_like_whole("test.ini --seed 7", 3, 0);
}

Test(shards, one_shard_is_the_whole_run) {
    configure(CAMPAIGN);
    expect_like_whole("test.ini", 1, 0);
}

Test(shards, those_beyond_the_work_are_empty_and_still_needed) {
    configure(CAMPAIGN);
    expect_like_whole("test.ini", 6, 0);
    cr_expect_eq(size_at(result_in("5"), "results"), 0);
    expect_refusal(merge("1 2 3 4 5"), "shard 6/6 is missing");
}

Test(shards, share_out_what_only_selects) {
    configure(CAMPAIGN);
    expect_like_whole("test.ini --only dlx/a --only c", 2, 0);
    expect_column(result_in("1"), "results", "dataset", "a");
    expect_column(result_in("2"), "results", "dataset", "c c");
}

Test(shards, read_only_their_own_datasets) {
    configure(CAMPAIGN);
    expect_exit(shell("rm b.txt && sbench test.ini --shard 1/2"), 0);
    expect_refusal(shell("sbench test.ini --shard 2/2"), "b.txt");
}

Test(shards, refuse_a_number_that_is_none_of_theirs) {
    configure(CAMPAIGN);
    static const char *const bad[] = {"0/2", "3/2", "1/0", "2", "1/", "/2", "1/2/3", "a/b"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect_refusal(shell("sbench test.ini --shard %s", bad[i]), "write I/N");
    }
}

Test(shards, a_comparison_keeps_its_confidence_and_its_slowdown) {
    configure(DATASETS);
    json_t *whole =
        expect_like_whole("compare mine.so " VERSION("slow") " --config test.ini", 2, 3);
    cr_expect_eq(size_at(whole, "comparisons"), 3);
}

Test(shards, a_gate_keeps_its_added_and_vanished_strategies) {
    configure(DATASETS MINE "[solver bitmask]\n" GRIDS);
    expect_exit(shell("sbench baseline test.ini base"), 0);
    configure(CAMPAIGN);
    expect_like_whole(GATE, 3, 3);
    cr_expect_str_eq(dump_json(value_at(saved_result(), "added")), "[\"dlx\"]");
    cr_expect_str_eq(dump_json(value_at(saved_result(), "vanished")), "[\"bitmask\"]");
}

Test(shards, a_wrong_answer_in_one_fails_the_merge) {
    configure(CAMPAIGN);
    build_mine("wrong");
    cr_expect_str_eq(run_shards("test.ini --only dlx --only mine/b", 3), "0 1 0");
    expect_exit(merge("1 2 3"), 1);
}

Test(shards, merge_is_strict_only_when_asked) {
    configure(DATASETS);
    run_shards("compare mine.so mine.so --config test.ini --threshold 0.0001%", 2);
    json_t *second = result_in("2");
    json_object_set_new(value_at(second, "comparisons.0"), "verdict", json_string("inconclusive"));
    cr_assert_eq(json_dump_file(second, "2/result.json", 0), 0);
    expect_exit(shell("sed -i 's/\"slower\"/\"same\"/' 1/result.json"), 0);
    expect_exit(merge("1 2"), 0);
    expect_exit(merge("1 2 --strict"), 4);
}

Test(shards, merge_needs_each_once_and_finished) {
    configure(CAMPAIGN);
    run_shards("test.ini", 3);
    expect_refusal(merge("1 3"), "shard 2/3 is missing");
    expect_refusal(merge("3"), "shard 1/3 is missing, and so are others");
    expect_refusal(merge("1 2 2/result.json"), "shard 2/3 is repeated");
    expect_refusal(shell("sbench merge 1 2 3 --out 2"), "would replace the shard");
    expect_exit(shell("sbench test.ini --out whole && sbench merge 1 2 3 --out merged"), 0);
    expect_refusal(merge("1 2 3 whole"), "whole is no shard");
    expect_refusal(merge("merged"), "merged is no shard");
    expect_exit(shell("sed -i 's/\"interrupted\": false/\"interrupted\": true/' 2/result.json"), 0);
    expect_refusal(merge("1 2 3"), "2 is unfinished");
    expect_exit(shell("test -e out"), 1);
}

Test(shards, merge_refuses_those_of_another_run) {
    static const char *const others[][2] = {
        {"sbench test.ini --shard 2/2 --seed 2", "different seeds"},
        {"sbench test.ini --shard 2/2 --limit 2", "different configs, settings or options"},
        {"sbench test.ini --shard 2/2 --only '*'", "different configs, settings or options"},
        {"sed s/c.txt/a.txt/ test.ini >other.ini && sbench other.ini --shard 2/2",
         "different configs, settings or options"},
        {"sbench test.ini --shard 2/3", "different numbers of shards"},
        {"sbench compare mine dlx --config test.ini --shard 2/2", "different commands"},
        {"cp " VERSION("slow") " mine.so && sbench test.ini --shard 2/2",
         "different builds of mine"},
    };
    configure(CAMPAIGN);
    run_shards("test.ini", 2);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cr_assert_neq(shell("%s --out other", others[i][0]).code, 2);
        expect_refusal(merge("1 other"), others[i][1]);
    }
}

Test(shards, merge_refuses_gates_against_different_baselines) {
    configure(DATASETS MINE "option.factor = 2\n");
    expect_exit(shell("sbench baseline test.ini other"), 0);
    configure(DATASETS MINE);
    expect_exit(shell("sbench baseline test.ini base"), 0);
    run_shards(GATE, 2);
    expect_exit(shell("sbench gate test.ini --against other --shard 2/2 --out 2"), 0);
    expect_refusal(merge("1 2"), "different options for mine");
}

Test(shards, may_run_in_different_folders) {
    configure(CAMPAIGN);
    expect_exit(shell("mkdir there && cp *.* there && sbench there/test.ini --shard 1/2 --out 1"),
                0);
    expect_exit(shell("sbench test.ini --shard 2/2 --out 2"), 0);
    expect_exit(merge("1 2"), 0);
}

Test(shards, from_different_hosts_are_labelled_and_keep_their_own_ratios) {
    configure(CAMPAIGN);
    run_shards("test.ini", 2);
    pretend_host("1", "x");
    pretend_host("2", "y");
    const ran merged = merge("1 2");
    expect_exit(merged, 0);
    expect_text(merged.out, "on several machines");
    expect_text(unwrapped(merged.out), "on y (Z80)");
    expect_column(saved_result(), "datasets", "host", "x (Z80) y (Z80) x (Z80)");
    expect_field(entry_of(saved_result(), "grids", NULL), "host", "y (Z80)");
    for (const char *set = "abc"; *set; set++) {
        const char *label = scratch_text("%c", *set);
        json_t *entry = entry_of(saved_result(), "dlx", label);
        expect_field(entry, "host", *set == 'b' ? "y (Z80)" : "x (Z80)");
        expect_number(entry, "ratio_to_fastest",
                      number_at(entry_of(result_in(*set == 'b' ? "2" : "1"), "dlx", label),
                                "ratio_to_fastest"));
    }
}
