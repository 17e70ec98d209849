/* A solver's stretch of a trial: the call, the judging, and the search for a lost batch's cause. */
#include "run/trial_parts.h"

#include "os/interrupt.h"
#include "run/replay.h"

#include <string.h>

/* After the first pass, a `function`, which need only count, has its grids checked in every nth
 * call. */
enum { GRID_CHECK_PERIOD = 8 };

/* Whether a fresh worker fails on this puzzle alone, which makes the shortest replay. */
static bool fails_alone(trial *self, const uint8_t *puzzle, uint32_t index, uint64_t limit) {
    outcome result;
    runner *fresh = runner_new(self->strategy, self->shape, &self->settings, 1, &result.reason);
    bool fails = false;
    if (fresh && runner_start(fresh, &result)) {
        memcpy(fresh->memory.puzzles, puzzle, self->shape.cells);
        runner_submit(fresh, (call_request){.count = 1, .step = 1, .limit = limit});
        runner_wait(fresh, trial_patience(self, 1), &result);
        const answer given = runner_answer(fresh, 0);
        flaw found;
        fails = result.kind == OUTCOME_DONE
                    ? judge_answer(self->puzzles, index, &given, &found) >= RULING_GAVE_UP ||
                          (fresh->program && fresh->program->last.flaw_line)
                    : outcome_is_lost(&result);
    }
    runner_free(fresh);
    return fails;
}

typedef enum solitude { ALONE_UNKNOWN, ALONE_FAILS, ALONE_PASSES } solitude;

/* Records a fault of puzzle `i` on the desk, whose first puzzle is at `position` of the stream. */
static void blame(trial *self, uint64_t position, uint32_t i, fault what, solitude alone) {
    const uint32_t index = workload_index(self->puzzles, self->items, position + i);
    what.puzzle = runner_puzzle(self->runner, i);
    what.line = self->puzzles->data.lines[index];
    if (what.kind == STATUS_TIMEOUT) {
        *APPEND(self->late, self->late_count) = position + i;
        self->first_late = LESSER(self->first_late, position + i);
    }
    result_failure *kept = trial_fault(self, &what);
    if (!kept) {
        return;
    }
    settings run = self->settings;
    run.limit = self->runner->pending.limit;
    if (!self->rerun || alone == ALONE_FAILS ||
        (alone == ALONE_UNKNOWN && fails_alone(self, what.puzzle, index, run.limit))) {
        free(kept->replay);
        kept->replay = replay_command(self->strategy, &run, self->shape, what.puzzle);
    } else {
        free(kept->reason);
        kept->reason = mem_format("%s (but not on this puzzle alone: it takes earlier calls, or "
                                  "the rest of the batch)",
                                  what.reason);
    }
}

static void judge_answers(trial *self, uint64_t position, uint32_t count, bool timed) {
    const runner *at = self->runner;
    const uint32_t solved = at->pending.limit == 1 && !at->program
                                ? judge_solved_run(self->shape, &at->memory, count)
                                : 0;
    self->entry.checked += timed ? solved : 0;
    for (uint32_t i = solved; i < count; i++) {
        const answer given = runner_answer(self->runner, i);
        flaw found;
        ruling verdict = judge_grid(self->shape, &given, &found);
        if (verdict == RULING_UNVERIFIED) {
            if (interrupt_pending()) {
                trial_ended_by(self,
                               &(outcome){.kind = OUTCOME_ABORTED, .reason = {"interrupted"}});
                return;
            }
            const uint32_t index = workload_index(self->puzzles, self->items, position + i);
            verdict = judge_count(&given, workload_count(self->puzzles, index), &found);
        }
        const uint32_t output_line =
            at->program ? program_amend(at->program, i, &verdict, &found) : 0;
        self->entry.checked += verdict == RULING_WRONG || (timed && verdict == RULING_RIGHT);
        self->entry.unverified += timed && verdict == RULING_UNVERIFIED;
        if (verdict >= RULING_GAVE_UP) {
            const fault what = {.kind = verdict == RULING_WRONG ? STATUS_WRONG : STATUS_TIMEOUT,
                                .reason = found.reason,
                                .marks = &found,
                                .grid = given.count ? given.grid : NULL,
                                .output_line = output_line};
            blame(self, position, i, what, ALONE_UNKNOWN);
        }
    }
}

