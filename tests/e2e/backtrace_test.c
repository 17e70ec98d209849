/* What a crash comes with: its backtrace, and the end of what was printed. */
#include "support/crashes.h"

#include "base/memory.h"

/* In a sanitized sbench, ASan would otherwise report these signals itself. */
static void enter(void) {
    scratch_enter();
    setenv("ASAN_OPTIONS", "abort_on_error=1:handle_segv=0", 1);
    copy_crashing_solver();
}

TestSuite(backtrace, .init = enter, .fini = scratch_leave);

#define FROM_SOURCE "[solver mine]\nfunction = solve\nsource = crashes.c\n"

static json_t *crash_of(const char *way, const char *run_keys, const char *section) {
    setenv("CRASH", way, 1);
    expect_exit(shell("rm -rf out"), 0);
    write_file("one.txt", "%s\n", easy_puzzle(9));
    expect_exit(run_config("", QUICK_RUN "%s[dataset easy]\nfile = one.txt\n%s", run_keys, section),
                1);
    return value_at(entry_of(saved_result(), "mine", "easy"), "failures.0");
}

static void expect_frame(json_t *failure, int index, const char *function, const char *comment) {
    expect_field(failure, scratch_text("backtrace.%d", index),
                 scratch_text("%s at %s", function, place_of(comment)));
}

Test(backtrace, names_inlined_calls_with_their_lines_in_a_relinked_layout) {
    json_t *failure = crash_of("null_pointer", "", FROM_SOURCE);
    expect_exit(shell("ls -d \"$XDG_CACHE_HOME\"/sbench/builds/layouts-*"), 0);
    expect_frame(failure, 0, "inlined_store", "STORE");
    expect_frame(failure, 1, "null_pointer", "INLINED CALL");
    expect_text(text_at(failure, "backtrace.3"), "solve at crashes.c:");
    cr_expect_eq(size_at(failure, "backtrace"), 4, "sbench's own calls are left out");
}

Test(backtrace, leads_from_each_kind_of_crash_to_the_users_line) {
    static const char *const ways[][3] = {{"in_libc", "in_libc", "STRLEN"},
                                          {"failed_assert", "failed_assert", "ASSERT"},
                                          {"null_call", "null_call", "NULL CALL"},
                                          {"in_a_thread", "inlined_store", "STORE"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        json_t *failure = crash_of(ways[i][0], "relink = no\n", FROM_SOURCE);
        expect_text(dump_json(value_at(failure, "backtrace")),
                    scratch_text("\"%s at %s\"", ways[i][1], place_of(ways[i][2])));
        expect_no_text(text_at(failure, "reason"), "stack overflow");
    }
}

Test(backtrace, a_stack_overflow_is_named_and_its_recursion_folded) {
    json_t *failure = crash_of("endless_recursion", "relink = no\n", FROM_SOURCE);
    expect_text(text_at(failure, "reason"), "SIGSEGV (Segmentation fault) from a stack overflow");
    expect_text(text_at(failure, "backtrace.0"), "endless_recursion at crashes.c:");
    expect_text(dump_json(value_at(failure, "backtrace")), " times or more)");
    cr_expect_leq(size_at(failure, "backtrace"), 2);
}

Test(backtrace, goes_through_a_linked_library_and_names_files_without_lines) {
    write_file("outer.c",
               "#include <stddef.h>\nsize_t solve(void *, size_t, int, void *, void *);\n"
               "size_t outer(void *p, size_t n, int f, void *s, void *g) { return solve(p, n, f, "
               "s, g); }\n");
    expect_exit(shell("cc -g -shared -fPIC crashes.c -o libinner.so && cc -s -shared -fPIC outer.c "
                      "-o outer.so -L. -linner -Wl,-rpath,'$ORIGIN'"),
                0);
    json_t *failure =
        crash_of("null_pointer", "", "[solver mine]\nfunction = outer\nplugin = ./outer.so\n");
    expect_frame(failure, 0, "inlined_store", "STORE");
    expect_field(failure, "backtrace.4", "outer in outer.so");
}

Test(backtrace, a_crash_while_loading_has_one_too) {
    setenv("CRASH_ON_LOADING", "null_pointer", 1);
    expect_frame(crash_of("", "relink = no\n", FROM_SOURCE), 0, "inlined_store", "STORE");
    expect_text(shell("sbench test " CRASHES).out, place_of("STORE"));
}

Test(backtrace, every_report_shows_it_with_what_was_printed) {
    json_t *failure = crash_of("failed_assert", "relink = no\n", FROM_SOURCE);
    expect_field(failure, "printed.0", "first words");
    const char *const reports[][2] = {
        {shell("sbench report out").out, "second <b>words</b>\n"},
        {shell("sbench report out --format markdown").out, "\n      second <b>words</b>\n"},
        {shell("sbench report out --format html").out, "second &lt;b&gt;words&lt;/b&gt;\n"},
        {shell("sbench report out --format junit").out, "second &lt;b&gt;words&lt;/b&gt;\n"},
        {shell("sbench test " CRASHES "--time 0.1s --timeout 30s").out, "second <b>words</b>\n"},
        {replay_easy(CRASHES).out, "second <b>words</b>\n"}};
    const char *frame = scratch_text("failed_assert at %s\n", place_of("ASSERT"));
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        expect_text(reports[i][0], frame);
        expect_text(reports[i][0], reports[i][1]);
    }
}

Test(backtrace, a_program_is_quoted_by_its_cause_and_not_by_its_last_line) {
    write_file("node.sh", "seq 100000 >&2\nprintf 'TypeError: no\\0grid\\n    at solve "
                          "(error.js:1)\\n\\nNode.js v20\\n' >&2\nexit 1\n");
    json_t *failure = crash_of("", "batch = 1\n", "[solver mine]\ncommand = sh node.sh\n");
    expect_text(text_at(failure, "reason"),
                "exited with code 1; it printed \"TypeError: no grid\"");
    cr_assert_eq(size_at(failure, "printed"), 20);
    expect_field(failure, "printed.15", "100000");
    expect_field(failure, "printed.19", "Node.js v20");
}
