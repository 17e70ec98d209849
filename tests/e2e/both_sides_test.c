/* A gate builds today's working tree as it builds the old commit. Most builds here go round the
 * stand-in linker, which saves the time of relinking; code_layouts_test.c is about that. */
#include "support/projects.h"

SCRATCH_SUITE(both_sides);

#define COMPILE "env -u COMPILER_PATH $(CC) $(CFLAGS) -fPIC -shared mine.c -o $@"
#define LISTING "find %s -printf '%%p %%s %%T@\n' | sort"

static void start(void) {
    start_project(BUILT_LIBRARY MAKE, "echo >>$(BUILD_LOG) && " COMPILE);
    setenv("BUILD_LOG", scratch_text("%s/builds", isolate_git()), 1);
}

static size_t builds(void) {
    return count_lines(read_file("builds"));
}

Test(both_sides, a_stale_plugin_hides_no_slowdown) {
    start();
    in_project("make");
    write_solver(SLOW);
    const char *before = shell(LISTING, "repo").out;
    expect_exit(gate_project("git:HEAD"), 3);
    cr_expect_str_eq(shell(LISTING, "repo").out, before);
    in_project(COMMIT_ALL);
    expect_exit(gate_project("git:HEAD~1"), 3);
}

Test(both_sides, a_baseline_and_its_gate_build_too) {
    start();
    write_solver("#include <sbench/plugin.h>");
    expect_exit(shell("sbench baseline repo/ci.ini kept && test ! -e repo/build"), 0);
    write_solver(SLOW);
    expect_exit(gate_project("kept"), 3);
}

Test(both_sides, a_built_baseline_keeps_what_a_search_path_finds) {
    start_project("[solver mine]\ncommand = sh run.sh\n" MAKE,
                  "$(CC) -DPROGRAM mine.c -o build/mine");
    write_file("repo/run.sh", "exec mine\n");
    setenv("PATH", scratch_text("%s/repo/build:%s", isolate_git(), getenv("PATH")), 1);
    expect_exit(shell("sbench baseline repo/ci.ini kept"), 0);
    write_solver("#define WRONG 1");
    in_project("make");
    expect_exit(gate_project("kept --set run.batch=20"), 1);
    expect_field(saved_result(), "results.0.side", "old");
    expect_field(saved_result(), "results.0.status", "ok");
}

Test(both_sides, relink_no_takes_todays_files_as_they_lie) {
    start();
    in_project("make");
    write_solver("#error it is not built");
    expect_exit(gate_project("git:HEAD --set run.relink=no"), 0);
    expect_text(saved_warnings(), "relink = yes");
    const ran failed = gate_project("git:HEAD");
    expect_refusal(failed, "the working tree does not build");
    expect_text(failed.err, "it is not built");
}

Test(both_sides, untracked_and_deleted_files_count) {
    start();
    write_file("repo/old.h", "\n");
    write_solver("#if __has_include(\"new dir/new.h\") && !__has_include(\"old.h\")\n" SLOW
                 "\n#endif");
    in_project(COMMIT_ALL " && rm old.h && mkdir 'new dir' && touch 'new dir/new.h'");
    expect_exit(gate_project("git:HEAD"), 3);
}

Test(both_sides, a_change_in_a_submodule_counts) {
    start();
    write_file("inner/speed.h", "\n");
    write_solver("#include \"inner/speed.h\"");
    expect_exit(shell("cd inner && git init -q && " COMMIT_ALL), 0);
    in_project("git -c protocol.file.allow=always submodule -q add ../inner && " COMMIT_ALL);
    write_file("repo/inner/speed.h", SLOW "\n");
    expect_exit(gate_project("git:HEAD"), 3);
}

Test(both_sides, a_product_that_git_does_not_ignore_is_made_again) {
    start();
    in_project("make && rm .gitignore && " COMMIT_ALL);
    write_solver(SLOW);
    in_project("git mv mine.c a.c && sed -i s/mine.c/a.c/ Makefile && " COMMIT_ALL);
    expect_exit(gate_project("git:HEAD~1"), 3);
    in_project("git rm -rq --cached build && git commit -qm untrack && touch -d tomorrow build/*");
    expect_exit(gate_project("git:HEAD~2"), 3);
}

Test(both_sides, an_ignored_file_that_a_command_names_is_still_found) {
    start_project("[solver mine]\ncommand = sh run.sh build/table\n" MAKE,
                  "$(CC) -DPROGRAM mine.c -o build/mine");
    write_file("repo/run.sh", "test -s \"$1\" && exec build/mine\n");
    write_file("repo/build/table", "large\n");
    expect_exit(shell("sbench baseline repo/ci.ini kept"), 0);
    expect_exit(gate_project("kept --set run.batch=20"), 0);
}

