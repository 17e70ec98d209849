#include "config/config.h"

#include "support/shell.h"

SCRATCH_SUITE(config);

static void release_plan(void *parsed) {
    plan_free(parsed);
    free(parsed);
}

static plan *new_plan(void) {
    plan *fresh = scratch_keep(mem_alloc(1, sizeof *fresh), release_plan);
    plan_init(fresh);
    return fresh;
}

static plan *accepted(const char *text) {
    plan *parsed = new_plan();
    errmsg error;
    const bool ok = config_parse(parsed, "in/my.ini", text, strlen(text), &error);
    cr_assert(ok && plan_check(parsed, &error), "%s", error.text);
    return parsed;
}

static void expect_rejected(const char *text, int line, const char *message) {
    plan *parsed = new_plan();
    errmsg error;
    const bool ok = config_parse(parsed, "in/my.ini", text, strlen(text), &error);
    cr_assert_not(ok && plan_check(parsed, &error), "accepted: %s", text);
    expect_text(error.text, scratch_text("in/my.ini:%d: ", line));
    expect_text(error.text, message);
}

Test(config, an_empty_file_has_the_documented_defaults) {
    const settings run = accepted("")->run.settings;
    cr_expect(run.seed == 1 && run.limit == 1 && run.batch == 0 && run.memory == 2ULL << 30);
    cr_expect(run.time_ns == 500000000 && run.timeout_ns == 1000000000);
    cr_expect(run.scramble && !run.complete);
    cr_expect_float_eq(run.threshold, 0.02, 1e-12);
}

Test(config, every_run_key_is_read_in_any_letter_case) {
    const settings run =
        accepted("[RUN]\nSeed = 7\nTIME = 2ms\ntimeout = 3ms\nmemory = 64M\nlimit = 4\n"
                 "complete = yes\nscramble = no\nbatch = 5\nthreshold = 50%\n")
            ->run.settings;
    cr_expect(run.seed == 7 && run.limit == 4 && run.batch == 5 && run.memory == 64 << 20);
    cr_expect(run.time_ns == 2000000 && run.timeout_ns == 3000000);
    cr_expect(!run.scramble && run.complete);
    cr_expect_float_eq(run.threshold, 0.5, 1e-12);
}

Test(config, a_dataset_overrides_only_what_it_sets) {
    const plan *parsed = accepted(
        "[dataset d]\nfile = x\nlimit = 9\nscramble = no\n[run]\nlimit = 2\ntimeout = 5ms");
    const settings merged = plan_settings(parsed, parsed->sections[0]);
    cr_expect(merged.limit == 9 && !merged.scramble && merged.timeout_ns == 5000000);
    cr_expect_eq(parsed->run.settings.limit, 2);
    cr_expect_str_eq(parsed->sections[0]->folder, "in");
}

Test(config, the_tail_of_a_long_comment_sets_no_key) {
    for (int width = 190; width < 210; width++) {
        const plan *parsed = accepted(scratch_text("[run]\n;%*slimit = 9\nseed = 2 ;%*slimit = 9\n",
                                                   width, "", width - 9, ""));
        cr_expect(parsed->run.settings.limit == 1 && parsed->run.settings.seed == 2, "%d", width);
    }
}

Test(config, a_long_value_stays_whole) {
    for (int length = 180; length < 3000; length += length < 210 ? 1 : 900) {
        const char *value = scratch_text("%0*d", length, 1);
        const plan *parsed = accepted(scratch_text("[solver s]\nplugin = %s ; why\n", value));
        cr_expect_str_eq(parsed->sections[0]->plugin, value);
    }
}

Test(config, a_long_line_counts_as_one) {
    expect_rejected(scratch_text("[run]\n; %0900d\nlimit = 0\n", 0), 3, "limit");
}

Test(config, long_labels_do_not_merge) {
    const plan *parsed = accepted(scratch_text("[solver %080d]\n[solver %080d]\n", 1, 2));
    cr_assert_eq(parsed->section_count, 2);
    cr_expect_eq(strlen(parsed->sections[1]->label), 80);
}

Test(config, indentation_continues_nothing) {
    const plan *parsed =
        accepted("[solver a]\nplugin = x\n  option.k = v\n  [solver b]\n\tplugin = y\n");
    cr_assert_eq(parsed->section_count, 2);
    cr_expect_str_eq(parsed->sections[0]->plugin, "x");
    cr_expect_str_eq(parsed->sections[0]->options[0].value, "v");
    cr_expect_str_eq(parsed->sections[1]->plugin, "y");
    expect_rejected("[solver a]\nplugin = x\n  more\n", 3, "KEY = VALUE");
}