/* An answer that came after the timeout, but before the deadline ended the worker, is late too. */
static void find_late_answers(trial *self, uint64_t position, uint32_t count) {
    for (uint32_t i = 0; i < count && self->runner->pending.step == 1; i++) {
        if (self->runner->memory.times[i] > self->settings.timeout_ns) {
            outcome late;
            trial_time_out(self, &late, &(timing){0});
            blame(self, position, i, (fault){.kind = STATUS_TIMEOUT, .reason = late.reason.text},
                  ALONE_FAILS);
        }
    }
}

static void blame_loss(trial *self, uint64_t position, uint32_t i, outcome *loss, solitude alone,
                       timing *time) {
    const bool late = loss->kind == OUTCOME_TIMED_OUT;
    if (late) {
        trial_time_out(self, loss, time);
        self->one_by_one = !self->runner->program;
    }
    const fault what = {.kind = late ? STATUS_TIMEOUT : STATUS_CRASHED,
                        .reason = loss->reason.text};
    blame(self, position, i, what, alone);
}

static bool call(trial *self, call_request order, outcome *result) {
    if (!trial_start(self)) {
        return false;
    }
    runner_submit(self->runner, order);
    runner_wait(self->runner, trial_patience(self, order.step), result);
    return !trial_ended_by(self, result);
}

/* Some damage, such as a stray write, shows only once the whole call is over, and a program's
 * progress cannot be seen at all. The shortest part of the call that is lost too ends on the
 * culprit. Shortens `order` to the puzzles before it; false if the trial is over. */
static bool cut_before_culprit(trial *self, call_request *order) {
    uint32_t sound = 0;
    for (uint32_t lost = order->count; lost - sound > 1;) {
        const uint32_t middle = sound + (lost - sound) / 2;
        const call_request part = {
            .count = middle, .step = trial_step(self, middle), .limit = order->limit};
        outcome result;
        if (!call(self, part, &result)) {
            return false;
        }
        *(outcome_is_lost(&result) ? &lost : &sound) = middle;
    }
    order->count = sound;
    order->step = trial_step(self, sound);
    return true;
}

static uint32_t run_desk(trial *self, uint64_t position, call_request order, bool timed,
                         timing *time);

static void bisect_loss(trial *self, uint64_t position, call_request order, bool timed,
                        outcome *loss, timing *time) {
    if (!cut_before_culprit(self, &order)) {
        return;
    }
    const uint32_t culprit = order.count;
    if (culprit) {
        run_desk(self, position, order, timed, time);
    }
    const bool late = loss->kind == OUTCOME_TIMED_OUT;
    const uint32_t index = workload_index(self->puzzles, self->items, position + culprit);
    if (late && culprit &&
        !fails_alone(self, runner_puzzle(self->runner, culprit), index, order.limit)) {
        return; /* the batch was only too long for its deadline */
    }
    blame_loss(self, position, culprit, loss, late ? ALONE_FAILS : ALONE_UNKNOWN, time);
    time->count += timed && time->count == culprit;
}

/* Keeps the times of single puzzles for latency.c, as long as they follow on one another. */
static void keep_each(trial *self, uint64_t position, const outcome *result) {
    const call_request *order = &self->runner->pending;
    if (order->step != 1 || order->limit != self->settings.limit || position != self->each_count) {
        return;
    }
    for (uint32_t i = 0; i < result->call.done && self->each_count < self->items; i++) {
        const bool gave_up = self->runner->memory.counts[i] == SBENCH_GAVE_UP;
        const uint64_t ns = self->runner->memory.times[i];
        *APPEND(self->each, self->each_count) =
            gave_up || ns > self->settings.timeout_ns ? INFINITY : (double)ns;
    }
    if (result->kind == OUTCOME_TIMED_OUT && self->each_count < self->items) {
        *APPEND(self->each, self->each_count) = INFINITY;
    }
}

