/* Shrinking a fault of the hunt, and saying what it takes to bring it out. */
#include "hunt/hunt_solver.h"

#include "exec/replay.h"
#include "hunt/shrink.h"
#include "os/clock.h"

#include <string.h>

enum { MOST_REPLAYED_PUZZLES = 70 }; /* in one command */

static bool shrink(solver_hunt *self, fault *found) {
    const settings *run = &self->all->settings;
    const result_entry *check = self->solver->setup.entry;
    const uint64_t deadline_ns =
        checker_deadline(self->solver, self->asked.count) - self->solver->grace_ns;
    const uint64_t hangs_ns = found->kind == FAULT_TIMEOUT ? 12 * deadline_ns : 0;
    const uint64_t enough_ns = GREATER(run->time_ns / 5, SECOND) + hangs_ns;
    return shrink_run((shrinking){
        .best = &self->asked,
        .found = found,
        .solver = self->solver,
        .counter = self->maker.solver,
        .stays_unsolvable = result_entry_is_of(check, test_puzzles_name(PUZZLE_UNSOLVABLE)) ||
                            result_entry_is_of(check, test_puzzles_name(PUZZLE_CONFLICTING)),
        .enough_ns = enough_ns});
}

/* Shrinks the call, or failing that, the culprit after the last puzzle of the call before. */
static bool reproduce(solver_hunt *self, fault *found) {
    test_case *asked = &self->asked;
    if (shrink(self, found)) {
        return true;
    }
    if (!self->previous.count || !known_suffices(self->previous.known[0], asked->limit)) {
        return false;
    }
    test_case_move(asked, 1, asked, found->index, 1);
    test_case_move(asked, 0, &self->previous, 0, 1);
    asked->count = 2;
    asked->apart = true;
    found->index = 1;
    return shrink(self, found);
}

static result_failure describe(const solver_hunt *self, const fault *found, bool repeats) {
    const test_case *asked = &self->asked;
    const checker_setup *setup = &self->solver->setup;
    result_failure failure = fault_describe(found, setup->shape);
    AUTO(buffer) remark = {0};
    buffer_format(&remark, "at limit %ju", (uintmax_t)asked->limit);
    if (!repeats) {
        buffer_text(&remark, ", and only after other calls");
    } else if (asked->count > 1 && found->kind == FAULT_TIMEOUT && !asked->apart) {
        buffer_format(&remark, ", and only on a batch of %u puzzles", asked->count);
    } else if (asked->count > 1) {
        buffer_format(&remark, ", and only as puzzle %u of %u in %s", found->index + 1,
                      asked->count, asked->apart ? "calls of their own" : "one batch");
    }
    fault_add_remark(&failure, remark.data);
    settings run = setup->settings;
    run.limit = asked->limit;
    run.batch = asked->apart;
    failure.replay =
        repeats && asked->count <= MOST_REPLAYED_PUZZLES
            ? replay_command(setup->strategy, &run, setup->shape, asked->puzzles, asked->count)
            : mem_text(setup->rerun);
    return failure;
}

/* A hang that goes away when the puzzle comes alone is a bug, and counts as a crash. But a stalled
 * machine or a long set-up looks the same, so it must also outlast a far longer deadline. If it
 * cannot be reproduced, the hunt goes on under such deadlines, to see whether it comes again.
 * Returns an empty failure unless it is such a bug. */
static result_failure explain_hang(solver_hunt *self, fault *found) {
    const uint64_t long_ns =
        GREATER(LESSER(9 * self->all->settings.timeout_ns, 10 * SECOND), 3 * SECOND);
    const bool was_long = self->solver->grace_ns > CHECKER_GRACE_NS;
    self->solver->grace_ns = was_long || self->has_hung ? CHECKER_GRACE_NS : long_ns;
    const bool repeats = reproduce(self, found);
    if (repeats ? self->asked.count == 1 : !was_long) { /* It is slow alone too, or not proven. */
        self->owed_answers = repeats ? 0 : 3 * self->answers;
        return (result_failure){0};
    }
    self->has_hung = true;
    flaw_set(&found->found, "hung, though the puzzle is quick alone");
    result_failure failure = describe(self, found, repeats);
    failure.kind = STATUS_CRASHED;
    hunt_count_as_crash(self->solver->setup.entry);
    return failure;
}

/* One bug shows in many checks, and shrinks to the same puzzle in each. */
static bool is_known(const hunt *all, const result_failure *failure) {
    for (EACH(entry, all->result.entries, all->result.entry_count)) {
        if (FIND(known, entry->failures, entry->failure_count,
                 known != failure && known->kind == failure->kind &&
                     strcmp(known->reason, failure->reason) == 0)) {
            return true;
        }
    }
    return false;
}

void explain_fault(solver_hunt *self, fault found, size_t earlier) {
    result_entry *entry = self->solver->setup.entry;
    const entry_status status = fault_status(found.kind);
    size_t index = earlier;
    while (index < entry->failure_count && entry->failures[index].kind != status) {
        index++;
    }
    if (index == entry->failure_count) { /* The entry had no room for it. */
        *APPEND(entry->failures, entry->failure_count) = describe(self, &found, true);
    }
    result_failure better = {0};
    if (status != STATUS_TIMEOUT) {
        better = describe(self, &found, reproduce(self, &found));
    } else if (found.lost && found.needs_context) {
        better = explain_hang(self, &found);
    }
    result_failure *kept = &entry->failures[index];
    if (better.reason) {
        result_failure_free(kept);
        *kept = better;
    }
    if (is_known(self->all, kept)) {
        result_failure_free(kept);
        memmove(kept, kept + 1, (--entry->failure_count - index) * sizeof *kept);
    }
}
