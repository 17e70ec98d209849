/* What each format says of answers that nobody could verify. The results are written as release 1
 * stored them: with times, ratios and verdicts that those answers have not earned. */
#include "support/results.h"

SCRATCH_SUITE(unverified_reports);

/* Single quotes stand for double ones. `rest` adds fields, each after a comma. */
static const char *entry(const char *label, int checked, int unverified, double ns,
                         const char *rest) {
    return scratch_text("{'kind': '%s', 'strategy': '%s', 'status': '%s', 'items': 10,"
                        " 'covered': %d, 'checked': %d, 'unverified': %d, 'wrong': 0, 'crashed': 0,"
                        " 'timed_out': 0, 'ratio_to_fastest': %g,"
                        " 'ns_per_item': {'estimate': %g, 'low': %g, 'high': %g}%s}",
                        strstr(rest, "dataset") ? "solver" : "generator", label,
                        strstr(rest, "failures") ? "timeout" : "ok", checked + unverified, checked,
                        unverified, ns / 2, ns, ns * 0.99, ns * 1.01, rest);
}

#define ON_BIG ", 'dataset': 'big'"
#define OLD_SIDE ON_BIG ", 'side': 'old'"
#define NEW_SIDE ON_BIG ", 'side': 'new'"

static void store(const char *entries, const char *comparisons) {
    write_file("quoted",
               "{'format': 1, 'host': {}, 'settings': {'threshold': 0.02},"
               " 'datasets': [{'label': 'big', 'side': 25, 'items': 10, 'limit': 1}],"
               " 'results': [%s], 'comparisons': [%s]}",
               entries, comparisons);
    expect_exit(shell("tr \"'\" '\"' <quoted >result.json"), 0);
}

/* No answer of "liar" was verified, and all but one of "partly". Both beat the verified solvers. */
static void store_run(void) {
    store(scratch_text("%s, %s, %s, %s, %s", entry("liar", 0, 10, 2, ON_BIG),
                       entry("partly", 9, 1, 50, ON_BIG), entry("slow", 10, 0, 3000, ON_BIG),
                       entry("honest", 10, 0, 1000, ON_BIG),
                       entry("maker", 7, 3, 70, ", 'claims': 'valid puzzles, unique'")),
          "");
}

static void store_comparison(const char *old, const char *newer, const char *verdict) {
    store(scratch_text("%s, %s", old, newer),
          scratch_text("{'old': 'v1', 'new': 'v2', 'dataset': 'big', 'verdict': %s,"
                       " 'ratio': {'estimate': 0.002, 'low': 0.001, 'high': 0.003}}",
                       verdict));
}

static const char *report_as(const char *format) {
    const ran rendered = shell("sbench report result.json --format %s", format);
    expect_exit(rendered, 0);
    return rendered.out;
}

static void expect_null(json_t *object, const char *name) {
    cr_expect(json_is_null(json_object_get(object, name)), "%s in %s", name, dump_json(object));
}

Test(unverified_reports, json_ranks_only_the_verified_and_relates_them_to_each_other) {
    store_run();
    json_t *result = parse_json(report_as("json"));
    expect_number(entry_of(result, "honest", "big"), "rank", 1);
    expect_number(entry_of(result, "honest", "big"), "ratio_to_fastest", 1);
    expect_number(entry_of(result, "slow", "big"), "rank", 2);
    expect_number(entry_of(result, "slow", "big"), "ratio_to_fastest", 3);
    json_t *partly = entry_of(result, "partly", "big");
    expect_field(partly, "status", "ok");
    expect_number(partly, "ns_per_item.estimate", 50);
    expect_null(partly, "rank");
    expect_null(partly, "ratio_to_fastest");
    expect_null(entry_of(result, "liar", "big"), "rank");
    expect_null(entry_of(result, "liar", "big"), "ns_per_item");
}

Test(unverified_reports, no_ratio_is_formed_between_different_puzzles) {
    store(scratch_text("%s, %s, %s", entry("liar", 0, 10, 2, ON_BIG),
                       entry("honest", 10, 0, 1000, ON_BIG), entry("slow", 4, 0, 3000, ON_BIG)),
          "");
    json_t *slow = entry_of(parse_json(report_as("json")), "slow", "big");
    expect_null(slow, "ratio_to_fastest");
    expect_number(slow, "rank", 2);
}

Test(unverified_reports, the_reports_for_people_name_them_and_say_why_they_have_no_rank) {
    static const char *const formats[] = {"text", "markdown", "html"};
    store_run();
    for (size_t i = 0; i < 3; i++) {
        const char *page = unwrapped(report_as(formats[i]));
        expect_text(page, "Fastest: honest. Unverified, so not ranked: liar, partly, maker.");
        expect_text(page, "10 answers could not be verified, so it has no time and no rank");
        expect_text(page, "1 answer could not be verified, so it has no rank");
        expect_text(page, "claimed: valid puzzles, unique");
        expect_text(page, "10 unverified");
        expect_no_text(page, "No wrong answers");
        expect_no_text(page, "9 ok");
        expect_no_text(page, "2.00 ns");
    }
    expect_text(report_as("markdown"), "⚠️ **Fastest");
    expect_text(report_as("markdown"), "|  | partly |");
    expect_text(report_as("html"), "<b class=\"warn\">14</b> unverified");
}

