/* A fault is planted at every call of a short run, comparison and hunt in turn, and must be in the
 * result each time. That covers whatever the call was for: a warm-up, a start-up, a latency pass, a
 * second timing, a check of grids, or the tracing of another fault. */
#include "scripted/experiments.h"

SCRATCH_SUITE(planted);

typedef result_set (*procedure)(scenario *);

static const misdeed misdeeds[] = {ANSWERS_WRONGLY, CRASHES, HANGS, GIVES_UP};

static uint64_t count_of(const result_entry *entry, misdeed what) {
    return what == ANSWERS_WRONGLY ? entry->wrong
           : what == CRASHES       ? entry->crashed
                                   : entry->timed_out;
}

static void expect_no_claims(const result_set *result, const result_entry *entry) {
    cr_assert(!result_entry_may_be_ranked(entry));
    if (result_entry_failed(entry)) {
        cr_assert(!interval_exists(entry->ns_per_item) && !entry->latency.items);
        cr_assert(!result->comparison_count || !interval_exists(result->comparisons->ratio));
    }
}

static void expect_found(const result_set *result, const plant *planted) {
    uint64_t count = 0;
    size_t failures = 0;
    cr_assert(planted->victim, "call %ju was never made", (uintmax_t)planted->call);
    for (const result_entry *entry = result->entries; entry < result->entries + result->entry_count;
         entry++) {
        if (strcmp(entry->strategy, planted->victim) == 0 && count_of(entry, planted->what)) {
            count += count_of(entry, planted->what);
            failures += entry->failure_count && entry->failures->replay;
            expect_no_claims(result, entry);
        }
    }
    cr_assert(count && failures, "misdeed %d of %s at call %ju is not in the result", planted->what,
              planted->victim, (uintmax_t)planted->call);
}

static uint64_t count_faults(const result_set *result) {
    uint64_t count = 0;
    for (size_t i = 0; i < result->entry_count; i++) {
        count +=
            result->entries[i].wrong + result->entries[i].crashed + result->entries[i].timed_out;
    }
    return count;
}

static void plant_everywhere(procedure carry_out, const scenario *clean, uint64_t least_calls) {
    scenario healthy = *clean;
    result_set result = carry_out(&healthy);
    cr_assert_eq(count_faults(&result), 0);
    cr_assert_geq(healthy.machine.calls, least_calls, "%ju calls",
                  (uintmax_t)healthy.machine.calls);
    result_free(&result);
    for (uint64_t call = 1; call <= healthy.machine.calls; call++) {
        for (size_t i = 0; i < COUNT_OF(misdeeds) - clean->generators; i++) {
            scenario faulty = *clean;
            faulty.machine.plants[0] = (plant){call, misdeeds[i], NULL};
            result = carry_out(&faulty);
            expect_found(&result, &faulty.machine.plants[0]);
            cr_assert_eq(count_faults(&result), 1, "misdeed %d at call %ju", misdeeds[i],
                         (uintmax_t)call);
            result_free(&result);
        }
    }
    for (uint64_t start = 1; start <= healthy.machine.starts; start++) {
        scenario faulty = *clean;
        faulty.machine.crashing_start = start;
        result = carry_out(&faulty);
        cr_assert_eq(count_faults(&result), 1, "a crash in start %ju", (uintmax_t)start);
        result_free(&result);
    }
}

#define SHORT "time = 2ms\ntimeout = 50ms\n"
#define QUICK \
    { .label = "quick", .item_ns = 20 * MICROSECOND }
#define SLOW \
    { .label = "slow", .item_ns = 300 * MICROSECOND }
#define PROGRAM \
    { .label = "program", .item_ns = 200 * MICROSECOND, .startup_ns = 400 * MICROSECOND }

static uint64_t slows_with_age(const situation *now) {
    return now->items > 40 ? 40 * MICROSECOND : 0;
}

Test(planted, in_a_run_with_a_second_timing_and_a_latency_pass) {
    plant_everywhere(scripted_run, &(scenario){{.scripts = {QUICK, SLOW}}, .settings = SHORT}, 20);
}

Test(planted, in_a_run_of_close_solvers_with_code_layouts) {
    const script twin = {.label = "twin", .item_ns = 22 * MICROSECOND, .code_layouts = 8};
    plant_everywhere(scripted_run, &(scenario){{.scripts = {QUICK, twin}}, .settings = SHORT}, 20);
}

