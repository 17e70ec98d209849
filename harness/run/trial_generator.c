/* A generator's stretch of a trial. The first pass has every claim checked. Later passes use the
 * same seed, so they must repeat it board for board. The first fault ends the trial. */
#include "run/trial_parts.h"

#include "os/clock.h"
#include "os/interrupt.h"
#include "run/claims.h"

_Static_assert(PLAN_MAX_COUNT < BOARD_SET_CAPACITY, "a generator's pass must fit a board set");

static ruling check_solutions(trial *self, const uint8_t *board, flaw *found) {
    const uint64_t start = clock_now();
    uint64_t solutions = 0;
    self->solver = self->solver ? self->solver : reference_new(self->shape);
    const ruling verdict = claims_check_solutions(self->shape, &self->runner->instance.declared,
                                                  board, self->solver, &solutions, found);
    self->unique_count += solutions == 1;
    self->reference_ns += clock_now() - start;
    return verdict;
}

static ruling check_new_board(trial *self, const uint8_t *board, flaw *found) {
    const sbench_instance *claims = &self->runner->instance.declared;
    const uint32_t twin = board_set_add(&self->made, self->shape, board);
    if (!claims_check_board(self->shape, claims, board, found)) {
        return RULING_WRONG;
    }
    if (twin && claims->claims & SBENCH_CLAIM_DISTINCT) {
        flaw_set(found, "board %zu repeats board %u", self->made.count, twin);
        return RULING_WRONG;
    }
    const bool full = claims->claims & SBENCH_CLAIM_FULL;
    const uint64_t clues = full ? self->shape.cells : board_clues(self->shape, board);
    result_entry *entry = &self->entry;
    entry->min_clues = self->made.count == 1 ? clues : LESSER(entry->min_clues, clues);
    entry->max_clues = GREATER(entry->max_clues, clues);
    return full ? RULING_RIGHT : check_solutions(self, board, found);
}

static void check_boards(trial *self, uint64_t first, uint32_t count) {
    for (uint32_t i = 0; i < count && !self->over; i++) {
        const uint8_t *board = runner_board(self->runner, i);
        flaw found;
        ruling verdict = RULING_RIGHT;
        const program_state *outside = self->runner->program;
        if (outside && !program_answered(outside, i)) {
            board = NULL;
        } else if (first + i == self->made.count) {
            verdict = check_new_board(self, board, &found);
        } else if (!board_set_matches(&self->made, first + i, self->shape, board)) {
            flaw_set(&found, "made another board than before from the same seed");
            verdict = RULING_WRONG;
        }
        const uint32_t output_line = outside ? program_amend(outside, i, &verdict, &found) : 0;
        *(verdict == RULING_UNVERIFIED ? &self->entry.unverified : &self->entry.checked) += 1;
        if (verdict == RULING_WRONG) {
            trial_fault(self, &(fault){STATUS_WRONG, found.reason, &found, board, NULL,
                                       outside ? output_line : first + i + 1, output_line});
            self->over = true;
        } else if (interrupt_pending()) {
            trial_ended_by(self, &(outcome){.kind = OUTCOME_ABORTED, .reason = {"interrupted"}});
        }
    }
}

/* Most generators write in order, so this is where one was when it was lost. */
static uint32_t first_unwritten(const runner *at, uint32_t done) {
    while (done + 1 < at->pending.count &&
           !batch_memory_is_poison(runner_board(at, done), at->shape.cells)) {
        done++;
    }
    return done;
}

void trial_generate(trial *self, uint64_t position, uint32_t count, timing *time) {
    const uint64_t first = self->runner->program ? 0 : position % self->items;
    if (self->runner->program) { /* each run is a first pass, since it may seed itself */
        board_set_free(&self->made);
        self->unique_count = 0;
    }
    count = (uint32_t)LESSER(count, self->items - first);
    if (first == 0 && !trial_can_seek(self) && self->runner->calls) {
        runner_renew(self->runner);
    }
    if (!trial_start(self)) {
        return;
    }
    const call_request order = {.count = count, .step = trial_step(self, count), .first = first};
    outcome result;
    runner_submit(self->runner, order);
    /* A program shows no progress, so its timeout is for a whole run. */
    runner_wait(self->runner, trial_patience(self, self->runner->program ? 1 : order.step),
                &result);
    if (trial_ended_by(self, &result)) {
        return;
    }
    trial_account(self, &result, time);
    check_boards(self, first, result.call.done);
    if (outcome_is_lost(&result)) {
        const bool late = result.kind == OUTCOME_TIMED_OUT;
        if (late) {
            trial_time_out(self, &result, time);
        }
        /* The whole call is charged, since a lower bound must not blame one board for all. */
        time->count += LESSER(order.step, count - time->count);
        const uint32_t suspect = first_unwritten(self->runner, result.call.done);
        trial_fault(self, &(fault){.kind = late ? STATUS_TIMEOUT : STATUS_CRASHED,
                                   .reason = result.reason.text,
                                   .line = self->runner->program ? 0 : first + suspect + 1});
        self->over = true;
    }
}
