/* `sbench profile`, and the functions behind a verdict. In each solver one function has nearly all
 * the time, so that no load on the machine can put another first. */
#include "support/versions.h"

SCRATCH_SUITE(profile);

#define OPTIONS " --function solve --dataset easy.txt --timeout 30s --out out "
#define ONE_LAYOUT " --set run.relink=no "
#define COMPARE "sbench compare --time 100ms --threshold 90%%" OPTIONS

static void write_solver(const char *path, const char *macros) {
    write_easy_puzzles();
    write_file(path, "%s\n%s", macros, read_file(SOURCE_DIR "/tests/fixtures/sources/profiled.c"));
}

static ran profile(const char *words) {
    return shell("sbench profile --time 60ms" OPTIONS "%s", words);
}

static json_t *only_entry(void) {
    return value_at(saved_result(), "results.0");
}

static const char *warnings(void) {
    return dump_json(value_at(saved_result(), "warnings"));
}

Test(profile, an_inlined_function_and_its_line_are_found_across_code_layouts) {
    write_solver("mine.c", "");
    const ran shown = profile("mine.c");
    expect_exit(shown, 0);
    json_t *entry = only_entry();
    expect_field(entry, "functions.0.name", "inlined_part");
    expect_field(entry, "lines.0.function", "inlined_part");
    const double line = number_at(entry, "lines.0.line");
    expect_text(shell("sed -n %.0fp mine.c", line).out, "the dear line");
    expect_text(shown.out, scratch_text("mine.c:%.0f in inlined_part", line));
    double sum = 0;
    for (size_t i = 0; i < size_at(entry, "functions"); i++) {
        sum += number_at(entry, scratch_text("functions.%zu.ns_per_item", i));
    }
    cr_expect_float_eq(sum / number_at(entry, "ns_per_item.estimate"), 1, 1e-3);

    /* The recursion of descend is one frame, and no timed call was sampled. */
    expect_field(entry, "flame.1.name", "solve");
    expect_field(entry, "flame.2.name", "descend");
    expect_field(entry, "flame.3.name", "inlined_part");
    expect_number(entry, "counters.guesses", 0);
    expect_text(shell("sbench report out/result.json --format markdown").out, "| inlined\\_part |");
    expect_text(shell("sbench report out/result.json --format html").out, "title=\"inlined_part: ");

    /* The same code under another name must not get the cached layouts, which have the old one. */
    write_solver("mine.c", "#define descend renamed");
    expect_exit(profile("mine.c"), 0);
    expect_field(only_entry(), "flame.2.name", "renamed");
}

Test(profile, cxx_names_are_readable) {
    write_solver("mine.cc", "");
    expect_exit(profile("mine.cc" ONE_LAYOUT), 0);
    expect_field(only_entry(), "functions.0.name", "Grid::inlined_part");
}

Test(profile, a_generator_has_one_too) {
    expect_exit(shell("sbench profile minimal --time 40ms --timeout 30s --out out"), 0);
    cr_expect_gt(size_at(only_entry(), "functions"), 1);
    expect_refusal(shell("sbench profile minimal --dataset easy.txt"), "--dataset is for solvers");
}

Test(profile, other_threads_are_sampled) {
    write_solver("mine.c", "#define THREADS");
    expect_exit(profile("mine.c --ldflags -pthread --time 300ms" ONE_LAYOUT), 0);
    expect_text(dump_json(value_at(only_entry(), "functions")), "in_thread");
    expect_text(warnings(), "uses threads");
}

Test(profile, no_sleep_is_cut_short) {
    write_solver("mine.c", "#define SLEEPS");
    expect_exit(profile("mine.c" ONE_LAYOUT), 0);
    expect_field(only_entry(), "functions.0.name", "[waiting]");
}

Test(profile, a_linked_library_is_named_or_gets_a_hint) {
    write_solver("part.c", "#define LINKED_PART\n#define solve unused");
    write_solver("mine.c", "#define LINKS");
    expect_exit(shell("cc -O2 -g -shared -fPIC part.c -o libpart.so && "
                      "cc -O2 -shared -fPIC mine.c -L. -lpart -Wl,-rpath,\"$PWD\" -o mine.so"),
                0);
    expect_exit(profile("./mine.so"), 0);
    expect_field(only_entry(), "lines.0.function", "linked_part");
    expect_exit(shell("strip libpart.so"), 0);
    expect_exit(profile("./mine.so"), 0);
    expect_text(warnings(), "libpart.so is stripped");
}

