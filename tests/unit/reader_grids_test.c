#include "sudoku/writer.h"

#include "base/random.h"
#include "support/boards.h"
#include "support/reading.h"

SCRATCH_SUITE(reader_grids);

#define SPACED "@ @ @ @ @ @ @ @ @\n"
#define THRICE(row) row row row
#define BANDS(top, row, rule, bottom) \
    top THRICE(row)                   \
    rule THRICE(row)                  \
    rule THRICE(row) bottom
#define BOXED BANDS("+---+\n", "| @ @ @ | @ @ @ | @ @ @ |\n", "+---+\n", "+---+\n\n")

static const char *const patterns[] = {
    BANDS("", SPACED, "", "\n"),
    BANDS("Grid 01\n", "@@@@@@@@@\n", "", ""),
    BANDS("", "@@@ @@@ @@@\n", "\n", "\n"),
    BOXED,
};

/* The text with line `number` replaced by `lines`. */
static const char *with_line(const char *text, unsigned number, const char *lines) {
    const char *start = text;
    while (--number) {
        start = strchr(start, '\n') + 1;
    }
    return scratch_text("%.*s%s%s", (int)(start - text), text, lines, strchr(start, '\n') + 1);
}

Test(reader_grids, grids_are_read_however_they_are_drawn) {
    const char *const forms[][2] = {
        {SPACED, "0"},
        {SPACED "\n", "."},
        {"@@@@@@@@@\r\n", "_"},
        {"@\t@\t@\t@\t@\t@\t@\t@\t@\t\n", "-1"},
        {"@,@,@, @,@,@, @,@,@\n", "0"},
        {"@.0;@.0;@.0;@.0;@.0;@.0;@.0;@.0;@.0\n", "0"},
        {"|@|@|@|@|@|@|@|@|@|\n", " "},
        {"{@, @, @, @, @, @, @, @, @}, // a row\n", "0"},
        {BANDS("", "@,@,@,@,@,@,@,@,@\n", "", ",,,,,,,,\n"), ""},
        {BANDS("3\n1\n", SPACED, "", ""), "0"},
        {BANDS("#Aauthor\n[Puzzle]\n", "@@@@@@@@@\n", "", "========\n"), "."},
        {BANDS("*-----------*\n", "|@@@|@@@|@@@|\n", "|---+---+---|\n", "*-----------*\n"), "X"},
        {BANDS("\u250C\u2500\n", "\u2502@@@\u2502@@@\u2502@@@\u2502\n", "\u251C\u2500\n", ""), "-"},
        {BANDS("  1 2 3 4 5 6 7 8 9\n", "r: " SPACED, "", "\n"), "."},
        {BOXED, "."},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_puzzles(spell(FIRST SECOND, forms[i][0], forms[i][1]), BOTH);
    }
}

Test(reader_grids, an_empty_row_is_not_a_rule) {
    const char *puzzle = scratch_text("%09d%s", 0, &FIRST[9]);
    expect_puzzles(spell(puzzle, "@@@@@@@@@\n", "_"), scratch_text("%s\n", puzzle));
    expect_puzzles(spell(puzzle, "@,@,@,@,@,@,@,@,@\n", ""), scratch_text("%s\n", puzzle));
}

Test(reader_grids, one_damaged_grid_spoils_no_other) {
    const char *const rows[] = {"", "1 2 3 4 5 6 7 8\n", "1 2 3 4 5 6 7 8 S\n",
                                "1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 8 9\n"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const char *sound = spell(SECOND, patterns[i], "0");
        for (size_t j = 0; j < COUNT_OF(rows); j++) {
            const char *damaged = with_line(spell(FIRST, patterns[i], "0"), 2, rows[j]);
            expect_damage(scratch_text("%s%s", damaged, sound), "in:", SECOND "\n");
            expect_damage(scratch_text("%s%s%s", sound, damaged, sound),
                          "in:", SECOND "\n" SECOND "\n");
        }
    }
}