Test(both_sides, other_flags_or_another_compiler_build_both_again) {
    start();
    write_solver("/* A change. */");
    expect_exit(shell("CFLAGS=-DREPEATS=200 sbench gate repo/ci.ini --against git:HEAD"), 0);
    expect_exit(gate_project("git:HEAD"), 0);
    expect_text(saved_warnings(), "same bytes");
    cr_expect_eq(builds(), 4);

    write_file("bin/cc", "PATH=${PATH#*:} exec cc \"$@\"\n");
    setenv("PATH", scratch_text("%s/bin:%s", isolate_git(), getenv("PATH")), 1);
    expect_exit(shell("sed -i '1i #!/bin/sh' bin/cc && chmod +x bin/cc"), 0);
    expect_exit(gate_project("git:HEAD"), 0);
    expect_exit(shell("sed -i 's/exec cc/exec cc -O1/' bin/cc"), 0);
    expect_exit(gate_project("git:HEAD"), 0);
    cr_expect_eq(builds(), 8);
}

Test(both_sides, a_second_gate_builds_nothing_despite_its_own_reports_and_cache) {
    start();
    write_solver("/* A change. */");
    for (int run = 1; run <= 2; run++) {
        expect_exit(shell("cd repo && XDG_CACHE_HOME=$PWD/.cache GITHUB_RUN_ID=%d "
                          "sbench gate ci.ini --against git:HEAD",
                          run),
                    0);
    }
    cr_expect_eq(builds(), 2);
}

Test(both_sides, a_committed_link_to_a_scratch_folder_joins_no_sides) {
    start();
    expect_exit(shell("mkdir scratch && ln -s \"$PWD/scratch\" repo/build"), 0);
    in_project("rm .gitignore && " COMMIT_ALL);
    write_solver(SLOW);
    in_project("make");
    const char *before = shell(LISTING, "scratch").out;
    expect_exit(gate_project("git:HEAD"), 3);
    expect_exit(gate_project("git:HEAD --set run.relink=no"), 3);
    cr_expect_str_eq(shell(LISTING, "scratch").out, before);
}

Test(both_sides, links_to_sources_outside_and_inside_still_lead_to_them) {
    start();
    write_file("vendor/vendor.h", "\n");
    write_file("repo/headers/speed.h", "\n");
    write_solver("#include \"vendor/vendor.h\"\n#include \"own/speed.h\"");
    in_project("ln -s ../vendor && ln -s \"$PWD/headers\" own && " COMMIT_ALL);
    write_file("repo/headers/speed.h", SLOW "\n");
    expect_exit(gate_project("git:HEAD"), 3);
}

Test(both_sides, source_needs_no_build_section) {
    start_project("[solver mine]\nsource = mine.c\nfunction = solve\ncflags = -Iinclude\n",
                  "false");
    write_file("repo/include/speed.h", "\n");
    write_solver("#include <speed.h>");
    in_project(COMMIT_ALL);
    expect_exit(gate_project("git:HEAD --set run.relink=no"), 0);
    expect_text(saved_warnings(), "same bytes");
    write_file("repo/include/speed.h", SLOW "\n");
    expect_exit(gate_project("git:HEAD --set run.relink=no"), 3);
}

Test(both_sides, a_file_that_git_is_told_to_pass_over_counts) {
    start();
    write_file("repo/sparse.h", "\n");
    write_solver("#include \"sparse.h\"");
    in_project(COMMIT_ALL " && git update-index --skip-worktree sparse.h && rm sparse.h");
    write_solver("#include \"sparse.h\"\n" SLOW);
    in_project("git update-index --assume-unchanged mine.c");
    expect_exit(gate_project("git:HEAD"), 3);
    in_project("git update-index --no-assume-unchanged mine.c && "
               "git update-index --skip-worktree mine.c");
    expect_exit(gate_project("git:HEAD"), 3);
}

Test(both_sides, a_changed_build_command_gets_a_warning) {
    start();
    expect_exit(gate_project("git:HEAD"), 0);
    expect_no_text(saved_warnings(), "another [build] command");
    in_project("sed -i 's/= make/& CFLAGS=-DREPEATS=200/' ci.ini");
    expect_exit(gate_project("git:HEAD"), 0);
    expect_text(saved_warnings(), "another [build] command");
}

