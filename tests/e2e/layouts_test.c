/* Puzzle files as the commands meet them, and the public ones that $SBENCH_SHARED lists. */
#include "support/results.h"

#include <stdio.h>

SCRATCH_SUITE(layouts);

/* A row gives a file's puzzles and their hash, or "refuse", or "tell" if a warning will do too. */
static void expect_listed(const char *list) {
    size_t files = 0;
    for (const char *row = read_file(shared_file(list)); row; row = strchr(row + 1, '\n')) {
        char name[200];
        char count[20];
        char hash[65];
        if (sscanf(row, " %199[^\t]\t%19s\t%64s", name, count, hash) != 3 || *name == '#') {
            continue;
        }
        files++;
        const ran converted = shell("sbench convert '%s' --to line > out", shared_file(name));
        if (strcmp(count, "refuse") == 0) {
            expect_refusal(converted, scratch_text("%s:", name));
        } else if (strcmp(count, "tell") == 0) {
            expect_text(converted.err, scratch_text("%s:", name));
        } else {
            expect_exit(converted, 0);
            cr_expect(strstr(shell("sha256sum out").out, hash), "%s", name);
            /* HoDoKu's list has the record of a solving step among its puzzles. */
            cr_expect(!*converted.err || strstr(name, "hodoku"), "%s", converted.err);
        }
    }
    cr_expect_gt(files, 0);
}

Test(layouts, every_public_file_gives_its_hash_or_its_refusal) {
    expect_listed("EXPECTED.tsv");
}

Test(layouts, every_odd_file_gives_its_hash_or_is_named) {
    expect_listed("WANTED.tsv");
}

Test(layouts, a_warning_of_the_reader_reaches_the_result) {
    write_file("set.txt", "# Killer Sudoku\n%s\n", easy_puzzle(3));
    write_file("my.ini", "[run]\ntime = 0.02s\n[solver lanes]\n[dataset set]\nfile = set.txt\n");
    expect_text(shell("sbench convert set.txt").err, "warning: set.txt:1: the text mentions");
    expect_exit(shell("sbench run my.ini --out out"), 0);
    expect_text(read_file("out/result.json"), "set.txt:1: the text mentions");
}

Test(layouts, every_written_layout_comes_back_through_a_pipe) {
    expect_exit(shell("sbench convert " SOURCE_DIR "/datasets/hard.txt > lines"), 0);
    expect_exit(shell("sbench convert lines --to course | sbench convert - --to grid | gzip |"
                      "sbench convert - --to csv | sbench convert - | cmp - lines"),
                0);
}

Test(layouts, a_damaged_puzzle_is_passed_over_only_on_request) {
    write_file("set.txt", "%.80s\n%s\n", easy_puzzle(3), easy_puzzle(4));
    expect_refusal(shell("sbench convert set.txt"), "set.txt:1: the puzzle has 80 cells");
    const ran lenient = shell("sbench convert set.txt --skip-invalid");
    expect_exit(lenient, 0);
    expect_text(lenient.err, "set.txt:1: the puzzle has 80 cells");
    cr_expect_eq(count_lines(lenient.out), 1);
}
