/* A scratch repository whose commits are quick, slow, wrong or do not build. Its build copies the
 * plugins that the files `mine` and `other` name, and runs $SBENCH_TEST_HOOK first. The config lies
 * in the working tree, and is in no commit. */
#pragma once

#include "support/repository.h"

#include <signal.h>

#define OTHER_SOLVER "[solver other]\nplugin = build/other.so\n"

static inline void in_commits(const char *script) {
    expect_exit(shell("cd repo && %s", script), 0);
}

/* Each word is the version of `mine`, or "MINE/OTHER". Commits are tagged and titled by `prefix`
 * and their number, from 0. */
static inline void add_commits(const char *prefix, const char *versions) {
    expect_exit(
        shell("cd repo && n=0 && for v in %s; do echo ${v%%/*} >mine && echo ${v#*/} >other &&"
              " echo $n >%s && git add . && git commit -qm %s$n && git tag %s$n && "
              "n=$((n + 1)) || exit; done",
              versions, prefix, prefix, prefix),
        0);
}

static inline void start_commits(const char *versions, const char *more_sections) {
    const char *here = isolate_git();
    write_easy_puzzles();
    write_file("repo/.gitignore", "/ci.ini\n");
    write_file("repo/build.sh",
               "eval \"$SBENCH_TEST_HOOK\" && mkdir build && for name in mine other; do\n"
               "cp \"" VERSIONS "/$(cat $name).so\" build/$name.so || exit; done\n");
    write_file("repo/ci.ini",
               ROUGH_RUN "[dataset easy]\nfile = %s/easy.txt\n[build]\ncommand = sh build.sh\n"
                         "[solver mine]\nplugin = build/mine.so\n%s",
               here, more_sections);
    in_commits("git init -q -b main");
    add_commits("c", versions);
}

static inline const char *hash_of(const char *tag) {
    return scratch_text("%.40s", shell("git -C repo rev-parse %s", tag).out);
}

/* Sends sbench a SIGINT while it builds the commit c`number`, and waits for its end. */
static inline ran interrupt_at(unsigned number, const char *command) {
    const shell_job job =
        shell_start("SBENCH_TEST_HOOK='test $(cat c) != %u || { : >'$PWD'/reached; "
                    "sleep 60; }' exec %s",
                    number, command);
    cr_assert(shell_eventually("test -e reached"));
    kill(job.pid, SIGINT);
    return shell_finish(job);
}
