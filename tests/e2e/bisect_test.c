/* sbench bisect and gate --new on real repositories. unit/bisect_search_test.c has the search. */
#include "support/commits.h"

SCRATCH_SUITE(bisect);

static ran bisect(const char *ends) {
    return shell("sbench bisect repo/ci.ini %s --out out", ends);
}

static void expect_culprit(const char *tag) {
    expect_field(saved_result(), "culprit.commit", hash_of(tag));
    expect_field(saved_result(), "culprit.subject", tag);
}

static void expect_no_culprit(const char *outcome) {
    cr_expect(json_is_null(value_at(saved_result(), "culprit")));
    expect_field(saved_result(), "range.outcome", outcome);
}

Test(bisect, a_gate_takes_its_new_side_from_a_commit) {
    start_commits("quick slow wrong", "");
    const char *gate = "sbench gate repo/ci.ini --out out --against";
    expect_exit(shell("%s git:c0 --new git:c1", gate), 3);
    expect_field(saved_result(), "commit", hash_of("c1"));
    expect_field(saved_result(), "strategies.0.commit", hash_of("c0"));
    expect_exit(shell("%s git:c1 --new git:c0", gate), 0);
    expect_exit(shell("sbench baseline repo/ci.ini base && %s base --new git:c0", gate), 0);
    expect_text(unwrapped(shell("sbench report out").out), "The old version was wrong");
    expect_refusal(shell("%s git:c0 --new c1", gate), "--new git:c1");
    expect_refusal(shell("%s git:c0 --new git:c9", gate), "no commit \"c9\"");
}

Test(bisect, the_folder_of_the_config_may_be_newer_than_both_commits) {
    start_commits("quick", "");
    in_commits("cp " SOLVE_SOURCE " mine.c && git add . && git commit -qm source");
    write_file("repo/bench/new.ini",
               QUICK_RUN "relink = no\n[dataset easy]\nfile = ../../easy.txt\n"
                         "[solver mine]\nsource = ../mine.c\nfunction = solve\n");
    expect_exit(shell("sbench gate repo/bench/new.ini --against git:HEAD --new git:HEAD "
                      "--threshold 90%% --out out"),
                0);
    cr_expect_eq(size_at(saved_result(), "comparisons"), 1);
}

Test(bisect, skips_what_does_not_build_and_leaves_the_repository_alone) {
    start_commits("quick quick broken quick slow slow", "");
    in_commits("echo wrong >mine && echo a >staged && git add staged");
    const char *listing = "find repo -printf '%p %s %T@ %C@\n' | sort";
    const char *before = shell("%s", listing).out;
    const ran found = bisect("c0 HEAD");
    expect_exit(found, 3);
    expect_culprit("c4");
    expect_field(saved_result(), "against", scratch_text("git:%.12s", hash_of("c3")));
    expect_field(only_comparison(), "verdict", "slower");
    expect_text(found.out, "does not build");
    expect_text(found.out, scratch_text("The culprit is %.7s", hash_of("c4")));
    expect_text(found.err, scratch_text("%.7s against %.7s, mine on easy: does not build",
                                        hash_of("c2"), hash_of("c0")));
    cr_expect_str_eq(shell("%s", listing).out, before);
    cr_expect_str_eq(shell("sbench report out").out, found.out);
    expect_text(read_file("out/report.md"), "does not build");
    expect_text(read_file("out/report.html"), "does not build");
}

Test(bisect, names_the_first_culprit_of_all_strategies_and_tells_of_the_rest) {
    start_commits("quick slow/quick slow/wrong", OTHER_SOLVER);
    expect_exit(bisect("c0 c2"), 3);
    expect_culprit("c1");
    expect_text(dump_json(value_at(saved_result(), "warnings")), "At BAD, other on easy is wrong");
}

Test(bisect, follows_a_merge_into_its_branch) {
    start_commits("quick", "");
    in_commits("git checkout -qb side");
    add_commits("s", "quick wrong wrong");
    in_commits("git checkout -q main");
    add_commits("m", "quick");
    in_commits("git merge -q --no-edit side");
    expect_exit(bisect("c0 main"), 1);
    expect_culprit("s1");
    const ran diverged = bisect("m0 s0");
    expect_exit(diverged, 0);
    expect_text(unwrapped(diverged.out), scratch_text("merge base %.7s", hash_of("c0")));
}

Test(bisect, says_why_there_is_no_culprit) {
    start_commits("wrong quick broken broken wrong slow quick", "");
    expect_exit(bisect("c5 c6"), 0);
    expect_no_culprit("no_change");
    const ran hidden = bisect("c1 c4");
    expect_exit(hidden, 1);
    expect_no_culprit("hidden");
    cr_expect_eq(size_at(saved_result(), "range.suspects"), 3);
    expect_field(saved_result(), "range.suspects.0", hash_of("c2"));
    expect_text(unwrapped(hidden.out), "No single commit explains");
    expect_exit(bisect("c0 c4"), 1);
    expect_no_culprit("good_fails");
    expect_exit(bisect("c0 c5"), 1);
    expect_no_culprit("good_fails");
}

Test(bisect, refuses_ends_that_it_cannot_use) {
    start_commits("broken quick slow broken", "");
    expect_refusal(bisect("c2 c1"), "c1 is older than c2");
    expect_refusal(bisect("c1 c1"), "the same commit");
    expect_refusal(bisect("c1 nowhere"), "no commit \"nowhere\"");
    expect_refusal(bisect("c0 c2"), "GOOD, commit");
    expect_refusal(bisect("c1 c3"), "BAD, commit");
    expect_refusal(bisect("c1 c2 --dataset -"), "not a pipe");
    expect_exit(
        shell("git clone -q --depth 1 \"file://$PWD/repo\" shallow && cp repo/ci.ini shallow "
              "&& git -C shallow fetch -q --depth 1 origin tag c1"),
        0);
    expect_refusal(shell("sbench bisect shallow/ci.ini c1 HEAD"), "git fetch --unshallow");
    expect_exit(shell("test ! -e out && test ! -e reports"), 0);
}

Test(bisect, resumes_without_blaming_the_build_that_was_interrupted) {
    start_commits("quick quick quick wrong wrong", "");
    expect_exit(interrupt_at(3, "sbench bisect repo/ci.ini c0 HEAD --out out"), 128 + SIGINT);
    expect_no_culprit("unfinished");
    in_commits("git commit -q --allow-empty -m later");
    expect_refusal(shell("sbench bisect --resume out"), "different commits");
    const ran resumed = shell("sbench bisect repo/ci.ini c0 c4 --resume out");
    expect_exit(resumed, 1);
    expect_culprit("c3");
    expect_field(saved_result(), "range.readings.0.purpose", "ends");
    expect_field(saved_result(), "range.readings.1.new", hash_of("c2"));
    expect_field(saved_result(), "range.readings.2.new", hash_of("c3"));
}
