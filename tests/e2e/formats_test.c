/* The formats that other tools read, read by those tools where Debian has them. */
#include "support/results.h"

SCRATCH_SUITE(formats);

#define FROZEN SOURCE_DIR "/tests/frozen/format1"
#define SCHEMA SOURCE_DIR "/docs/result.schema.json"
#define PYTHON "/usr/bin/python3" /* the one that Debian's modules are for */
#define ALL_FORMATS "text json csv markdown html junit gbench github bencher svg"

/* A label that is markup, a formula, a table cell and a mention all at once. */
#define NASTY "=1+<b>&\"x\",|*y* @z"

/* clang-format off */
#define MIXED_RUN QUICK_RUN EASY_DATASET "[solver dlx]\n[solver " NASTY "]\nplugin = bitmask\n" \
    "[solver wrong]\nplugin = " FAULTY("solver") "\noption.fault = ignore_givens\n" \
    "[solver crash]\nplugin = " FAULTY("solver") "\noption.fault = crash\noption.holes = 5\n" \
    "[solver late]\nplugin = " FAULTY("solver") "\noption.fault = give_up\noption.holes = 5\n" \
    "[solver never]\nplugin = " FAULTY("solver") "\noption.fault = unsupported\n" \
    "[generator permutation]\n"
/* clang-format on */

static const char *mixed_as(const char *format) {
    expect_exit(run_config("", MIXED_RUN), 1);
    const ran rendered = shell("sbench report out --format %s | tee rendered", format);
    expect_exit(rendered, 0);
    return rendered.out;
}

static void need_python(const char *modules) {
    if (shell(PYTHON " -c 'import %s'", modules).code != 0) {
        cr_skip_test("needs Python with %s", modules);
    }
}

static const char *python(const char *script) {
    write_file("script.py", "%s", script);
    const ran result = shell(PYTHON " script.py");
    expect_exit(result, 0);
    return result.out;
}

Test(formats, a_saved_result_renders_exactly_as_the_run_did) {
    const ran run = run_config("", MIXED_RUN);
    expect_exit(shell("rm test.ini easy.txt"), 0);
    cr_expect_str_eq(shell("sbench report out").out, run.out);
    cr_expect_str_eq(shell("sbench report out/result.json --format json").out,
                     read_file("out/result.json"));
    cr_expect_str_eq(shell("sbench report out --format markdown").out, read_file("out/report.md"));
}

Test(formats, csv_has_a_row_for_each_result_and_no_formula) {
    need_python("csv");
    mixed_as("csv");
    cr_expect_str_eq(
        python("import csv\n"
               "for r in csv.DictReader(open('rendered'), strict=True):\n"
               "    assert None not in r and None not in r.values()\n"
               "    print(r['strategy'], r['status'], r['ns_per_item'] != '', r['lower_bound'])\n"),
        "dlx ok True false\n'" NASTY " ok True false\nwrong wrong False \ncrash crashed False \n"
        "late timeout True true\nnever unsupported False \npermutation ok True false\n");
}

Test(formats, junit_parses_and_fails_where_the_exit_code_does) {
    need_python("xml.etree");
    expect_text(mixed_as("junit"), " replay ");
    cr_expect_str_eq(
        python("import xml.etree.ElementTree as tree\n"
               "root = tree.parse('rendered').getroot()\n"
               "print(*(root.get(k) for k in ('tests', 'failures', 'errors', 'skipped')))\n"
               "for case in root.iterfind('testsuite/testcase'):\n"
               "    print(case.get('name'), case[0].tag, bool(case[0].text))\n"),
        "7 1 1 1\ndlx/easy system-out True\n" NASTY "/easy system-out True\n"
        "wrong/easy failure True\ncrash/easy error True\nlate/easy system-out True\n"
        "never/easy skipped True\npermutation system-out True\n");
}

Test(formats, markdown_leads_with_the_verdict_and_keeps_labels_as_text) {
    const char *page = mixed_as("markdown");
    expect_text(shell("head -n 1 rendered").out, "Wrong: wrong. Crashed: crash.");
    expect_text(page, "\\=1+&lt;b&gt;&amp;\"x\",\\|\\*y\\* @&#8203;z");
    expect_no_text(page, "<b>");
    expect_text(page, "| ≥");
}

Test(formats, charting_tools_get_only_times_that_are_neither_wrong_nor_bounds) {
    json_t *rows = parse_json(mixed_as("github"));
    const double dlx_ns =
        number_at(entry_of(saved_result(), "dlx", "easy"), "ns_per_item.estimate");
    cr_assert_eq(json_array_size(rows), 3);
    expect_field(rows, "0.name", "dlx/easy");
    expect_field(rows, "0.unit", "ns/puzzle");
    expect_number(rows, "0.value", dlx_ns);
    expect_field(rows, "2.name", "permutation");

    json_t *all = parse_json(shell("sbench report out --format bencher").out);
    cr_expect_eq(json_object_size(all), 3);
    expect_number(all, "dlx/easy.0.measures.latency.value", dlx_ns);
    cr_expect(json_is_object(value_at(all, "dlx/easy.0.parameters")));

    const char *repetitions = shell("sbench report out --format gbench").out;
    expect_text(repetitions, "\"dlx/easy\"");
    expect_no_text(repetitions, "late/easy");
    expect_no_text(repetitions, "wrong/easy");
}

Test(formats, names_stay_unique_when_labels_collide) {
    expect_exit(run_config("", QUICK_RUN
                           "[solver a/b]\nplugin = dlx\n[solver a]\nplugin = dlx\n"
                           "[dataset c]\nfile = easy.txt\n[dataset b/c]\nfile = easy.txt\n"),
                0);
    cr_expect_eq(json_object_size(parse_json(shell("sbench report out --format bencher").out)), 4);
    const ran twins = shell(
        "sbench compare dlx dlx --dataset easy.txt --time 5ms --threshold 90%% --format bencher");
    expect_text(twins.out, "\"dlx (old)/easy\"");
    expect_text(twins.out, "\"dlx/easy\"");
}

