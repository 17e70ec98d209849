/* Files of pencilmark puzzles, and files of givens that could be taken for them. */
#include "sudoku/pencilmarks.h"
#include "sudoku/writer.h"
#include "support/reading.h"

SCRATCH_SUITE(reader_pencilmarks);

#define ROW "@ @ @ @ @ @ @ @ @\n"
#define BOXED "| @ @ @ | @ @ @ | @ @ @ |\n"
#define RULE "+-------+-------+-------+\n"

/* Each cell has its digit of the grid, and others that depend on its place. */
static const uint8_t *puzzle_of(const char *grid) {
    uint8_t *puzzle = scratch_keep(mem_alloc(1, PENCILMARK_SIZE), free);
    for (uint32_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        const uint32_t others = cell % 4 == 3 ? 0 : (cell + 1) * 181 % ALL_CANDIDATES;
        pencilmarks_set(puzzle, cell, pencilmarks_bit((uint32_t)(grid[cell] - '0')) | others);
    }
    return puzzle;
}

static const char *line_of(const char *grid) {
    char text[MAX_LINE + 1];
    pencilmarks_to_text(puzzle_of(grid), text);
    return scratch_text("%s\n", text);
}

/* Each @ of the pattern takes the candidates of the next cell. */
static const char *lists_of(const char *grid, const char *pattern) {
    const uint8_t *puzzle = puzzle_of(grid);
    buffer text = {0};
    for (size_t cell = 0; cell < PENCILMARK_CELLS;) {
        for (const char *at = pattern; *at; at++) {
            char digits[10] = {*at};
            if (*at == '@') {
                pencilmarks_digits(pencilmarks_get(puzzle, cell++), digits);
            }
            buffer_text(&text, digits);
        }
    }
    return scratch_keep(buffer_take(&text), free);
}

static const char *both_lines(void) {
    return scratch_text("%s%s", line_of(FIRST_SOLVED), line_of(SECOND_SOLVED));
}

Test(reader_pencilmarks, a_line_may_have_words_around_it) {
    const char *line = line_of(FIRST_SOLVED);
    expect_puzzles(scratch_text("# a set\n2\n%s", both_lines()), both_lines());
    expect_puzzles(scratch_text("17 %.729s 9.1 # hard\r\n", line), line);
    expect_puzzles(scratch_text("puzzle,solution\n\"%.729s\"," FIRST_SOLVED "\n", line), line);
    cr_expect(read_with(line, (read_options){0}).shape.pencilmarks);
}

Test(reader_pencilmarks, lists_of_candidates_may_be_spaced_boxed_or_on_one_line) {
    static const char *const patterns[] = {
        ROW,
        ROW ROW ROW "\n",
        RULE BOXED BOXED BOXED,
        "Candidates\n" ROW ROW ROW ROW ROW ROW ROW ROW ROW,
        "@,@,@,@,@,@,@,@,@\n",
        "@ @ @ u@ @ @ @ @ @\n@ @ u@ @ @ @ @ @ @\n" ROW ROW ROW ROW ROW ROW ROW,
        "@ ",
    };
    for (EACH(pattern, patterns, COUNT_OF(patterns))) {
        expect_puzzles(scratch_text("%s\n%s", lists_of(FIRST_SOLVED, *pattern),
                                    lists_of(SECOND_SOLVED, *pattern)),
                       both_lines());
    }
}

Test(reader_pencilmarks, every_written_layout_reads_back_even_with_an_empty_cell) {
    uint8_t puzzle[PENCILMARK_SIZE];
    char line[MAX_LINE + 1];
    memcpy(puzzle, puzzle_of(FIRST_SOLVED), sizeof puzzle);
    pencilmarks_set(puzzle, 0, 0);
    pencilmarks_to_text(puzzle, line);
    static const layout layouts[] = {LAYOUT_LINE, LAYOUT_GRID, LAYOUT_CSV};
    for (EACH(to, layouts, COUNT_OF(layouts))) {
        writer out = {.layout = *to, .shape = geometry_of_pencilmarks()};
        writer_boards(&out, puzzle, 1);
        expect_puzzles(out.text.data, scratch_text("%s\n", line));
        buffer_free(&out.text);
    }
}

