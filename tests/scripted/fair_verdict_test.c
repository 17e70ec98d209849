/* A verdict is about the code, not its address, its first call, its memory or the machine's load.
 */
#include "scripted/comparisons.h"

#include "base/random.h"

SCRATCH_SUITE(fair_verdict);

#define LAYOUTS .code_layouts = 64

/* Up to a quarter of 100 microseconds by alignment, and a little by the block. */
static uint64_t by_layout(uint32_t layout, uint32_t shift, uint64_t side) {
    static const uint64_t by_alignment[] = {0, 0, 24 * MICROSECOND, 12 * MICROSECOND};
    rng random = rng_stream(side, layout / CODE_LAYOUT_BLOCK);
    return by_alignment[(layout + shift) % CODE_LAYOUT_BLOCK] + rng_below(&random, 2 * MICROSECOND);
}

static uint64_t in_place(const situation *now) {
    return by_layout(now->code_layout, 0, 1);
}

static uint64_t moved(const situation *now) {
    return by_layout(now->code_layout, 2, 2);
}

Test(fair_verdict, moved_code_is_slower_in_one_layout_and_the_same_over_many) {
    const result_comparison *got =
        compare((scenario){.machine = {.scripts = {OLD_VERSION(.extra_ns = in_place),
                                                   NEW_VERSION(100, .extra_ns = moved)}}});
    expect_verdict(got, VERDICT_SLOWER);
    cr_expect_eq(got->code_layouts, 1);
    for (uint64_t microseconds = 100; microseconds <= 105; microseconds += 5) {
        got =
            compare((scenario){{.scripts = {OLD_VERSION(LAYOUTS, .extra_ns = in_place),
                                            NEW_VERSION(microseconds, LAYOUTS, .extra_ns = moved)}},
                               .settings = "time = 2s"});
        expect_verdict(got, microseconds == 100 ? VERDICT_SAME : VERDICT_SLOWER);
        expect_near(got->ratio.estimate, ((double)microseconds + 10) / 110, 0.005);
        cr_expect_eq(got->code_layouts, 64);
        cr_expect_eq(entry_named(&result, "new")->round_count, 16);
    }
}

/* The workers are free of noise here, so more of them must not narrow the interval. */
Test(fair_verdict, the_interval_covers_the_layouts_however_many_workers_ran_them) {
    const machine sides = {.scripts = {OLD_VERSION(LAYOUTS, .extra_ns = in_place),
                                       NEW_VERSION(100, LAYOUTS, .extra_ns = moved)}};
    const interval once = compare((scenario){sides, .settings = "time = 2s"})->ratio;
    const result_comparison *got = compare((scenario){sides, .settings = "time = 8s"});
    cr_assert_eq(got->pairs, 256);
    expect_near(got->ratio.high - got->ratio.low, once.high - once.low, 0.1);
}

#define TABLE .cold_ns = (20 * MILLISECOND)

Test(fair_verdict, a_table_built_in_the_first_call_hides_no_slowdown) {
    const result_comparison *got =
        compare((scenario){.machine = {.scripts = {OLD_VERSION(TABLE), NEW_VERSION(117, TABLE)}}});
    expect_verdict(got, VERDICT_SLOWER);
    expect_near(got->ratio.low, 1.17, 1e-9);
}

Test(fair_verdict, a_new_set_up_is_shown_and_is_no_slowdown) {
    const result_comparison *got = compare((scenario){
        .machine = {
            .scripts = {OLD_VERSION(), NEW_VERSION(100, TABLE, .create_ns = 3 * MILLISECOND)}}});
    expect_verdict(got, VERDICT_SAME);
    expect_near(got->ratio.estimate, 1, 1e-9);
    expect_near(entry_named(&result, "new")->setup_ns, 23e6, 1e-9);
    cr_expect_eq(entry_named(&result, "old")->setup_ns, 0);
}

static uint64_t pauses_when_aged(const situation *now) {
    return now->items % 500 ? 0 : 25 * MILLISECOND;
}

Test(fair_verdict, a_pause_that_needs_an_aged_worker_is_a_slowdown) {
    const result_comparison *got = compare(
        (scenario){{.scripts = {OLD_VERSION(), NEW_VERSION(100, .extra_ns = pauses_when_aged)}},
                   .settings = "time = 500ms"});
    expect_verdict(got, VERDICT_SLOWER);
    expect_near(got->ratio.estimate, 1.5, 0.1);
    expect_near(time_of("old"), 100e3, 1e-9);
    expect_near(time_of("new") / time_of("old"), got->ratio.estimate, 1e-9);
    cr_expect(has_warning(&result, "the new version changes speed with its worker's age"));
}

