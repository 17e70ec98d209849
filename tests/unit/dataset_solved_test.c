/* Which puzzles of a file come with a verified solution. */
#include "dataset/dataset.h"

#include "support/reading.h"

SCRATCH_SUITE(dataset_solved);

#define ROWS "@ @ @ @ @ @ @ @ @\n"

static void ignore_damage(void *context, const char *message) {
    (void)context;
    (void)message;
}

/* Loads the text, skipping damaged puzzles. Gives 'y' or 'n' for each puzzle, or "none". */
static const char *solved_flags(const char *text) {
    write_file("in", "%s", text);
    dataset set = {0};
    errmsg error;
    cr_assert(dataset_load(&set, "in", &(read_options){.skip = ignore_damage}, &error), "%s",
              error.text);
    buffer flags = {0};
    buffer_text(&flags, set.solved ? "" : "none");
    for (uint32_t i = 0; set.solved && i < set.count; i++) {
        buffer_char(&flags, set.solved[i] ? 'y' : 'n');
    }
    dataset_free(&set);
    return scratch_keep(buffer_take(&flags), free);
}

static void expect_flags(const char *text, const char *flags) {
    const char *got = solved_flags(text);
    cr_expect(strcmp(got, flags) == 0, "got %.80s, not %.80s, from:\n%.1000s", got, flags, text);
}

static const char *repeat(const char *text, int times) {
    buffer all = {0};
    for (int i = 0; i < times; i++) {
        buffer_text(&all, text);
    }
    return scratch_keep(buffer_take(&all), free);
}

Test(dataset_solved, a_file_without_solutions_has_no_flags) {
    expect_flags(BOTH, "none");
    expect_flags("[\"" FIRST "\", \"" SECOND "\"]", "none");
}

Test(dataset_solved, a_solution_on_the_line_of_its_puzzle_counts) {
    expect_flags(FIRST " " FIRST_SOLVED "\n" SECOND "\n" SECOND ":1:" SECOND_SOLVED "\n", "yny");
    expect_flags("solution,puzzle\n" FIRST_SOLVED "," FIRST "\n," SECOND "\n", "yn");
}

Test(dataset_solved, a_placeholder_or_a_wrong_solution_does_not_count) {
    expect_flags(
        scratch_text("puzzle,solution\n" FIRST ",%081d\n" SECOND "," SECOND_SOLVED "\n", 0), "ny");
    expect_flags(FIRST "\nSolution: " SECOND_SOLVED "\n" SECOND "," SECOND_SOLVED "\n", "ny");
}

Test(dataset_solved, the_fast_path_sets_and_clears_the_flags) {
    const char *with = repeat(FIRST "," FIRST_SOLVED "\n", 5000);
    expect_flags(scratch_text("%s%s%s", with, repeat(SECOND "\n", 5000), with),
                 scratch_text("%s%s%s", repeat("y", 5000), repeat("n", 5000), repeat("y", 5000)));
}

Test(dataset_solved, a_solution_below_its_puzzle_counts) {
    const char *first = spell(FIRST, ROWS, "0");
    expect_flags(scratch_text("%s\n%s\nSolution:\n%s\n%s", first, spell(SECOND, ROWS, "0"),
                              spell(SECOND_SOLVED, ROWS, "0"), first),
                 "nyn");
    expect_flags(BOTH BOTH "Solution: " SECOND_SOLVED "\n" FIRST "\n", "nnnyn");
    /* Some of these solutions are read only after their puzzle has been handed out. */
    expect_flags(repeat(FIRST "\nSolution: " FIRST_SOLVED "\n", 9000), repeat("y", 9000));
}

Test(dataset_solved, the_solution_of_a_skipped_puzzle_marks_no_other) {
    expect_flags("puzzle,solutions\n" SECOND ",1\n" FIRST ",7\nSolution: " FIRST_SOLVED "\n",
                 "none");
}

Test(dataset_solved, solutions_in_json_and_xml_records_count) {
    expect_flags("[{\"puzzle\": \"" FIRST "\"}, {\"solution\": \"" SECOND_SOLVED
                 "\", \"puzzle\": \"" SECOND "\"}]",
                 "ny");
    expect_flags("<all><game puzzle=\"" FIRST "\"><solution>" FIRST_SOLVED
                 "</solution></game><game puzzle=\"" SECOND "\"/></all>",
                 "yn");
}

Test(dataset_solved, a_list_of_solutions_counts_before_or_after_the_puzzles) {
    const char *puzzles =
        scratch_text("\"puzzles\": [%s\"" SECOND "\"]", repeat("\"" FIRST "\",", 9000));
    const char *solutions = scratch_text("\"solutions\": [%s\"" FIRST_SOLVED "\"]",
                                         repeat("\"" FIRST_SOLVED "\",", 8999));
    const char *flags = scratch_text("%sn", repeat("y", 9000));
    expect_flags(scratch_text("{%s, %s}", puzzles, solutions), flags);
    expect_flags(scratch_text("{%s, %s}", solutions, puzzles), flags);
}

Test(dataset_solved, a_late_solution_stays_out_of_the_next_batch) {
    write_file("in",
               FIRST "\nSolution: " FIRST_SOLVED "\n" SECOND "\n" FIRST "," FIRST_SOLVED "\n");
    errmsg error;
    reader *source = reader_open("in", &(read_options){0}, &error);
    cr_assert(source, "%s", error.text);
    uint8_t puzzles[2 * 81];
    uint64_t lines[2];
    bool solved[3] = {false, true, false};
    uint32_t count = 0;
    cr_assert(reader_read(source, 1, puzzles, lines, NULL, &count, &error) && count == 1);
    cr_assert(reader_read(source, 2, puzzles, lines, solved + 1, &count, &error) && count == 2);
    cr_expect(!solved[0] && !solved[1] && solved[2]);
    reader_close(source);
}