Test(reader_grids, the_message_names_the_line_and_the_cause) {
    const char *text = spell(SECOND FIRST, patterns[0], "0");
    const char *const cases[][2] = {
        {"", "in:11: the grid has 8 rows, not 9"},
        {"1 2 3 4 5 6 7 8\n", "in:13: the row has 8 cells, not 9"},
        {"1 2 3 l 5 6 7 8 9\n", "in:13: cell 4 is 'l'"},
        {"1 2 3 478 5 6 7 8 9\n", "lists of candidates are not read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_damage(with_line(text, 13, cases[i][0]), cases[i][1], SECOND "\n");
    }
}

Test(reader_grids, a_missing_row_does_not_shift_the_grids_after_it) {
    const char *text = spell(FIRST FIRST FIRST SECOND FIRST SECOND SECOND SECOND, SPACED, "0");
    expect_damage(with_line(text, 30, ""), "do not make whole grids of 9",
                  FIRST "\n" FIRST "\n" SECOND "\n" SECOND "\n");
}

Test(reader_grids, a_file_cut_within_a_first_row_is_damaged) {
    expect_damage(scratch_text("%s9 8", spell(FIRST, patterns[0], "0")), "in:11: ", FIRST "\n");
}

Test(reader_grids, a_grid_titled_solution_is_checked_and_is_no_puzzle) {
    const char *puzzle = spell(FIRST, SPACED, "0");
    expect_puzzles(scratch_text("%sSolution:\n%s", puzzle, spell(FIRST_SOLVED, SPACED, "")),
                   FIRST "\n");
    expect_damage(scratch_text("%sSolution:\n%s", puzzle, spell(SECOND_SOLVED, SPACED, "")),
                  "in:11: the file's solution does not solve", FIRST "\n");
}

Test(reader_grids, sixteen_thin_lines_need_a_layout) {
    const char *line = "1000002000030004\n";
    const char *text = spell("0123456789ABCDEF", "............@...\n", ".");
    cr_expect_eq(read_with(text, (read_options){0}).shape.side, 16);
    text = "";
    for (int i = 0; i < 16; i++) {
        text = scratch_text("%s%s", text, line);
    }
    expect_text(read_with(text, (read_options){0}).error, "set the layout to line or grid");
    cr_expect_eq(read_with(text, (read_options){.layout = "line"}).shape.side, 4);
    cr_expect_eq(read_with(text, (read_options){.layout = "grid"}).shape.side, 16);
    expect_puzzles(line, line);
}

Test(reader_grids, every_written_layout_reads_back_in_every_geometry) {
    for (geometry shape = geometry_of(2, 2); shape.side <= MAX_SIDE; shape = next_geometry(shape)) {
        uint8_t boards[3 * MAX_CELLS] = {0}; /* with holes, full, and empty */
        pattern_grid(shape, boards);
        pattern_grid(shape, boards + shape.cells);
        for (uint32_t cell = 0; cell < shape.cells; cell += 3) {
            boards[cell] = 0;
        }
        const char *box = scratch_text("%ux%u", shape.box_width, shape.box_height);
        const char *lines = NULL;
        for (layout form = LAYOUT_LINE; form <= LAYOUT_CSV; form++) {
            writer output = {.layout = form, .shape = shape};
            writer_boards(&output, boards, 3);
            const char *text = scratch_keep(buffer_take(&output.text), free);
            if (!lines) {
                char *zeros = scratch_keep(mem_text(text), free);
                for (char *dot = zeros; (dot = strchr(dot, '.'));) {
                    *dot = '0';
                }
                lines = zeros;
            }
            const readout untold = read_with(text, (read_options){0});
            expect_read(untold, lines, text);
            expect_read(read_with(text, (read_options){.box = box}), lines, text);
            cr_expect(form != LAYOUT_GRID || untold.shape.box_width == shape.box_width, "%s", box);
        }
    }
}

/* A shuffled grid in which each cell is a given with this chance. */
static void random_board(geometry shape, rng *random, uint32_t percent, uint8_t *board) {
    pattern_grid(shape, board);
    uint8_t digits[MAX_SIDE + 1] = {0};
    for (uint32_t i = 1; i <= shape.side; i++) {
        const uint32_t other = 1 + rng_below(random, i);
        digits[i] = digits[other];
        digits[other] = (uint8_t)i;
    }
    for (size_t i = 0; i < shape.cells; i++) {
        board[i] = rng_below(random, 100) < percent ? digits[board[i]] : 0;
    }
}

Test(reader_grids, every_layout_reads_back_at_every_size_and_density) {
    static const uint32_t percents[] = {0, 1, 3, 10, 20, 30, 45, 60, 80, 97, 100};
    rng random = rng_stream(16, 0);
    for (geometry shape = geometry_of(2, 2); shape.side <= MAX_SIDE; shape = next_geometry(shape)) {
        for (size_t i = 0; i < 2 * COUNT_OF(percents); i++) {
            const size_t count = 1 + rng_below(&random, 3);
            uint8_t boards[3 * MAX_CELLS];
            char lines[3 * (MAX_CELLS + 1) + 1] = "";
            for (size_t j = 0, at = 0; j < count * shape.cells; j++) {
                if (j % shape.cells == 0) {
                    random_board(shape, &random, percents[i / 2], boards + j);
                }
                lines[at++] = "0123456789ABCDEFGHIJKLMNOP"[boards[j]];
                lines[at] = '\n';
                at += (j + 1) % shape.cells == 0;
            }
            for (layout form = LAYOUT_LINE; form <= LAYOUT_COURSE_TIGHT; form++) {
                AUTO(writer) output = {.layout = form, .shape = shape};
                writer_boards(&output, boards, count);
                expect_read(read_with(output.text.data, (read_options){0}), lines,
                            output.text.data);
            }
        }
    }
}

/* Grids whose rows are numbered from `first`, each under `heading`. */
static const char *numbered(const char *heading, int first, const char *row, const char *blank) {
    const char *cells = FIRST SECOND;
    buffer text = {0};
    for (int i = 0; i < 18; i++, cells += 9) {
        buffer_format(&text, "%s%d%s\n", i % 9 ? "" : heading, first + i % 9,
                      spell(scratch_text("%.9s", cells), row, blank));
    }
    return scratch_keep(buffer_take(&text), free);
}

Test(reader_grids, rows_and_columns_may_be_numbered) {
    const char *fields = ",@,@,@,@,@,@,@,@,@";
    expect_puzzles(numbered(",0,1,2,3,4,5,6,7,8\n", 0, fields, "0"), BOTH);
    expect_puzzles(numbered("\n,1,2,3,4,5,6,7,8,9\n", 1, fields, ""), BOTH);
    expect_puzzles(numbered("", 1, fields, "0"), BOTH);
    expect_puzzles(numbered("1 2 3 4 5 6 7 8 9\n", 1, " | @ @ @ | @ @ @ | @ @ @", "."), BOTH);
    expect_puzzles(numbered("\n", 1, ": @@@@@@@@@", "."), BOTH);
    expect_damage(with_line(numbered("", 1, fields, "0"), 11, "2,6,5,4,3,2,1,9,8\n"),
                  "in:11: the row has 8 cells", FIRST "\n");
}

Test(reader_grids, a_first_column_that_counts_up_is_no_numbering) {
    const char *grid =
        "147258369258369471369471582471582693582693714693714825714825936825936147936147258";
    expect_puzzles(spell(grid, "@,@,@,@,@,@,@,@,@,\n", ""), scratch_text("%s\n", grid));
    expect_puzzles(spell(grid, SPACED, ""), scratch_text("%s\n", grid));
}

Test(reader_grids, empty_fields_are_blanks_beside_remarks_labels_and_floats) {
    const char *text =
        spell(FIRST SECOND, BANDS("", "@,@,@,@,@,@,@,@,@,\n", "", ",,,,,,,,,\n"), "");
    expect_puzzles(with_line(text, 1, ",,3,4,5,6,7,8,9,easy\n"), BOTH);
    expect_puzzles(with_line(text, 11, "9,8,7,6,5,4,3,2,,ok\n"), BOTH);
    expect_puzzles(scratch_text("Puzzle 1,,,,,,,,\n%s", text), BOTH);
    expect_puzzles(scratch_text("Puzzle,1,,,,,,,,\n%s", text), BOTH);
    expect_puzzles(scratch_text("Puzzle 1 2,,,,,,,\n%s", text), BOTH);
    expect_puzzles(spell(FIRST SECOND, "r,@,@,@,@,@,@,@,@,@\n", ""), BOTH);
    expect_puzzles(with_line(spell(FIRST, "@,@,@,@,@,@,@,@,@\n", ""), 1, ",,3.0,,5.0,,7.0,,\n"),
                   scratch_text("003050700%s\n", &FIRST[9]));
}

Test(reader_grids, boards_side_by_side_are_not_one_large_board) {
    buffer text = {0};
    for (size_t row = 0; row < 18; row++) {
        const char *cells = &(FIRST SECOND)[9 * row];
        buffer_format(&text, "%.9s   %.9s\n", cells, cells);
    }
    expect_text(read_with(text.data, (read_options){0}).error, "side by side");
    cr_expect_eq(read_with(text.data, (read_options){.box = "6x3"}).shape.side, 18);
    expect_text(read_with(FIRST "," SECOND "," FIRST "," SECOND, (read_options){0}).error,
                "side by side");
    buffer_free(&text);
}

/* No givens in the first row and in the last column. */
#define HOLLOW "000000000456789120789123450234567890567891230891234560345678910678912340912345670"

Test(reader_grids, empty_rows_and_columns_do_not_change_the_layout) {
    const char *const headings[] = {"", ",1,2,3,4,5,6,7,8,9\n", ",A,B,C,D,E,F,G,H,I\n"};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        buffer text = {0};
        buffer_text(&text, headings[i]);
        for (size_t row = 0; row < 9; row++) {
            buffer_format(&text, "%zu%s\n", row + 1,
                          spell(scratch_text("%.9s", &HOLLOW[9 * row]), ",@", ""));
        }
        expect_puzzles(text.data, HOLLOW "\n");
        buffer_free(&text);
    }
    expect_puzzles(spell(HOLLOW, "@,@,@,@,@,@,@,@,@\n", ""), HOLLOW "\n");
    expect_puzzles(spell(HOLLOW, "R,@,@,@,@,@,@,@,@,@\n", ""), HOLLOW "\n");
    expect_puzzles(spell(HOLLOW, "@,@,@,@,@,@,@,@,@,hard\n", ""), HOLLOW "\n");
}

