#include "support/results.h"

#include "base/memory.h"
#include "support/boards.h"

SCRATCH_SUITE(filters);

#define DATASET(name) "'" SOURCE_DIR "/datasets/" name ".txt'"
#define FAULTY_SOLVE "sbench solve --solver " FAULTY("solver")
#define SMALL "1.34341221434.21"
#define SMALL_COURSE "1 0 3 4\n3 4 1 2\n2 1 4 3\n4 0 2 1\n"
#define SMALL_SOLVED "1234341221434321"
#define SMALL_EMPTY "................"
#define SMALL_CONFLICT "11.............."

/* A command that reads ./easy.txt, or needs no input, for each way in which output is written. */
static const char *const writers[] = {"solve easy.txt",   "solve easy.txt --count 2",
                                      "convert easy.txt", "check easy.txt",
                                      "list lanes",       "generate permutation --count 9"};

static void expect_output(ran run, const char *wanted) {
    expect_exit(run, 0);
    cr_expect_str_eq(run.out, wanted, "%s printed:\n%.3000s", run.command, run.out);
    cr_expect_str_empty(run.err);
}

static void expect_easy_solutions(const char *text, size_t count) {
    const char *line = scratch_text("%s\n", easy_puzzle(0));
    cr_assert_eq(strlen(text), count * strlen(line), "not %zu solutions:\n%s", count, text);
    for (size_t i = 0; i < count; i++) {
        cr_expect(!strncmp(text + i * strlen(line), line, strlen(line)));
    }
}

Test(filters, solve_prints_a_solution_or_unsolvable_for_each_puzzle) {
    write_file("in", SMALL_CONFLICT "\n" SMALL "\n" SMALL "\n" SMALL_CONFLICT "\n");
    const char *wanted = "unsolvable\n" SMALL_SOLVED "\n" SMALL_SOLVED "\nunsolvable\n";
    expect_output(shell("sbench solve in"), wanted);
    expect_output(shell("sbench solve <in"), wanted);
    expect_output(shell("cat in | sbench solve -"), wanted);
}

Test(filters, count_gives_the_number_of_solutions_up_to_the_limit) {
    write_file("in", SMALL "\n" SMALL_EMPTY "\n" SMALL_CONFLICT "\n");
    expect_output(shell("sbench solve in --count 1"), "1\n1\n0\n");
    expect_output(shell("sbench solve in --count 10"), "1\n10\n0\n");
    expect_output(shell("sbench solve in --count 1000"), "1\n288\n0\n");
}

/* Full grids are their own solutions, so these are known without a solver. */
Test(filters, answers_keep_the_order_of_the_input) {
    expect_exit(shell("sbench generate permutation --count 30000 >grids && "
                      "sed 's/[12]/./; s/9/./g' grids >in && sbench solve in --threads 5 | "
                      "cmp - grids"),
                0);
}

Test(filters, a_slow_batch_is_not_overtaken) {
    write_easy_puzzles();
    expect_exit(shell("sbench generate permutation --count 3000 >grids && "
                      "{ sed -n 7p easy.txt; cat grids; } >in && { echo %s; cat grids; } >wanted",
                      easy_puzzle(0)),
                0);
    expect_exit(shell(FAULTY_SOLVE " in --option fault=slow --option holes=7 --threads 3 | "
                                   "cmp - wanted"),
                0);
}

Test(filters, the_output_is_the_same_for_any_number_of_threads) {
    expect_exit(shell("cat " DATASET("multi") " " DATASET("unsolvable") " " DATASET("hard") " >in"),
                0);
    const char *const commands[] = {"solve in",
                                    "solve in --count 3",
                                    "check in",
                                    "convert in",
                                    "generate minimal --count 300",
                                    "generate holes --count 5000",
                                    "generate ordered --count 5000"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_exit(shell("sbench %s --threads 1 >one && test -s one && for n in 2 7; do "
                          "sbench %s --threads $n | cmp - one || exit; done",
                          commands[i], commands[i]),
                    0);
    }
}

Test(filters, threads_are_separate_workers_and_one_thread_is_one) {
    write_easy_puzzles();
    const char *workers = "rm -f log; " FAULTY_SOLVE " easy.txt --option fault=slow "
                          "--option log=$PWD/log >out --threads";
    expect_output(shell("%s 1 && cut -d' ' -f1 log | sort -u | wc -l", workers), "1\n");
    expect_exit(shell("%s 2 && test $(cut -d' ' -f1 log | sort -u | wc -l) -gt 1", workers), 0);
}

