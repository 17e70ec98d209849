/* How `sbench test` tells a hang from slowness. */
#include "scripted/experiments.h"

SCRATCH_SUITE(hunt);

static result_set result;

/* The first failure of a hunt, in which every failure must have this status. */
static const result_failure *hunt_for(misdeed (*bug)(const situation *), entry_status status) {
    result = scripted_hunt(
        &(scenario){{.scripts = {{.label = "a", .item_ns = 100 * MICROSECOND, .misbehave = bug}}},
                    .settings = "time = 2s\ntimeout = 100ms"});
    const result_failure *first = NULL;
    for (size_t i = 0; i < result.entry_count; i++) {
        const result_entry *entry = &result.entries[i];
        cr_expect(entry->status == STATUS_OK || entry->status == status ||
                  entry->status == STATUS_TIMEOUT);
        first = first ? first : result_first_failure(entry, status);
    }
    cr_assert(first);
    return first;
}

static misdeed hangs_on_large_batches(const situation *now) {
    return now->step > 2000 ? HANGS : BEHAVES;
}

Test(hunt, tries_the_largest_batch_of_a_run_and_names_the_size_that_hangs) {
    expect_text(hunt_for(hangs_on_large_batches, STATUS_CRASHED)->reason,
                "a batch of 2001 puzzles");
}

static misdeed hangs_when_old(const situation *now) {
    return now->calls > 200 ? HANGS : BEHAVES;
}

Test(hunt, a_hang_that_takes_many_calls_is_a_bug_once_it_comes_again) {
    const result_failure *failure = hunt_for(hangs_when_old, STATUS_CRASHED);
    expect_text(failure->reason, "only after other calls");
    cr_expect_str_eq(failure->replay, "again");
}

static misdeed hangs_on_the_empty_board(const situation *now) {
    return now->clues == 0 ? HANGS : BEHAVES;
}

Test(hunt, a_puzzle_that_hangs_alone_too_is_only_slow) {
    expect_text(hunt_for(hangs_on_the_empty_board, STATUS_TIMEOUT)->replay, " ................");
    for (size_t i = 0; i < result.entry_count; i++) {
        cr_expect(!result_entry_failed(&result.entries[i]));
    }
}

static uint64_t sets_up_for_batches(const situation *now) {
    return now->step == 8 ? 50 * MILLISECOND : 0;
}

Test(hunt, a_batch_that_ends_within_the_long_deadline_is_only_slow) {
    result = scripted_hunt(&(scenario){{.scripts = {{.label = "a",
                                                     .item_ns = 100 * MICROSECOND,
                                                     .extra_ns = sets_up_for_batches}}},
                                       .settings = "time = 200ms\ntimeout = 100ms"});
    cr_expect_eq(SUM(entry, result.entries, result.entry_count, result_entry_failed(entry)), 0);
    cr_expect_gt(SUM(entry, result.entries, result.entry_count, entry->timed_out), 0);
}

static misdeed hangs_on_any_batch(const situation *now) {
    return now->step > 1 ? HANGS : BEHAVES;
}

static void expect_a_crash(scenario setting) {
    result_free(&result);
    result = scripted_hunt(&setting);
    cr_expect_gt(SUM(entry, result.entries, result.entry_count, entry->crashed), 0);
}

Test(hunt, a_slow_solver_and_a_generator_get_batches_too) {
    const script slow = {.label = "a", .item_ns = 8 * MILLISECOND, .misbehave = hangs_on_any_batch};
    expect_a_crash((scenario){{.scripts = {slow}}, .settings = "time = 1s\ntimeout = 100ms"});
    expect_a_crash((scenario){{.scripts = {slow}}, .settings = "time = 5s", .generators = true});
}

Test(hunt, a_hang_at_the_very_end_gets_its_chance_to_come_again) {
    expect_a_crash((scenario){
        {.scripts = {{.label = "a", .item_ns = 100 * MICROSECOND, .misbehave = hangs_when_old}}},
        .settings = "time = 100ms\ntimeout = 100ms"});
}