/* Runs the puzzles on the desk. A lost batch is run again one puzzle at a time. Returns how many
 * were answered. */
static uint32_t run_desk(trial *self, uint64_t position, call_request order, bool timed,
                         timing *time) {
    outcome result;
    if (!call(self, order, &result)) {
        return 0;
    }
    const bool all_answered = self->runner->memory.counts[order.count - 1] != BATCH_NO_COUNT;
    if (self->runner->program ? outcome_is_lost(&result) && order.step > 1
                              : result.kind == OUTCOME_CRASHED && order.count > 1 && all_answered) {
        bisect_loss(self, position, order, timed, &result, time);
        return 0;
    }
    const bool retried = outcome_is_lost(&result) && order.step > 1;
    uint32_t suspect = result.call.done;
    if (retried) {
        outcome loss = result;
        suspect = runner_first_unanswered(self->runner);
        order.step = 1;
        order.enough_ns = self->settings.timeout_ns;
        if (!call(self, order, &result)) {
            return 0;
        }
        /* A batch may simply have been too long for its deadline. Anything else is a fault, even
         * if it does not come again. */
        const bool too_long = loss.kind == OUTCOME_TIMED_OUT && result.ns > order.enough_ns / 2;
        if (result.kind == OUTCOME_DONE && !too_long) {
            blame_loss(self, position, suspect, &loss, ALONE_PASSES, time);
        }
    }
    const uint32_t done = result.call.done;
    keep_each(self, position, &result);
    if (timed) {
        trial_account(self, &result, time);
        find_late_answers(self, position, done);
    }
    judge_answers(self, position, done, timed);
    if (outcome_is_lost(&result)) {
        /* Trying a timeout a third time would cost more than the better replay is worth. */
        const bool certain = result.kind == OUTCOME_TIMED_OUT && done == suspect;
        blame_loss(self, position, done, &result, certain ? ALONE_FAILS : ALONE_UNKNOWN, time);
        time->count += timed;
    }
    return done;
}

void trial_solve(trial *self, uint64_t position, uint32_t count, timing *time) {
    workload_fill(self->puzzles, self->items, position, count, self->runner->memory.puzzles);
    call_request order = {
        .count = count, .step = trial_step(self, count), .limit = self->settings.limit};
    order.enough_ns = self->one_by_one ? self->settings.timeout_ns : 0;
    const uint64_t faults = self->entry.wrong + self->entry.crashed + self->entry.timed_out;
    run_desk(self, position, order, true, time);

    const bool clean = faults == self->entry.wrong + self->entry.crashed + self->entry.timed_out;
    if (clean && order.step > 1 && !self->runner->program && time->ns > self->settings.timeout_ns) {
        /* The batch was within its deadline, but one of its puzzles may not have been. */
        find_late_answers(self, position, trial_time_each(self, position, time->count, UINT64_MAX));
    }
    if (clean && !self->over && order.limit > 1 && self->strategy->section->function &&
        (position < self->items || self->stretches++ % GRID_CHECK_PERIOD == 0)) {
        order =
            (call_request){.count = time->count, .step = trial_step(self, time->count), .limit = 1};
        run_desk(self, position, order, false, &(timing){0});
    }
}

uint32_t trial_time_each(trial *self, uint64_t position, uint32_t count, uint64_t enough_ns) {
    if (self->over) {
        return 0;
    }
    const call_request order = {.count = LESSER(count, self->runner->capacity),
                                .step = 1,
                                .limit = self->settings.limit,
                                .enough_ns = GREATER(enough_ns, 1)};
    workload_fill(self->puzzles, self->items, position, order.count, self->runner->memory.puzzles);
    const uint32_t done = run_desk(self, position, order, false, &(timing){0});
    return self->aborted ? 0 : done;
}