Test(reader_grids, tables_of_statistics_programs_are_read) {
    const char *rows = spell(FIRST, "@,@,@,@,@,@,@,@,@\n", "0");
    expect_puzzles(scratch_text("0,1,2,3,4,5,6,7,8\n%s", rows), FIRST "\n");
    expect_puzzles(spell(FIRST, "@,@,@,@,@,@,@,@,@\n", "NA"), FIRST "\n");
    expect_puzzles(spell(FIRST, " [@. @. @. @. @. @. @. @. @.]\n", "0"), FIRST "\n");
    expect_puzzles(numbered("", 1, ". @ @ @ @ @ @ @ @ @", "0"), BOTH);
    expect_damage(with_line(numbered("", 1, ",@,@,@,@,@,@,@,@,@", "0"), 2, "2,4,5,6,7,8,9,1,2\n"),
                  "in:2: the row has 8 cells, not 9", SECOND "\n");
}

Test(reader_grids, remarks_are_no_titles_and_titles_no_rows) {
    const char *text = spell(FIRST, SPACED, "0");
    const char *const rows[] = {"4 5 6 7 8 9 1 2 3 (23 clues)\n", "456789123 easy\n",
                                "4 5 6 7 8 9 1 2 3 <- start here\n"};
    expect_puzzles(scratch_text("--- 100 ---\n%s", text), FIRST "\n");
    expect_puzzles(spell(scratch_text("000456000%s", &FIRST[9]), "@@@ @@@ @@@\n", "-"),
                   scratch_text("000456000%s\n", &FIRST[9]));
    const char *const titles[] = {"*** 123 ***", "No. 12345", "No. 1 (2024-03-15)"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_puzzles(with_line(text, 2, rows[i]), FIRST "\n");
        expect_puzzles(scratch_text("%s\n%s%s\n%s", titles[i], text, titles[i], text),
                       FIRST "\n" FIRST "\n");
    }
}

