#include "exec/program/invocation.h"

#include "base/path.h"
#include "support/shell.h"

SCRATCH_SUITE(invocation);

static void release(void *how) {
    invocation_free(how);
    free(how);
}

/* NULL if it is refused. */
static const invocation *parse(const char *command, const char *output, errmsg *error) {
    const section part = {.folder = scratch_keep(mem_text("."), free),
                          .command = scratch_keep(mem_text(command), free),
                          .output = output ? scratch_keep(mem_text(output), free) : NULL};
    invocation *how = scratch_keep(mem_alloc(1, sizeof *how), release);
    return invocation_parse(how, &part, error) ? how : NULL;
}

static const invocation *parsed(const char *command, const char *output) {
    errmsg error;
    const invocation *how = parse(command, output, &error);
    cr_assert_not_null(how, "%s", error.text);
    return how;
}

/* The filled-in words after the program, each in brackets. */
static const char *arguments_of(const char *command, const char *output) {
    strings words = invocation_fill(parsed(command, output), "/fresh", 10, 2, 7);
    const char *text = "";
    for (size_t i = 1; words.items[i]; i++) {
        text = scratch_text("%s[%s]", text, words.items[i]);
    }
    strings_free(&words);
    return text;
}

Test(invocation, splits_words_as_a_shell_does_and_expands_nothing) {
    cr_expect_str_eq(arguments_of("true  a\t'b \"c' \"d\\\"\\e\" f\\ g '' x'y'z '|' $A ~", NULL),
                     "[a][b \"c][d\"\\e][f g][][xyz][|][$A][~]");
}

Test(invocation, fills_in_placeholders_within_words) {
    cr_expect_str_eq(arguments_of("true {in} -o{out} {count}x{limit} {seed} {other}", "a.txt"),
                     "[/fresh/input.txt][-o/fresh/a.txt][10x2][7][{other}]");
    cr_expect_str_eq(arguments_of("true {out}", NULL), "[/fresh/output.txt]");
}

Test(invocation, names_files_by_their_paths_except_the_output) {
    write_file("a.py", "1");
    write_file("out.txt", "old");
    cr_expect_str_eq(
        arguments_of("true a.py out.txt", "out.txt"),
        scratch_text("[%s][out.txt]", (char *)scratch_keep(path_absolute("a.py"), free)));
}

Test(invocation, its_hash_follows_the_files) {
    write_file("a.py", "1");
    const invocation *before = parsed("true a.py", NULL);
    cr_expect_str_eq(parsed("true a.py", NULL)->sha256.hex, before->sha256.hex);
    write_file("a.py", "2");
    cr_expect_str_neq(parsed("true a.py", NULL)->sha256.hex, before->sha256.hex);
}

Test(invocation, refuses_with_the_cause) {
    static const char *const cases[][3] = {
        {"true > out", NULL, "no shell"},    {"true 2>&1", NULL, "no shell"},
        {"true 'a", NULL, "is not closed"},  {"", NULL, "empty"},
        {"plain", NULL, "start it with ./"}, {"./plain", NULL, "Permission denied"},
        {"./missing", NULL, "No such file"}, {"true", "../out", "fresh folder"},
        {"true", "/out", "fresh folder"},
    };
    write_file("plain", "not executable");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        errmsg error;
        cr_assert_null(parse(cases[i][0], cases[i][1], &error), "%s", cases[i][0]);
        expect_text(error.text, cases[i][2]);
    }
}