Test(filters, a_solver_that_prints_neither_blocks_nor_spoils_the_output) {
    write_easy_puzzles();
    const ran solved = shell(FAULTY_SOLVE " easy.txt --option fault=print --threads 3");
    expect_exit(solved, 0);
    expect_easy_solutions(solved.out, EASY_COUNT);
}

Test(filters, a_caller_can_wait_for_each_answer) {
    const char *const commands[] = {"solve --threads 1", "solve --threads 4", "convert"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ran talk =
            shell("rm -f to from; mkfifo to from; timeout 20 sbench %s <to >from & "
                  "exec 3>to 4<from; for n in 1 2 3; do "
                  "echo %s >&3; read -r line <&4; echo $line; done; exec 3>&-; wait $!",
                  commands[i], easy_puzzle(0));
        expect_exit(talk, 0);
        expect_easy_solutions(talk.out, 3);
    }
}

Test(filters, endless_output_ends_quietly_when_its_reader_leaves) {
    const char *const commands[] = {"solve", "convert", "generate random --count 1000000000000"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_output(shell("yes %s 2>/dev/null | sbench %s | head -n 2 | wc -l", easy_puzzle(9),
                            commands[i]),
                      "2\n");
    }
}

Test(filters, output_that_cannot_be_written_is_an_error) {
    write_easy_puzzles();
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        expect_refusal(shell("sbench %s >/dev/full", writers[i]), "No space left");
        expect_refusal(shell("sbench %s >&-", writers[i]), "cannot write standard output");
    }
}

Test(filters, what_comes_before_a_damaged_puzzle_is_still_printed) {
    expect_exit(shell("{ yes %s | head -n 300; echo %.80s; echo %s; } >in", easy_puzzle(0),
                      easy_puzzle(0), easy_puzzle(0)),
                0);
    const char *const commands[] = {"solve --threads 1", "solve --threads 3", "convert"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ran stopped = shell("sbench %s in", commands[i]);
        expect_exit(stopped, 2);
        expect_easy_solutions(stopped.out, 300);
        expect_text(stopped.err, "in:301");
    }
    expect_refusal(shell("sbench check in"), "in:301");
}

Test(filters, a_faulty_solver_is_stopped_at_the_line_where_it_fails) {
    static const char *const faults[] = {
        "crash",        "exit",        "fail",      "write_nothing", "write_no_grid", "deny",
        "repeat_digit", "leave_blank", "overcount", "ignore_givens", "overrun",       "give_up"};
    write_easy_puzzles();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const ran stopped = shell(FAULTY_SOLVE " easy.txt --option fault=%s --option holes=13 "
                                               "--threads %zu",
                                  faults[i], 1 + i % 3);
        expect_exit(stopped, 1);
        expect_text(stopped.err, "easy.txt:13: ");
        expect_easy_solutions(stopped.out, 11);
    }
}

Test(filters, a_crash_that_does_not_repeat_is_still_a_failure) {
    write_easy_puzzles();
    const ran stopped =
        shell(FAULTY_SOLVE " easy.txt --option fault=crash --option after=8 --threads 1");
    expect_exit(stopped, 1);
    expect_text(stopped.err, "not on a second try");
    expect_text(stopped.err, "SIGSEGV");
}

Test(filters, check_prints_no_summary_from_a_faulty_solver) {
    write_easy_puzzles();
    const ran stopped =
        shell("sbench check easy.txt --option fault=deny --solver " FAULTY("solver"));
    expect_exit(stopped, 1);
    cr_expect_str_empty(stopped.out);
}

Test(filters, generate_stops_before_a_wrong_board) {
    const ran stopped = shell("sbench generate " FAULTY("generator") " --count 9 "
                                                                     "--option fault=conflict");
    expect_exit(stopped, 1);
    expect_text(stopped.err, "board 5 is wrong");
    cr_expect_eq(count_lines(stopped.out), 4);
}

