/* sbench baseline, and sbench gate against the folder that it makes. */
#include "support/versions.h"

SCRATCH_SUITE(gate);

#define MINE "[solver mine]\nplugin = build/mine.so\n"
#define GRIDS "[generator grids]\nplugin = " VERSION("seeking") "\n"

static void configure(const char *sections) {
    write_file("test.ini", ROUGH_RUN "%s", sections);
}

static void build(const char *version) {
    expect_exit(shell("mkdir -p build && cp " VERSION("%s") " build/mine.so", version), 0);
}

static void keep(const char *sections) {
    write_easy_puzzles();
    configure(sections);
    expect_exit(shell("sbench baseline test.ini base"), 0);
}

static void keep_mine(void) {
    build("quick");
    keep(EASY_DATASET MINE);
}

static ran gate(const char *options) {
    return shell("rm -rf out && sbench gate test.ini --against base --out out %s", options);
}

Test(gate, passes_an_unchanged_plugin_and_fails_a_slower_or_wrong_rebuild) {
    keep_mine();
    expect_exit(gate(""), 0);
    expect_field(saved_result(), "against", "base");
    build("slow");
    const ran slower = gate("");
    expect_exit(slower, 3);
    expect_text(slower.out, "mine against base");
    expect_number(only_comparison(), "counters.0.old", 50);
    build("wrong");
    expect_exit(gate(""), 1);
}

Test(gate, the_fix_of_a_wrong_old_version_passes_once_it_is_verified) {
    build("wrong");
    keep(EASY_DATASET MINE);
    expect_exit(gate(""), 1);
    build("quick");
    const ran fixed = gate("--strict --set run.complete=yes");
    expect_exit(fixed, 0);
    expect_text(unwrapped(fixed.out), "The old version was wrong: mine.");
    expect_text(unwrapped(fixed.out), "The old version of mine on easy was wrong");
    expect_healthy(value_at(saved_result(), "results.1"));
    expect_no_text(shell("sbench report out --format junit").out, "<failure");

    configure(EASY_DATASET "[solver mine]\noption.fault = crash\noption.holes = 17\n"
                           "plugin = " FAULTY("solver"));
    expect_exit(gate("--set run.complete=yes"), 1);
}

Test(gate, an_old_version_that_never_answers_fails_only_strict) {
    keep(EASY_DATASET "[solver mine]\noption.fault = crash\nplugin = " FAULTY("solver"));
    build("quick");
    configure(EASY_DATASET MINE);
    const ran gated = gate("");
    expect_exit(gated, 0);
    expect_text(unwrapped(gated.out), "The old version crashed: mine.");
    expect_exit(gate("--strict --set run.complete=yes"), 4);
}

Test(gate, a_baseline_outlives_the_plugin_and_may_move) {
    keep_mine();
    expect_exit(shell("rm -r build && mv base 'moved $here'"), 0);
    configure(EASY_DATASET "[solver mine]\nplugin = " VERSION("slow") "\n");
    expect_exit(shell("cd .. && sbench gate work/test.ini --against 'work/moved $here/'"), 3);
}

Test(gate, the_old_side_keeps_its_options) {
    keep(GRIDS "option.cost = 60\n");
    configure(GRIDS "option.cost = 3000\n");
    expect_exit(gate(""), 3);
    expect_field(saved_result(), "strategies.0.options.cost", "60");
}

Test(gate, keeps_a_function_of_a_plain_library) {
    keep(EASY_DATASET "[solver peer]\nplugin = " FAULTY("library") "\nfunction = UsualSolve\n");
    expect_exit(gate("--only peer"), 0);
    expect_field(saved_result(), "strategies.0.function", "UsualSolve");
}

static void link_cost(const char *version) {
    expect_exit(shell("mkdir -p build/lib && cp " VERSIONS "/%s/libcost.so build/lib", version), 0);
}

Test(gate, a_library_that_the_plugin_links_is_part_of_the_baseline) {
    build("linked");
    link_cost("quick");
    keep(EASY_DATASET MINE);
    link_cost("slow");
    const ran gated = gate("");
    expect_exit(gated, 3);
    cr_expect_eq(size_at(saved_result(), "not_isolated"), 0);
    json_t *puzzles = value_at(only_comparison(), "slower_puzzles");
    for (size_t i = 0; i < json_array_size(puzzles); i++) {
        expect_exit(shell("%s", text_at(json_array_get(puzzles, i), "old_replay")), 0);
    }
    expect_exit(shell("cp build/lib/libcost.so base/kept/*/"), 0);
    expect_refusal(gate(""), "damaged");
    expect_exit(shell("rm base/kept/*/libcost.so"), 0);
    expect_refusal(gate(""), "damaged");
}

Test(gate, a_label_with_odd_bytes_keeps_its_baseline) {
    keep(EASY_DATASET "[solver a\tb\xFC]\nplugin = dlx\n");
    expect_exit(gate(""), 0);
}

Test(gate, a_new_baseline_replaces_the_old_and_leaves_other_files) {
    keep_mine();
    write_file("base/notes.txt", "mine");
    build("slow");
    keep(EASY_DATASET MINE);
    cr_expect_eq(count_lines(shell("ls base/kept").out), 1);
    cr_expect_str_eq(read_file("base/notes.txt"), "mine");
    expect_exit(gate(""), 0);
}

