/* sbench history, and the names of commits on the trend page. */
#include "support/commits.h"

SCRATCH_SUITE(history);

static ran history(const char *words) {
    return shell("sbench history repo/ci.ini %s --out out", words);
}

static json_t *entry_at(const char *tag) {
    return entry_of(saved_result(), scratch_text("mine@%.12s", hash_of(tag)), "easy");
}

Test(history, marks_steps_and_shows_commits_that_are_wrong_or_do_not_build) {
    start_commits("broken wrong quick broken slow quick", "");
    in_commits("git commit -q --amend -m '<b>|é' && git tag -f c5");
    const ran charted = history("c0..");
    expect_exit(charted, 1);
    const char *headline = unwrapped(charted.out);
    expect_text(headline,
                scratch_text("Wrong: %.7s. Slower from: %.7s (", hash_of("c1"), hash_of("c4")));
    expect_text(headline, scratch_text("Faster from: %.7s (", hash_of("c5")));
    expect_text(headline, scratch_text("Not built: %.7s, %.7s.", hash_of("c0"), hash_of("c3")));
    expect_field(entry_at("c1"), "status", "wrong");
    expect_field(saved_result(), "range.readings.4.old", hash_of("c2"));
    const double ratio = number_at(entry_at("c4"), "ns_per_item.estimate") /
                         number_at(entry_at("c2"), "ns_per_item.estimate");
    cr_expect_float_eq(ratio / number_at(saved_result(), "range.readings.4.ratio.estimate"), 1,
                       1e-6);
    cr_expect_str_eq(shell("sbench report out").out, charted.out);
    expect_text(read_file("out/report.md"), "does not build");
    expect_text(read_file("out/report.html"), "Time per puzzle at each commit");
    expect_text(shell("sbench report out --format svg").out, scratch_text(">%.7s<", hash_of("c5")));
    expect_text(read_file("out/report.html"), "&lt;b&gt;|é");
    expect_no_text(read_file("out/report.html"), "<b>|");
    expect_text(shell("sbench report out --format csv").out,
                scratch_text("mine@%.12s", hash_of("c4")));
}

Test(history, samples_evenly_and_resumes_within_a_small_cache) {
    start_commits("quick wrong quick wrong slow", "");
    in_commits("sed -i 's/sh build.sh/& \\&\\& truncate -s 10M large/' ci.ini");
    setenv("SBENCH_CACHE_SIZE", "16M", 1);
    expect_exit(interrupt_at(4, "sbench history repo/ci.ini c0..c4 --samples 3 --out out"),
                128 + SIGINT);
    const char *early = dump_json(entry_at("c2"));
    expect_refusal(shell("sbench history --resume out --samples 5"), "different commits");
    const ran resumed = shell("sbench history --resume out");
    expect_exit(resumed, 0);
    expect_text(unwrapped(resumed.out), "3 of 5 commits");
    cr_expect_str_eq(dump_json(entry_at("c2")), early);
    cr_expect_eq(size_at(saved_result(), "results"), 3);
    expect_field(saved_result(), "range.outcome", "charted");
    cr_expect_leq(count_lines(shell("ls cache/sbench/builds").out), 2);
}

Test(history, refuses_what_is_no_range) {
    start_commits("broken broken", "");
    expect_refusal(history("c1"), "write A..B");
    expect_refusal(history("c0...c1"), "write A..B");
    expect_refusal(history("c1..c0"), "give the older commit first");
    expect_refusal(history("c0..c1 --samples 1"), "--samples");
    expect_refusal(history("c0..c1 --dataset missing.txt"), "missing.txt");
    expect_exit(shell("test ! -e out"), 0);
    const ran unbuilt = history("c0..c1");
    expect_exit(unbuilt, 2);
    expect_text(unwrapped(unbuilt.out), "No commit has a time");
}

static void expect_trend_of(const char *first, const char *second, const char *never) {
    const char *page = shell("sbench report a b --format html").out;
    expect_text(page, scratch_text("y=\"18\">%.7s</text>", first));
    expect_text(page, scratch_text("y=\"18\">%.7s</text>", second));
    expect_no_text(page, scratch_text("y=\"18\">%.7s", never));
}

Test(history, a_trend_names_the_commits_that_were_measured) {
    start_commits("quick slow quick", "");
    const char *gate = "sbench gate repo/ci.ini --time 5ms --against";
    shell("%s git:c0 --out a; %s git:c1 --out b", gate, gate);
    expect_trend_of(hash_of("c0"), hash_of("c1"), hash_of("c2"));
    shell("%s git:c2 --new git:c0 --out a; %s git:c2 --new git:c1 --out b", gate, gate);
    expect_trend_of(hash_of("c0"), hash_of("c1"), hash_of("c2"));

    const char *run = "sbench run repo/ci.ini --time 5ms --set solver.mine.plugin=$PWD/";
    expect_exit(
        shell("for c in c0 c1; do git clone -qb $c repo $c && (cd $c && sh build.sh); done &&"
              "%sc0/build/mine.so --out a && %sc1/build/mine.so --out b",
              run, run),
        0);
    expect_trend_of(hash_of("c0"), hash_of("c1"), hash_of("c2"));
    expect_exit(shell("cp c0/build/mine.so . && %smine.so --out a && "
                      "cp c1/build/mine.so . && %smine.so --out b",
                      run, run),
                0);
    expect_trend_of("#1", "#2", hash_of("c2"));
}