Test(filters, generate_follows_the_seed_and_the_options) {
    const char *command = "sbench generate permutation --count 3 --option first=7 --seed";
    const ran made = shell("%s 5", command);
    cr_expect_eq(count_lines(made.out), 3);
    cr_expect_eq(made.out[0], '7');
    expect_output(shell("%s 5", command), made.out);
    cr_expect_str_neq(shell("%s 6", command).out, made.out);
}

Test(filters, other_sizes_need_no_choice_of_solver) {
    const geometry shapes[] = {geometry_of(2, 2), geometry_of(3, 2), geometry_of(4, 4),
                               geometry_of(5, 5)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        uint8_t grid[MAX_CELLS] = {0};
        char text[MAX_CELLS + 1];
        pattern_grid(shapes[i], grid);
        board_to_text(shapes[i], grid, text);
        write_file("in", "...%s\n", text + 3);
        expect_output(shell("sbench solve in"), scratch_text("%s\n", text));
        expect_output(shell("sbench convert in --to course | sbench solve --count 2"), "1\n");
    }
}

Test(filters, the_course_layout_is_read_and_written_with_or_without_empty_lines) {
    write_file("in", SMALL "\n" SMALL "\n");
    expect_output(shell("sbench convert in --to course"), SMALL_COURSE "\n" SMALL_COURSE);
    expect_output(shell("sbench convert in --to course-tight"), SMALL_COURSE SMALL_COURSE);
    expect_output(shell("sbench convert in --to course | sbench solve"),
                  SMALL_SOLVED "\n" SMALL_SOLVED "\n");
}

Test(filters, every_written_layout_reads_back) {
    const char *const layouts[] = {"line", "course", "course-tight", "grid", "csv"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        expect_exit(shell("grep -v '#' " DATASET("easy") " >in && sbench convert in --to %s | "
                                                         "sbench convert - | cmp - in",
                          layouts[i]),
                    0);
    }
}

Test(filters, check_counts_each_class_and_the_clues) {
    write_file("in", SMALL "\n" SMALL_EMPTY "\n" SMALL_CONFLICT "\n" SMALL "\n");
    const ran text = shell("sbench check in");
    expect_exit(text, 0);
    cr_expect_str_eq(text.out, "puzzles:    4\n"
                               "size:       4x4, in boxes of 2x2\n"
                               "unique:     2\n"
                               "multiple:   1 (the first at line 2)\n"
                               "unsolvable: 1 (the first at line 3)\n"
                               "repeated:   1 (the first at line 4)\n"
                               "clues:      0 to 14, mean 7.5\n"
                               "holes:      2 to 16\n"
                               "difficulty: 2 simple, 0 easy, 0 intermediate, 0 expert\n");
    json_t *summary = parse_json(shell("sbench check in --format json").out);
    expect_number(summary, "unique", 2);
    expect_number(summary, "repeated", 1);
    expect_number(summary, "clues.mean", 7.5);
}

Test(filters, check_finds_the_flaws_in_a_students_puzzles) {
    const char *path = shared_file("layouts/grid_course_no_separator.txt");
    json_t *summary = parse_json(shell("sbench check '%s' --format json", path).out);
    expect_number(summary, "puzzles", 1000);
    expect_number(summary, "multiple", 320);
    cr_expect_gt(number_at(summary, "clues.max"), 81 - 30);
}

Test(filters, bad_usage_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"solve", "no puzzles"},
        {"convert", "no puzzles"},
        {"check -", "no puzzles"},
        {"solve absent.txt", "absent.txt"},
        {"solve .", "directory"},
        {"solve easy.txt --count 0", "--count"},
        {"solve easy.txt --count 2 --to course", "--to"},
        {"solve easy.txt --threads 0", "--threads"},
        {"solve easy.txt --solver lane", "\"lanes\""},
        {"solve easy.txt --solver minimal", "generator"},
        {"solve small.txt --solver lanes", "4x4"},
        {"convert easy.txt --to xml", "course"},
        {"convert easy.txt --threads many", "--threads"},
        {"check easy.txt --format html", "--format"},
        {"generate minimal", "--count"},
        {"generate dlx --count 1", "solver"},
        {"generate holes --count 1 --option uniqe=yes", "unique"},
        {"generate permutation --count 1000000000000", "at most"},
    };
    write_easy_puzzles();
    write_file("small.txt", SMALL "\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(shell("sbench %s", cases[i][0]), cases[i][1]);
    }
}