Test(formats, google_benchmarks_compare_reads_two_results) {
    need_python("scipy");
    if (shell("test -f /usr/share/benchmark/compare.py").code != 0) {
        cr_skip_test("needs libbenchmark-tools");
    }
    expect_exit(shell("sbench report " FROZEN "/run --format gbench > a.json && cp a.json b.json"),
                0);
    const ran compared =
        shell(PYTHON " /usr/share/benchmark/compare.py --no-color benchmarks a.json b.json");
    expect_exit(compared, 0);
    expect_text(compared.out, "dlx/easy_pvalue");
    expect_text(compared.out, "Repetitions: 10 vs 10");
}

Test(formats, what_a_plugin_prints_never_reaches_the_terminal_as_a_control_sequence) {
    write_file("loud.sh", "printf 'a\\033[2Jb\\007\\302\\233c\\377' >&2; exit 1\n");
    expect_exit(
        run_config("", QUICK_RUN EASY_DATASET "[solver lo\033[31mud]\ncommand = sh loud.sh\n"), 1);
    const ran all =
        shell("for f in " ALL_FORMATS "; do sbench report out --format $f || exit; done");
    expect_exit(all, 0);
    expect_text(all.out, "[2Jb");
    cr_expect_null(strpbrk(all.out, "\033\007\377"));
    expect_no_text(all.out, "\302\233");
}

Test(formats, text_fits_80_columns_but_for_commands_and_puzzles) {
    need_python("sys");
    expect_exit(
        run_config(
            "--set run.batch=1 > rendered", MIXED_RUN
            "[solver a label of quite an unreasonable length, for a table]\nplugin = naive\n"),
        1);
    cr_expect_str_eq(python("lines = open('rendered', encoding='utf-8').read().splitlines()\n"
                            "print(len(lines) > 20, [l for l in lines if len(l) > 80 and 'replay' "
                            "not in l and len(l.split()) > 1])\n"),
                     "True []\n");
}

Test(formats, the_published_schema_is_current_and_holds_for_results) {
    cr_expect_str_eq(shell("sbench report --schema").out, read_file(SCHEMA),
                     "run: sbench report --schema > docs/result.schema.json");
    need_python("jsonschema");
    expect_exit(run_config("", MIXED_RUN), 1);
    expect_exit(shell("sbench compare dlx wrong --config test.ini --out compared"), 1);
    expect_exit(
        shell("sed 's/\"status\": \"ok\"/\"status\": \"fine\"/' out/result.json > bad.json"), 0);
    cr_expect_str_eq(
        python("import json, jsonschema\n"
               "check = jsonschema.Draft202012Validator(json.load(open('" SCHEMA "')))\n"
               "check.check_schema(check.schema)\n"
               "for path in ('out', 'compared', '" FROZEN "/run', '" FROZEN "/gate'):\n"
               "    check.validate(json.load(open(path + '/result.json')))\n"
               "print(check.is_valid(json.load(open('bad.json'))))\n"),
        "False\n");
}

/* Whether `now` holds all that `then` does. */
static bool contains(json_t *now, json_t *then) {
    bool all = json_is_object(then)  ? json_is_object(now)
               : json_is_array(then) ? json_array_size(now) == json_array_size(then)
                                     : json_equal(now, then);
    for (size_t i = 0; i < json_array_size(then); i++) {
        all &= contains(json_array_get(now, i), json_array_get(then, i));
    }
    for (void *at = json_object_iter(then); at; at = json_object_iter_next(then, at)) {
        all &= contains(json_object_get(now, json_object_iter_key(at)), json_object_iter_value(at));
    }
    return all;
}

Test(formats, format_1_results_open_whole) {
    static const char *const names[] = {"run", "gate"};
    for (size_t i = 0; i < 2; i++) {
        json_t *again =
            parse_json(shell("sbench report " FROZEN "/%s --format json", names[i]).out);
        cr_expect(contains(again, load_json(scratch_text(FROZEN "/%s/result.json", names[i]))),
                  "%s", names[i]);
        expect_exit(shell("for f in " ALL_FORMATS "; do sbench report " FROZEN
                          "/%s --format $f || exit; done",
                          names[i]),
                    0);
    }
    expect_text(shell("sbench report " FROZEN "/gate").out, "Vanished: gone. Slower: mine on easy");
    expect_text(shell("sbench report " FROZEN "/gate --format junit").out,
                "<testsuite name=\"speed\" tests=\"2\" failures=\"2\"");
    expect_text(shell("sbench report " FROZEN "/gate --format csv").out, ",mine,slower,");
}

Test(formats, a_damaged_or_newer_result_is_refused_with_its_cause) {
    expect_exit(shell("cp " FROZEN "/run/result.json r && head -c 900 r > cut && : > empty && "
                      "sed 's/\"format\": 1/\"format\": 2/' r > newer && "
                      "sed 's/\"items\": [0-9]*/\"items\": \"many\"/' r > typed"),
                0);
    expect_refusal(shell("sbench report cut"), "cut: damaged");
    expect_refusal(shell("sbench report empty"), "empty: damaged");
    expect_refusal(shell("sbench report newer"), "format 2");
    expect_refusal(shell("sbench report typed"), "items: should be a whole number");
    expect_refusal(shell("sbench report absent"), "absent");
    expect_refusal(shell("sbench report r --format pdf"), "markdown");
    expect_refusal(shell("sbench report r r --format junit"), "takes one result");
}