Test(reader_grids, a_short_row_is_not_filled_up_with_a_blank) {
    const char *lists = spell(FIRST_SOLVED SECOND_SOLVED, " [@, @, @, @, @, @, @, @, @],\n", "0");
    expect_damage(with_line(lists, 2, " [4, 5, 6, 7, 8, 9, 1, 2],\n"), "in:2: the row has 8 cells",
                  SECOND_SOLVED "\n");
    const char *sheet = spell(FIRST SECOND, "@,@,@,@,@,@,@,@,@,\n", "");
    expect_damage(with_line(sheet, 2, "o,5,6,7,8,9,1,2,3,\n"), "in:2: ", SECOND "\n");
}

Test(reader_grids, a_stray_empty_line_may_stand_anywhere_in_a_grid) {
    const char *const forms[] = {patterns[0], patterns[1], patterns[2], BOXED, SPACED};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *text = spell(FIRST SECOND, forms[i], "0");
        for (const char *at = text; (at = strchr(at, '\n')); at++) {
            expect_puzzles(scratch_text("%.*s\n%s", (int)(at - text), text, at), BOTH);
        }
    }
}

Test(reader_grids, the_halves_of_two_grids_are_not_joined) {
    const char *text =
        scratch_text("%s\n%s", spell(&FIRST[45], SPACED, "0"), spell(&FIRST[36], SPACED, "0"));
    expect_text(read_with(text, (read_options){0}).error, "in:1: the grid has 4 rows, not 9");
}