static void start_with_header(const char *sections) {
    start_project(sections, "echo >>$(BUILD_LOG) && " COMPILE);
    setenv("BUILD_LOG", scratch_text("%s/builds", isolate_git()), 1);
    write_file("repo/inc/speed.h", "\n");
    write_file("repo/build/vendor/vendor.h", "\n");
    write_solver("#include <speed.h>\n#include <vendor.h>");
    in_project(COMMIT_ALL " && ln -s repo ../link");
    write_file("repo/inc/speed.h", SLOW "\n");
}

static ran gate_with(const char *variables) {
    return shell("%s sbench gate repo/ci.ini --against git:HEAD", variables);
}

Test(both_sides, paths_in_the_environment_lead_into_each_build) {
    start_with_header(BUILT_LIBRARY MAKE);
    expect_exit(gate_with("CPATH=$PWD/repo/inc:$PWD/repo/build/vendor"), 3);
    for (int run = 0; run < 2; run++) {
        expect_exit(gate_with("CFLAGS=\"-isystem$PWD/link/inc -I $PWD/repo/build/vendor\""), 3);
    }
    cr_expect_eq(builds(), 4);
}

Test(both_sides, and_into_each_compilation_of_a_source) {
    start_with_header("[solver mine]\nsource = mine.c\nfunction = solve\n");
    expect_exit(gate_with("CPATH=$PWD/repo/inc:$PWD/repo/build/vendor"), 3);
    in_project("echo \"cflags = -isystem$PWD/inc\" >>ci.ini && git commit -qm flags ci.ini");
    expect_exit(gate_with("CPATH=$PWD/repo/build/vendor"), 3);
}

Test(both_sides, a_search_path_leads_to_a_folder_that_the_build_has_yet_to_make) {
    start_project(BUILT_LIBRARY MAKE,
                  "cc -fPIC -c mine.c -o build/mine.o && ar rc build/libmine.a "
                  "build/mine.o && env -u COMPILER_PATH cc -shared -u solve -lmine -o $@");
    setenv("LIBRARY_PATH", scratch_text("%s/repo/build", isolate_git()), 1);
    in_project("make");
    write_solver(SLOW);
    expect_exit(gate_project("git:HEAD"), 3);
}

Test(both_sides, a_command_that_names_the_repository_writes_nothing_there) {
    start();
    expect_exit(shell("ln -s repo 'the link'"), 0);
    write_solver(SLOW);
    const char *here = isolate_git();
    setenv("HOME", here, 1);
    in_project("sed -i '$d' ci.ini");
    write_file("repo/ci.ini",
               "%scommand = make -C%s/repo && touch '%s/the link/a' ~/the\\ link/b "
               "\"$HOME\"/repo/c \"${HOME}/repo/d e\" && test -e a -a -e b -a -e c -a -e 'd e'\n",
               read_file("repo/ci.ini"), here, here);
    const char *before = shell(LISTING, "repo").out;
    expect_exit(gate_project("git:HEAD"), 3);
    cr_expect_str_eq(shell(LISTING, "repo").out, before);
}

Test(both_sides, only_a_baseline_of_release_1_excuses_a_build_that_needs_ignored_files) {
    start();
    write_file("repo/build/local.mk", "$(shell touch %s/repo/build/touched)\n", isolate_git());
    in_project("echo include build/local.mk >>Makefile && make && rm build/touched");
    expect_exit(shell("sbench baseline repo/ci.ini kept --set run.relink=no"), 0);
    expect_refusal(gate_project("kept"), "the working tree does not build");

    expect_exit(shell("sed -i /lists_files/s/true/false/ kept/baseline.json"), 0);
    expect_exit(gate_project("kept"), 0);
    expect_text(saved_warnings(), "measured as they lie");
    expect_exit(shell("test ! -e repo/build/touched"), 0);
    write_solver("#error it is broken");
    expect_refusal(gate_project("kept"), "the working tree does not build");
}

Test(both_sides, the_cache_stays_within_its_size) {
    start();
    expect_exit(shell("head -c 6000000 /dev/urandom >repo/ballast"), 0);
    setenv("SBENCH_CACHE_SIZE", "16M", 1);
    for (int i = 0; i < 4; i++) {
        write_solver(scratch_text("/* %d */", i));
        expect_exit(shell("sbench baseline repo/ci.ini kept"), 0);
    }
    cr_expect_eq(count_lines(shell("ls cache/sbench/builds").out), 2);
    expect_exit(shell("sbench baseline repo/ci.ini kept"), 0);
    cr_expect_eq(builds(), 4);
    expect_refusal(shell("SBENCH_CACHE_SIZE=much sbench test repo/mine.c"), "SBENCH_CACHE_SIZE");
}