Test(fair_verdict, a_program_that_ages_is_slower_too) {
    const result_comparison *got = compare((scenario){
        {.scripts = {OLD_VERSION(.startup_ns = MILLISECOND),
                     NEW_VERSION(100, .startup_ns = MILLISECOND, .extra_ns = pauses_when_aged)}},
        .settings = "time = 1s"});
    expect_verdict(got, VERDICT_SLOWER);
    cr_expect_geq(got->longest_life, 500);
}

static misdeed hangs_on_the_hardest(const situation *now) {
    return now->clues == HARDEST_CLUES ? HANGS : BEHAVES;
}

Test(fair_verdict, timeouts_that_keep_workers_young_get_a_warning) {
    const result_comparison *got =
        compare((scenario){{.scripts = {OLD_VERSION(.misbehave = hangs_on_the_hardest),
                                        NEW_VERSION(100, .misbehave = hangs_on_the_hardest)}},
                           .settings = "time = 1s\ntimeout = 20ms\nbatch = 1"});
    expect_verdict(got, VERDICT_SAME);
    cr_expect(has_warning(&result, "needs an aged worker would not show"));
}

Test(fair_verdict, a_long_set_up_does_not_use_up_the_long_life) {
    const result_comparison *got = compare(
        (scenario){.machine = {.scripts = {OLD_VERSION(), NEW_VERSION(100, .create_ns = SECOND)}}});
    cr_expect_geq(got->longest_life, 900);
}

Test(fair_verdict, mending_such_a_pause_is_a_gain) {
    const result_comparison *got = compare(
        (scenario){{.scripts = {OLD_VERSION(.extra_ns = pauses_when_aged), NEW_VERSION(100, )}},
                   .settings = "time = 500ms"});
    expect_verdict(got, VERDICT_FASTER);
    expect_near(time_of("new"), 100e3, 1e-9);
}

static bool has_stalled;

static uint64_t stalls_once(const situation *now) {
    const bool stalls = now->items == 500 && !has_stalled;
    has_stalled |= stalls;
    return stalls ? 100 * MILLISECOND : 0;
}

Test(fair_verdict, one_stall_of_the_machine_is_no_ageing) {
    const result_comparison *got =
        compare((scenario){{.scripts = {OLD_VERSION(), NEW_VERSION(100, .extra_ns = stalls_once)}},
                           .settings = "time = 500ms"});
    cr_assert(has_stalled);
    expect_verdict(got, VERDICT_SAME);
    cr_expect(!has_warning(&result, "long-lived"));
}

static uint8_t slow_puzzle[16];

/* The first puzzle that a worker of this age gets is slow, whenever it comes. */
static uint64_t slow_on_a_late_puzzle(const situation *now) {
    if (now->items == 1000 && !has_stalled) {
        has_stalled = true;
        memcpy(slow_puzzle, now->puzzle, sizeof slow_puzzle);
    }
    return memcmp(now->puzzle, slow_puzzle, sizeof slow_puzzle) == 0 ? 30 * MILLISECOND : 0;
}

Test(fair_verdict, a_slow_puzzle_that_only_the_long_lived_pair_meets_is_not_passed) {
    const result_comparison *got = compare((scenario){
        {.scripts = {OLD_VERSION(), NEW_VERSION(100, .extra_ns = slow_on_a_late_puzzle)}},
        .settings = "time = 500ms"});
    expect_verdict(got, VERDICT_INCONCLUSIVE);
    cr_expect(has_warning(&result, "may change speed"));
}

Test(fair_verdict, a_table_that_comes_into_memory_page_by_page_is_no_slowdown) {
    const result_comparison *got = compare((scenario){
        {.scripts = {OLD_VERSION(), NEW_VERSION(100, .cold_pages = 30)}}, .settings = "time = 2s"});
    expect_verdict(got, VERDICT_SAME);
    cr_expect_eq(result.warnings.count, 0);
}

static misdeed wrong_when_aged(const situation *now) {
    return now->items > 1000 ? ANSWERS_WRONGLY : BEHAVES;
}

