/* What the HTML page and the SVG chart say. tests/page checks how they look in a browser. */
#include "support/versions.h"

#include <expat.h>

SCRATCH_SUITE(html);

#define BAD_SOLVER "[solver bad]\nplugin = " FAULTY("solver") "\noption.holes = 7\noption.fault = "
#define HEALTHY QUICK_RUN EASY_DATASET "[solver dlx]\n[solver bitmask]\n"

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void save(json_t *result, const char *path) {
    cr_assert_eq(json_dump_file(result, path, 0), 0);
}

static const char *render(json_t *result, const char *format) {
    save(result, "edited.json");
    const ran report = shell("sbench report edited.json --format %s", format);
    expect_exit(report, 0);
    return report.out;
}

static void set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_string(text));
}

static void set_time(json_t *entry, double estimate, double low, double high) {
    json_object_set_new(
        entry, "ns_per_item",
        json_pack("{s:f, s:f, s:f}", "estimate", estimate, "low", low, "high", high));
}

static void expect_xml(const char *text) {
    XML_Parser parser = XML_ParserCreate(NULL);
    cr_expect_eq(XML_Parse(parser, text, (int)strlen(text), true), XML_STATUS_OK, "line %lu: %s",
                 XML_GetCurrentLineNumber(parser), XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
}

/* Where the first mark of this shape stands, in percent of its plot. */
static double mark_position(const char *text, const char *shape) {
    const char *start = scratch_text("<use href=\"#%s\" x=\"", shape);
    const char *found = strstr(text, start);
    cr_assert(found, "there is no %s", shape);
    return strtod(found + strlen(start), NULL);
}

Test(html, a_run_saves_a_page_that_needs_nothing_else) {
    expect_exit(run_config("", HEALTHY "[generator permutation]\ncount = 100\n"), 0);
    const char *page = read_file("out/report.html");
    expect_text(page, "<h1>Fastest");
    expect_text(page, "peak memory");
    expect_text(page, "permutation");
    expect_text(page, "99th percentile");
    cr_expect_eq(occurrences(page, "<polyline"), 2);
    const char *const outside[] = {"<script", "http:", "https:", "src=", "url(", "@import"};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        expect_no_text(page, outside[i]);
    }
    cr_expect_str_eq(shell("sbench report out --format html").out, page);
}

Test(html, the_headline_names_ties_and_counts_measured_datasets) {
    expect_exit(run_config("", HEALTHY "[dataset again]\nfile = easy.txt\n"), 0);
    json_t *result = saved_result();
    json_t *entries = json_object_get(result, "results");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        set_time(json_array_get(entries, i), 100, 90, 110);
        json_object_set_new(json_array_get(entries, i), "ratio_to_fastest", json_real(1));
    }
    expect_text(render(result, "html"), "<h1>Fastest, ties included: dlx on 2 of 2 datasets, bit");
    while (json_array_size(entries) > 1) {
        json_array_remove(entries, 1);
    }
    expect_text(render(result, "html"), "<h1>Fastest: dlx. ");
}

Test(html, equal_ratios_are_equal_distances) {
    expect_exit(run_config("", HEALTHY "[solver naive]\n"), 0);
    json_t *result = saved_result();
    set_time(entry_of(result, "dlx", "easy"), 1e2, 1e2, 1e2);
    set_time(entry_of(result, "bitmask", "easy"), 1e3, 1e3, 1e3);
    set_time(entry_of(result, "naive", "easy"), 1e5, 1e5, 1e5);
    const char *rows = strstr(render(result, "html"), "<tbody>");
    const double decade = mark_position(rows, "square") - mark_position(rows, "disc");
    cr_expect_gt(decade, 20);
    cr_expect_float_eq(mark_position(rows, "peak") - mark_position(rows, "square"), 2 * decade, .3);
}

Test(html, timeouts_and_partial_coverage_are_drawn_as_such) {
    expect_exit(run_config("", HEALTHY), 0);
    json_t *result = saved_result();
    const char *const signs[] = {"<use href=\"#bound\"", "class=\"hollow\"", "bar partial"};
    const char *whole = render(result, "html");
    set_text(entry_of(result, "dlx", "easy"), "status", "timeout");
    json_object_set_new(entry_of(result, "bitmask", "easy"), "covered", json_integer(3));
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        expect_no_text(whole, signs[i]);
        expect_text(strstr(render(result, "html"), "<tbody>"), signs[i]);
    }
}

Test(html, a_wrong_answer_is_a_board_with_its_cells_marked) {
    expect_exit(run_config("", HEALTHY BAD_SOLVER "repeat_digit\n"), 1);
    const char *page = read_file("out/report.html");
    json_t *failure = value_at(entry_of(saved_result(), "bad", "easy"), "failures.0");
    expect_text(page, "<h1>Wrong: bad.");
    expect_text(page, "bad on easy, line 7: wrong");
    expect_text(page, text_at(failure, "replay"));
    cr_assert_gt(size_at(failure, "cells"), 0);
    for (size_t i = 0; i < size_at(failure, "cells"); i++) {
        const int cell = (int)number_at(failure, scratch_text("cells.%zu", i));
        expect_text(page, scratch_text("M%d %dh8v8", cell % 9 * 10 + 1, cell / 9 * 10 + 1));
    }
}

