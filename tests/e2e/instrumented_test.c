/* Builds with sanitizers, for coverage, and for profile-guided optimisation. */
#include "support/crashes.h"

static void enter(void) {
    scratch_enter();
    copy_crashing_solver();
}

TestSuite(instrumented, .init = enter, .fini = scratch_leave);

static void expect_whole_report(ran failed) {
    expect_exit(failed, 1);
    expect_text(unwrapped(failed.out), "was stopped by AddressSanitizer: heap-buffer-overflow");
    expect_text(failed.out, "WRITE of size 1");
    expect_text(failed.out, place_of("HEAP"));
    expect_text(failed.out, "allocated by thread");
    expect_text(failed.out, "ABORTING");
}

Test(instrumented, test_shows_asans_report_and_its_replay_command_repeats_it) {
    setenv("CRASH", "heap_overflow", 1);
    expect_exit(replay_easy(CRASHES), 0);
    const ran hunted = shell("sbench test " CRASHES "--sanitize --time 0.1s --timeout 30s >report");
    expect_whole_report((ran){hunted.command, hunted.code, read_file("report"), hunted.err});
    expect_whole_report(
        shell("again=$(sed -n 's/^  replay: //p' report | head -n 1); cd / && eval \"$again\""));
}

Test(instrumented, undefined_behaviour_fails_and_exceptions_work) {
    write_file("mine.cc", "#include \"crashes.c\"\nstatic int caught = [] { try { throw 1; } catch "
                          "(int n) { return n; } }();\n");
    expect_exit(replay_easy("mine.cc --function solve --sanitize"), 0);
    setenv("CRASH", "signed_overflow", 1);
    const ran failed = replay_easy("mine.cc --function solve --sanitize");
    expect_exit(failed, 1);
    expect_text(unwrapped(failed.out),
                scratch_text("UndefinedBehaviorSanitizer at %s", place_of("SIGNED")));
    expect_text(failed.out, "signed integer overflow");
}

Test(instrumented, clangs_report_has_symbols_too) {
    need_plain_sbench();
    need_program("clang");
    need_program("llvm-symbolizer");
    setenv("CRASH", "heap_overflow", 1);
    expect_whole_report(replay_easy(CRASHES "--cc clang --sanitize"));
}

Test(instrumented, a_finished_asan_library_works_and_has_a_backtrace) {
    expect_exit(shell("cc -g -fsanitize=address -shared -fPIC crashes.c -o mine.so"), 0);
    expect_exit(replay_easy("./mine.so --function solve"), 0);
    setenv("CRASH", "heap_overflow", 1);
    write_file("one.txt", "%s\n", easy_puzzle(9));
    expect_exit(run_config("", QUICK_RUN "[dataset easy]\nfile = one.txt\n"
                                         "[solver mine]\nplugin = ./mine.so\nfunction = solve\n"),
                1);
    expect_field(entry_of(saved_result(), "mine", "easy"), "failures.0.backtrace.0",
                 scratch_text("heap_overflow at %s", place_of("HEAP")));
}

Test(instrumented, only_a_source_can_be_sanitized) {
    expect_refusal(shell("sbench test dlx --sanitize"), "--sanitize goes with \"source\"");
}

Test(instrumented, gcov_finds_the_counts_beside_the_source) {
    expect_exit(shell("mkdir 'my src' && mv solve.c 'my src'"), 0);
    expect_exit(replay_easy("'my src/solve.c' --function solve --cflags '--coverage -O0'"), 0);
    cr_expect_str_eq(shell("ls 'my src'").out, "solve.c\nsolve.gcda\nsolve.gcno\n");
    expect_exit(shell("gcov -t 'my src/solve.c' | grep -E '^ *[0-9]+:.*log_addresses\\(\\);'"), 0);
}

Test(instrumented, a_finished_library_for_coverage_writes_its_counts) {
    expect_exit(
        shell("cc --coverage -fPIC -c solve.c && cc -s --coverage -shared solve.o -o mine.so"), 0);
    expect_exit(replay_easy("./mine.so --function solve"), 0);
    expect_exit(shell("gcov -t solve.c | grep -E '^ *[0-9]+:.*log_addresses\\(\\);'"), 0);
}

Test(instrumented, gcc_uses_the_profile_that_a_run_has_left) {
    const char *use = "solve.c --function solve --cflags '-fprofile-use -Werror=missing-profile'";
    expect_refusal(replay_easy(use), "missing-profile");
    expect_exit(replay_easy("solve.c --function solve --cflags -fprofile-generate"), 0);
    expect_exit(replay_easy(use), 0);
}

Test(instrumented, the_workers_of_clang_add_to_one_profile) {
    need_program("clang");
    need_program("llvm-profdata");
    const char *count = "llvm-profdata show --function=solve default*.profraw | sed -n '/^  "
                        "solve:/,/count/s/.*Function count: //p'";
    const char *train =
        "solve.c --function solve --cc clang --cflags -fprofile-instr-generate --wrap env";
    expect_exit(replay_easy(train), 0);
    cr_expect_str_eq(shell("%s", count).out, "1\n");
    expect_exit(replay_easy(train), 0);
    cr_expect_str_eq(shell("%s", count).out, "2\n");
}