Test(config, comment_signs_inside_a_text_are_kept) {
    const plan *parsed = accepted("[run] ; a [note]\nlimit: 3 # three\n[solver a] # note\n"
                                  "plugin = a;b#c:d=e ; note\n[solver b]\nplugin = \"x y\"\n");
    cr_expect_eq(parsed->run.settings.limit, 3);
    cr_expect_str_eq(parsed->sections[0]->plugin, "a;b#c:d=e");
    cr_expect_str_eq(parsed->sections[1]->plugin, "x y");
}

Test(config, a_comment_behind_a_header_may_hold_brackets) {
    cr_expect_str_eq(accepted("[solver a] # as in [1]\n")->sections[0]->label, "a");
    cr_expect_str_eq(accepted("[solver a[2]]; as in [1]\n")->sections[0]->label, "a[2]");
}

Test(config, files_from_windows_are_read_and_counted_alike) {
    cr_expect_eq(accepted("\xEF\xBB\xBF[run]\r\nlimit = 2\r\n")->run.settings.limit, 2);
    expect_rejected("[run]\r\n\r\nlimit = x\r\n", 3, "\"x\"");
}

Test(config, repeats_are_errors) {
    expect_rejected("[solver a]\n[solver b]\n[Solver a]\n", 3, "in/my.ini:1");
    expect_rejected("[run]\n[run]\n", 2, "repeated");
    expect_rejected("[run]\nseed = 1\nSEED = 1\n", 3, "repeated");
    expect_rejected("[solver a]\noption.k = 1\noption.K = 2\n", 3, "repeated");
}

Test(config, unknown_names_get_the_nearest_valid_one) {
    expect_rejected("[run]\ntimout = 1s\n", 2, "did you mean \"timeout\"?");
    expect_rejected("[run]\nbanana = 1\n", 2, "nearest");
    expect_rejected("[solvr a]\n", 1, "did you mean \"solver\"?");
    expect_rejected("[solver a]\ntime = 1s\n", 2, "belongs in [run]");
}

Test(config, malformed_lines_are_named) {
    expect_rejected("seed = 1\n", 1, "before any section");
    expect_rejected("\n[run\n", 2, "header");
    expect_rejected("[run] seed = 1\n", 1, "header");
    expect_rejected("[solver]\n", 1, "label");
    expect_rejected("[run fast]\n", 1, "label");
    expect_rejected("[run]\n= 1\n", 2, "KEY = VALUE");
    expect_rejected("[run]\nseed ; = 1\n", 2, "KEY = VALUE");
    expect_rejected("[solver a]\nplugin =\n", 2, "missing");
    expect_rejected("[run]\nbatch = 0\n", 2, "auto");
}

Test(config, a_binary_file_is_refused) {
    errmsg error;
    cr_assert_not(config_parse(new_plan(), "my.ini", "[run]\0x", 7, &error));
    expect_text(error.text, "NUL");
}

Test(config, keys_that_contradict_each_other_blame_their_section) {
    expect_rejected("\n[dataset d]\n", 2, "either");
    expect_rejected("[dataset d]\nfile = a\ngenerator = b\n", 1, "either");
    expect_rejected("[dataset d]\nfile = a\ncount = 5\n", 1, "count");
    expect_rejected("[solver s]\nflags = 1\n", 1, "function");
    expect_rejected("[solver s]\nfunction = f\noption.k = v\n", 1, "flags");
}

Test(config, an_override_finds_the_longest_label) {
    plan *parsed = accepted("[solver v1]\n[solver v1.2]\noption.k = old\n");
    errmsg error;
    cr_assert(plan_override(parsed, "solver.v1.2.option.k=a=b", &error), "%s", error.text);
    cr_assert_eq(parsed->sections[1]->option_count, 1);
    cr_expect_str_eq(parsed->sections[1]->options[0].value, "a=b");
    cr_expect_not(plan_override(parsed, "solver.v3.plugin=x", &error));
    expect_text(error.text, "[solver v3]");
    cr_expect_not(plan_override(parsed, "run.limit", &error));
}

static const char *labels_of(const plan *parsed) {
    AUTO(buffer) labels = {0};
    for (EACH(part, parsed->sections, parsed->section_count)) {
        buffer_join(&labels, "; ", (*part)->label);
    }
    return scratch_text("%s", buffer_string(&labels));
}

