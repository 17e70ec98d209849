#include "exec/exercise/exercise.h"

#include "exec/backend/runner.h"
#include "exec/exercise/attempt.h"
#include "exec/exercise/exact_layout.h"
#include "os/files.h"

#include <string.h>

enum { FIRST, OLD_OUTPUT, FINAL_NEWLINE, BAD_ARGUMENTS };

static const option_info options[] = {
    [FIRST] = {SBENCH_OPTION_INT, 0, 9, "first", "0", "", ""},
    [OLD_OUTPUT] = {SBENCH_OPTION_BOOL, 0, 0, "old_output", "no", "", ""},
    [FINAL_NEWLINE] = {SBENCH_OPTION_BOOL, 0, 0, "final_newline", "yes", "", ""},
    [BAD_ARGUMENTS] = {SBENCH_OPTION_BOOL, 0, 0, "bad_arguments", "no", "", ""},
};

static bool exercise_open(strategy *self, const settings *run, errmsg *error) {
    (void)run;
    (void)error;
    exercise_files *last = self->state = mem_alloc(1, sizeof *last);
    *last = (exercise_files){-1, -1};
    self->traits = (strategy_traits){.has_startup = true, .needs_solvable = true};
    self->source = mem_text(self->section->command);
    self->info.generates = self->generates;
    self->info.option_count = COUNT_OF(options);
    memcpy(self->info.options, options, sizeof options);
    return true;
}

static void exercise_close(strategy *self) {
    exercise_files_free(self->state);
    free(self->state);
}

exercise_files exercise_take_files(const strategy *self) {
    exercise_files *last = self->state;
    const exercise_files taken = *last;
    *last = (exercise_files){-1, -1};
    return taken;
}

void exercise_files_free(exercise_files *self) {
    files_close(&self->output);
    files_close(&self->printed);
}

/* No command of sbench takes such a strategy by name, so its owner words the replay. */
static void exercise_add_words(const strategy *self, buffer *prefix, buffer *words) {
    (void)prefix;
    buffer_text(words, self->label);
}

static bool exercise_attach(runner *self, errmsg *error) {
    (void)error;
    self->state = mem_alloc(1, sizeof(supervisor));
    self->memory = batch_memory_new(runner_batch_size(self));
    return true;
}

static void exercise_detach(runner *self) {
    batch_memory_free(&self->memory);
    free(self->state);
}

static void exercise_start(runner *self, outcome *result) {
    (void)result;
    self->instance.declared =
        (sbench_instance){.claims = SBENCH_CLAIM_FULL | SBENCH_CLAIM_DISTINCT,
                          .first_cell = (uint32_t)self->strategy->options.option_numbers[FIRST]};
}

static void exercise_stop(runner *self) {
    self->peak_bytes = ((const supervisor *)self->state)->peak_bytes;
}

static void exercise_submit(runner *self) {
    batch_memory_poison(&self->memory, self->call.count);
}

/* The attempt has its own limits, since a deadline on the wall clock would depend on the load. */
static void exercise_wait(runner *self, uint64_t deadline_ns, outcome *result) {
    (void)deadline_ns;
    const strategy *subject = self->strategy;
    const int64_t *option = subject->options.option_numbers;
    program_output output = {.shape = self->shape,
                             .wanted = self->call.count,
                             .boards = self->memory.boards,
                             .counts = self->memory.counts};
    const attempt run = {.section = subject->section,
                         .settings = &self->settings,
                         .puzzles = subject->generates ? NULL : self->memory.puzzles,
                         .old_output = option[OLD_OUTPUT],
                         .final_newline = option[FINAL_NEWLINE],
                         .bad_arguments = option[BAD_ARGUMENTS],
                         .supervisor = self->state,
                         .output = &output,
                         .files = subject->state};
    exercise_files_free(run.files);
    attempt_run(&run, result);
    if (result->kind == OUTCOME_DONE) {
        result->ns = result->call.cpu_ns = *self->memory.times = run.supervisor->end.cpu_ns;
        result->call.done = LESSER(output.answers + (output.flaw_line != 0), output.wanted);
        result->bad_output_line = output.flaw_line;
        error_set(&result->reason, "%s", output.found.reason);
    }
}

static uint32_t exercise_locate(const runner *self, uint32_t index, flaw *found) {
    const uint32_t cell = found->cell_count ? found->cells[found->cell_count - 1] : 0;
    const uint32_t line = index * EXACT_LINES_PER_GRID + cell / self->shape.side + 1;
    flaw located = *found;
    flaw_set(&located, EXERCISE_OUTPUT ", line %u (%s %u): %s", line,
             self->strategy->generates ? "grid" : "puzzle", index + 1, found->reason);
    memcpy(found->reason, located.reason, sizeof found->reason);
    return line;
}

static const runner_ops exercise_runner_ops = {.attach = exercise_attach,
                                               .detach = exercise_detach,
                                               .start = exercise_start,
                                               .stop = exercise_stop,
                                               .submit = exercise_submit,
                                               .wait = exercise_wait,
                                               .locate = exercise_locate};

const backend exercise_backend = {
    .source_kind = "command",
    .open = exercise_open,
    .close = exercise_close,
    .add_words = exercise_add_words,
    .now = runner_real_time,
    .runner = &exercise_runner_ops,
};
