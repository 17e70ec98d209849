/* Whatever limits a result is in its warnings, in every report of it, and in --strict's verdict. */
#include "support/versions.h"

SCRATCH_SUITE(warnings);

#define QUICK "[solver a]\nplugin = " VERSION("quick") "\n"
#define TWIN "[solver twin]\nplugin = twin.so\n"
#define SLOW "[solver b]\nplugin = " VERSION("slow") "\n"
#define SAME_BYTES "both sides are the same bytes"
#define PARTLY "covered only some of the puzzles"

/* No budget of these tests gets the slow version through the datasets `long` and `longer`. */
static void configure(const char *datasets) {
    write_easy_puzzles();
    expect_exit(shell("cp " VERSION("quick") " twin.so && "
                                             "yes %s | head -n 20000 >long.txt",
                      easy_puzzle(9)),
                0);
    write_file("test.ini", ROUGH_RUN QUICK TWIN SLOW "%s", datasets);
}

#define LONG_DATASETS "[dataset long]\nfile = long.txt\n[dataset longer]\nfile = long.txt\n"

static ran compare(const char *words) {
    return shell("sbench compare --config test.ini %s", words);
}

static size_t warnings_with(const char *part) {
    json_t *all = value_at(saved_result(), "warnings");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(all); i++) {
        count += strstr(json_string_value(json_array_get(all, i)), part) != NULL;
    }
    return count;
}

static void edit_result(const char *folder, const char *key, json_t *value) {
    const char *path = scratch_text("%s/result.json", folder);
    json_t *result = load_json(path);
    json_object_set_new(result, key, value);
    cr_assert_eq(json_dump_file(result, path, 0), 0);
}

Test(warnings, reach_every_format_and_stay_text) {
    static const char *const formats[][2] = {
        {"text", "Warning: =1+<b>*x*, \"mind\""},
        {"markdown", "\\=1+&lt;b&gt;\\*x\\*, \"mind\""},
        {"html", "=1+&lt;b&gt;*x*, &quot;mind&quot;"},
        {"svg", "=1+&lt;b&gt;*x*, &quot;mind&quot;"},
        {"junit", "=1+&lt;b&gt;*x*, &quot;mind&quot;"},
        {"csv", ",\"'=1+<b>*x*, \"\"mind\"\""},
        {"gbench", "=1+<b>*x*, \\\"mind\\\""},
        {"github", "=1+<b>*x*, \\\"mind\\\""},
    };
    expect_exit(run_config("", QUICK_RUN EASY_DATASET QUICK), 0);
    edit_result("out", "warnings", json_pack("[s]", "=1+<b>*x*, \"mind\"\033[2J"));
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const ran rendered = shell("sbench report out --format %s", formats[i][0]);
        expect_text(rendered.out, formats[i][1]);
        expect_no_text(rendered.out, "\033");
    }
    const ran bencher = shell("sbench report out --format bencher");
    expect_text(bencher.err, "warning: =1+<b>*x*, \"mind\"");
    expect_no_text(bencher.err, "\033");
}

Test(warnings, same_bytes_are_called_that_unless_the_options_differ) {
    configure(EASY_DATASET);
    expect_text(unwrapped(compare("a twin --out out").out), "For a and twin, " SAME_BYTES);
    compare("a twin --out out --set solver.twin.option.factor=2");
    cr_expect_eq(warnings_with(SAME_BYTES), 0);
    compare("a b --out out");
    cr_expect_eq(warnings_with(SAME_BYTES), 0);
}

Test(warnings, a_single_code_layout_is_named_once_and_passes_strict) {
    configure(EASY_DATASET "[dataset again]\nfile = easy.txt\n");
    expect_exit(compare("b a --out out --strict --threshold 10% --set run.complete=yes"), 0);
    cr_expect_eq(warnings_with("Only one code layout of b and a"), 1);
    cr_expect_eq(warnings_with("24%. To get more, let sbench build"), 1);
}

Test(warnings, a_verdict_on_part_of_a_dataset_fails_strict_in_every_report) {
    configure("[dataset long]\nfile = long.txt\n");
    expect_exit(compare("b a --out out --threshold 10%"), 0);
    expect_field(only_comparison(), "verdict", "faster");
    cr_expect_eq(warnings_with(PARTLY " for a on long"), 1);
    expect_no_text(shell("sbench report out --format junit").out, "<failure");

    expect_exit(compare("b a --out out --threshold 10% --strict"), 4);
    expect_text(unwrapped(shell("sbench report out").out),
                "Fails --strict: 1 partly covered comparison");
    expect_text(shell("sbench report out --format junit").out, "<failure");
    expect_text(read_file("out/report.md"), "❌");

    expect_exit(compare("a b --out out --strict"), 3);
    cr_expect_eq(warnings_with(PARTLY), 0);
}

Test(warnings, junit_fails_an_inconclusive_verdict_only_if_strict_does) {
    configure(EASY_DATASET);
    compare("a b --out out");
    expect_exit(shell("sed -i 's/\"slower\"/\"inconclusive\"/' out/result.json"), 0);
    expect_text(shell("sbench report out --format junit").out,
                "failures=\"0\" errors=\"0\" skipped=\"1\"");
    edit_result("out", "strict", json_true());
    expect_text(shell("sbench report out --format junit").out,
                "failures=\"1\" errors=\"0\" skipped=\"0\"");
}

Test(warnings, merged_shards_have_each_once_and_stay_strict) {
    configure(LONG_DATASETS);
    expect_exit(compare("b a --threshold 10% --shard 1/2 --out 1"), 0);
    expect_exit(compare("b a --threshold 10% --shard 2/2 --out 2 --strict"), 4);
    json_t *second = value_at(load_json("2/result.json"), "warnings");
    json_array_append_new(second, json_string("Only the second shard saw this."));
    edit_result("2", "warnings", json_incref(second));
    expect_exit(shell("sbench merge 1 2 --out out"), 4);
    cr_expect_eq(warnings_with("Only one code layout"), 1);
    cr_expect_eq(warnings_with(PARTLY), 1);
    cr_expect_eq(warnings_with("a on long and a on longer"), 1);
    cr_expect_eq(warnings_with("second shard"), 1);
}

Test(warnings, a_resumed_run_keeps_them_and_stays_strict) {
    configure(LONG_DATASETS);
    expect_exit(compare("b a --threshold 10% --out out --strict"), 4);
    json_t *earlier = value_at(saved_result(), "warnings");
    json_array_append_new(earlier, json_string("Only the first part saw this."));
    edit_result("out", "warnings", json_incref(earlier));
    edit_result("out", "interrupted", json_true());
    expect_exit(shell("sbench compare --resume out"), 4);
    cr_expect_eq(warnings_with("Only one code layout"), 1);
    cr_expect_eq(warnings_with(PARTLY), 1);
    cr_expect_eq(warnings_with("first part"), 1);
}

Test(warnings, skipped_puzzles_are_counted) {
    write_file("damaged.txt", "%s\n%.80s\n%s\n", easy_puzzle(3), easy_puzzle(4), easy_puzzle(5));
    expect_exit(run_config("--skip-invalid", QUICK_RUN QUICK "[dataset d]\nfile = damaged.txt\n"),
                0);
    cr_expect_eq(warnings_with("The dataset d lacks 1 invalid puzzle"), 1);
}
