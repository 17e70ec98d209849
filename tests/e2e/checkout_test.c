/* The checkout of an old commit has what builds expect of a repository. Each test's build fails
 * without it. */
#include "support/repository.h"

SCRATCH_SUITE(checkout);

static void in_repository(const char *script) {
    expect_exit(shell("cd repo && %s", script), 0);
}

static void start(const char *build) {
    isolate_git();
    write_easy_puzzles();
    write_file("repo/.gitignore", "/mine.so\n");
    write_file("repo/ci.ini",
               ROUGH_RUN "[dataset easy]\nfile = ../easy.txt\n[solver mine]\nplugin = mine.so\n"
                         "[build]\ncommand = %s\n",
               build);
    in_repository("git init -q && git config --global protocol.file.allow always && "
                  "cp " VERSION("slow") " mine.so");
}

static void expect_slower_than(const char *reference) {
    expect_exit(shell("sbench gate repo/ci.ini --against git:%s --out out", reference), 3);
    expect_field(only_comparison(), "verdict", "slower");
}

Test(checkout, git_describe_sees_the_tags_and_the_history) {
    start("git describe | grep '^v1-[12]-g' && cp " VERSIONS "/$(cat version).so mine.so");
    in_repository("echo quick >version && git add . && git commit -qm first && "
                  "git tag -a v1 -m first && git commit -q --allow-empty -m second && "
                  "echo slow >version && git commit -qam third");
    expect_slower_than("HEAD~1");
}

Test(checkout, a_file_of_git_lfs_has_its_old_content) {
    if (shell("git lfs version").code != 0) {
        cr_skip_test("needs Git LFS");
    }
    start("cp engine.bin mine.so");
    in_repository(
        "git lfs install --local && git lfs track '*.bin' && "
        "git remote add origin \"$PWD/../nowhere\" && "
        "cp " VERSION("quick") " engine.bin && git add . && git commit -qm first && "
                               "cp " VERSION("slow") " engine.bin && git commit -qam second");
    expect_slower_than("HEAD~1");
    expect_exit(shell("rm -r cache && cd repo && git lfs uninstall --local && git lfs install"), 0);
    expect_slower_than("HEAD~1");
}

static void start_with_submodule(const char *build) {
    start(build);
    expect_exit(shell("git init -q engine && cd engine && cp " VERSION(
                    "quick") " engine.so && "
                             "git add . && git commit -qm first"),
                0);
    in_repository(
        "git submodule -q add ../engine && git add . && git commit -qm first && "
        "cd ../engine && cp " VERSION(
            "slow") " engine.so && git commit -qam second && "
                    "cd ../repo && git submodule -q update --remote && git commit -qam second");
}

Test(checkout, a_submodule_comes_from_the_users_own_copy) {
    start_with_submodule("git submodule update --init && cp engine/engine.so mine.so");
    expect_exit(shell("rm -rf engine"), 0);
    expect_slower_than("HEAD~1");
}

Test(checkout, a_build_can_fetch_a_submodule_by_its_relative_url) {
    start_with_submodule("git submodule update --init && cp engine/engine.so mine.so");
    in_repository("git submodule -q deinit engine && rm -rf .git/modules");
    expect_slower_than("HEAD~1");
}

Test(checkout, the_password_of_the_remote_is_not_copied) {
    start("cp " VERSIONS "/$(cat version).so mine.so");
    in_repository("git remote add origin https://me:hunter2@example.invalid/mine.git && "
                  "echo quick >version && git add . && git commit -qm first && echo slow >version");
    expect_slower_than("HEAD");
    expect_exit(shell("grep -rq example.invalid/mine cache && ! grep -rq hunter2 cache"), 0);
}
