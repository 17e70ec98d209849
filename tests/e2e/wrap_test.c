/* `sbench replay --wrap`. */
#include "support/crashes.h"

static void enter(void) {
    scratch_enter();
    setenv("ASAN_OPTIONS", "detect_leaks=0:handle_segv=0", 1); /* LeakSanitizer fails under gdb. */
    copy_crashing_solver();
}

TestSuite(wrap, .init = enter, .fini = scratch_leave);

#define GDB " --wrap 'gdb -nx -q -batch -ex run -ex bt -ex run -ex bt'"

Test(wrap, the_tool_runs_once_on_our_streams_and_without_a_timeout) {
    write_file("tool.sh",
               "read -r line; echo \"out $line\"; echo err >&2; sleep 0.3; exec \"$@\"\n");
    const ran wrapped =
        shell("echo typed | sbench replay dlx --limit 2 --timeout 1ms --wrap 'sh tool.sh' %s",
              easy_puzzle(9));
    expect_exit(wrapped, 0);
    cr_expect_str_eq(wrapped.out, "out typed\ndlx: ok: right, with 1 solution at limit 2\n");
    cr_expect_str_eq(wrapped.err, "err\n");
}

Test(wrap, the_answer_is_still_judged_and_the_tools_exit_code_counts) {
    expect_text(replay_easy(CRASHES "--cflags -DWRONG --wrap env").out, ": wrong: ");
    write_file("strict.sh", "\"$@\"; exit 9\n");
    const ran strict = replay_easy("dlx --wrap 'sh strict.sh'");
    expect_exit(strict, 1);
    expect_text(strict.out, "answered, but \"sh strict.sh\" exited with code 9");
}

Test(wrap, a_tool_that_is_missing_or_runs_nothing_is_an_error) {
    expect_refusal(replay_easy("dlx --wrap no-such-tool"),
                   "--wrap: there is no program \"no-such-tool\"");
    expect_refusal(replay_easy("dlx --wrap ' '"), "--wrap: name a tool");
    expect_refusal(replay_easy("dlx --wrap true"), "without having run the solver");
}

Test(wrap, what_was_built_from_source_is_a_file_that_outlives_the_run) {
    expect_exit(replay_easy(CRASHES "--wrap 'env LD_DEBUG=files LD_DEBUG_OUTPUT=loaded'"), 0);
    expect_exit(shell("nm \"$(sed -n 's/.*calling init: \\(.*plugin.so\\)$/\\1/p' loaded.*)\" | "
                      "grep -w solve"),
                0);
}

static void expect_two_stops(ran debugged) {
    expect_exit(debugged, 1);
    const char *first = strstr(debugged.out, "received signal SIGSEGV");
    cr_assert(first, "%s%s", debugged.out, debugged.err);
    const char *second = strstr(first + 1, "received signal SIGSEGV");
    cr_assert(second, "%s%s", debugged.out, debugged.err);
    expect_text(second, scratch_text("null_pointer () at %s", place_of("INLINED CALL")));
}

Test(wrap, gdb_has_symbols_and_can_run_a_library_again) {
    need_program("gdb");
    setenv("CRASH", "null_pointer", 1);
    expect_two_stops(replay_easy(CRASHES GDB));
    setenv("CRASH_ON_LOADING", "null_pointer", 1);
    expect_two_stops(replay_easy(CRASHES GDB));
}

Test(wrap, gdb_keeps_the_terminal_while_a_program_gets_its_puzzles) {
    need_program("gdb");
    expect_exit(shell("cc -g -DPROGRAM crashes.c -o program"), 0);
    const ran twice = shell(
        "printf 'run\\nrun\\n' | sbench replay ./program --wrap 'gdb -nx -q' %s", easy_puzzle(9));
    expect_exit(twice, 0);
    expect_text(twice.out, "exited normally");
    setenv("CRASH", "null_pointer", 1);
    expect_two_stops(replay_easy("./program" GDB));
}