Test(planted, in_a_comparison_with_a_probe_of_batches_and_an_ageing_side) {
    const script ageing = {
        .label = "ageing", .item_ns = 20 * MICROSECOND, .extra_ns = slows_with_age};
    const scenario setting = {{.scripts = {QUICK, ageing}},
                              .settings = "time = 10ms\ntimeout = 50ms"};
    scenario healthy = setting;
    result_set result = scripted_comparison(&healthy);
    cr_assert(has_warning(&result, "in long-lived ones"));
    result_free(&result);
    plant_everywhere(scripted_comparison, &setting, 50);
}

Test(planted, in_a_run_with_fixed_batches) {
    plant_everywhere(
        scripted_run,
        &(scenario){{.scripts = {QUICK}}, .settings = "time = 20ms\ntimeout = 50ms\nbatch = 4"},
        20);
}

Test(planted, in_a_run_that_checks_the_grids_of_a_counting_function) {
    const script function = {.label = "function", .item_ns = 50 * MICROSECOND, .counts_only = true};
    plant_everywhere(scripted_run,
                     &(scenario){{.scripts = {function}}, .settings = SHORT "limit = 2"}, 20);
}

Test(planted, in_a_run_of_a_program_and_its_start_ups) {
    plant_everywhere(scripted_run,
                     &(scenario){{.scripts = {PROGRAM}}, .settings = "time = 30ms\ntimeout = 50ms"},
                     10);
}

Test(planted, in_a_run_of_generators) {
    plant_everywhere(
        scripted_run,
        &(scenario){{.scripts = {QUICK, PROGRAM}}, .settings = SHORT, .generators = true}, 10);
}

Test(planted, in_a_comparison_with_warm_ups_and_slower_puzzles) {
    const scenario slower = {{.scripts = {QUICK, SLOW}}, .settings = "time = 10ms\ntimeout = 50ms"};
    scenario healthy = slower;
    result_set result = scripted_comparison(&healthy);
    cr_assert(result.comparisons->slower_puzzle_count);
    result_free(&result);
    plant_everywhere(scripted_comparison, &slower, 50);
}

Test(planted, in_a_comparison_with_a_program) {
    plant_everywhere(scripted_comparison,
                     &(scenario){{.scripts = {SLOW, PROGRAM}}, .settings = SHORT}, 10);
}

Test(planted, in_a_comparison_of_generators) {
    plant_everywhere(scripted_comparison,
                     &(scenario){{.scripts = {QUICK, SLOW}}, .settings = SHORT, .generators = true},
                     10);
}

Test(planted, in_the_hunt_of_a_solver) {
    plant_everywhere(scripted_hunt, &(scenario){{.scripts = {QUICK}}, .settings = SHORT}, 30);
}

Test(planted, in_the_hunt_of_a_program) {
    plant_everywhere(scripted_hunt, &(scenario){{.scripts = {PROGRAM}}, .settings = SHORT}, 20);
}

Test(planted, in_the_hunt_of_a_generator) {
    plant_everywhere(
        scripted_hunt,
        &(scenario){{.scripts = {QUICK}}, .settings = "time = 30ms", .generators = true}, 20);
}

/* The second fault falls into the calls that trace, isolate or shrink the first. */
static void plant_pairs(procedure carry_out, const scenario *clean, uint64_t first_call) {
    for (size_t first = 0; first < 3; first++) {
        for (size_t second = 0; second < 3; second++) {
            for (uint64_t later = 1; later <= 4 && first != second; later++) {
                scenario faulty = *clean;
                plant *plants = faulty.machine.plants;
                plants[0] = (plant){first_call, misdeeds[first], NULL};
                plants[1] = (plant){first_call + later, misdeeds[second], NULL};
                result_set result = carry_out(&faulty);
                expect_found(&result, &plants[0]);
                if (later == 1 || plants[1].victim) {
                    expect_found(&result, &plants[1]);
                }
                result_free(&result);
            }
        }
    }
}

Test(planted, while_another_fault_is_being_traced) {
    for (uint64_t call = 3; call <= 6; call++) {
        plant_pairs(scripted_run,
                    &(scenario){{.scripts = {QUICK}}, .settings = "time = 20ms\ntimeout = 50ms"},
                    call);
    }
    plant_pairs(scripted_run,
                &(scenario){{.scripts = {PROGRAM}}, .settings = "time = 10ms\ntimeout = 50ms"}, 4);
    plant_pairs(scripted_hunt, &(scenario){{.scripts = {QUICK}}, .settings = SHORT}, 19);
}
