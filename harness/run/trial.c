#include "run/trial_parts.h"

#include "base/text.h"
#include "os/clock.h"
#include "run/claims.h"

enum { KEPT_FAULTS = 5 }; /* of each kind */

static trial *trial_new(trial start, const char *dataset_label) {
    trial *self = mem_alloc(1, sizeof *self);
    *self = start;
    self->entry = result_entry_new(self->strategy->label, dataset_label);
    self->entry.items = self->items;
    self->first_late = UINT64_MAX;
    const bool is_program = strategy_is_program(self->strategy);
    if (is_program && !self->puzzles) {
        self->settings.batch = 0;
    }
    const uint32_t usual = is_program
                               ? runner_program_capacity(self->strategy, self->shape, self->items)
                               : runner_usual_capacity(self->shape);
    const uint32_t batch = (uint32_t)self->settings.batch;
    self->runner = runner_new(self->strategy, self->shape, &self->settings,
                              batch ? GREATER(usual / batch, 1) * batch : usual, &self->error);
    self->over = self->aborted = !self->runner;
    return self;
}

trial *trial_for_solver(const strategy *solver, workload *puzzles, const char *rerun) {
    return trial_new((trial){.strategy = solver,
                             .puzzles = puzzles,
                             .settings = puzzles->settings,
                             .shape = puzzles->data.shape,
                             .items = puzzles->data.count,
                             .rerun = rerun},
                     puzzles->label);
}

trial *trial_for_generator(const strategy *generator, geometry shape, uint32_t count,
                           const settings *run, const char *rerun) {
    return trial_new((trial){.strategy = generator,
                             .settings = *run,
                             .shape = shape,
                             .items = count,
                             .rerun = rerun},
                     NULL);
}

static void describe_instance(trial *self) {
    result_entry *entry = &self->entry;
    const instance_info *instance = &self->runner->instance;
    runner_stop(self->runner);
    program_state *outside = self->runner->program;
    entry->peak_memory = (outside ? outside->guard : self->runner->line.guard).peak_bytes;
    if (outside && !result_entry_failed(entry)) {
        entry->startup_ns = interval_quantile(outside->startups, outside->startup_count, 0.5);
    }
    mem_replace(&entry->variant, instance->variant[0] ? instance->variant : NULL);
    if (self->made.count) {
        buffer claims = {0};
        claims_describe(&instance->declared, &claims);
        entry->claims = buffer_take(&claims);
        if (!(instance->declared.claims & SBENCH_CLAIM_FULL)) {
            entry->unique_share = (double)self->unique_count / (double)self->made.count;
        }
    }
}

result_entry trial_finish(trial *self) {
    result_entry *entry = &self->entry;
    if (self->runner) {
        describe_instance(self);
    }
    const plugin_info *info = &self->strategy->info;
    for (uint32_t i = 0; i < info->counter_count && self->counted_items; i++) {
        *APPEND(entry->counters, entry->counter_count) = (named_number){
            mem_text(info->counters[i]), (double)self->counters[i] / (double)self->counted_items};
    }
    if (result_entry_failed(entry)) {
        entry->measured_ns = 0; /* no time without a verified answer */
    } else if (self->counted_items) {
        entry->cpu_ns_per_item = (double)self->cpu_ns / (double)self->counted_items;
    }
    const result_entry finished = *entry;
    runner_free(self->runner);
    free(self->late);
    free(self->each);
    board_set_free(&self->made);
    reference_free(self->solver);
    free(self);
    return finished;
}

bool trial_run(trial *self, uint64_t position, uint32_t count, timing *time) {
    *time = (timing){0};
    self->late_count = 0;
    if (!self->over) {
        count = LESSER(count, self->runner->capacity);
        (self->puzzles ? trial_solve : trial_generate)(self, position, count, time);
    }
    if (self->aborted || time->count == 0) {
        return false;
    }
    result_entry *entry = &self->entry;
    entry->covered = GREATER(entry->covered, LESSER(position + time->count, self->items));
    entry->timed_items += time->count;
    entry->measured_ns += time->ns;
    return true;
}

void trial_refresh(trial *self) {
    if (!self->over && !runner_refresh(self->runner, &self->error)) {
        self->over = self->aborted = true;
    }
}

bool trial_can_seek(const trial *self) {
    return self->puzzles || self->strategy->info.capabilities & SBENCH_CAN_SEEK;
}

bool trial_was_too_short(const trial *self, const timing *time) {
    const program_state *outside = self->runner->program;
    return outside && !self->settings.batch && time->count < self->runner->capacity &&
           time->ns < PROGRAM_LEAST_WORK * outside->startup_ns && !trial_has_faults(self);
}

uint32_t trial_first_batch(const trial *self) {
    return !self->puzzles && strategy_is_program(self->strategy) ? self->items : 1;
}

