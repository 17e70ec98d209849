#include "sudoku/writer.h"

#include "support/boards.h"
#include "support/shell.h"

#define LINE "1.34341221434.21\n"
#define COURSE "1 0 3 4\n3 4 1 2\n2 1 4 3\n4 0 2 1\n"
#define RULE "+-----+-----+\n"
#define GRID RULE "| 1 . | 3 4 |\n| 3 4 | 1 2 |\n" RULE "| 2 1 | 4 3 |\n| 4 . | 2 1 |\n" RULE

Test(writer, each_layout_has_its_header_and_separator) {
    static const char *const expected[] = {
        [LAYOUT_LINE] = LINE "unsolvable\n" LINE,
        [LAYOUT_COURSE] = COURSE "\nunsolvable\n\n" COURSE,
        [LAYOUT_GRID] = GRID "\nunsolvable\n\n" GRID,
        [LAYOUT_CSV] = "puzzle\n" LINE "unsolvable\n" LINE,
        [LAYOUT_COURSE_TIGHT] = COURSE "unsolvable\n" COURSE,
    };
    const small_board board = small_board_of(LINE);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        writer out = {.layout = (layout)i, .shape = geometry_of(2, 2)};
        writer_boards(&out, board.cells, 1);
        writer_word(&out, "unsolvable");
        writer_boards(&out, board.cells, 1);
        cr_expect_str_eq(out.text.data, expected[i]);
        buffer_free(&out.text);
    }
}

Test(writer, large_values_are_letters_in_a_line_and_numbers_in_the_course_layout) {
    const geometry shape = geometry_of(5, 5);
    uint8_t grid[MAX_CELLS] = {0};
    pattern_grid(shape, grid);
    static const char *const expected[] = {[LAYOUT_LINE] = "89ABCDEFGHIJKLMNOP6",
                                           [LAYOUT_COURSE] = " 23 24 25\n6 7 8 9 10 ",
                                           [LAYOUT_GRID] = "| L M N O P |\n"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        writer out = {.layout = (layout)i, .shape = shape};
        writer_boards(&out, grid, 1);
        expect_text(out.text.data, expected[i]);
        buffer_free(&out.text);
    }
}
