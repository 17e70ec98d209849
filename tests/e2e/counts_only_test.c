/* `solutions = no`: solvers that only count. */
#include "support/results.h"

SCRATCH_SUITE(counts_only);

#define FUNCTION "plugin = " FAULTY("library") "\nfunction = UsualSolve\n"
#define COUNTER "[solver peer]\n" FUNCTION "flags = 4\nsolutions = no\n"

Test(counts_only, is_ranked_and_marked_above_limit_1) {
    const ran done = run_config("--limit 2", QUICK_RUN EASY_DATASET COUNTER);
    expect_exit(done, 0);
    expect_text(done.out, "peer: only counts");
    expect_text(read_file("out/report.html"), "only counts");
    json_t *entry = entry_of(saved_result(), "peer", "easy");
    expect_healthy(entry);
    expect_number(entry, "rank", 1);
}

Test(counts_only, is_unsupported_at_limit_1) {
    expect_exit(run_config("", QUICK_RUN EASY_DATASET COUNTER "[solver dlx]\n"), 0);
    json_t *entry = entry_of(saved_result(), "peer", "easy");
    expect_field(entry, "status", "unsupported");
    expect_text(text_at(entry, "note"), "limit of 2 or more");
    expect_text(shell("sbench solve easy.txt --config test.ini --solver peer").err, "only counts");
}

Test(counts_only, still_has_its_counts_checked) {
    expect_exit(run_config("--limit 2", QUICK_RUN EASY_DATASET "[solver peer]\n" FUNCTION
                                                               "flags = 2\nsolutions = no\n"),
                1);
    const char *replay = text_at(saved_result(), "results.0.failures.0.replay");
    expect_text(replay, "--solutions no");
    expect_exit(shell("%s", replay), 1);
}

Test(counts_only, is_hunted_above_limit_1_alone) {
    const ran hunted = shell("sbench test dlx --solutions no --box 2x2 --time 10ms --timeout 30s");
    expect_exit(hunted, 0);
}

Test(counts_only, a_program_that_prints_counts_is_told_of_the_key) {
    const ran told = shell("sbench replay 'sed s/.*/1/' --timeout 30s %s", easy_puzzle(3));
    expect_exit(told, 1);
    expect_text(unwrapped(told.out), "solutions = no");
}

Test(counts_only, the_markdown_overview_has_a_cell_for_each_solver_and_dataset) {
    expect_exit(run_config("", QUICK_RUN EASY_DATASET
                           "[dataset a|b]\nfile = easy.txt\nlimit = 2\n" COUNTER "[solver dlx]\n"),
                0);
    const char *page = read_file("out/report.md");
    expect_text(page, "\n| solver | easy | a\\|b |\n| :-- | --: | --: |\n");
    expect_text(page, "\n| peer (counts only) | unsupported | ");
    expect_text(page, "\n| dlx | **");
}
