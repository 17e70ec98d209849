/* A scratch repository in repo/ with a solver in C, for tests of what a gate builds. */
#pragma once

#include "support/repository.h"

#define SLOW "#define REPEATS 200"
#define MAKE "[build]\ncommand = make\n"
#define BUILT_LIBRARY "[solver mine]\nplugin = build/mine.so\nfunction = solve\n"
#define COMMIT_ALL "git add -A && git commit -q --allow-empty -m change"

#define in_project(script) expect_exit(shell("cd repo && %s", script), 0)

static inline void write_solver(const char *first_lines) {
    write_file("repo/mine.c", "%s\n%s", first_lines, read_file(SOLVE_SOURCE));
}

/* `recipe` makes build/mine.so from mine.c. */
static inline void start_project(const char *sections, const char *recipe) {
    const char *here = isolate_git();
    unsetenv("CFLAGS");
    unsetenv("CC");
    unsetenv("MAKEFLAGS");
    write_easy_puzzles();
    write_solver("");
    write_file("repo/.gitignore", "/build\n");
    write_file("repo/Makefile", "build/mine.so: mine.c\n\tmkdir -p build\n\t%s\n", recipe);
    write_file("repo/ci.ini", ROUGH_RUN "[dataset easy]\nfile = %s/easy.txt\n%s", here, sections);
    in_project("git init -q && " COMMIT_ALL);
}

static inline ran gate_project(const char *against) {
    return shell("rm -rf out && sbench gate repo/ci.ini --out out --against %s", against);
}

static inline const char *saved_warnings(void) {
    json_t *warnings = json_object_get(saved_result(), "warnings");
    return warnings ? dump_json(warnings) : "";
}
