/* Putting a call's faults into its report and into the entry, with commands that replay them. */
#include "check/checker_parts.h"

#include "exec/replay.h"

#include <string.h>

/* A puzzle that hung is quick alone if it then takes less than the timeout divided by this. */
enum { QUICK_ALONE = 8 };

fault checker_describe_loss(const checker *self, const outcome *loss, uint32_t index) {
    const bool crashed = loss && loss->kind == OUTCOME_CRASHED;
    fault found = {
        .kind = crashed ? FAULT_CRASH : FAULT_TIMEOUT, .index = index, .lost = loss != NULL};
    if (crashed) {
        flaw_set(&found.found, "%s", loss->reason.text);
        const strategy *subject = self->setup.strategy;
        found.crash = subject->broken ? crash_log_last(subject->crashes)
                                      : crash_log_add(subject->crashes, loss->traces);
    } else {
        flaw_set(&found.found, "gave no answer within the timeout of %g s",
                 (double)self->setup.settings.timeout_ns / 1e9);
    }
    return found;
}

call_report checker_try_alone(checker *self, uint32_t index, uint64_t timeout_ns,
                              fault_kind reproducing) {
    const answer_key *all = &self->key;
    const uint32_t place = checker_place(self, index);
    const answer_key key = {.known = all->known + place,
                            .count = 1,
                            .solved = all->solved ? all->solved + place : NULL,
                            .denied = all->denied ? all->denied + place : NULL,
                            .lines = all->lines ? all->lines + place : NULL,
                            .rerun = all->rerun};
    checker *alone = checker_sibling(self, timeout_ns);
    alone->reproducing = reproducing;
    alone->runner->startup_ns = self->startup_ns;
    if (!alone->over) {
        memcpy(alone->memory->puzzles, batch_memory_puzzle(self->memory, index),
               self->memory->puzzle_size);
    }
    const call_request call = {.count = 1, .step = 1, .limit = self->runner->call.limit};
    const call_report report = *checker_call(alone, call, &key);
    checker_free(alone);
    return report;
}

static bool outranks(const checker *self, const fault *found, const fault *other) {
    if (!other->kind) {
        return true;
    }
    if (self->setup.purpose == CHECK_TO_USE) {
        return found->index < other->index;
    }
    return other->kind != self->reproducing &&
           (found->kind == self->reproducing ||
            fault_status(found->kind) > fault_status(other->kind));
}

/* Tracing a lost call asks for the same answers again, and their faults count only once. */
static bool is_new(checker *self, const fault *found) {
    const uint8_t bit = (uint8_t)(1U << found->kind);
    self->kinds |= bit;
    if (found->index == NO_INDEX) {
        return true;
    }
    const bool seen = self->faulted[found->index] & bit;
    self->faulted[found->index] |= bit;
    return !seen;
}

void record_in_report(checker *self, const fault *found) {
    call_report *report = &self->report;
    if (outranks(self, found, &report->fault)) {
        report->fault = *found;
    }
    if (found->lost && found->index == report->answered) {
        report->covered = found->index + 1;
    }
    if (fault_status(found->kind) == STATUS_TIMEOUT) {
        report->lost_ns += found->lost ? self->setup.settings.timeout_ns : 0;
        *APPEND(self->late, self->late_count) = self->runner->call.first + found->index;
    }
}

static bool copy_board(const uint8_t *board, size_t size, uint8_t *copy) {
    memcpy(copy, board, size);
    return !batch_memory_is_poison(board, size);
}

