/* Finding the puzzle on which a solver's call was lost. A crash is a fault even if it does not come
 * again. So is a hang, unless the batch was simply too long for its deadline. */
#include "check/checker_parts.h"

/* Most solvers answer in order, so this is where one was when its call was lost. */
static uint32_t first_unanswered(const checker *self) {
    uint32_t index = self->report.answered;
    while (index + 1 < self->runner->call.count && self->memory->counts[index] != BATCH_NO_COUNT) {
        index++;
    }
    return index;
}

/* If that fails, the loss is recorded untraced. But after an interruption, nobody knows whether a
 * batch that hung was only too long. */
static bool run_again(checker *self, call_request call, fault *loss) {
    const bool ok = checker_run_again(self, call);
    if (!ok && (loss->kind == FAULT_CRASH || !checker_aborted(self))) {
        record_fault(self, loss);
    }
    return ok;
}

/* Runs the call again with one puzzle to a step, which shows where the strategy is. */
static void trace_by_steps(checker *self, fault *loss) {
    call_request call = self->runner->call;
    const bool hung = loss->kind == FAULT_TIMEOUT;
    call.enough_ns = hung ? checker_deadline(self, call.step) / 2 : 0;
    call.step = 1;
    if (!run_again(self, call, loss)) {
        return;
    }
    const bool lost_again = outcome_is_lost(&self->last);
    const bool repeated = lost_again && hung == (self->last.kind == OUTCOME_TIMED_OUT);
    const bool too_long = hung && self->report.ns >= call.enough_ns;
    if (!repeated && !too_long) {
        loss->needs_context = self->report.answered > loss->index;
        record_fault(self, loss);
    }
    if (lost_again) {
        trace_lost_call(self);
    }
}

static bool run_prefix(checker *self, call_request call, uint32_t count, fault *loss) {
    call.count = count;
    call.step = LESSER(call.step, count);
    call.enough_ns = 0;
    return run_again(self, call, loss);
}

/* A hang on the last puzzle of a batch is that puzzle's own if it also hangs alone. If not, it
 * takes the batch, unless the puzzles together need much of the deadline anyway. */
static void blame_last_or_batch(checker *self, fault *loss, uint64_t deadline_ns) {
    call_report alone =
        checker_try_alone(self, loss->index, self->setup.settings.timeout_ns, FAULT_NONE);
    if (alone.fault.kind == FAULT_TIMEOUT) {
        alone.fault.index = loss->index;
        alone.fault.lost = true;
        record_in_report(self, &alone.fault);
    } else if (!checker_interrupted(self) && self->report.ns + alone.ns < deadline_ns / 2) {
        loss->needs_context = true;
        record_fault(self, loss);
    }
}

/* Bisects for the shortest start of the call that is lost too, which ends on the culprit. Then it
 * runs the puzzles before that one, for their answers and their time. */
static void trace_by_bisecting(checker *self, fault *loss) {
    const call_request call = self->runner->call;
    uint32_t passing = 0;
    uint32_t failing = call.count;
    while (failing - passing > 1) {
        const uint32_t middle = passing + (failing - passing) / 2;
        if (!run_prefix(self, call, middle, loss)) {
            return;
        }
        if (!outcome_is_lost(&self->last)) {
            passing = middle;
            continue;
        }
        const fault shorter = checker_describe_loss(self, &self->last, middle - 1);
        if (shorter.kind != loss->kind) {
            record_fault(self, loss);
        }
        *loss = shorter;
        failing = middle;
    }
    loss->index = passing;
    if (passing && self->runner->call.count != passing) {
        if (!run_prefix(self, call, passing, loss)) {
            return;
        }
        if (outcome_is_lost(&self->last)) {
            trace_lost_call(self);
        }
    }
    if (loss->kind == FAULT_TIMEOUT && passing) {
        blame_last_or_batch(self, loss, checker_deadline(self, LESSER(call.step, failing)));
    } else {
        record_fault(self, loss);
    }
}

void trace_lost_call(checker *self) {
    const call_request *call = &self->runner->call;
    fault loss = checker_describe_loss(self, &self->last, first_unanswered(self));
    /* Some damage, such as a stray write, shows only once all the answers are there. */
    const bool after_the_call = loss.kind == FAULT_CRASH && call->count > 1 &&
                                self->memory->counts[call->count - 1] != BATCH_NO_COUNT;
    if (loss.kind == self->reproducing || self->untraced) {
        record_fault(self, &loss);
    } else if (after_the_call || (call->step > 1 && self->setup.strategy->traits.has_startup)) {
        trace_by_bisecting(self, &loss);
    } else if (call->step > 1) {
        trace_by_steps(self, &loss);
    } else {
        loss.index = self->report.answered;
        record_fault(self, &loss);
    }
}