Test(gate, a_baseline_that_cannot_be_made_leaves_the_old_one) {
    keep_mine();
    const char *before = read_file("base/baseline.json");
    configure(EASY_DATASET MINE "[solver bad]\nplugin = " UNLOADABLE("aborting_constructor") "\n");
    expect_exit(shell("sbench baseline test.ini base"), 1);
    configure(EASY_DATASET MINE "[solver bad]\nplugin = absent.so\n");
    expect_refusal(shell("sbench baseline test.ini base"), "absent.so");
    configure(EASY_DATASET);
    expect_refusal(shell("sbench baseline test.ini base"), "no solver or generator");
    cr_expect_str_eq(read_file("base/baseline.json"), before);
    configure(EASY_DATASET MINE);
    expect_refusal(shell("sbench baseline test.ini easy.txt"), "easy.txt");
}

Test(gate, refuses_a_damaged_or_newer_baseline) {
    static const char *const harms[][2] = {
        {"rm baseline.json", "sbench baseline CONFIG DIR"},
        {"truncate -s 100 baseline.json", "damaged"},
        {"sed -i 's/\"format\": 1/\"format\": 2/' baseline.json", "use a newer one"},
        {"sed -i 's,\"kept/,\"../,' baseline.json", "damaged"},
        {"sed -i /sha256/d baseline.json", "damaged"},
        {"echo '{\"format\": 1, \"strategies\": []}' >baseline.json", "damaged"},
        {"rm kept/*/mine.so", "damaged"},
        {"cp " VERSION("slow") " kept/*/mine.so", "has changed"},
    };
    for (size_t i = 0; i < sizeof harms / sizeof *harms; i++) {
        keep_mine();
        expect_exit(shell("cd base && %s", harms[i][0]), 0);
        expect_refusal(gate(""), harms[i][1]);
    }
    expect_refusal(shell("sbench gate test.ini"), "--against");
}

Test(gate, a_new_strategy_is_reported_and_verified) {
    keep_mine();
    configure(EASY_DATASET MINE GRIDS);
    const ran added = gate("");
    expect_exit(added, 0);
    expect_text(unwrapped(added.out), "New, without a baseline: grids");
    expect_field(entry_of(saved_result(), "grids", NULL), "status", "ok");
    configure(EASY_DATASET MINE "[solver cheat]\nplugin = " VERSION("wrong") "\n");
    expect_exit(gate(""), 1);
}

Test(gate, a_vanished_strategy_fails_unless_only_leaves_it_out) {
    build("quick");
    keep(EASY_DATASET MINE GRIDS);
    configure(EASY_DATASET MINE);
    const ran vanished = gate("");
    expect_exit(vanished, 3);
    expect_text(vanished.out, "Vanished: grids");
    expect_exit(gate("--only mine"), 0);
    expect_exit(gate("--only grids"), 3);
    expect_refusal(gate("--only nothing"), "--only nothing");
}

Test(gate, a_solver_that_vanishes_with_all_datasets_fails_too) {
    build("quick");
    keep(EASY_DATASET MINE GRIDS);
    configure(GRIDS);
    expect_exit(gate(""), 3);
    expect_field(saved_result(), "vanished.0", "mine");
    expect_exit(gate("--only mine"), 3);
}

Test(gate, a_solver_that_drops_a_dataset_has_vanished_from_it) {
    keep_mine();
    configure(EASY_DATASET "[solver mine]\noption.fault = unsupported\nplugin = " FAULTY("solver"));
    expect_exit(gate(""), 3);
    expect_field(saved_result(), "vanished.0", "mine on easy");
}

Test(gate, dataset_replaces_those_of_the_config) {
    keep_mine();
    write_file("other.txt", "%s\n", easy_puzzle(9));
    expect_exit(gate("--dataset other.txt"), 0);
    expect_field(only_comparison(), "dataset", "other");
}

/* Puts a frozen plugin where the frozen baseline.json expects it, and fills in its hashes. */
static void thaw(const char *name, const char *placeholder) {
    expect_exit(shell("plugin='" BUILD_DIR "/tests/frozen/%s.so' && cd base && "
                      "hash=$(sha256sum <\"$plugin\" | cut -c-64) && "
                      "home=kept/$(printf $hash | sha256sum | cut -c-16) && "
                      "mkdir -p $home && cp \"$plugin\" $home && "
                      "sed -i \"s,kept/%s,$home,; s,%s_SHA256,$hash,\" baseline.json",
                      name, placeholder, placeholder),
                0);
}

Test(gate, reads_a_baseline_of_format_1) {
    expect_exit(shell("cp -r '" SOURCE_DIR "/tests/frozen/format1/baseline' base"), 0);
    thaw("solver", "SOLVER");
    thaw("generator", "GENERATOR");
    write_easy_puzzles();
    configure(EASY_DATASET "[solver mine]\nplugin = " VERSION("slow") "\n" GRIDS "count = 9\n");
    expect_exit(gate(""), 3);
    json_t *result = saved_result();
    cr_expect_eq(size_at(result, "comparisons"), 2);
    cr_expect_eq(size_at(result, "vanished"), 0);
    expect_field(result, "comparisons.0.verdict", "slower");
    expect_field(result, "strategies.2.options.holes", "2");
}
