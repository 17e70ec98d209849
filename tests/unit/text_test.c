#include "base/text.h"

#include "support/shell.h"

#define REPLACED "\xEF\xBF\xBD"

SCRATCH_SUITE(text);

Test(text, trimming_keeps_inner_space) {
    cr_expect_str_eq(text_trim((char[]){" \ta b\r\n"}), "a b");
    cr_expect_str_eq(text_trim((char[]){"  "}), "");
}

Test(text, an_ending_may_be_longer_than_the_text) {
    cr_expect(text_ends("a.so", ".so"));
    cr_expect_not(text_ends("so", ".so"));
}

Test(text, the_first_matching_pattern_is_replaced_and_its_replacement_is_not_read_again) {
    AUTO(buffer) out = {0};
    text_substitute(&out, "abac a", (const char *[]){"ab", "a", "a", "<ab>", NULL});
    cr_expect_str_eq(out.data, "a<ab>c <ab>");
}

Test(text, splitting_leaves_out_empty_pieces) {
    AUTO(strings) pieces = text_split(":a::b c:", ":");
    cr_assert_eq(pieces.count, 2);
    cr_expect_str_eq(pieces.items[0], "a");
    cr_expect_str_eq(pieces.items[1], "b c");
    cr_expect_eq(text_split(NULL, ":").count, 0);
}

static const char *suggest(const char *typed) {
    suggestion nearest = {.typed = typed};
    suggestion_offer(&nearest, "time");
    suggestion_offer(&nearest, "timeout");
    suggestion_offer(&nearest, "limit");
    errmsg error = {"no"};
    suggestion_append(&nearest, &error);
    return scratch_text("%s", error.text);
}

Test(text, only_a_near_name_is_suggested) {
    cr_expect_str_eq(suggest("timout"), "no; did you mean \"timeout\"?");
    cr_expect_str_eq(suggest("LIMT"), "no; did you mean \"limit\"?");
    cr_expect_str_eq(suggest("banana"), "no");
}

Test(text, cleaning_leaves_valid_utf8_without_controls) {
    static const char *const cases[][2] = {
        {"größe 数独", "größe 数独"},
        {"a\tb\n", "a b "},
        {"\x1B[0m", REPLACED "[0m"},
        {"\xFF", REPLACED},
        {"\xE2\x82", REPLACED REPLACED},              /* cut short */
        {"\xC0\xAF", REPLACED REPLACED},              /* overlong */
        {"\xED\xA0\x80", REPLACED REPLACED REPLACED}, /* a surrogate */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *clean = scratch_keep(text_clean(cases[i][0]), free);
        cr_expect_str_eq(clean, cases[i][1]);
    }
}

Test(text, width_counts_columns_and_not_bytes) {
    cr_expect_eq(text_width("1 µs"), 4);
    cr_expect_eq(text_width("数独"), 4);
    cr_expect_eq(text_width("\u26A1\u200B\u0E01\u0E34"), 3); /* wide, none, narrow, combining */
    cr_expect_eq(text_width("e\xCC\x81"), 1);
}

Test(text, a_shell_reads_quoted_words_back_unchanged) {
    const char *const words[] = {"plain", "",     "a b",  "it's", "$HOME",
                                 "*",     "\\\"", "a\nb", "~",    "#"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer command = {0};
        buffer_text(&command, "printf '[%s]'");
        text_add_word(&command, words[i]);
        cr_expect_str_eq(shell("%s", command.data).out, scratch_text("[%s]", words[i]));
        buffer_free(&command);
    }
}

Test(text, thousands_are_set_apart) {
    const uint64_t numbers[] = {0, 999, 1000, 1002003};
    buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        text_add_count(&text, numbers[i]);
        buffer_char(&text, ' ');
    }
    cr_expect_str_eq(text.data, "0 999 1,000 1,002,003 ");
    buffer_free(&text);
}
