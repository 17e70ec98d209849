/* One puzzle a line, and tables. */
#include "support/reading.h"

SCRATCH_SUITE(reader_lines);

Test(reader_lines, every_blank_is_understood) {
    const char *const blanks[] = {".", "0", "_", "*", "x", "X", "-", "?", "\u00B7"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        expect_puzzles(spell(BOTH, "@", blanks[i]), BOTH);
    }
}

Test(reader_lines, ids_ratings_and_comments_may_stand_on_either_side) {
    const char *const sides[][2] = {
        {"17 ", " 9.2"},          {"Puzzle #3: ", ""},    {"#12 ", ""},
        {"19dc5a5988a6\t", "\t"}, {"\"", "\",easy"},      {"", " ED=11.9/1.2/1.2"},
        {"| 1 | ", " |"},         {"", " # not " SECOND}, {"", ",2024-01-02 10:11:12,3.5"},
    };
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const char *const *side = sides[i];
        expect_puzzles(
            scratch_text("%s" FIRST "%s\n%s" SECOND "%s", side[0], side[1], side[0], side[1]),
            BOTH);
    }
}

Test(reader_lines, cells_may_be_spaced_or_grouped) {
    const char *const forms[][2] = {
        {" @", "0"}, {" @", "-1"}, {"@,", ""}, {"@@@@@@@@@/", "."}, {"@@@ ", "0"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_puzzles(scratch_text("7: %s\n8: %s\n", spell(FIRST, forms[i][0], forms[i][1]),
                                    spell(SECOND, forms[i][0], forms[i][1])),
                       BOTH);
    }
}

Test(reader_lines, titles_counts_and_sizes_are_passed_over) {
    const char *const titles[] = {
        "2",     "1000000", "9 9", "9x9", "Easy ones\n=========", "Saved 2024-01-02 10:11:12",
        "sep=;", "% a note"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        expect_puzzles(scratch_text("%s\n" BOTH, titles[i]), BOTH);
    }
}

Test(reader_lines, columns_may_come_in_any_order) {
    expect_puzzles(FIRST_SOLVED ";" FIRST "\n" SECOND_SOLVED ";" SECOND "\n", BOTH);
    expect_puzzles(",Solution,QUIZ\n0," FIRST_SOLVED "," FIRST "\n1," SECOND_SOLVED "," SECOND,
                   BOTH);
}

Test(reader_lines, a_quoted_field_may_run_over_lines) {
    expect_puzzles("puzzle,note\n" FIRST ",\"one,\ntwo\"\n" SECOND ",\n", BOTH);
    expect_text(read_with("puzzle,note\n" FIRST ",\"one\n" SECOND ",\n", (read_options){0}).error,
                "in:2: a quote is not closed");
}

Test(reader_lines, a_damaged_puzzle_is_named_even_if_it_is_the_first) {
    const char *const cases[][2] = {
        {scratch_text("%.80s", FIRST), "the puzzle has 80 cells, not 81"},
        {FIRST "1", "the puzzle has 82 cells, not 81"},
        {scratch_text("%.80sO", FIRST), "cell 81 is 'O'"},
        {scratch_text("%.80sx", FIRST), "cell 81 is 'x'"},
        {"4.3E+78", "4.3E+78 is a board that a spreadsheet rounded"},
        {&FIRST[2], "the puzzle has 79 cells, not 81; a spreadsheet may have dropped its leading"},
        {"003456789456", "the puzzle has 12 cells"},
        {FIRST " " SECOND, "the line holds two boards with blanks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_damage(scratch_text("%s\n" BOTH, cases[i][0]), scratch_text("in:1: %s", cases[i][1]),
                      BOTH);
        expect_damage(scratch_text(BOTH "%s\n" BOTH, cases[i][0]),
                      scratch_text("in:3: %s", cases[i][1]), BOTH BOTH);
    }
}

Test(reader_lines, a_solution_does_not_stand_in_for_its_damaged_puzzle) {
    const char *const remains[] = {"", "003456789456", "4.3E+78", &FIRST[2], "#DIV/0!"};
    for (size_t i = 0; i < COUNT_OF(remains); i++) {
        expect_damage(scratch_text("puzzle,solution\n%s," FIRST_SOLVED "\n" SECOND
                                   "," SECOND_SOLVED,
                                   remains[i]),
                      "in:2: ", SECOND "\n");
        expect_damage(scratch_text(SECOND "," SECOND_SOLVED "\n%s," FIRST_SOLVED, remains[i]),
                      "in:2: ", SECOND "\n");
    }
}

Test(reader_lines, a_row_of_a_table_must_have_its_puzzle) {
    expect_damage("id,puzzle\n1,n/a\n2," SECOND, "in:2: the puzzle is missing", SECOND "\n");
}

Test(reader_lines, a_file_has_one_size) {
    expect_damage(BOTH "1..4.4...1.3..41\n", "in:3: the puzzle has 16 cells, not 81; all", BOTH);
}

Test(reader_lines, conflicting_givens_are_not_damage) {
    const char *clash = scratch_text("11%079d\n", 0);
    expect_puzzles(clash, clash);
}

Test(reader_lines, a_wrong_solution_is_damage) {
    expect_damage(FIRST "," FIRST_SOLVED "\n" SECOND "," FIRST_SOLVED "\n",
                  "in:2: the file's solution does not solve its puzzle", FIRST "\n");
}

Test(reader_lines, a_wrong_count_is_damage) {
    const char *const message = "the file's count of solutions is 3, but the puzzle has 1";
    expect_damage("puzzle,num_solutions\n" FIRST ",1\n" SECOND ",3\n", message, FIRST "\n");
    expect_damage(FIRST ":1:" FIRST_SOLVED "\n" SECOND ":3\n", message, FIRST "\n");
    expect_text(read_with(FIRST " 3\n", (read_options){.layout = "counts"}).error, message);
}

Test(reader_lines, a_round_count_may_be_a_limit) {
    expect_puzzles(scratch_text("puzzle,solutions\n%081d,100\n", 0), scratch_text("%081d\n", 0));
    expect_damage(scratch_text("puzzle,solutions\n%081d,1\n" FIRST ",1", 0), "has at least 2",
                  FIRST "\n");
}

Test(reader_lines, other_numbers_are_not_counts) {
    expect_puzzles(FIRST ":1\n" SECOND ":2\n", BOTH);
    expect_puzzles(FIRST ":78:" FIRST_SOLVED "\n" SECOND ":78:" SECOND_SOLVED "\n", BOTH);
    expect_puzzles("puzzle,count\n" FIRST ",3\n" SECOND ",0\n", BOTH);
}

Test(reader_lines, zero_is_a_value_beside_another_blank) {
    const char *dots = spell(scratch_text("%0253d", 0), "@", ".");
    const char *values = scratch_text("1AG%0253d\n", 0);
    expect_puzzles(scratch_text("09F%s\n", dots), values);
    expect_puzzles(values, values);
    const char *unclear = scratch_text("19F%s\n09F%s\n", dots, dots);
    expect_text(read_with(unclear, (read_options){0}).error, "set the layout to hex");
    expect_read(read_with(unclear, (read_options){.layout = "line, HEX"}),
                scratch_text("2AG%0253d\n%s", 0, values), unclear);
}

Test(reader_lines, an_unknown_layout_is_refused) {
    expect_text(read_with(BOTH, (read_options){.layout = "lnie"}).error, "unknown layout");
}

#define SPARSE "090000002030070010008000000000206000700040380010900000000025008071063000300700400"

Test(reader_lines, one_digit_may_be_an_id_or_a_rating_beside_spaced_cells) {
    const char *first = spell(FIRST, ",@", "0");
    const char *second = spell(SPARSE, ",@", "0");
    const char *both = FIRST "\n" SPARSE "\n";
    expect_puzzles(scratch_text("1%s\n2%s\n", first, second), both);
    expect_puzzles(scratch_text("%s,3\n%s,5\n", first + 1, second + 1), both);
    expect_damage(scratch_text("1%s\n2%s\n%s\n", first, second, first + 1),
                  "in:3: the puzzle has 80 cells", both);
    expect_damage(scratch_text("1%s\n%s\n", second, first + 1), "in:1: the puzzle has 82 cells",
                  FIRST "\n");
}

Test(reader_lines, a_rating_does_not_fill_up_a_short_row_of_cells) {
    buffer names = {0};
    for (int i = 0; i < 81; i++) {
        buffer_format(&names, "c%d,", i);
    }
    const char *cells = spell(FIRST, "@,", "0");
    expect_damage(scratch_text("%srating\n%s3\n%s3\n", names.data, cells + 2, cells),
                  "in:2: the line has 81 fields, but the header has 82", FIRST "\n");
    buffer_free(&names);
}

Test(reader_lines, an_unknown_blank_is_named) {
    expect_damage(scratch_text(FIRST "\n%s\n", spell(SPARSE, "@", "o")), "in:2: cell 1 is 'o'",
                  FIRST "\n");
    expect_damage(
        scratch_text("%s\n%s", spell(FIRST, "@@@@@@@@@\n", "0"), spell(SPARSE, "@@@@@@@@@\n", "O")),
        "in:11: cell 1 is 'O'", FIRST "\n");
    expect_text(read_with(spell(SPARSE, "@", " "), (read_options){0}).error, "if spaces stand for");
}

Test(reader_lines, a_first_row_without_a_header_must_have_its_puzzle) {
    const char *const rows[] = {"0;NaN;3", "0;;3", "0;#REF!;easy", "#REF!;" FIRST_SOLVED,
                                "NaN;" FIRST_SOLVED};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_damage(scratch_text("%s\n1;" SECOND ";3\n", rows[i]), "in:1: the ", SECOND "\n");
    }
}

