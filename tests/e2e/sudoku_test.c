#include "support/results.h"

#include "base/memory.h"

SCRATCH_SUITE(sudoku);

enum { GRID_BYTES = 163 }; /* with the empty line after it */

#define OLD "an older file\n"

static void write_old_files(void) {
    write_file("sudoku.txt", OLD);
    write_file("puzzles.txt", OLD);
}

static void expect_old_files(void) {
    cr_expect_str_eq(read_file("sudoku.txt"), OLD);
    cr_expect_str_eq(read_file("puzzles.txt"), OLD);
    cr_expect_str_empty(shell("ls -A | grep '^sudoku.txt.\\|^puzzles.txt.'").out);
}

/* The text of a file, which must be exactly `count` boards in the course layout. */
static const char *read_course(const char *path, size_t count) {
    const char *text = read_file(path);
    cr_assert_eq(strlen(text), count * GRID_BYTES - 1);
    for (size_t i = 0; text[i]; i++) {
        const size_t at = i % GRID_BYTES;
        const bool line_end = at == GRID_BYTES - 1 || at % 18 == 17;
        const char *allowed = line_end ? "\n" : at % 2 ? " " : "0123456789";
        if (!strchr(allowed, text[i])) {
            cr_assert_fail("byte %zu of %s is %d", i, path, text[i]);
        }
    }
    return text;
}

static char cell_of(const char *course, size_t board, size_t cell) {
    return course[board * GRID_BYTES + 2 * cell];
}

static json_t *summary_of(const char *path) {
    return parse_json(shell("sbench check %s --format json", path).out);
}

static void expect_first_cells(const char *path, size_t count, char digit) {
    const char *text = read_course(path, count);
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(cell_of(text, i, 0), digit);
    }
}

static void expect_hole_rule(const char *puzzles, size_t board) {
    unsigned in_box[9] = {0};
    unsigned holes = 0;
    for (size_t cell = 0; cell < 81; cell++) {
        const bool blank = cell_of(puzzles, board, cell) == '0';
        in_box[cell / 27 * 3 + cell % 9 / 3] += blank;
        holes += blank;
    }
    cr_assert(holes >= 30 && holes <= 60, "%u holes", holes);
    cr_assert_neq(cell_of(puzzles, board, 0), '0');
    for (size_t box = 0; box < 9; box++) {
        cr_assert_geq(in_box[box], 2);
    }
}

static void expect_givens_kept(const char *puzzles, size_t puzzle, const char *grids, size_t grid) {
    bool kept = true;
    for (size_t cell = 0; cell < 81; cell++) {
        const char given = cell_of(puzzles, puzzle, cell);
        kept &= given == '0' || given == cell_of(grids, grid, cell);
    }
    cr_assert(kept, "puzzle %zu does not fit grid %zu", puzzle, grid);
}

Test(sudoku, creates_distinct_full_grids_in_the_course_layout) {
    const ran created = shell("sudoku -c 5000");
    expect_exit(created, 0);
    cr_expect_str_empty(created.err);
    expect_first_cells("sudoku.txt", 5000, '1');
    json_t *summary = summary_of("sudoku.txt");
    expect_number(summary, "unique", 5000);
    expect_number(summary, "repeated", 0);
    expect_number(summary, "clues.min", 81);
}

Test(sudoku, takes_counts_from_one_to_a_million) {
    expect_exit(shell("sudoku -c 1000000"), 0);
    json_t *summary = summary_of("sudoku.txt");
    expect_number(summary, "unique", 1000000);
    expect_number(summary, "repeated", 0);
    expect_exit(shell("sudoku -c 1"), 0);
    read_course("sudoku.txt", 1);
}

Test(sudoku, first_sets_the_top_left_digit) {
    expect_exit(shell("sudoku -c 50 --first 7 && sudoku --first 4 -g 50"), 0);
    expect_first_cells("sudoku.txt", 50, '7');
    expect_first_cells("puzzles.txt", 50, '4');
}

Test(sudoku, the_seed_chooses_the_output) {
    expect_exit(shell("sudoku -c 9 && mv sudoku.txt a && sudoku -c 9 && cmp a sudoku.txt"), 0);
    expect_exit(shell("sudoku -c 9 --seed 2 && cmp a sudoku.txt"), 1);
}

Test(sudoku, solves_each_puzzle_even_when_the_file_is_its_output) {
    expect_exit(shell("sudoku -g 3000 && sudoku -s puzzles.txt && mv sudoku.txt grids.txt"), 0);
    const char *puzzles = read_course("puzzles.txt", 3000);
    const char *grids = read_course("grids.txt", 3000);
    for (size_t i = 0; i < 3000; i++) {
        expect_givens_kept(puzzles, i, grids, i);
    }
    json_t *summary = summary_of("grids.txt");
    expect_number(summary, "unique", 3000);
    expect_number(summary, "clues.min", 81);
    expect_exit(
        shell("cp puzzles.txt sudoku.txt && sudoku -s sudoku.txt && cmp sudoku.txt grids.txt"), 0);
}