Test(config, a_sweep_becomes_a_section_for_each_combination_in_its_place) {
    const plan *parsed = accepted("[solver a]\n[solver m]\nsource = m.c\nSweep.CC = gcc|clang\n"
                                  "sweep.option.depth = -1..0 | 8 ; a comment\n[solver z]\n");
    cr_expect_str_eq(labels_of(parsed), "a; m (gcc, depth=-1); m (gcc, depth=0); m (gcc, depth=8); "
                                        "m (clang, depth=-1); m (clang, depth=0); "
                                        "m (clang, depth=8); z");
    const section *fifth = parsed->sections[5];
    cr_expect_str_eq(fifth->cc, "clang");
    cr_expect_str_eq(fifth->source, "m.c");
    cr_expect_str_eq(fifth->options[0].value, "0");
    cr_expect_null(fifth->plugin);
}

Test(config, a_swept_section_without_a_plugin_still_names_it_by_its_label) {
    const plan *parsed = accepted("[generator holes]\nsweep.count = 1..2 # boards\n");
    cr_expect_str_eq(parsed->sections[1]->plugin, "holes");
    cr_expect_eq(parsed->sections[1]->count, 2);
}

Test(config, a_bar_in_quotes_and_dots_in_a_path_are_part_of_a_swept_value) {
    const plan *parsed = accepted("[solver m]\nsweep.command = sh -c 'a | b' | ../1\n");
    cr_expect_str_eq(labels_of(parsed), "m (sh -c 'a | b'); m (../1)");
}

Test(config, an_override_reaches_every_combination_and_can_end_or_change_a_sweep) {
    plan *parsed = accepted("[solver m]\nsweep.cores = 1..2\nsweep.option.x = a|b\n[solver z]\n");
    errmsg error;
    cr_assert(plan_override(parsed, "solver.m.command=./m", &error), "%s", error.text);
    cr_assert(plan_check(parsed, &error), "%s", error.text);
    cr_expect_str_eq(parsed->sections[3]->command, "./m");
    cr_assert(plan_override(parsed, "solver.m.sweep.cores=3|4", &error));
    cr_assert(plan_override(parsed, "solver.m.option.x=c", &error));
    cr_expect_str_eq(labels_of(parsed), "m (cores=3); m (cores=4); z");
    cr_assert(plan_override(parsed, "solver.m.cores=1", &error));
    cr_expect_str_eq(labels_of(parsed), "m; z");
    cr_expect_str_eq(parsed->sections[0]->options[0].value, "c");
}

Test(config, a_bad_sweep_is_refused_with_its_line_and_its_cause) {
    expect_rejected("[solver m]\nsweep.cores = 1 | none\n", 2, "\"none\" is not a whole number");
    expect_rejected("[solver m]\nsweep.cores = 4..1\n", 2, "in rising order");
    expect_rejected("[solver m]\nsweep.option.x = 0.5..2\n", 2, "is no range");
    expect_rejected("[solver m]\nsweep.cores = 1..3 | 2\n", 2, "\"2\" is repeated");
    expect_rejected("[solver m]\nsweep.cflags = -O2 |\n", 2, "a value is missing");
    expect_rejected("[solver m]\nsweep.cflag = -O2\n", 2, "did you mean \"cflags\"");
    expect_rejected("[solver m]\ncc = gcc\nsweep.cc = a|b\n", 3, "either one value or a sweep");
    expect_rejected("[solver m]\nsweep.cc = a|b\ncc = gcc\n", 3, "either one value or a sweep");
    expect_rejected("[run]\nsweep.limit = 1..2\n", 2, "only a [solver] or a [generator]");
    expect_rejected("[solver m]\nsweep.cc = a|b\n", 1, "go with \"source\"");
    expect_rejected("[solver m (cores=1)]\n[solver m]\nsweep.cores = 1\n", 2, "two strategies");
    expect_rejected("[generator g]\nsweep.count = 1..2\n[dataset d]\ngenerator = g\n", 3,
                    "such as \"g (count=1)\"");
}

Test(config, a_sweep_past_the_limit_is_refused_before_it_is_spelt_out) {
    cr_expect_eq(accepted("[solver m]\nsweep.option.x = 1..256\n")->section_count, 256);
    expect_rejected("[solver m]\nsweep.option.x = 1..999999999999\n", 2, "limit of 256");
    expect_rejected("[solver m]\nsweep.option.x = 1..200\nsweep.option.y = 1..200\n", 1,
                    "40000 combinations");
}
