/* Mistakes of the user: one message and exit 2, before anything is measured. */
#include "support/results.h"

#include <unistd.h>

SCRATCH_SUITE(refusals);

/* `mistake` starts on line 10 of the config, behind a solver that logs any puzzle it gets. */
static void expect_refused(const char *mistake, const char *message) {
    const ran run =
        run_config("",
                   QUICK_RUN EASY_DATASET "[solver spy]\n"
                                          "plugin = " FAULTY("solver") "\noption.log = log\n%s\n",
                   mistake);
    expect_refusal(run, message);
    cr_expect_eq(count_lines(run.err), 1, "%s", run.err);
    expect_exit(shell("test -s log"), 1);
    cr_expect_neq(access("out/result.json", F_OK), 0);
}

Test(refusals, a_missing_plugin) {
    expect_refused("[solver x]\nplugin = gone.so", "gone.so");
    expect_refused("[solver bitmsk]", "did you mean \"bitmask\"");
}

Test(refusals, a_truncated_plugin) {
    const int sizes[] = {10, 100, 5000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        expect_exit(shell("head -c %d " FAULTY("solver") " > cut.so", sizes[i]), 0);
        expect_refused("[solver x]\nplugin = cut.so", "truncated");
    }
}

Test(refusals, a_file_that_is_no_library) {
    write_file("text.so", "Dear reader,\n");
    expect_refused("[solver x]\nplugin = text.so", "not a shared library");
    expect_exit(shell(": > empty.so"), 0);
    expect_refused("[solver x]\nplugin = empty.so", "empty");
}

Test(refusals, a_library_for_another_processor) {
    expect_exit(
        shell("cp " FAULTY("solver") " alien.so && "
                                     "printf '\\002' | dd of=alien.so bs=1 seek=18 conv=notrunc"),
        0);
    expect_refused("[solver x]\nplugin = alien.so", "another processor");
}

Test(refusals, a_library_that_is_no_plugin) {
    expect_refused("[solver x]\nplugin = " FAULTY("library"), "sbench_plugin_v1");
    expect_refused("[solver x]\nplugin = " FAULTY("library") "\nfunction = Absent", "Absent");
    expect_refused("[solver x]\nplugin = " UNLOADABLE("empty_descriptor"), "solve and generate");
}

Test(refusals, a_plugin_of_the_other_kind) {
    expect_refused("[solver minimal]", "is a generator");
    expect_refused("[generator dlx]", "is a solver");
}

Test(refusals, a_bad_option) {
    expect_refused("option.hoels = 1", "test.ini:10:");
    expect_refused("option.hole = 1", "did you mean \"holes\"");
    expect_refused("option.holes = 82", "0 to 81");
    expect_refused("option.fault = refuse", "Tuesday");
}

Test(refusals, a_bad_config) {
    expect_refused("[dataset d]\ntimout = 1s", "test.ini:11: unknown key \"timout\"");
    expect_refused("[dataset d]", "test.ini:10:");
    expect_refusal(shell("sbench absent.ini"), "absent.ini");
    expect_refusal(run_config("", "[run]\n"), "nothing to run");
    expect_refusal(run_config("", "[solver dlx]\n"), "dataset");
}

Test(refusals, a_bad_puzzle_file) {
    const char *dataset = "[dataset d]\nfile = bad.txt";
    expect_refused(dataset, "bad.txt");
    write_file("bad.txt", "# nothing\n");
    expect_refused(dataset, "no puzzles");
    write_file("bad.txt", "%s\n\n%.80s\n", easy_puzzle(2), easy_puzzle(3));
    expect_refused(dataset, "bad.txt:3");
    write_file("bad.txt", "%s\n%.80s@\n", easy_puzzle(2), easy_puzzle(3));
    expect_refused(dataset, "bad.txt:2");
}

Test(refusals, more_boards_than_a_generator_can_make) {
    expect_refused("[generator permutation]\ncount = 100000000", "at most");
    expect_refused("[dataset d]\ngenerator = permutation\ncount = 9000000", "can make at most");
    expect_refused("[dataset d]\ngenerator = minimal\nbox = 4x4\ncount = 9000000", "limit of 1 GB");
}

Test(refusals, a_bad_command_line) {
    const char *const mistakes[][2] = {
        {"--frobnicate", "--frobnicate"},
        {"--time 2", "duration"},
        {"--seed -1", "-1"},
        {"--seed", "--seed"},
        {"--format yaml", "yaml"},
        {"--set run.limt=2", "limit"},
        {"--set limit=2", "run.limit=2"},
        {"--only nobody", "nobody"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        expect_refusal(run_config(mistakes[i][0], QUICK_RUN EASY_DATASET "[solver dlx]\n"),
                       mistakes[i][1]);
    }
}

Test(refusals, output_that_cannot_be_written) {
    expect_exit(run_config("> /dev/full", QUICK_RUN EASY_DATASET "[solver dlx]\n"), 2);
    expect_refusal(shell("sbench test.ini --out easy.txt/out"), "easy.txt");
    expect_exit(shell("sbench generate permutation --count 5 > /dev/full"), 2);
}
