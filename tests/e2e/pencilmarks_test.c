/* Pencilmark puzzles through every command, and every kind of strategy. */
#include "support/results.h"

SCRATCH_SUITE(pencilmarks);

#define BUNDLED SOURCE_DIR "/datasets/pencilmarks.txt"
#define MARKS "[dataset marks]\nfile = marks.txt\n"
#define FUNCTION "plugin = ./library.so\nfunction = solve\n"
#define MAKE "sbench generate minimal --option pencilmarks=yes "

/* The line of the same puzzle: a blank has every candidate. */
static const char *marks_of(const char *givens) {
    char text[730] = "";
    for (int i = 0; i < 729; i++) {
        const char digit = (char)('1' + i % 9);
        text[i] = (char)(strchr(".0", givens[i / 9]) || givens[i / 9] == digit ? digit : '.');
    }
    return scratch_text("%s", text);
}

/* Writes marks.txt: two puzzles with one solution, and then `more`. */
static void write_marks(const char *more) {
    write_file("marks.txt", "%s\n%s\n%s", marks_of(easy_puzzle(5)), marks_of(easy_puzzle(9)), more);
}

static void build_library(const char *cflags) {
    expect_exit(shell("cc -O1 -shared -fPIC %s " PENCILMARKS_SOURCE " -o library.so", cflags), 0);
}

static const char *open_board(void) {
    return marks_of(memset((char[82]){0}, '.', 81));
}

static const char *empty_first_cell(void) {
    return scratch_text(".........%s", open_board() + 9);
}

Test(pencilmarks, solve_and_check_count_their_solutions) {
    write_marks(scratch_text("%s\n%s\n", open_board(), empty_first_cell()));
    const ran solved = shell("head -2 marks.txt | sbench solve");
    expect_exit(solved, 0);
    cr_expect_str_eq(solved.out, scratch_text("%s\n%s\n", easy_puzzle(0), easy_puzzle(0)));
    const char *summary = unwrapped(shell("sbench check marks.txt").out);
    expect_text(summary, "with pencilmarks unique: 2 multiple: 1");
    expect_text(summary, "unsolvable: 1");
    expect_text(summary, "clues: 0 to 608");
}

Test(pencilmarks, convert_keeps_them_in_every_layout_that_can_hold_them) {
    expect_exit(shell("grep -v '#' " BUNDLED " > lines && sbench convert lines --to grid | gzip |"
                      "sbench convert - --to csv | sbench convert - | cmp - lines"),
                0);
    expect_refusal(shell("sbench convert lines --to course"), "cannot hold pencilmark puzzles");
}

Test(pencilmarks, what_needs_givens_refuses_them) {
    write_marks("");
    expect_refusal(shell("sbench rate marks.txt"), "rate has classes only for puzzles of givens");
    expect_refusal(shell("sudoku -s marks.txt"), "marks.txt:1: this is a pencilmark puzzle");
    expect_refusal(shell("sbench solve marks.txt --solver naive"), "does not take pencilmark");
}

Test(pencilmarks, a_strategy_gets_them_only_if_it_says_so) {
    write_marks("");
    build_library("");
    expect_exit(shell("cc -O1 -DPROGRAM " PENCILMARKS_SOURCE " -o program"), 0);
    expect_exit(run_config("",
                           QUICK_RUN "batch = 2\n" MARKS "[solver lanes]\n[solver naive]\n"
                                     "[solver function]\n" FUNCTION "pencilmarks = yes\n"
                                     "[solver silent]\n" FUNCTION
                                     "[solver program]\ncommand = ./program\npencilmarks = yes\n"
                                     "[solver persistent]\ncommand = ./program\npencilmarks = yes\n"
                                     "persistent = yes\n"),
                0);
    json_t *result = saved_result();
    static const char *const takers[] = {"lanes", "function", "program", "persistent"};
    for (size_t i = 0; i < sizeof takers / sizeof *takers; i++) {
        expect_healthy(entry_of(result, takers[i], "marks"));
    }
    expect_field(entry_of(result, "naive", "marks"), "status", "unsupported");
    expect_field(entry_of(result, "silent", "marks"), "status", "unsupported");
    cr_expect(json_is_true(value_at(result, "datasets.0.pencilmarks")));
}