bool trial_has_faults(const trial *self) {
    return self->entry.status >= STATUS_TIMEOUT;
}

uint64_t trial_reference_ns(const trial *self) {
    return self->puzzles ? self->puzzles->reference_ns : self->reference_ns;
}

static char *text_of(geometry shape, const uint8_t *board) {
    char text[MAX_CELLS + 1];
    if (!board || batch_memory_is_poison(board, shape.cells)) {
        return NULL;
    }
    board_to_text(shape, board, text);
    return mem_text(text);
}

/* Twice the budget, so that a fault that needs a warm worker has time to come again. */
static char *rerun_command(const trial *self) {
    buffer command = {0};
    char *cell = mem_format("%s%s%s", self->strategy->label, self->puzzles ? "/" : "",
                            self->puzzles ? self->puzzles->label : "");
    buffer_format(&command, "%s --time %gs --only", self->rerun,
                  2 * (double)self->settings.time_ns / 1e9);
    text_add_word(&command, cell);
    free(cell);
    return buffer_take(&command);
}

result_failure *trial_fault(trial *self, const fault *what) {
    result_entry *entry = &self->entry;
    if (result_count_fault(entry, what->kind) > KEPT_FAULTS) {
        return NULL;
    }
    result_failure *failure = APPEND(entry->failures, entry->failure_count);
    *failure = (result_failure){
        .kind = what->kind,
        .reason = mem_text(what->reason),
        .puzzle = text_of(self->shape, what->puzzle),
        .answer = text_of(self->shape, what->grid),
        .box = mem_format("%ux%u", self->shape.box_width, self->shape.box_height),
        .line = what->line,
        .output_line = what->output_line,
        .replay = self->rerun ? rerun_command(self) : NULL,
    };
    for (uint32_t i = 0; what->marks && i < what->marks->cell_count; i++) {
        *APPEND(failure->cells, failure->cell_count) = what->marks->cells[i];
    }
    return failure;
}

bool trial_ended_by(trial *self, const outcome *result) {
    if (result->kind == OUTCOME_DONE || outcome_is_lost(result)) {
        return false;
    }
    self->over = true;
    if (result->kind == OUTCOME_ABORTED) {
        self->aborted = true;
        self->error = result->reason;
    } else if (result->kind == OUTCOME_UNSUPPORTED && self->entry.timed_items == 0) {
        self->entry.status = STATUS_UNSUPPORTED;
        mem_replace(&self->entry.note, result->reason.text);
    } else {
        char *reason = mem_format("refused to go on: %s", result->reason.text);
        trial_fault(self, &(fault){.kind = STATUS_CRASHED, .reason = reason});
        free(reason);
    }
    return true;
}

bool trial_start(trial *self) {
    outcome result;
    if (runner_start(self->runner, &result)) {
        return true;
    }
    if (!trial_ended_by(self, &result)) {
        trial_fault(self, &(fault){.kind = STATUS_CRASHED, .reason = result.reason.text});
    }
    self->over = true;
    return false;
}

uint32_t trial_step(const trial *self, uint32_t count) {
    const uint32_t batch = self->one_by_one ? 1 : (uint32_t)self->settings.batch;
    return batch ? LESSER(batch, count) : count;
}

/* The timeout is for one puzzle. A batch also gets a multiple of its usual time, and every call a
 * margin for the messages and the scheduler. */
uint64_t trial_patience(const trial *self, uint32_t step) {
    const result_entry *entry = &self->entry;
    const uint64_t usual = entry->timed_items ? entry->measured_ns / entry->timed_items : 0;
    return self->settings.timeout_ns + 4 * usual * (step - 1) + 25 * MILLISECOND;
}

/* A call that lost the core, and never waited for anything of its own accord, was held up by other
 * processes alone. Its processor time is then its true time. Without this, load would count most
 * against whoever has the longest calls. Only a short call is still spoilt, by its cold caches. */
void trial_account(trial *self, const outcome *result, timing *time) {
    const call_info *call = &result->call;
    const bool held_up = call->preemptions && !call->waits && call->cpu_ns;
    const uint64_t ns = held_up ? LESSER(result->ns, call->cpu_ns) : result->ns;
    time->count += call->done;
    time->ns += ns;
    if (result->kind == OUTCOME_DONE) {
        time->cpu_ns = call->cpu_ns;
        time->preempted = call->preemptions && (!held_up || ns < 2 * MILLISECOND);
        self->cpu_ns += result->call.cpu_ns;
        self->counted_items += result->call.done;
        for (size_t i = 0; i < SBENCH_MAX_COUNTERS; i++) {
            self->counters[i] += result->call.counters[i];
        }
    }
}

void trial_time_out(const trial *self, outcome *result, timing *time) {
    error_set(&result->reason, "gave no answer within the timeout of %g s",
              (double)self->settings.timeout_ns / 1e9);
    time->ns += self->settings.timeout_ns;
}