Test(reader_lines, an_id_before_empty_fields_does_not_shift_the_board) {
    const char *cells = spell(SPARSE, ",@", "");
    expect_puzzles(scratch_text("9%s\n", cells), SPARSE "\n");
    expect_puzzles(scratch_text("8%s,easy\n9%s,hard\n", cells, cells), SPARSE "\n" SPARSE "\n");
    expect_puzzles(scratch_text("8%s,3\n9%s,4\n", cells, cells), SPARSE "\n" SPARSE "\n");
    expect_text(read_with("1,1,,,4,,4,,,,1,,3,,,4,\n", (read_options){.box = "2x2"}).error,
                "an id");
}

Test(reader_lines, a_short_line_of_empty_fields_is_no_title) {
    expect_damage(scratch_text("1%s,medium\n" FIRST "\n", spell(&SPARSE[9], ",@", "")),
                  "in:1: the puzzle has 7", FIRST "\n");
}

Test(reader_lines, a_piece_of_a_long_line_is_no_small_puzzle) {
    const char *line = "9,5,1,,2,,,3,,,4,,,1,,,2,,9,8,7,,,,,6,,,,,5,,,,,7,,,,,8,,,,,9,,,,,6,,,,,5,,"
                       ",,,7,,,,,8,,,,,9,,,,,6,,,,5";
    expect_damage(scratch_text("%s\n" FIRST "\n", line), "in:1: the puzzle has 80 cells",
                  FIRST "\n");
}