Test(html, a_slowdown_stands_right_of_the_band) {
    write_easy_puzzles();
    write_file("test.ini", ROUGH_RUN EASY_DATASET);
    expect_exit(shell("sbench compare %s %s --config test.ini --out out", VERSION("quick"),
                      VERSION("slow")),
                3);
    const char *page = read_file("out/report.html");
    const char *band = strstr(page, "class=\"band\" x=\"");
    cr_assert(band);
    const double left = strtod(strstr(band, "x=\"") + 3, NULL);
    const double width = strtod(strstr(band, "width=\"") + 7, NULL);
    cr_expect_gt(width, 0);
    cr_expect_gt(mark_position(page, "right"), left + width);
    expect_text(page, text_at(only_comparison(), "slower_puzzles.0.replay"));
}

Test(html, a_trend_warns_where_host_or_dataset_differ) {
    expect_exit(run_config("", HEALTHY), 0);
    json_t *result = saved_result();
    set_text(result, "commit", "0123abcdef");
    set_text(result, "started", "2999-01-01T00:00:00Z");
    save(result, "alike.json");
    const char *alike = shell("sbench report out alike.json --format html").out;
    expect_text(alike, ">0123abc");
    expect_no_text(alike, "differs");
    expect_no_text(alike, "not comparable");

    set_text(value_at(result, "host"), "cpu", "Z80");
    set_text(value_at(result, "datasets.0"), "sha256", "00");
    json_object_set_new(value_at(result, "datasets.0"), "limit", json_integer(2));
    save(result, "unlike.json");
    const char *unlike = shell("sbench report unlike.json out --format html").out;
    expect_text(unlike, "→ Z80)");
    expect_text(unlike, "Result 2 has other puzzles; another limit (1 → 2).");
    expect_text(unlike, "not comparable");
}

Test(html, labels_and_messages_stay_text) {
    expect_exit(run_config("", HEALTHY BAD_SOLVER "repeat_digit\n"), 1);
    json_t *result = saved_result();
    json_t *bad = entry_of(result, "bad", "easy");
    const char *markup = "\"><blink>&";
    set_text(entry_of(result, "dlx", "easy"), "strategy", markup);
    set_text(bad, "dataset", markup);
    set_text(bad, "note", markup);
    set_text(value_at(bad, "failures.0"), "reason", markup);
    set_text(value_at(bad, "failures.0"), "replay", markup);
    set_text(value_at(bad, "failures.0"), "answer", scratch_text("%-81s", markup));
    set_text(value_at(result, "host"), "cpu", markup);
    set_text(value_at(result, "datasets.0"), "host", markup);
    set_text(result, "commit", "<blink>");
    save(result, "edited.json");
    const char *page = shell("sbench report edited.json edited.json --format html").out;
    expect_text(page, "limit 1, on &quot;&gt;&lt;blink&gt;&amp;");
    expect_no_text(page, "<blink");
    expect_xml(render(result, "svg"));
}

/* Writes page.html from the saved result, with this time for dlx and the widest of intervals. */
static ran report_time(double ns) {
    json_t *result = saved_result();
    json_t *entry = entry_of(result, "dlx", "easy");
    set_time(entry, ns, 1e-300, 1e300);
    json_object_set_new(value_at(entry, "latency.curve.0"), "ns", json_real(ns));
    save(result, "edited.json");
    return shell("sbench report edited.json --format html > page.html");
}

Test(html, absurd_times_stay_on_the_scale_and_impossible_ones_are_refused) {
    expect_exit(run_config("", HEALTHY), 0);
    const double times[] = {1e-300, 1e300};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        expect_exit(report_time(times[i]), 0);
        expect_exit(shell("grep -E '[\" ,M]-?(nan|inf)[%%\",]|[0-9]{4}\\.[0-9]%%\"' page.html"), 1);
    }
    expect_refusal(report_time(0), "damaged");
    expect_refusal(report_time(-5), "damaged");
}

/* 50 solvers on 20 datasets, each with a copy of this entry. */
static const char *crowded_page(json_t *result, json_t *entry) {
    json_t *entries = json_array();
    for (int i = 0; i < 50 * 20; i++) {
        json_t *copy = json_deep_copy(entry);
        set_text(copy, "strategy", scratch_text("solver-%d", i % 50));
        set_text(copy, "dataset", scratch_text("dataset-%d", i / 50));
        json_array_append_new(entries, copy);
    }
    json_object_set_new(result, "results", entries);
    return render(result, "html");
}

Test(html, fifty_solvers_on_twenty_datasets_stay_small_even_if_all_fail) {
    expect_exit(run_config("", HEALTHY BAD_SOLVER "repeat_digit\n"), 1);
    json_t *result = saved_result();
    const char *healthy = crowded_page(result, entry_of(result, "dlx", "easy"));
    cr_expect_lt(strlen(healthy), 5000000);
    cr_expect_eq(occurrences(healthy, "<polyline"), 1000);

    result = load_json("out/result.json");
    json_t *bad = entry_of(result, "bad", "easy");
    while (size_at(bad, "failures") < 5) {
        json_array_append(value_at(bad, "failures"), value_at(bad, "failures.0"));
    }
    const char *failing = crowded_page(result, bad);
    cr_expect_lt(strlen(failing), 5000000);
    expect_text(failing, "solver-49 on dataset-19, line 7: wrong");
    expect_text(failing, "it leaves out");
}

Test(html, the_chart_is_an_svg_file_of_every_dataset) {
    expect_exit(run_config("", HEALTHY "[dataset again]\nfile = easy.txt\n" BAD_SOLVER "crash\n"),
                1);
    const char *chart = shell("sbench report out --format svg").out;
    expect_xml(chart);
    expect_text(chart, "xmlns=\"http://www.w3.org/2000/svg\"");
    expect_text(chart, ">again<");
    cr_expect_eq(occurrences(chart, "class=\"bar\""), 4);
    cr_expect_eq(occurrences(chart, " crashed<"), 2);
}