Test(reader_grids, a_markdown_table_may_have_any_heading) {
#define RULE "|---|:-:|--:|---|---|---|---|---|---|\n"
    const char *row = "| @ | @ | @ | @ | @ | @ | @ | @ | @ |\n";
    const char *const headings[] = {"000000000", "123456789", "ABCDEFGHI"};
    const char *rows = spell(FIRST, row, " ");
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        const char *table = scratch_text("%s" RULE "%s", spell(headings[i], row, " "), rows);
        expect_puzzles(scratch_text("%s\n%s", table, table), FIRST "\n" FIRST "\n");
        expect_text(read_with(with_line(table, 5, ""), (read_options){0}).error, "has 8 rows");
    }
    expect_puzzles(with_line(rows, 1, scratch_text("%s" RULE, spell("003456789", row, " "))),
                   FIRST "\n");
    const char *indexed = numbered("|| 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n" RULE, 0,
                                   " | @ | @ | @ | @ | @ | @ | @ | @ | @ |", "0");
    expect_puzzles(indexed, BOTH);
}

Test(reader_grids, whole_numbers_may_be_written_as_floats) {
    const char *const cells[] = {"@.000000000000000000e+00", "@.00E+00", "@.000000", "@.00"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const char *c = cells[i];
        const char *row = scratch_text("%s %s %s %s %s %s %s %s %s\n", c, c, c, c, c, c, c, c, c);
        expect_puzzles(spell(FIRST SECOND, row, "0"), BOTH);
        expect_damage(with_line(spell(FIRST SECOND, row, "0"), 2, "4.500000e+00 5 6 7 8 9 1 2 3\n"),
                      "in:2: cell 1 is '4.5", SECOND "\n");
    }
    expect_puzzles(spell(FIRST, "@.000e+00,", "0"), FIRST "\n");
}

Test(reader_grids, any_row_may_have_a_remark) {
    const char *const remarks[] = {" [ok]", " 23 clues", " - easy", " <- a good row", "\tchecked"};
    const char *const forms[] = {SPACED, "@@@@@@@@@\n", "@,@,@,@,@,@,@,@,@\n", "|@@@|@@@|@@@|\n"};
    for (size_t i = 0; i < COUNT_OF(remarks) * COUNT_OF(forms); i++) {
        const char *text = spell(FIRST, forms[i % COUNT_OF(forms)], ".");
        for (const char *at = text; (at = strchr(at, '\n')); at++) {
            const char *remark = remarks[i / COUNT_OF(forms)];
            expect_puzzles(scratch_text("%.*s%s%s", (int)(at - text), text, remark, at),
                           FIRST "\n");
        }
    }
}

Test(reader_grids, a_title_may_stand_in_angle_brackets) {
    expect_puzzles(spell(FIRST SECOND, BANDS("<Puzzle 1>\n", SPACED, "", ""), "."), BOTH);
}

Test(reader_grids, a_solution_may_stand_under_a_key_of_a_program) {
    const char *const keys[] = {"solution: [", "const solvedGrid = [\n", "Answer to no. 1\n"};
    const char *list = "@, @, @, @, @, @, @, @, @,\n";
    const char *puzzle = scratch_text("const game = {\nstart: [%s],\n", spell(FIRST, list, "0"));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        expect_puzzles(scratch_text("%s%s%s]}", puzzle, keys[i], spell(FIRST_SOLVED, list, "")),
                       FIRST "\n");
    }
    expect_damage(scratch_text("%s%s%s]}", puzzle, keys[0], spell(SECOND_SOLVED, list, "")),
                  "the file's solution does not solve", FIRST "\n");
}
