#include "exec/program/program_output.h"

#include "base/memory.h"
#include "support/shell.h"

#define GRID "1234341221434321"
#define ROWS "1234\n3412\n2143\n4321\n"

typedef struct reading {
    program_output read;
    uint8_t boards[2 * MAX_CELLS];
    uint64_t counts[2];
    printed_at places[2];
} reading;

static void read_text(reading *self, uint32_t box, uint64_t limit, uint32_t wanted,
                      const char *text) {
    self->read = (program_output){.shape = geometry_of(box, box),
                                  .limit = limit,
                                  .wanted = wanted,
                                  .boards = self->boards,
                                  .counts = self->counts,
                                  .places = self->places};
    program_output_read(&self->read, text, strlen(text));
}

Test(program_output, reads_a_grid_in_any_usual_dress) {
    static const char *const texts[] = {
        GRID, GRID "\r\n\r\n",      "\xEF\xBB\xBF" GRID "\n",
        ROWS, "puzzle\n" GRID "\n", "1 2 | 3 4\n3 4 | 1 2\n----+----\n2,1,4,3\n4\t3\t2\t1 \n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        reading got;
        char text[MAX_CELLS + 1];
        read_text(&got, 2, 1, 1, texts[i]);
        cr_assert_eq(got.read.flaw_line, 0, "%s", got.read.found.reason);
        board_to_text(got.read.shape, got.boards, text);
        cr_expect_str_eq(text, GRID);
    }
}

Test(program_output, reads_decimal_numbers_on_large_boards) {
    reading got;
    read_text(&got, 4, 1, 1, "16 1 10 2 3 4 5 6 7 8 9 11 12 13 14 15\n");
    cr_expect_arr_eq(got.boards, ((uint8_t[]){16, 1, 10, 2}), 4);
}

Test(program_output, notes_where_each_answer_starts) {
    reading got;
    read_text(&got, 2, 1, 2, "Unsolvable\n\n" ROWS);
    cr_expect(got.counts[0] == 0 && got.counts[1] == 1);
    cr_expect(got.places[1].line == 3 && got.places[1].by_rows);
}

Test(program_output, reads_counts_above_limit_one) {
    reading got;
    read_text(&got, 2, 5000, 2, "1234\nunsolvable\n");
    cr_expect(!got.read.flaw_line && !got.read.gave_grids);
    cr_expect(got.counts[0] == 1234 && got.counts[1] == 0);
}

Test(program_output, does_not_take_a_row_for_a_count) {
    reading got;
    read_text(&got, 2, 2, 1, ROWS);
    cr_expect(!got.read.flaw_line && got.read.gave_grids);
}

Test(program_output, names_the_line_and_the_flaw) {
    static const struct {
        const char *text;
        uint32_t line;
        const char *reason;
    } cases[] = {
        {"", 1, "ends after 0 of 2"},
        {GRID "\n1234\n", 3, "ends after 1 of 2"},
        {GRID "\n" GRID "\n\ndone\n", 4, "surplus"},
        {GRID "1\n", 1, "expected a grid"},
        {"1\n", 1, "expected a grid"},
        {"1234\n341\n", 2, "the next row"},
        {"1234\nunsolvable\n", 2, "the next row"},
        {"\033[1m\xFF\n", 1, "\"<U+001B>[1m<0xFF>\""},
        {"1\u00A02\u00A03\u00A04\n", 1,
         "\"1<U+00A0>2<U+00A0>3<U+00A0>4\" (U+00A0: no-break space)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reading got;
        read_text(&got, 2, 1, 2, cases[i].text);
        cr_expect_eq(got.read.flaw_line, cases[i].line, "%s", cases[i].text);
        expect_text(got.read.found.reason, cases[i].reason);
    }
}