static void add_boards(const checker *self, fault *found) {
    const strategy *subject = self->setup.strategy;
    const call_request *call = &self->runner->call;
    const uint8_t *board = batch_memory_board(self->memory, found->index);
    if (subject->generates) {
        const uint64_t number = subject->traits.keeps_state ? call->first + found->index + 1 : 0;
        found->has_puzzle =
            !found->lost && copy_board(board, self->memory->board_size, found->puzzle);
        found->line = self->occasion ? 0 : GREATER(number, found->output_line);
        return;
    }
    const bool gave_grid = fault_status(found->kind) == STATUS_WRONG &&
                           self->memory->counts[found->index] &&
                           (call->limit == 1 || !subject->traits.counts_only);
    found->has_puzzle = copy_board(batch_memory_puzzle(self->memory, found->index),
                                   self->memory->puzzle_size, found->puzzle);
    found->has_grid = gave_grid && copy_board(board, self->memory->board_size, found->grid);
    found->line = self->key.lines ? self->key.lines[checker_place(self, found->index)] : 0;
}

/* A second timeout would cost as much as the first, so that try gets a short one. */
static bool passes_alone(checker *self, const fault *found) {
    const bool fresh = self->calls == 1 || !self->setup.strategy->traits.keeps_state;
    if (fresh && self->runner->call.count == 1) {
        return false;
    }
    const uint64_t divisor = found->kind == FAULT_TIMEOUT ? QUICK_ALONE : 1;
    const call_report alone = checker_try_alone(
        self, found->index, (self->setup.settings.timeout_ns + divisor - 1) / divisor, found->kind);
    return alone.answered && !alone.fault.kind;
}

static void keep(checker *self, const fault *found, bool of_puzzle) {
    const checker_setup *setup = &self->setup;
    result_failure failure = fault_describe(found, setup->shape);
    const char *remark = found->needs_context ? "but not on this puzzle alone: it takes earlier "
                                                "calls, or the rest of the batch"
                                              : self->occasion;
    if (remark) {
        fault_add_remark(&failure, remark);
    }
    if (of_puzzle && !found->needs_context && !found->refuted) {
        settings run = setup->settings;
        run.limit = self->runner->call.limit;
        failure.replay = replay_command(setup->strategy, &run, setup->shape, found->puzzle, 1);
    } else {
        mem_replace(&failure.replay, found->refuted ? self->key.rerun : setup->rerun);
    }
    fault_keep(setup->entry, failure);
}

void record_fault(checker *self, fault *found) {
    const checker_setup *setup = &self->setup;
    const entry_status status = fault_status(found->kind);
    const bool first_of_kind = !(self->kinds >> found->kind & 1);
    if (!is_new(self, found)) {
        return;
    }
    if (found->index != NO_INDEX) {
        add_boards(self, found);
    } else if (found->kind == FAULT_CRASH && !found->lost) { /* It died as it was being stopped. */
        found->crash = crash_log_last(setup->strategy->crashes);
    }
    if (found->kind != self->reproducing || setup->entry->status < status) {
        const bool has_room = fault_count(setup->entry, status);
        const bool wanted = setup->purpose == CHECK_TO_TIME ? has_room : first_of_kind;
        const bool of_puzzle = found->index != NO_INDEX && !setup->strategy->generates;
        const bool isolates = setup->purpose == CHECK_TO_USE ? found->lost : setup->rerun != NULL;
        if (wanted && of_puzzle && isolates && !found->needs_context) {
            found->needs_context = passes_alone(self, found);
        }
        if (wanted && has_room) {
            keep(self, found, of_puzzle);
        }
    }
    record_in_report(self, found);
    self->over |= setup->strategy->generates;
}

bool record_ruling(checker *self, fault *found) {
    const backend *way = self->setup.strategy->backend;
    const outcome *last = &self->last;
    const bool wrong = fault_status(found->kind) == STATUS_WRONG;
    const bool written = self->memory->counts[found->index] != BATCH_NO_COUNT;
    if (last->bad_output_line && found->index + 1 == last->call.done && !(wrong && written)) {
        found->kind = FAULT_WRONG_ANSWER;
        found->output_line = last->bad_output_line;
        flaw_set(&found->found, "%s", last->reason.text);
    } else if (wrong && way->runner->locate) {
        found->output_line = way->runner->locate(self->runner, found->index, &found->found);
    }
    if (found->kind) {
        record_fault(self, found);
    }
    return found->kind != FAULT_NONE;
}