Test(pencilmarks, a_wrong_answer_is_drawn_and_can_be_replayed) {
    write_marks(scratch_text("%s\n", empty_first_cell()));
    build_library("-DUNREAD_CELL=0");
    expect_exit(run_config("", QUICK_RUN "scramble = no\n" MARKS "[solver careless]\n" FUNCTION
                                         "pencilmarks = yes\n"),
                1);
    json_t *failure = value_at(entry_of(saved_result(), "careless", "marks"), "failures.0");
    expect_number(failure, "line", 3);
    expect_text(text_at(failure, "reason"), "which is not a candidate there");
    cr_expect_str_eq(text_at(failure, "puzzle"), empty_first_cell());
    const char *page = shell("sbench report out/result.json --format html").out;
    expect_text(page, "<text class=\"candidates\" x=\"12 15 18 12 ");
    expect_text(page, "<text class=\"filled\"");
    const ran replayed = shell("%s", text_at(failure, "replay"));
    expect_exit(replayed, 1);
    expect_text(replayed.out, "|[!]. . | . . . |");
}

Test(pencilmarks, test_shrinks_a_fault_that_only_they_show) {
    const ran hunted =
        shell("sbench test " PENCILMARKS_SOURCE " --function solve --pencilmarks yes "
              "--cflags '-O2 -DUNREAD_CELL=80' --time 60s --timeout 0.1s");
    expect_exit(hunted, 1);
    expect_text(unwrapped(hunted.out), "which is not a candidate there");
    expect_text(unwrapped(hunted.out), "| . . . | . . . | . . . |");
}

static ran run_known(const char *cflags) {
    build_library(cflags);
    return run_config("", QUICK_RUN "limit = 2\n" MARKS "known = unique\n[solver mine]\n" FUNCTION
                                    "pencilmarks = yes\n");
}

Test(pencilmarks, the_report_says_that_known_unique_stood_in) {
    write_marks("");
    const ran vouched = run_known("");
    expect_exit(vouched, 0);
    expect_text(unwrapped(vouched.out), "counts on marks were checked against known = unique");
    expect_field(saved_result(), "datasets.0.known", "unique");
    expect_healthy(entry_of(saved_result(), "mine", "marks"));
}

Test(pencilmarks, known_unique_still_catches_a_wrong_count) {
    write_marks("");
    expect_exit(run_known("-DOVERCOUNTS=1"), 1);
    expect_text(text_at(entry_of(saved_result(), "mine", "marks"), "failures.0.reason"),
                "counted 2");
}

Test(pencilmarks, a_false_known_unique_is_blamed_on_the_dataset) {
    write_marks(scratch_text("%s\n", open_board()));
    const ran stopped = run_known("");
    expect_exit(stopped, 2);
    expect_text(stopped.err, "known = unique, but its puzzle at line 3 has several solutions");
    expect_refusal(shell("sbench compare lanes dlx --dataset marks.txt --known yes"),
                   "the only value of \"known\" is unique");
}

Test(pencilmarks, minimal_makes_the_bundled_set_and_keeps_its_claims) {
    expect_exit(
        shell(MAKE "--count 3 --seed 6 > made && grep -v '#' " BUNDLED " | head -3 | cmp - made"),
        0);
    expect_exit(run_config("", QUICK_RUN "[generator minimal]\noption.pencilmarks = yes\n"
                                         "count = 1\n"),
                0);
    json_t *entry = entry_of(saved_result(), "minimal", NULL);
    expect_healthy(entry);
    expect_number(entry, "unverified", 0);
}

Test(pencilmarks, minimal_refuses_what_they_cannot_have) {
    expect_refusal(shell(MAKE "--count 1 --option symmetry=mirror"), "are about givens");
    expect_refusal(shell(MAKE "--count 1 --box 2x2"), "9x9");
    expect_refusal(shell(MAKE "--count 1 --to course"), "cannot hold pencilmark puzzles");
}