Test(profile, a_library_without_symbols_or_lines_gets_a_hint) {
    write_solver("mine.c", "");
    expect_exit(shell("cc -O2 -shared -fPIC mine.c -o mine.so"), 0);
    expect_exit(profile("./mine.so"), 0);
    expect_field(only_entry(), "functions.0.name", "descend");
    expect_text(warnings(), "no debug information");
    expect_exit(shell("strip mine.so"), 0);
    expect_exit(profile("./mine.so"), 0);
    expect_field(only_entry(), "functions.0.name", "[unnamed code]");
    expect_text(warnings(), "mine.so is stripped");
}

Test(profile, wrong_unwinding_tables_are_no_crash) {
    write_solver("mine.c", "#define WRONG_TABLES");
    expect_exit(profile("mine.c" ONE_LAYOUT), 0);
    cr_expect_gt(size_at(only_entry(), "functions"), 0);
}

Test(profile, a_crash_while_sampled_is_a_result) {
    write_solver("mine.c", "#define CRASHES_IF_SAMPLED");
    expect_exit(profile("mine.c" ONE_LAYOUT), 1);
    expect_text(text_at(only_entry(), "failures.0.reason"), "SEGV");
    expect_text(text_at(only_entry(), "failures.0.backtrace.0"), "solve");
    cr_expect(json_is_null(value_at(only_entry(), "ns_per_item")));
}

Test(profile, a_program_is_timed_and_told_of_perf) {
    write_easy_puzzles();
    write_file("test.ini",
               QUICK_RUN "batch = 20\n" EASY_DATASET "[solver mine]\ncommand = sbench solve -\n");
    expect_exit(shell("sbench profile mine --config test.ini --out out"), 0);
    expect_text(warnings(), "--wrap 'perf record -g'");
}

Test(profile, a_verdict_names_its_function_in_every_report) {
    write_solver("old.c", "#define STEPS 10");
    write_solver("new.c", "#define STEPS 200000");
    const ran shown = shell(COMPARE "old.c new.c");
    expect_exit(shown, 3);
    json_t *first = value_at(only_comparison(), "functions.0");
    expect_field(first, "name", "inlined_part");
    cr_expect_gt(number_at(first, "new_ns"), 10 * number_at(first, "old_ns"));
    expect_text(unwrapped(shown.out), "slower on easy, per puzzle function old new change");
    expect_text(shell("sbench report out/result.json --format markdown").out, "| inlined\\_part |");
    expect_text(shell("sbench report out/result.json --format html").out,
                "class=\"slower named\" title=\"inlined_part: ");
    expect_number(saved_result(), "results.1.counters.guesses", 0);

    expect_exit(shell(COMPARE "new.c old.c" ONE_LAYOUT), 0);
    expect_field(only_comparison(), "verdict", "faster");
    expect_field(only_comparison(), "functions.0.name", "inlined_part");
}

Test(profile, a_wrong_answer_while_sampled_withdraws_the_verdict) {
    write_solver("old.c", "#define STEPS 200000");
    write_solver("new.c", "#define STEPS 10\n#define WRONG_IF_SAMPLED");
    expect_exit(shell(COMPARE "old.c new.c" ONE_LAYOUT), 1);
    expect_field(only_comparison(), "verdict", "inconclusive");
    expect_field(saved_result(), "results.1.status", "wrong");
}

Test(profile, names_stay_text_and_a_damaged_flame_graph_is_drawn) {
    write_solver("mine.c", "");
    expect_exit(profile("mine.c" ONE_LAYOUT), 0);
    expect_exit(shell("sed -i 's/inlined_part/<b>\\\\\"x|/; s/\"depth\": 2/\"depth\": 900000/' "
                      "out/result.json"),
                0);
    const ran page = shell("sbench report out/result.json --format html");
    expect_exit(page, 0);
    expect_text(page.out, "&lt;b&gt;&quot;x|");
    expect_no_text(page.out, "<b>\"x");
    expect_no_text(shell("sbench report out/result.json --format markdown").out, "\"x| ");
}
