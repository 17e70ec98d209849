/* JSON and XML. */
#include "support/reading.h"

SCRATCH_SUITE(reader_nested);

#define Q(text) "\"" text "\""

static const char *rows_of(const char *cells, const char *blank) {
    const char *rows = spell(cells, ",[@,@,@,@,@,@,@,@,@]", blank);
    return scratch_text("[%s]", rows + 1);
}

Test(reader_nested, json_strings_are_found_at_any_depth) {
    const char *const texts[] = {
        "[" Q(FIRST) ",\n" Q(SECOND) "]",
        "{\"0\": " Q(FIRST) ", \"1\": " Q(SECOND) ", \"from\": \"caf\\u00e9\"}",
        "{\"tags\": [\"easy\", 1, 2], \"a\": {\"puzzles\": [" Q(FIRST) "," Q(SECOND) "]}}",
        "{\"solution\": " Q(FIRST_SOLVED) ", \"puzzle\": " Q(FIRST) "}\n{\"quiz\": " SECOND "}\n",
        "[" Q(FIRST) "," Q(FIRST_SOLVED) "]\n[" Q(SECOND) "," Q(SECOND_SOLVED) "]\n",
        "// a note\n[{'puzzle': 1, 'grid': '" FIRST "'}, {'grid': '" SECOND "', 'by': None},]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_puzzles(texts[i], BOTH);
    }
}

Test(reader_nested, json_lists_are_cells_or_rows) {
    expect_puzzles(scratch_text("%s\n%s\n", rows_of(FIRST, "0"), rows_of(SECOND, "0")), BOTH);
    expect_puzzles(scratch_text("[%s,%s]", rows_of(FIRST, "null"), rows_of(SECOND, "\"\"")), BOTH);
    expect_puzzles(scratch_text("{\"board\": [%s]}", spell(FIRST, ",@", "-1") + 1), FIRST "\n");
    expect_puzzles(scratch_text("[%s]", spell(FIRST, ",\"@@@@@@@@@\"", ".") + 1), FIRST "\n");
}

Test(reader_nested, a_damaged_json_puzzle_is_named) {
    const char *const cases[][2] = {
        {scratch_text("\"%.80s\"", FIRST), "in:2: the puzzle has 80 cells"},
        {"4.3e+78", "in:2: 4.3e+78 is a board"},
        {rows_of(&FIRST[9], "0"), "in:2: the grid has 8 rows of 9 cells"},
        {"{\"puzzle\": null}", "in:2: the puzzle is missing"},
        {"\"003456789456\"", "in:2: the puzzle is missing, cut short"},
        {"{\"puzzle\": " Q(FIRST) ", \"solution\": " Q(SECOND_SOLVED) "}",
         "in:2: the file's solution"},
        {"{\"puzzle\": " Q(FIRST) ", \"solution_count\": 0}", "in:2: the file's count"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_damage(scratch_text("[\n%s,\n" Q(FIRST) "," Q(SECOND) "]", cases[i][0]), cases[i][1],
                      BOTH);
    }
}

Test(reader_nested, a_list_of_solutions_is_held_to_the_list_of_puzzles) {
#define PUZZLES "{\"puzzles\": [" Q(FIRST) "," Q(SECOND) "],\n\"solutions\": [" Q(FIRST_SOLVED) ","
    expect_puzzles(PUZZLES Q(SECOND_SOLVED) "]}", BOTH);
    expect_damage(PUZZLES Q(FIRST_SOLVED) "]}", "in:2: the file's solution", BOTH);
}

Test(reader_nested, xml_attributes_texts_and_rows_are_read) {
    expect_puzzles("<?xml version='1.0' encoding='windows-1252'?><opensudoku><name>caf\xE9</name>"
                   "<game data='" FIRST "'/><game data='" SECOND "'/></opensudoku>",
                   BOTH);
    expect_puzzles(scratch_text("<set><one><puzzle>" FIRST "</puzzle><solution>" FIRST_SOLVED
                                "</solution></one><puzzle>%s</puzzle></set>",
                                spell(SECOND, "<row>@@@@@@@@@</row>", ".")),
                   BOTH);
    expect_damage("<set>\n<game data='12'/><game data='" FIRST "'/></set>",
                  "in:2: the puzzle is missing", FIRST "\n");
}

Test(reader_nested, broken_and_bottomless_documents_are_refused) {
    const char *hundred = scratch_text("%0100d", 0);
    const char *const cases[][2] = {
        {"[" Q(FIRST) ",\n" Q(SECOND), "in:2: the JSON is cut short"},
        {"{\"a\" " Q(FIRST) "}", "in:1: this is not valid JSON"},
        {"[" Q(FIRST) "}", "in:1: this is not valid JSON"},
        {"<set>\n<game data='" FIRST "'/>", "in:2: this is not valid XML"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "declares entities"},
        {spell(hundred, "@", "["), "limit of 64 levels"},
        {spell(hundred, "@", "<a>"), "limit of 64 levels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(read_with(cases[i][0], (read_options){0}).error, cases[i][1]);
    }
}

Test(reader_nested, a_lost_puzzle_is_named_whatever_its_key) {
    const char *const values[] = {"4.3e+78", Q("003456789456789123"), Q(""), "null", Q("#REF!")};
    const char *sound = "{\"q\": " Q(FIRST) ", \"note\": null}\n";
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *lost = scratch_text("{\"q\": %s, \"id\": 1}\n", values[i]);
        expect_damage(scratch_text("%s%s", sound, lost), "in:2: the puzzle is missing", FIRST "\n");
        expect_damage(scratch_text("%s%s", lost, sound), "in:1: the puzzle is missing", FIRST "\n");
    }
    expect_damage(scratch_text("%s{\"q\": \"\", \"a\": " Q(SECOND_SOLVED) "}", sound),
                  "in:2: the puzzle is missing", FIRST "\n");
    expect_puzzles(scratch_text("{\"note\": null, \"about\": {\"q\": \"\"}}\n%s", sound),
                   FIRST "\n");
}

Test(reader_nested, other_columns_may_hold_nulls_and_any_number_of_ratings) {
    const char *ratings = spell(FIRST_SOLVED, ",@", "0") + 1;
    expect_puzzles("{\"by\": {\"0\": null}, \"puzzle\": {\"0\": " Q(FIRST) "}}", FIRST "\n");
    expect_puzzles("{\"data\": [[" Q(FIRST) "," Q(FIRST_SOLVED) ", null]]}", FIRST "\n");
    expect_puzzles(scratch_text("{\"ratings\": [%s], \"puzzles\": [" Q(FIRST) "], \"tries\": [%s]}",
                                ratings, ratings + 90),
                   FIRST "\n");
}

Test(reader_nested, a_gap_among_records_is_named) {
    expect_damage("{\"0\": " Q(FIRST) ",\n\"1\": null, \"2\": " Q(SECOND) "}",
                  "in:2: the puzzle is missing", BOTH);
    const char *sound = "{\"puzzle\": " Q(FIRST) ", \"solution\": " Q(FIRST_SOLVED) "}\n";
    expect_damage(scratch_text("%s{\"puzzle\": []}", sound), "in:2: the puzzle is missing",
                  FIRST "\n");
    expect_damage(scratch_text("%s{\"solution\": " Q(SECOND_SOLVED) "}", sound),
                  "in:2: the puzzle is missing", FIRST "\n");
}
