#include "grade/roster.h"

#include "support/shell.h"

SCRATCH_SUITE(roster);

/* Each student as NAME=DIGIT, then the warnings; or else the error. */
static const char *load(void) {
    AUTO(roster) read = {0};
    AUTO(buffer) text = {0};
    errmsg error;
    if (!roster_load(&read, "roster.csv", &error)) {
        return scratch_text("%s", error.text);
    }
    for (EACH(one, read.entries, read.count)) {
        buffer_format(&text, "%s=%u;", one->name, one->first);
    }
    for (EACH(sentence, read.warnings.items, read.warnings.count)) {
        buffer_text(&text, *sentence);
    }
    return scratch_text("%s", text.data);
}

static const char *load_text(const char *text) {
    write_file("roster.csv", "%s", text);
    return load();
}

Test(roster, is_read_as_spreadsheets_save_it) {
    static const char *const texts[] = {
        "name,first\nada,8\n李雷,1\n",
        "\uFEFFID;Name\r\n1120161234;ada\r\n;\r\n\r\n1120161299;李雷",
        "Class 2, spring\n\n\"NAME\"\t\"Mail\"\t\"First\"\nada\t\"a\tb\"\t8.0\n李雷\t\t1\n",
        "sep=|\nid|name\n'0034| ada\u00A0\n=\"0000\"|李雷\n",
        "name   id\nada    PB34\n李雷   9\n",
        ",name,id,first\r,ada,\"1,120,161,234\",\r,name,id,first\r,李雷,34,1\r",
        "name;id\nada;1234,00\n李雷;18\n",
    };
    for (EACH(text, texts, COUNT_OF(texts))) {
        cr_expect_str_eq(load_text(*text), "ada=8;李雷=1;", "%s: %s", *text, load());
    }
    write_file("utf8.csv", "%s", texts[0]);
    expect_exit(shell("iconv -f UTF-8 -t UTF-16 utf8.csv >roster.csv"), 0);
    cr_expect_str_eq(load(), "ada=8;李雷=1;");
}

Test(roster, a_repeated_name_is_reported) {
    cr_expect_str_eq(load_text("name,first\r\nada,8\r\n\r\nada,8\r\n"),
                     "ada=8;ada is repeated in rows 2 and 4 of the roster, and is graded once.");
}

Test(roster, a_refusal_names_the_row_and_the_cause) {
    static const char *const cases[][2] = {
        {"name,id\nada,1\nbob,1.12E+09\n",
         "row 3: bob: a spreadsheet has rounded the id to 1.12E+09"},
        {"name;id\nbob;1,12016e+11\n", "row 2: bob: a spreadsheet has rounded"},
        {"name,id\nbob,110101199003071000\n", "bob: a spreadsheet has rounded"},
        {"name,id\nbob,12.50\n", "no whole number"},
        {"name,id\nbob,123X\n", "nor does it end in two digits"},
        {"name,id\nbob\n", "row 2: bob: there is no top-left digit"},
        {"name,id\n,12\n", "row 2: there is no name"},
        {"name,first\nbob,0\n", "from 1 to 9"},
        {"name,first\nbob,Robert\n", "not \"Robert\""},
        {"name,first\nbob,1\nbob,2\n", "row 3: bob is repeated from row 2"},
        {"name,first\n\xC0\xEE\xC0\xD7,1\n", "CSV UTF-8"},
        {"name,first\n\"bob,1\ncy,2\n", "row 2: a quote is not closed"},
        {"name,Name,id\n", "two columns are called name"},
        {"name,id\n", "no student follows"},
        {"ada,1\n", "no row is a header"},
        {"", "no row is a header"},
        {"PK\x03\x04", "is a workbook"},
    };
    for (EACH(one, cases, COUNT_OF(cases))) {
        expect_text(load_text((*one)[0]), (*one)[1]);
    }
    expect_exit(shell("{ echo name,id; seq -f %%g,1 1001; } >roster.csv"), 0);
    expect_text(load(), "limit of 1000 students");
}
