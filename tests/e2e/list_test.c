#include "support/results.h"

#include "base/memory.h"

#include <string.h>

SCRATCH_SUITE(list);

Test(list, names_the_bundled_plugins) {
    const ran listed = shell("sbench list");
    expect_exit(listed, 0);
    const char *const names[] = {"naive", "bitmask", "dlx", "lanes", "permutation", "minimal"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_text(listed.out, names[i]);
    }
}

Test(list, shows_the_options_of_one_plugin) {
    const ran listed = shell("sbench list " FAULTY("solver"));
    expect_exit(listed, 0);
    expect_text(listed.out, "Goes wrong on request");
    expect_text(listed.out, "holes");
    expect_text(listed.out, "What goes wrong.");
}

Test(list, the_plugin_path_comes_before_the_bundled_plugins) {
    expect_exit(shell("mkdir mine && cp " FAULTY("solver") " mine/dlx.so"), 0);
    expect_text(shell("SBENCH_PLUGIN_PATH=absent:mine sbench list dlx").out, "Goes wrong");
}

Test(list, broken_plugins_do_not_hide_the_others) {
    expect_text(shell("SBENCH_PLUGIN_PATH='" FIXTURES "/unloadable' sbench list").out,
                "permutation");
}

Test(list, suggests_the_nearest_name) {
    expect_refusal(shell("sbench list lane"), "\"lanes\"");
}

Test(list, shows_the_command_of_a_program) {
    const ran listed = shell("sbench list model --config class");
    expect_exit(listed, 0);
    expect_text(listed.out, "command: sudoku -s {in}");
}

Test(list, shows_the_strategies_of_a_config) {
    write_file("c.ini", "[solver gone]\n[solver mine]\nplugin = dlx\n"
                        "[generator maker]\ncommand = echo {count}\n");
    const ran listed = shell("sbench list --config c.ini");
    expect_exit(listed, 2);
    expect_text(listed.err, "\"gone\"");
    expect_text(listed.out, "mine: solver");
    expect_text(listed.out, "maker: generator");
    cr_expect_null(strstr(listed.out, "lanes"));
    expect_refusal(shell("sbench list --config absent.ini"), "absent.ini");
}
