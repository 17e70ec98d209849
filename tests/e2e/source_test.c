/* Strategies that sbench builds from `source`, or that the command line names by a C file's path.
 */
#include "support/versions.h"

#include "base/memory.h"

SCRATCH_SUITE(source);

#define ONE_LAYOUT QUICK_RUN "relink = no\n" EASY_DATASET
#define MINE "[solver mine]\nfunction = solve\n"
#define COMPARE_ROUGHLY                                                                   \
    "sbench compare --set run.relink=no --dataset easy.txt --time 60ms --threshold 90%% " \
    "--timeout 30s --out out "

static void copy_solver(const char *path, const char *first_lines) {
    write_easy_puzzles();
    write_file(path, "%s\n%s", first_lines, read_file(SOLVE_SOURCE));
}

static ran replay(const char *words) {
    return shell("sbench replay %s --function solve --timeout 30s %s", words, easy_puzzle(9));
}

Test(source, a_c_file_is_a_strategy_in_every_command) {
    copy_solver("my work/mine.c", "");
    expect_exit(replay("'my work/mine.c'"), 0);
    expect_exit(replay("'my work/mine.c' --cflags -DWRONG"), 1);
    expect_exit(shell("sbench test 'my work/mine.c' --function solve --cflags -DWRONG --time 1s"),
                1);
    expect_text(shell("sbench list 'my work/mine.c' --function solve").out, "mine.c");
    cr_expect_str_eq(shell("sbench solve easy.txt --solver my*/mine.c --function solve").out,
                     shell("sbench solve easy.txt").out);
    cr_expect_str_eq(shell("ls -A 'my work'").out, "mine.c\n");
}

Test(source, a_plugin_finds_the_header_of_sbench) {
    expect_exit(shell("sbench new mine && sbench test mine/mine.c --time 0.2s"), 0);
    const ran made = shell("sbench generate %s/plugins/generators/permutation/permutation.c "
                           "--cflags \"-I'%s/plugins'\" --count 3",
                           SOURCE_DIR, SOURCE_DIR);
    expect_exit(made, 0);
    cr_expect_str_eq(made.out, shell("sbench generate permutation --count 3").out);
}

Test(source, compare_takes_two_files) {
    copy_solver("old.c", "");
    copy_solver("new.cc", "#define REPEATS 200");
    expect_exit(shell(COMPARE_ROUGHLY "old.c new.cc --function solve"), 3);
    expect_field(only_comparison(), "verdict", "slower");
}

Test(source, compare_gives_each_option_to_the_side_that_it_suits) {
    copy_solver("mine.c", "");
    expect_exit(shell(COMPARE_ROUGHLY "dlx mine.c --function solve --cflags -DWRONG"), 1);
    expect_refusal(shell(COMPARE_ROUGHLY "dlx naive --cflags -O3"), "\"source\"");
}

Test(source, the_same_code_has_the_same_hash_under_any_name) {
    copy_solver("a/old.c", "");
    copy_solver("b/new.c", "/* A comment. */");
    copy_solver("b/other.c", "int unused(void) { return 7; }");
    expect_exit(run_config("", ONE_LAYOUT "[solver old]\nsource = a/old.c\nfunction = solve\n"
                                          "[solver new]\nsource = b/new.c\nfunction = solve\n"
                                          "cflags = -g\n" MINE "source = b/other.c\n"),
                0);
    const char *first = text_at(saved_result(), "strategies.0.sha256");
    cr_expect_str_eq(text_at(saved_result(), "strategies.1.sha256"), first);
    cr_expect_str_neq(text_at(saved_result(), "strategies.2.sha256"), first);
}

Test(source, takes_objects_static_libraries_and_two_languages) {
    copy_solver("inner.c", "#define solve inner");
    write_file("the outer.cpp",
               "#include <string>\n#include <cstdint>\n"
               "extern \"C\" size_t inner(const char *, size_t, uint32_t, char *, size_t *);\n"
               "extern \"C\" size_t solve(const char *p, size_t n, uint32_t f, char *s, size_t *g) "
               "{ return inner(std::string(p, 81).c_str(), n, f, s, g); }\n");
    expect_exit(shell("cc -c -fPIC inner.c '%s' && ar rc libsolve.a solve.o", SOLVE_SOURCE), 0);
    expect_exit(replay("mine --source \"'the outer.cpp' inner.c\""), 0);
    expect_exit(replay("mine --source \"'the outer.cpp' inner.o\" --cc cc"), 0);
    expect_exit(replay("mine --source libsolve.a"), 0);
}

