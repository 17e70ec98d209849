/* Programs whose runtime compiles as it goes, so that they get quicker with age. */
#include "scripted/comparisons.h"

#define WARM_NS (500 * MICROSECOND)
#define STARTUP_NS (20 * MILLISECOND)
#define AMPLE "time = 5s\ntimeout = 1s\n"
#define SHORT "time = 100ms\ntimeout = 1s\n"

static void leave(void) {
    result_free(&result);
    scratch_leave();
}

TestSuite(warm_programs, .init = scratch_enter, .fini = leave);

/* The first puzzle takes five times as long as a warm one, and all together take 0.2 s more. */
static uint64_t compiling(const situation *now) {
    return (uint64_t)(4 * WARM_NS * exp(-(double)now->items / 100));
}

#define PROGRAM(name, ...) \
    { .label = (name), .item_ns = WARM_NS, .startup_ns = STARTUP_NS, __VA_ARGS__ }
#define PERSISTENT(name, ...)                                                             \
    {                                                                                     \
        .label = (name), .item_ns = WARM_NS, .create_ns = STARTUP_NS, .persistent = true, \
        __VA_ARGS__                                                                       \
    }

static const result_entry *run(scenario setting) {
    result_free(&result);
    result = scripted_run(&setting);
    return entry_named(&result, setting.machine.scripts[0].label);
}

Test(warm_programs, runs_grow_beyond_the_dataset_until_the_time_stops_falling) {
    const result_entry *java = run((scenario){
        .machine = {.scripts = {PROGRAM("java", .extra_ns = compiling)}}, .settings = AMPLE});
    expect_near(java->ns_per_item.estimate, WARM_NS, 0.1);
    cr_expect_gt(java->run_items, 50 * SET_SIZE);
    cr_expect(!java->cold && !result.warnings.count);
}

Test(warm_programs, a_short_budget_leaves_a_figure_cold_and_names_one_that_does_not) {
    const result_entry *java = run((scenario){
        .machine = {.scripts = {PROGRAM("java", .extra_ns = compiling)}}, .settings = SHORT});
    cr_expect(java->cold);
    cr_expect(has_warning(&result, "The time of java on set is cold"));
    cr_expect(has_warning(&result, "Try --time 10s, or persistent = yes"));
    java = run((scenario){.machine = {.scripts = {PROGRAM("java", .extra_ns = compiling)}},
                          .settings = "time = 10s\n"});
    cr_expect_not(java->cold);
}

/* A run that is four times as long takes about a fifth less per puzzle, however long it is. */
static uint64_t compiling_slowly(const situation *now) {
    return (uint64_t)(WARM_NS * pow((double)now->items + 1, -0.16));
}

Test(warm_programs, a_time_that_falls_a_little_at_every_step_is_cold) {
    const script java = {.label = "java",
                         .item_ns = MICROSECOND,
                         .startup_ns = STARTUP_NS,
                         .extra_ns = compiling_slowly};
    cr_expect(run((scenario){.machine = {.scripts = {java}}, .settings = "time = 1s\n"})->cold);
}

Test(warm_programs, runs_of_a_level_program_only_outweigh_its_start_up) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const result_entry *native =
            run((scenario){.machine = {.scripts = {PROGRAM("native", .extra_ns = NULL)},
                                       .jitter = 0.03,
                                       .seed = seed},
                           .settings = SHORT});
        cr_expect_not(native->cold);
        cr_expect_leq(native->run_items * WARM_NS, 16 * STARTUP_NS);
    }
}

static uint64_t few_hard_puzzles(const situation *now) {
    return now->clues == HARDEST_CLUES ? 100 * WARM_NS : 0;
}

