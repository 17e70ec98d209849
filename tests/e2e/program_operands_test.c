/* Executables and commands as the operands of a command, without a config. */
#include "support/results.h"

SCRATCH_SUITE(program_operands);

static ran replay(const char *operand) {
    return shell("sbench replay '%s' --timeout 30s %s", operand, easy_puzzle(3));
}

static void write_program(const char *path, const char *text) {
    write_file(path, "%s", text);
    expect_exit(shell("chmod +x '%s'", path), 0);
}

Test(program_operands, a_path_may_have_spaces_and_so_may_a_command) {
    write_program("my solver", "#!/bin/sh\nexec sbench solve\n");
    expect_exit(replay("my solver"), 0);
    expect_exit(replay("sbench solve {in}"), 0);
}

Test(program_operands, a_file_that_cannot_run_is_refused_with_the_cure) {
    write_file("solve.py", "print()\n");
    expect_refusal(replay("solve.py"), "'python3 solve.py'");
    write_file("script", "#!/bin/sh\n");
    expect_refusal(replay("./script"), "chmod +x");
    expect_exit(shell("cp /bin/cat binary && chmod -x binary"), 0);
    expect_refusal(replay("./binary"), "chmod +x");
    write_program("windows", "#!/bin/sh\r\n");
    expect_refusal(replay("./windows"), "line endings");
    write_program("typo", "#! /bin/shh -e\n");
    expect_refusal(replay("./typo"), "\"/bin/shh\"");
}

Test(program_operands, a_program_that_wants_a_file_is_told_which_keys_give_it_one) {
    write_easy_puzzles();
    const ran compared = shell("sbench compare dlx \"$(command -v sudoku)\" --dataset easy.txt "
                               "--timeout 30s --out out");
    expect_exit(compared, 1);
    expect_text(unwrapped(compared.out), "-s {in}, layout = course and output = sudoku.txt");
}