Test(unverified_reports, charts_have_bars_for_the_verified_only) {
    store_run();
    cr_expect_str_eq(shell("for format in svg html; do sbench report result.json --format $format |"
                           " grep -o 'class=\"bar\"' | wc -l; done")
                         .out,
                     "2\n2\n");
    expect_text(report_as("svg"), "1 unverified");
}

Test(unverified_reports, a_trend_computes_no_change_from_them) {
    store(entry("mine", 10, 0, 1000, ON_BIG), "");
    expect_exit(shell("mv result.json before.json"), 0);
    store(entry("mine", 9, 1, 500, ON_BIG), "");
    const char *page = shell("sbench report before.json result.json --format html").out;
    expect_text(page, "<td class=\"lead\">unverified</td>");
    expect_no_text(page, "-50%");
}

Test(unverified_reports, csv_does_not_call_them_ok) {
    store_run();
    cr_expect_str_eq(shell("sbench report result.json --format csv | cut -d, -f2,5,13,17").out,
                     "strategy,status,ns_per_item,ratio_to_fastest\nliar,unverified,,\n"
                     "partly,unverified,50,\nslow,ok,3000,3\nhonest,ok,1000,1\n"
                     "maker,unverified,70,\n");
}

Test(unverified_reports, junit_skips_them) {
    store_run();
    const char *xml = unwrapped(report_as("junit"));
    expect_text(xml, "tests=\"5\" failures=\"0\" errors=\"0\" skipped=\"3\"");
    expect_text(xml, "name=\"liar/big\" time=\"0.000\"> <skipped message=\"some answers could not");
}

Test(unverified_reports, the_exports_for_charting_tools_leave_them_out) {
    static const char *const formats[] = {"gbench", "github", "bencher"};
    store_run();
    for (size_t i = 0; i < 3; i++) {
        const char *exported = report_as(formats[i]);
        expect_text(exported, "honest/big");
        expect_no_text(exported, "liar");
        expect_no_text(exported, "partly");
        expect_no_text(exported, "maker");
    }
}

Test(unverified_reports, a_stored_verdict_is_withdrawn_in_every_format) {
    static const char *const formats[] = {"text", "markdown", "html", "junit", "csv", "json"};
    store_comparison(entry("v1", 10, 0, 1000, OLD_SIDE), entry("v2", 0, 10, 2, NEW_SIDE),
                     "'faster', 'slower_puzzles': [{'puzzle': '1.3', 'old_ns': 1, 'new_ns': 9}]");
    for (size_t i = 0; i < 6; i++) {
        const char *page = unwrapped(report_as(formats[i]));
        expect_text(page, "inconclusive");
        expect_no_text(page, "× faster");
        expect_no_text(page, "0.002");
        expect_no_text(page, "9.00 ns");
        expect_no_text(page, "No wrong answers");
        if (i < 4) {
            expect_text(page, "10 answers of the new version could not be verified, so there is no "
                              "verdict");
        }
    }
    expect_text(unwrapped(report_as("text")), "Inconclusive: v2 on big. Unverified: v2 (new).");
}

Test(unverified_reports, a_new_timeout_counts_only_against_verified_answers) {
    const char *late = entry("v2", 8, 1, 5000, NEW_SIDE ", 'failures': []");
    store_comparison(entry("v1", 10, 0, 1000, OLD_SIDE), late, "'slower', 'new_timeouts': 1");
    expect_field(parse_json(report_as("json")), "comparisons.0.verdict", "slower");
    store_comparison(entry("v1", 9, 1, 1000, OLD_SIDE), late, "'slower', 'new_timeouts': 1");
    expect_field(parse_json(report_as("json")), "comparisons.0.verdict", "inconclusive");
    expect_text(unwrapped(report_as("text")),
                "1 answer of the old version and 1 answer of the new version could not");
}

Test(unverified_reports, ranks_in_json_are_those_printed_whatever_the_file_said) {
    store(scratch_text("%s, %s, %s, %s", entry("c", 10, 0, 2000, ON_BIG ", 'rank': 1"),
                       entry("a", 10, 0, 1000, ON_BIG), entry("b", 10, 0, 1005, ON_BIG),
                       entry("maker", 10, 0, 70, ", 'rank': 1")),
          "");
    json_t *result = parse_json(report_as("json"));
    expect_number(entry_of(result, "a", "big"), "rank", 1);
    expect_number(entry_of(result, "b", "big"), "rank", 1);
    expect_number(entry_of(result, "c", "big"), "rank", 3);
    expect_null(entry_of(result, "maker", NULL), "rank");
    expect_text(report_as("markdown"), "| 1 | b |");
    expect_text(report_as("markdown"), "| 3 | c |");
}

Test(unverified_reports, a_run_and_a_merge_both_save_ranks) {
    expect_exit(run_config("--shard 1/2", QUICK_RUN EASY_DATASET
                           "[dataset again]\nfile = easy.txt\n[solver dlx]\n"),
                0);
    expect_number(saved_result(), "results.0.rank", 1);
    expect_exit(
        shell("sbench test.ini --shard 2/2 --out second && sbench merge out second --out whole"),
        0);
    json_t *whole = load_json("whole/result.json");
    expect_number(entry_of(whole, "dlx", "easy"), "rank", 1);
    expect_number(entry_of(whole, "dlx", "again"), "rank", 1);
}