Test(warm_programs, a_hard_puzzle_in_a_short_run_is_no_warm_up) {
    for (int seed = 1; seed <= 20; seed++) {
        const result_entry *native =
            run((scenario){.machine = {.scripts = {{.label = "native",
                                                    .item_ns = WARM_NS,
                                                    .startup_ns = 10 * MILLISECOND,
                                                    .extra_ns = few_hard_puzzles}}},
                           .settings = scratch_text("time = 20ms\nseed = %d\n", seed)});
        cr_expect_not(native->cold, "with seed %d", seed);
    }
}

Test(warm_programs, the_fastest_is_as_warm_when_it_is_timed_again_for_a_ratio) {
    const script slow = {.label = "slow", .item_ns = 1000 * WARM_NS};
    const script fast[] = {PROGRAM("java", .extra_ns = compiling),
                           PERSISTENT("java", .extra_ns = compiling)};
    for (EACH(java, fast, COUNT_OF(fast))) {
        run((scenario){.machine = {.scripts = {*java, slow}}, .settings = AMPLE});
        cr_expect_lt(entry_named(&result, "slow")->covered, SET_SIZE);
        expect_near(entry_named(&result, "slow")->ratio_to_fastest, 1000, 0.1);
    }
}

Test(warm_programs, a_comparison_is_of_warm_times) {
    const script compiled[] = {PROGRAM("new", .extra_ns = compiling),
                               PERSISTENT("new", .extra_ns = compiling)};
    const script plugin = {.label = "old", .item_ns = WARM_NS / 4};
    for (EACH(java, compiled, COUNT_OF(compiled))) {
        expect_near(
            compare((scenario){.machine = {.scripts = {plugin, *java}}, .settings = "time = 4s\n"})
                ->ratio.estimate,
            4, 0.1);
        cr_expect_not(has_warning(&result, "cold"));
    }
}

Test(warm_programs, a_comparison_names_its_cold_side) {
    compare((scenario){.machine = {.scripts = {PROGRAM("old", .extra_ns = NULL),
                                               PROGRAM("new", .extra_ns = compiling)}},
                       .settings = SHORT});
    cr_expect(has_warning(&result, "new on set (new) is cold"));
    cr_expect_not(has_warning(&result, "(old) is cold"));
}

Test(warm_programs, a_persistent_program_is_timed_warm_and_has_latencies) {
    const result_entry *java =
        run((scenario){.machine = {.scripts = {PERSISTENT("java", .extra_ns = compiling)}},
                       .settings = "time = 1s\n"});
    expect_near(java->ns_per_item.estimate, WARM_NS, 0.02);
    expect_near(java->latency.median_ns, WARM_NS, 0.02);
    expect_near(java->setup_ns, STARTUP_NS + 200 * MILLISECOND, 0.2);
    cr_expect_geq(java->round_count, 2);
    cr_expect_not(java->cold);
}

Test(warm_programs, a_persistent_program_is_cold_if_its_warm_up_is_cut_short) {
    cr_expect(run((scenario){.machine = {.scripts = {PERSISTENT("java", .extra_ns = compiling)}},
                             .settings = SHORT})
                  ->cold);
    cr_expect(has_warning(&result, "Try --time 2s."));
    cr_expect_not(run((scenario){.machine = {.scripts = {PERSISTENT("native", .extra_ns = NULL)}},
                                 .settings = SHORT})
                      ->cold);
}

Test(warm_programs, a_persistent_program_gains_nothing_by_remembering_its_warm_up) {
    const result_entry *memo =
        run((scenario){.machine = {.scripts = {PERSISTENT("memo", .remembers = true)}},
                       .settings = "time = 10ms\n"});
    cr_expect_gt(memo->ns_per_item.estimate, 0.9 * WARM_NS);
}

static misdeed wrong_when_young(const situation *now) {
    return now->items == 3 ? ANSWERS_WRONGLY : BEHAVES;
}

Test(warm_programs, a_fault_in_the_warm_up_counts) {
    cr_expect_eq(
        run((scenario){.machine = {.scripts = {PERSISTENT("java", .misbehave = wrong_when_young)}},
                       .settings = SHORT})
            ->status,
        STATUS_WRONG);
}
