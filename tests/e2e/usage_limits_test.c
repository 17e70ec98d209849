/* The limits on memory and output count what is really used, by all of a strategy's processes. */
#include "support/crashes.h"

#include "support/leftover_processes.h"

static void enter(void) {
    scratch_enter();
    copy_crashing_solver();
    expect_exit(shell("cc '%s/tests/fixtures/sources/greedy.c' -o greedy", SOURCE_DIR), 0);
}

TestSuite(usage_limits, .init = enter, .fini = scratch_leave);

/* `solve` starts a program once, with no runs to measure its start-up. */
static ran solve_with(const char *command, const char *keys) {
    write_file("one.txt", "%s\n", easy_puzzle(9));
    write_file(
        "c.ini",
        "[run]\ntimeout = 30s\nmemory = 64M\nmax_output = 16M\n[dataset one]\nfile = one.txt\n"
        "[solver mine]\ncommand = ./greedy %s\n",
        command);
    return shell(MARKED "sbench solve one.txt --config c.ini --solver mine %s", keys);
}

static void expect_stopped(const char *command, const char *words) {
    const ran stopped = solve_with(command, "");
    expect_exit(stopped, 1);
    expect_text(unwrapped(stopped.err), words);
    cr_expect(shell_eventually(NO_PROCESS_LEFT));
}

Test(usage_limits, what_is_only_reserved_or_discarded_does_not_count) {
    expect_exit(solve_with("like_a_runtime", ""), 0);
}

Test(usage_limits, pages_that_processes_share_count_once) {
    expect_exit(solve_with("share_with_children", ""), 0);
}

Test(usage_limits, memory_adds_up_over_processes_and_the_message_names_the_key) {
    expect_stopped("use_in_children", "more than the memory limit of 64 MB; the key memory");
    expect_stopped("use_briefly", "more than the memory limit of 64 MB; the key memory");
    expect_exit(solve_with("use_briefly", "--set run.memory=128M"), 0);
}

Test(usage_limits, output_adds_up_over_files_and_the_message_names_the_key) {
    expect_stopped("write_elsewhere", "output, 16 MB; the key max_output");
    expect_stopped("write_many_files {in}", "output, 16 MB; the key max_output");
    expect_stopped("print_a_hole", "output, 16 MB; the key max_output");
    expect_exit(solve_with("write_many_files {in}", "--set run.max_output=21M"), 0);
}

Test(usage_limits, a_plugin_may_reserve_more_than_its_limit) {
    write_file("mine.c", "#include <sys/mman.h>\n#include \"solve.c\"\n"
                         "__attribute__((constructor)) static void reserve(void) {\n"
                         "if (mmap(0, 1L << 33, 3, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0) "
                         "== MAP_FAILED) abort(); }\n");
    expect_exit(replay_easy("mine.c --function solve --set run.memory=256M"), 0);
}