Test(sudoku, names_each_unsolvable_puzzle_and_keeps_the_old_file) {
    write_old_files();
    const char *sound = easy_puzzle(9);
    write_file("lines", "%s\n22%s\n%s\n22%s\n", sound, sound + 2, sound, sound + 2);
    const ran failed = shell("sbench convert lines --to course >in && sudoku -s in");
    expect_refusal(failed, "in:11: puzzle 2 has no solution");
    expect_text(failed.err, "in:31: puzzle 4 has no solution");
    expect_no_text(failed.err, "puzzle 3");
    expect_old_files();
}

Test(sudoku, digs_fresh_grids_by_the_hole_rule) {
    expect_exit(shell("sudoku -g 500 && ! test -e sudoku.txt"), 0);
    const char *puzzles = read_course("puzzles.txt", 500);
    for (size_t i = 0; i < 500; i++) {
        expect_hole_rule(puzzles, i);
    }
    expect_first_cells("puzzles.txt", 500, '1');
    expect_number(summary_of("puzzles.txt"), "unsolvable", 0);
}

Test(sudoku, digs_the_grids_of_a_file_in_turn) {
    expect_exit(shell("sudoku -c 7 --first 5 --seed 3 && sudoku -g 20 sudoku.txt"), 0);
    const char *grids = read_course("sudoku.txt", 7);
    const char *puzzles = read_course("puzzles.txt", 20);
    for (size_t i = 0; i < 20; i++) {
        expect_hole_rule(puzzles, i);
        expect_givens_kept(puzzles, i, grids, i % 7);
    }
}

Test(sudoku, digs_unique_puzzles_on_request) {
    expect_exit(shell("sudoku -g 40"), 0);
    cr_expect_gt(number_at(summary_of("puzzles.txt"), "multiple"), 0);
    expect_exit(shell("sudoku -g 40 --unique"), 0);
    expect_number(summary_of("puzzles.txt"), "unique", 40);
}

Test(sudoku, bad_arguments_and_files_get_a_message_and_change_nothing) {
    static const char *const cases[][2] = {
        {"", "usage"},
        {"-c abc", "abc"},
        {"-c 12x", "12x"},
        {"-c 0", "1000000"},
        {"-c -100", "-100"},
        {"-c 1000001", "1000000"},
        {"-c 18446744073709551617", "1000000"},
        {"-c ''", "-c"},
        {"-g 0", "-g"},
        {"-c", "-c needs an argument"},
        {"-s", "-s needs an argument"},
        {"-g", "-g needs an argument"},
        {"-c 5 --first", "--first needs an argument"},
        {"-c 5 --first 0", "--first"},
        {"-c 5 --first 10", "--first"},
        {"-x 5", "unknown flag -x"},
        {"-c 5 6", "\"6\""},
        {"-c 5 -g 5", "just one"},
        {"-c 5 --unique", "--unique"},
        {"-s easy.txt --first 2", "--first"},
        {"-s absent.txt", "absent.txt"},
        {"-g 5 absent.txt", "absent.txt"},
        {"-s /dev/null", "no puzzles"},
        {"-s damaged.txt", "damaged.txt:2"},
        {"-g 5 easy.txt", "easy.txt:2: not a full grid"},
    };
    write_old_files();
    write_easy_puzzles();
    write_file("damaged.txt", "%s\n%.80s\n", easy_puzzle(9), easy_puzzle(9));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(shell("sudoku %s", cases[i][0]), cases[i][1]);
    }
    expect_old_files();
}

/* The limit also holds for shared memory, so it leaves room for a plugin with debug information. */
Test(sudoku, a_full_disk_leaves_the_old_file_whole) {
    write_old_files();
    expect_exit(shell("sbench generate permutation --count 120000 >in"), 0);
    const char *const jobs[] = {"-c 120000", "-s in", "-g 120000"};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        expect_refusal(shell("ulimit -f 16384 && sudoku %s", jobs[i]), ".txt: File too large");
        expect_old_files();
    }
}

Test(sudoku, being_killed_midway_leaves_the_old_file_whole) {
    write_old_files();
    /* The pipe holds far less than this, so answers were written by the time it is all sent. */
    expect_exit(shell("mkfifo in; sudoku -s in & exec 3>in; "
                      "sbench generate permutation --count 50000 >&3; kill -KILL $!; wait $!"),
                128 + 9);
    expect_old_files();
}

Test(sudoku, a_crashing_plugin_leaves_the_old_file_whole) {
    write_old_files();
    write_easy_puzzles();
    const ran failed = shell("mkdir mine && cp " UNLOADABLE(
        "aborting_constructor") " mine/lanes.so && "
                                "SBENCH_PLUGIN_PATH=mine sudoku -s easy.txt");
    expect_exit(failed, 1);
    expect_old_files();
}

Test(sudoku, help_goes_to_standard_output) {
    const ran helped = shell("sudoku --help");
    expect_exit(helped, 0);
    expect_text(helped.out, "-g N [FILE]");
}