Test(source, the_replay_command_of_a_failure_works_from_anywhere) {
    static const char *const sections[] = {
        "source = src/wrong.c\n",
        "source = src/mine.c\ncflags = -include src/wrong.h '-DUNUSED=a b'\n",
        "source = src/mine.c src/empty.c\ncc = cc -DWRONG\nldflags = -lm\n"};
    copy_solver("src/mine.c", "");
    copy_solver("src/wrong.c", "#include \"wrong.h\"");
    write_file("src/wrong.h", "#define WRONG 1\n");
    write_file("src/empty.c", "int nothing;\n");
    for (EACH(keys, sections, COUNT_OF(sections))) {
        expect_exit(run_config("", ONE_LAYOUT MINE "%s", *keys), 1);
        const char *again = text_at(entry_of(saved_result(), "mine", "easy"), "failures.0.replay");
        expect_exit(shell("cd / && %s", again), 1);
    }
}

Test(source, compiles_again_only_if_something_that_counts_has_changed) {
    copy_solver("mine.c", "#include <choice.h>");
    write_file("right/choice.h", "\n");
    write_file("wrong/choice.h", "#define WRONG 1\n");
    write_file("cc.sh", "case \"$*\" in *' -c '*) echo >>compiled; esac\nexec cc \"$@\"\n");
    const char *mine = "mine.c --cc 'sh cc.sh'";
    setenv("CPATH", "right", 1);
    expect_exit(replay(mine), 0);
    expect_exit(replay(mine), 0);
    cr_expect_eq(count_lines(read_file("compiled")), 1);

    setenv("CPATH", "wrong", 1);
    expect_exit(replay(mine), 1);
    write_file("wrong/choice.h", "/* The header is mended. */\n");
    expect_exit(replay(mine), 0);
    expect_exit(shell("sed -i 's/exec cc/exec cc -O1/' cc.sh"), 0);
    expect_exit(replay(mine), 0);
    expect_exit(replay("mine.c --cc 'sh cc.sh' --cflags -funroll-loops"), 0);
    cr_expect_eq(count_lines(read_file("compiled")), 5);
}

Test(source, a_failed_build_shows_the_compilers_message) {
    write_file("broken.c", "int solve(void) {\n    return missing;\n}\n");
    const ran failed = replay("broken.c");
    expect_refusal(failed, "compiling broken.c failed:\n");
    expect_text(failed.err, "broken.c:2:");
    copy_solver("mine.c", "");
    expect_refusal(replay("mine.c --ldflags -labsent"), "-labsent");
    expect_refusal(replay("mine.c --cc absent"), "no compiler \"absent\"");
    expect_refusal(replay("mine.c --cflags \"'\""), "cflags: a ' is not closed");
    expect_refusal(replay("absent.c"), "no source file absent.c");
    expect_refusal(replay("mine --source easy.txt"), "easy.txt is no C or C++ file");
    expect_refusal(run_config("", ONE_LAYOUT MINE "source = mine.c\nplugin = dlx\n"), "one of");
}

Test(source, the_first_error_is_not_lost_among_warnings) {
    write_file("warnings.h", "%s", shell("yes '#warning beware' | head -n 200").out);
    write_file("broken.c", "#include \"warnings.h\"\n#error the cause\n#include \"warnings.h\"\n");
    expect_refusal(replay("broken.c"), "the cause");
}

Test(source, a_program_is_a_strategy_too) {
    write_easy_puzzles();
    expect_exit(shell("cc -DPROGRAM '%s' -o right && cc -DPROGRAM -DWRONG -no-pie '%s' -o wrong",
                      SOLVE_SOURCE, SOLVE_SOURCE),
                0);
    expect_exit(shell("sbench replay right --timeout 30s %s", easy_puzzle(9)), 0);
    expect_exit(shell(COMPARE_ROUGHLY "--set run.batch=20 ./right ./wrong"), 1);
    expect_exit(shell("cp " VERSION("quick") " library && sbench list ./library"), 0);
}
