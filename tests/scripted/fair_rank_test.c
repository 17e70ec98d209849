/* A rank is about the code, not its address, its first call, or when its turn came. */
#include "scripted/experiments.h"

SCRATCH_SUITE(fair_rank);

#define TAKES(name, microseconds, ...) \
    { .label = (name), .item_ns = (microseconds)*MICROSECOND, __VA_ARGS__ }

static result_set result;

static void run(scenario setting) {
    result_free(&result);
    setting.settings = setting.settings ? setting.settings : "time = 100ms";
    result = scripted_run(&setting);
}

static double time_of(const char *label) {
    return entry_named(&result, label)->ns_per_item.estimate;
}

static double switches_every_130_ms(uint64_t now_ns) {
    return now_ns / (130 * MILLISECOND) % 2 ? 1.5 : 1;
}

static machine drifting(uint64_t seed) {
    return (machine){.slowness = switches_every_130_ms, .jitter = 0.1, .load = 1, .seed = seed};
}

Test(fair_rank, equal_solvers_share_a_rank_on_a_drifting_machine) {
    static const char *const labels[] = {"a", "b", "c", "d", "e", "f"};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        scenario setting = {.machine = drifting(seed)};
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            setting.machine.scripts[i] = (script)TAKES(labels[i], 100, );
        }
        run(setting);
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            cr_expect_eq(rank_of(&result, labels[i]), 1, "seed %ju", (uintmax_t)seed);
        }
    }
}

Test(fair_rank, close_solvers_are_told_apart_there_although_their_intervals_overlap) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        scenario setting = {drifting(seed), .settings = "time = 500ms"};
        setting.machine.scripts[0] = (script)TAKES("slower", 103, );
        setting.machine.scripts[1] = (script)TAKES("faster", 100, );
        run(setting);
        const result_entry *slower = entry_named(&result, "slower");
        cr_expect_lt(slower->ns_per_item.low, entry_named(&result, "faster")->ns_per_item.high);
        expect_near(slower->ratio_to_fastest, 1.03, 0.01);
        cr_expect_eq(rank_of(&result, "slower"), 2, "seed %ju", (uintmax_t)seed);
    }
}

static misdeed crashes_after_its_pilot(const situation *now) {
    return now->instances == 6 && now->calls == 5 ? CRASHES : BEHAVES;
}

Test(fair_rank, a_solver_that_fails_among_others_leaves_them_their_turns) {
    run((scenario){.machine = {.scripts = {TAKES("a", 100, ),
                                           TAKES("bad", 100, .misbehave = crashes_after_its_pilot),
                                           TAKES("c", 110, )}}});
    cr_expect_eq(entry_named(&result, "bad")->status, STATUS_CRASHED);
    cr_expect_eq(entry_named(&result, "a")->margin_count, 1);
    expect_near(entry_named(&result, "c")->ratio_to_fastest, 1.1, 1e-9);
}

Test(fair_rank, a_long_table_is_saved_in_parts_and_keeps_its_order) {
    scenario setting = {
        {.scripts = {TAKES("c", 900000, ), TAKES("a", 10000, ), TAKES("b", 100000, )}},
        .settings = "time = 10s\ntimeout = 60s"};
    result_free(&result);
    result = scripted_run(&setting);
    cr_expect_eq(setting.checkpoints, 3 + 1);
    for (size_t i = 0; i < result.entry_count; i++) {
        cr_expect_str_eq(result.entries[i].strategy, setting.machine.scripts[i].label);
    }
}

static uint64_t by_alignment(const situation *now) {
    return now->code_layout % CODE_LAYOUT_BLOCK == 0 ? 8 * MICROSECOND : 0;
}

Test(fair_rank, the_time_is_the_mean_over_the_code_layouts) {
    run((scenario){{.scripts = {TAKES("a", 100, .code_layouts = 64, .extra_ns = by_alignment),
                                TAKES("b", 102, )}},
                   .settings = "time = 500ms"});
    expect_near(time_of("a"), 102e3, 0.003);
    cr_expect_eq(rank_of(&result, "a"), rank_of(&result, "b"));
}

static misdeed wrong_when_aged(const situation *now) {
    return now->items > 200 ? ANSWERS_WRONGLY : BEHAVES;
}

static uint64_t slow_when_aged(const situation *now) {
    return now->items > 100 ? 400 * MICROSECOND : 0;
}

Test(fair_rank, code_layouts_do_not_hide_what_needs_an_aged_worker) {
    run((scenario){
        .machine = {.scripts = {TAKES("a", 100, .code_layouts = 64, .misbehave = wrong_when_aged),
                                TAKES("b", 100, .code_layouts = 64, .extra_ns = slow_when_aged)}}});
    cr_expect_eq(entry_named(&result, "a")->status, STATUS_WRONG);
    cr_expect(has_warning(&result, "The time of b on set is that of young workers"));
}

Test(fair_rank, the_set_up_is_shown_apart) {
    for (int generators = 0; generators < 2; generators++) {
        run((scenario){
            {.scripts = {TAKES("a", 100, .create_ns = MILLISECOND, .cold_ns = 5 * MILLISECOND)}},
            .generators = generators,
            .many_grids = true});
        expect_near(time_of("a"), 100e3, 1e-9);
        expect_near(result.entries->setup_ns, 6e6, 1e-9);
        cr_expect_eq(result.warnings.count, 0);
    }
}

Test(fair_rank, a_generator_that_works_in_create_gets_a_warning) {
    run((scenario){{.scripts = {{.label = "a", .item_ns = 5, .create_ns = 20 * MILLISECOND}}},
                   .generators = true});
    expect_near(result.entries->setup_ns, 20e6, 1e-9);
    cr_expect(has_warning(&result, "The set-up of a takes longer than all its boards"));
}

Test(fair_rank, a_generator_gains_nothing_by_remembering_its_boards) {
    run((scenario){{.scripts = {TAKES("a", 100, .remembers = true)}},
                   .settings = "time = 1s",
                   .generators = true,
                   .many_grids = true});
    cr_assert_gt(result.entries->timed_items, 2000);
    expect_near(time_of("a"), 100e3, 0.01);
}

Test(fair_rank, load_is_taken_off_a_program_as_off_a_plugin) {
    run((scenario){.machine = {.scripts = {TAKES("plugin", 100, ),
                                           TAKES("program", 80, .startup_ns = MILLISECOND)},
                               .load = 2}});
    expect_near(time_of("plugin"), 100e3, 1e-9);
    expect_near(time_of("program"), 80e3, 0.05);
    cr_expect_eq(result.warnings.count, 0);
}

Test(fair_rank, if_it_cannot_be_taken_off_one_solver_all_keep_it) {
    run((scenario){
        {.scripts = {TAKES("a", 100, ), TAKES("sleeper", 80, .sleep_ns = 40 * MICROSECOND)},
         .load = 2},
        .settings = "time = 1s\nbatch = 1"});
    expect_near(time_of("a") / time_of("sleeper"), 1.25, 0.05);
    cr_expect(has_warning(&result, "The machine was busy"));
}