Test(fair_verdict, a_wrong_answer_that_needs_an_aged_worker_is_found) {
    compare((scenario){
        {.scripts = {OLD_VERSION(), NEW_VERSION(100, .misbehave = wrong_when_aged)}, .load = 4},
        .settings = "time = 500ms"});
    cr_expect_eq(entry_named(&result, "new")->status, STATUS_WRONG);
}

/* Slices of one generator's board would be remembered as easily as those of a solver's puzzle. The
 * puzzles are 4x4, so a scrambled one is sometimes an old one. */
Test(fair_verdict, remembering_answers_gains_nothing_from_a_repeated_slice) {
    for (int generators = 0; generators < 2; generators++) {
        const result_comparison *got = compare((scenario){
            {.scripts = {OLD_VERSION(), NEW_VERSION(125, .remembers = true)}, .jitter = 0.05},
            .generators = generators,
            .many_grids = true});
        expect_verdict(got, VERDICT_SLOWER);
        expect_near(got->ratio.estimate, 1.25, 0.04);
        expect_near(time_of("new") / time_of("old"), got->ratio.estimate, 1e-9);
    }
}

static uint64_t items_so_far;

static uint64_t pauses_often(const situation *now) {
    (void)now;
    return ++items_so_far % 16 ? 0 : MILLISECOND;
}

Test(fair_verdict, the_times_agree_with_the_ratio_where_first_attempts_decide) {
    const result_comparison *got = compare((scenario){
        .machine = {.scripts = {OLD_VERSION(), NEW_VERSION(100, .extra_ns = pauses_often)}}});
    expect_verdict(got, VERDICT_SLOWER);
    expect_near(time_of("new") / time_of("old"), got->ratio.estimate, 1e-9);
}

static uint64_t rarely_slow(const situation *now) {
    /* The puzzle as it is written on line 8 of the dataset. */
    static const uint8_t written[] = {1, 0, 0, 4, 3, 4, 0, 0, 0, 1, 4, 0, 0, 0, 2, 1};
    return memcmp(now->puzzle, written, sizeof written) == 0 ? 20 * MILLISECOND : 0;
}

Test(fair_verdict, an_interval_that_rests_on_one_slice_gets_a_warning) {
    const result_comparison *got = compare((scenario){
        .machine = {.scripts = {OLD_VERSION(), NEW_VERSION(100, .extra_ns = rarely_slow)}}});
    cr_expect_neq(got->verdict, VERDICT_SAME);
    cr_expect(has_warning(&result, "may miss more often than it says"));
    compare((scenario){.machine = {.scripts = {OLD_VERSION(), NEW_VERSION(100, )}, .jitter = 0.2}});
    cr_expect(!has_warning(&result, "may miss"));
}

Test(fair_verdict, load_favours_neither_a_program_nor_a_side_that_sleeps) {
    const script rivals[] = {NEW_VERSION(100, .startup_ns = MILLISECOND),
                             NEW_VERSION(100, .sleep_ns = 50 * MICROSECOND)};
    for (EACH(rival, rivals, COUNT_OF(rivals))) {
        const result_comparison *got = compare(
            (scenario){{.scripts = {OLD_VERSION(), *rival}, .load = 1}, .settings = "time = 1s"});
        expect_near(got->ratio.estimate, 1, 0.02);
    }
}

/* The work is a thousandth of the start-up, and the machine's noise is far more. */
Test(fair_verdict, the_noise_of_a_start_up_gives_no_verdict) {
    const script old = OLD_VERSION(.startup_ns = 200 * MILLISECOND);
    const script newer = NEW_VERSION(100, .startup_ns = 200 * MILLISECOND);
    for (uint64_t seed = 1; seed <= 30; seed++) {
        expect_verdict(compare((scenario){{.scripts = {old, newer},
                                           .spike_period = 3,
                                           .spike_ns = 100 * MILLISECOND,
                                           .jitter = 0.2,
                                           .seed = seed},
                                          .settings = "time = 1s\nbatch = 2"}),
                       VERDICT_INCONCLUSIVE);
    }
}

Test(fair_verdict, a_busy_machine_is_named_when_the_verdict_is_open) {
    for (int load = 0; load < 2; load++) {
        const result_comparison *got = compare(
            (scenario){{.scripts = {OLD_VERSION(), NEW_VERSION(100, )}, .jitter = 1, .load = load},
                       .settings = "time = 20ms"});
        expect_verdict(got, VERDICT_INCONCLUSIVE);
        cr_expect_eq(has_warning(&result, "The machine was busy"), load);
    }
}
