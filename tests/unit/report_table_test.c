/* The table model, and what the formats make of one table. */
#include "report/comparison_table.h"
#include "report/html/markup.h"
#include "report/text/text.h"

#include <criterion/criterion.h>
#include <string.h>

static table two_rows(const char *second_name) {
    table rows = {0};
    for (size_t i = 0; i < 2; i++) {
        table_row *row = table_add_row(&rows, i ? TINT_BAD : TINT_NONE);
        table_add_text(row, ROLE_NAME, "name", i ? second_name : "a");
        table_add_text(row, ROLE_NUMBER, "count", i ? "1,000,000" : "7");
        table_add_text(row, ROLE_NUMBER, "unused", NULL);
        table_add_text(row, ROLE_VERDICT, "verdict", i ? "wrong" : "same");
        table_add_text(row, ROLE_DETAIL, "memory", "1 MB");
    }
    return rows;
}

static void expect_in_terminal(const char *second_name, const char *wanted) {
    buffer out = {0};
    table rows = two_rows(second_name);
    terminal_table(&(terminal){&out, false}, &rows);
    cr_expect_str_eq(out.data, wanted);
    table_free(&rows);
    buffer_free(&out);
}

Test(report_table, a_terminal_aligns_by_role_and_leaves_out_empty_columns_and_details) {
    expect_in_terminal("b", "  name      count  verdict\n"
                            "  a             7  same\n"
                            "  b     1,000,000  wrong\n");
}

Test(report_table, a_name_that_does_not_fit_gets_a_line_of_its_own) {
    char name[76] = "";
    memset(name, 'x', sizeof name - 1);
    char *wanted = mem_format(" %-61s     count verdict\n %-61s         7 same\n %s\n"
                              " %61s 1,000,000 wrong\n",
                              "name", "a", name, "");
    expect_in_terminal(name, wanted);
    free(wanted);
}

Test(report_table, html_orders_columns_by_role_and_escapes_cells_and_notes) {
    buffer out = {0};
    table rows = two_rows("<b>");
    buffer_text(&rows.rows[1].note, "x < y");
    html_table(&out, &rows);
    cr_expect(strstr(out.data, "<tr class=\"bad\"><th class=\"name\">&lt;b&gt;</th>"
                               "<td class=\"lead\">wrong</td>"
                               "<td class=\"num\" data-title=\"count\">1,000,000</td>"
                               "<td class=\"num\" data-title=\"memory\">1 MB</td></tr>"
                               "<tr class=\"note\"><td colspan=\"4\">x &lt; y</td></tr>"),
              "%s", out.data);
    buffer_free(&out);
}

Test(report_table, each_pair_of_versions_gets_one_table_even_if_its_comparisons_lie_apart) {
    char old[] = "old";
    char a[] = "a";
    char b[] = "b";
    result_comparison comparisons[] = {{.old_label = old, .new_label = a},
                                       {.old_label = old, .new_label = b},
                                       {.old_label = old, .new_label = a}};
    const result_set result = {.comparisons = comparisons, .comparison_count = 3};
    buffer seen = {0};
    version_pair pair;
    for (size_t next = 0; version_pair_next(&pair, &result, &next); version_pair_free(&pair)) {
        for (size_t i = 0; i < pair.table.row_count; i++) {
            buffer_format(&seen, "%td", pair.comparisons[i] - comparisons);
        }
        buffer_char(&seen, ';');
    }
    cr_expect_str_eq(seen.data, "02;1;");
    buffer_free(&seen);
}

Test(report_table, a_hunt_does_not_call_a_check_with_unverified_answers_ok) {
    result_entry check = result_entry_new("mine", "hard boards");
    check.checked = 5;
    check.unverified = 2;
    buffer out = {0};
    text_hunt(&(result_set){.entries = &check, .entry_count = 1}, &(strings){0},
              &(terminal){&out, false});
    cr_expect_str_eq(out.data, "  check        right  result\n"
                               "  hard boards      5  2 unverified\n\n"
                               "Passed: nothing wrong in 5 answers; another 2 answers could not be "
                               "verified.\n");
    buffer_free(&out);
    result_entry_free(&check);
}
