/* Answers that the reference solver cannot judge, and that go to the arbiter. */
#include "support/results.h"
#include "support/sat.h"

SCRATCH_SUITE(arbiter);

/* The reference solver cannot decide this puzzle either, which has no solution. */
#define UNSOLVABLE SOURCE_DIR "/tests/fixtures/puzzles/undecided-unsolvable-25x25.txt"

#define STAND_IN_SOURCE SOURCE_DIR "/tests/fixtures/sources/false_arbiter.c"

static void skip_if_instrumented(void) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the reference solver takes too long to give up");
#endif
}

/* The solver `claims` gives one answer to every puzzle, but for the one that measures its start. */
static void write_config(const char *file, unsigned limit, const char *answer, const char *more) {
    write_file("claims",
               "while read -r p; do case $p in *.*.*) echo %s;; "
               "*) echo $p | sbench solve %s;; esac; done\n",
               answer, limit > 1 ? "--count 2" : "");
    write_file("c.ini",
               QUICK_RUN "scramble = no\nbatch = 1\nlimit = %u\n[dataset big]\nfile = %s\n"
                         "[solver claims]\ncommand = sh claims %s\n%s",
               limit, file, limit > 1 ? "{limit}" : "", more);
}

static void expect_unverified(const char *solver) {
    json_t *entry = entry_of(saved_result(), solver, "big");
    expect_field(entry, "status", "ok");
    cr_expect_gt(number_at(entry, "unverified"), 0);
    cr_expect(json_is_null(value_at(entry, "rank")));
}

Test(arbiter, refutes_no_solution_with_a_grid) {
    sat_require();
    write_config(UNDECIDED ".txt", 1, "unsolvable", "");
    expect_exit(shell("sbench c.ini --out out"), 1);
    expect_text(text_at(entry_of(saved_result(), "claims", "big"), "failures.0.reason"),
                "found no solution, but the puzzle has at least 1");
}

Test(arbiter, confirms_no_solution_for_every_solver_but_sat) {
    sat_require();
    skip_if_instrumented();
    expect_exit(shell("cp " SAT_PLUGIN " renamed.so"), 0);
    write_config(UNSOLVABLE, 1, "unsolvable", "[solver copy]\nplugin = renamed.so\n");
    expect_exit(shell("sbench c.ini --out out"), 0);
    expect_healthy(entry_of(saved_result(), "claims", "big"));
    expect_unverified("copy");
}

Test(arbiter, shows_a_second_solution_which_even_verifies_sat) {
    sat_require();
    skip_if_instrumented();
    write_config(UNDECIDED ".txt", 2, "1", "[solver sat]\n");
    expect_exit(shell("sbench c.ini --out out"), 1);
    expect_text(text_at(entry_of(saved_result(), "claims", "big"), "failures.0.reason"),
                "counted 1 solution, but the puzzle has at least 2");
    expect_healthy(entry_of(saved_result(), "sat", "big"));
}

Test(arbiter, refutes_the_claim_of_a_generator) {
    sat_require();
    skip_if_instrumented();
    write_file("c.ini", QUICK_RUN "[generator g]\ncommand = cat " UNSOLVABLE "\nbox = 5x5\n"
                                  "count = 1\n");
    const ran run = shell("sbench c.ini --out out");
    expect_exit(run, 1);
    expect_text(unwrapped(run.out), "the puzzle has no solution, but should have one solution");
}

Test(arbiter, is_not_believed_without_a_valid_grid) {
    skip_if_instrumented();
    write_config(UNDECIDED ".txt", 1, "unsolvable", "");
    expect_exit(shell("mkdir plugins && cp " BUILD_DIR
                      "/sbench . && cc -shared -fPIC -I " SOURCE_DIR
                      "/harness/include " STAND_IN_SOURCE " -o plugins/sat.so"),
                0);
    expect_exit(shell("./sbench c.ini --out out"), 0);
    expect_unverified("claims");
}
