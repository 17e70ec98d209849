#include "exec/exercise/exact_layout.h"

#include "sudoku/writer.h"
#include "support/shell.h"

#define ROW "1 2 3 4 5 6 7 8 9"
#define EIGHT_ROWS ROW "\n" ROW "\n" ROW "\n" ROW "\n" ROW "\n" ROW "\n" ROW "\n" ROW "\n"
#define GRID EIGHT_ROWS ROW

typedef struct reading {
    program_output read;
    uint8_t boards[2 * 81];
    uint64_t counts[2];
} reading;

/* The copy has no NUL after it, so that a sanitizer sees a read past the end. */
static void read_two(reading *self, const char *text, size_t size) {
    AUTO_FREE char *copy = memcpy(mem_alloc(GREATER(size, 1), 1), text, size);
    self->read = (program_output){
        .shape = geometry_of(3, 3), .wanted = 2, .boards = self->boards, .counts = self->counts};
    exact_layout_read(&self->read, copy, size);
}

Test(exact_layout, the_file_may_end_in_three_ways) {
    static const char *const texts[] = {GRID "\n\n" GRID, GRID "\n\n" GRID "\n",
                                        GRID "\n\n" GRID "\n\n"};
    for (EACH(text, texts, COUNT_OF(texts))) {
        reading got;
        read_two(&got, *text, strlen(*text));
        cr_expect_eq(got.read.flaw_line, 0, "%s", got.read.found.reason);
        cr_expect(got.read.answers == 2 && got.boards[81] == 1 && got.boards[161] == 9);
    }
}

Test(exact_layout, names_the_first_deviation_and_its_line) {
    static const struct {
        const char *text;
        uint32_t line;
        const char *reason;
    } cases[] = {
        {"", 1, "ends after 0 of 2 grids"},
        {GRID, 9, "ends after 1 of 2 grids"},
        {GRID "\n\n", 11, "ends after 1 of 2 grids"},
        {GRID "\n" GRID, 10, "an empty line between grids 1 and 2"},
        {GRID "\n\n\n" GRID, 11, "not an empty line"},
        {GRID "\n \n" GRID, 10, "not \" \""},
        {"\n" GRID, 1, "not an empty line"},
        {ROW " \n", 1, "ends with a space"},
        {GRID "\n\n" GRID " ", 19, "ends with a space"},
        {ROW "\r\n", 1, "carriage return"},
        {ROW " 1 2\n", 1, "the end of the line at character 18"},
        {ROW "\n123456789\n", 2, "a space at character 2 of \"123456789\""},
        {"1\u00A02\n", 1, "(U+00A0: no-break space)"},
        {"\uFEFF" GRID, 1, "byte order mark"},
        {GRID "\n\n" GRID "\n\n" GRID, 21, "goes on after grid 2"},
        {GRID "\n\n" GRID "\ndone\n", 20, "with \"done\""},
        {GRID "\n\n" GRID "\n\n\n", 21, "a second empty line"},
    };
    for (EACH(one, cases, COUNT_OF(cases))) {
        reading got;
        read_two(&got, one->text, strlen(one->text));
        cr_expect_eq(got.read.flaw_line, one->line, "line %u: %s", got.read.flaw_line, one->reason);
        expect_text(got.read.found.reason, one->reason);
    }
}

Test(exact_layout, sees_any_wrong_byte_and_any_cut_in_what_the_writer_makes) {
    AUTO(writer) made = {.layout = LAYOUT_COURSE, .shape = geometry_of(3, 3)};
    uint8_t grid[81];
    board_pattern(made.shape, grid);
    writer_boards(&made, grid, 1);
    writer_boards(&made, grid, 1);
    char *text = made.text.data;
    reading got;
    uint32_t line = 1;
    for (size_t at = 0; at < made.text.length; line += text[at++] == '\n') {
        read_two(&got, text, at);
        cr_expect_eq(got.read.flaw_line, at + 1 == made.text.length ? 0 : line, "cut at %zu", at);
        const char right = text[at];
        text[at] = at % 2 ? ':' : '/'; /* the neighbours of the digits */
        read_two(&got, text, made.text.length);
        cr_expect_eq(got.read.flaw_line, line, "byte %zu", at);
        text[at] = right;
    }
}