Test(reader_pencilmarks, a_damaged_line_is_named_and_never_read_as_givens) {
    const char *line = line_of(FIRST_SOLVED);
    static const int lengths[] = {728, 625, 256};
    for (EACH(length, lengths, COUNT_OF(lengths))) {
        expect_damage(
            scratch_text("%.*s\n%s", *length, line, line),
            scratch_text("in:1: the pencilmark puzzle has %d characters, not 729", *length), line);
    }
    expect_damage(scratch_text("%.10s7%s%s", line, line + 11, line),
                  "in:1: character 11 is '7', but its place is for a dot or the candidate 2 of row "
                  "1, column 2",
                  line);
    expect_damage(scratch_text("%s%.20s\n", line, line), "in:2: the line holds neither", line);
    expect_damage(scratch_text("%.729s " SECOND_SOLVED "\n%s", line, line),
                  "in:1: the file's solution does not solve its puzzle", line);
}

Test(reader_pencilmarks, a_damaged_grid_is_named) {
    const char *rows = lists_of(FIRST_SOLVED, ROW);
    const char *line = line_of(FIRST_SOLVED);
    expect_damage(scratch_text("%s\n%s", strchr(rows, '\n') + 1, rows),
                  "in:1: the candidate grid has 8 rows, not 9", line);
    expect_damage(scratch_text("%s\n%s", strchr(rows, ' ') + 1, rows),
                  "in:1: the row has 8 lists of candidates, not 9", line);
    expect_damage(scratch_text("121%s\n%s", strchr(rows, ' '), rows),
                  "in:1: cell 1 is '121', which is no list of candidates", line);
}

Test(reader_pencilmarks, a_titled_solution_is_checked_and_is_no_puzzle) {
    const char *rows = lists_of(FIRST_SOLVED, ROW);
    const char *solution = spell(FIRST_SOLVED, ROW, ".");
    const char *line = line_of(FIRST_SOLVED);
    expect_puzzles(scratch_text("%sSolution\n%s", rows, solution), line);
    expect_damage(scratch_text("%sSolution\n%s", rows, spell(SECOND_SOLVED, ROW, ".")),
                  "in:11: the file's solution does not solve its puzzle", line);
    expect_text(read_with(scratch_text("%s\n%s", rows, solution), (read_options){0}).warnings,
                "in:11: a full grid solves the puzzle before it");
}

Test(reader_pencilmarks, a_file_has_one_kind_of_puzzle) {
    const char *line = line_of(FIRST_SOLVED);
    expect_damage(scratch_text("%s" FIRST "\n", line), "cannot hold puzzles of givens too", line);
    expect_damage(scratch_text(FIRST "\n%s", line), "a pencilmark puzzle is read only", FIRST "\n");
    expect_text(read_with(scratch_text("[\"%.729s\"]", line), (read_options){0}).error,
                "in a text or CSV file");
}

Test(reader_pencilmarks, a_line_that_is_cut_into_rows_gets_a_warning) {
    expect_text(
        read_with(scratch_text("%.81s\n", line_of(FIRST_SOLVED)), (read_options){0}).warnings,
        "write all 729 characters on one line");
}

Test(reader_pencilmarks, numbers_beside_givens_are_no_candidates) {
    expect_puzzles("12,25,3,1,14,2,1,5," FIRST "\n", FIRST "\n");
    expect_puzzles(spell(FIRST_SOLVED, "@@@@@@@@@ ", "."), FIRST_SOLVED "\n");
    expect_puzzles(spell(FIRST_SOLVED, "@@@ @@@ @@@\n", "."), FIRST_SOLVED "\n");
    expect_puzzles(spell(FIRST_SOLVED, ROW, "."), FIRST_SOLVED "\n");
}

Test(reader_pencilmarks, the_layout_settles_a_grid_of_single_candidates) {
    const char *rows = spell(FIRST_SOLVED, ROW, ".");
    cr_expect_eq(strlen(read_with(rows, (read_options){.layout = "pencilmarks"}).puzzles), 730);
    expect_text(read_with(rows, (read_options){.layout = "pencilmarks", .box = "2x2"}).error,
                "pencilmark puzzles are 9x9");
}
