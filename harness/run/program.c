#include "run/program.h"

#include "os/clock.h"
#include "run/launch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAKES, FIRST, DISTINCT, UNIQUE, MINIMAL, HOLE_RULE };
enum { MAKES_EITHER, MAKES_GRIDS, MAKES_PUZZLES };

#define STARTUP_PATIENCE (2 * SECOND)

program_state *program_new(const strategy *subject, geometry shape, const settings *run,
                           uint32_t capacity) {
    program_state *self = mem_alloc(1, sizeof *self);
    *self = (program_state){.strategy = subject, .shape = shape, .settings = *run};
    self->places = mem_alloc(capacity, sizeof *self->places);
    return self;
}

void program_free(program_state *self) {
    if (self) {
        free(self->places);
        free(self->startups);
        free(self);
    }
}

void program_describe(bool generates, plugin_info *info) {
    /* clang-format off */
    static const option_info options[] = {
        [MAKES] = {SBENCH_OPTION_CHOICE, 0, 0, "makes", "auto", "full grids or puzzles; auto goes by the first board", "auto|grids|puzzles"},
        [FIRST] = {SBENCH_OPTION_INT, 0, MAX_SIDE, "first", "0", "the top-left digit of every board; 0 for any", ""},
        [DISTINCT] = {SBENCH_OPTION_BOOL, 0, 0, "distinct", "yes", "no board twice in one run", ""},
        [UNIQUE] = {SBENCH_OPTION_BOOL, 0, 0, "unique", "no", "every puzzle has one solution", ""},
        [MINIMAL] = {SBENCH_OPTION_BOOL, 0, 0, "minimal", "no", "and no spare clue", ""},
        [HOLE_RULE] = {SBENCH_OPTION_BOOL, 0, 0, "hole_rule", "no", "30 to 60 holes, two in every box, never the top-left cell", ""},
    };
    /* clang-format on */
    info->generates = generates;
    info->option_count = generates ? COUNT_OF(options) : 0;
    memcpy(info->options, options, sizeof options);
    snprintf(info->description, sizeof info->description, "A program");
}

sbench_instance program_claims(const strategy *subject) {
    const int64_t *value = subject->options.option_numbers;
    const bool rule = value[HOLE_RULE];
    return (sbench_instance){
        .claims = (value[MAKES] == MAKES_GRIDS ? SBENCH_CLAIM_FULL : 0) |
                  (value[DISTINCT] ? SBENCH_CLAIM_DISTINCT : 0) |
                  (value[UNIQUE] ? SBENCH_CLAIM_UNIQUE : 0) |
                  (value[MINIMAL] ? SBENCH_CLAIM_MINIMAL : 0) |
                  (rule ? SBENCH_CLAIM_FIRST_GIVEN : 0),
        .first_cell = (uint32_t)value[FIRST],
        .min_holes = rule ? 30 : 0,
        .max_holes = rule ? 60 : 0,
        .min_box_holes = rule ? 2 : 0,
    };
}

static launch launch_for(program_state *self, const uint8_t *puzzles, program_output *output,
                         uint64_t patience_ns) {
    return (launch){
        &self->strategy->invocation, &self->guard, &self->settings, puzzles, output, patience_ns};
}

/* The better of two runs, since a start-up that is too long would flatter the program. If such a
 * run fails, the real ones will too, and they can name a puzzle. */
void program_measure_startup(program_state *self) {
    const bool generates = self->strategy->generates;
    uint8_t puzzle[MAX_CELLS];
    board_pattern(self->shape, puzzle);
    puzzle[self->shape.cells - 1] = 0;
    self->probe_failed |= !self->settings.timeout_ns ||
                          (generates && !invocation_has(&self->strategy->invocation, "{count}"));
    uint64_t best_ns = UINT64_MAX;
    for (int i = 0; i < 2 && !self->probe_failed; i++) {
        uint8_t board[MAX_CELLS];
        program_output output = {self->shape,
                                 generates ? 0 : self->settings.limit,
                                 1,
                                 board,
                                 &(uint64_t){0},
                                 &(printed_at){0},
                                 .answers = 0};
        outcome result;
        const launch probe =
            launch_for(self, puzzle, &output, self->settings.timeout_ns + STARTUP_PATIENCE);
        launch_run(&probe, &result);
        self->probe_failed = result.kind != OUTCOME_DONE;
        best_ns = LESSER(best_ns, self->guard.end.wall_ns);
    }
    if (!self->probe_failed) {
        self->startup_ns = best_ns;
        *APPEND(self->startups, self->startup_count) = (double)best_ns;
    }
}

double program_startup_spread(const program_state *self) {
    const double count = (double)self->startup_count;
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < self->startup_count; i++) {
        mean += self->startups[i] / count;
    }
    for (size_t i = 0; i < self->startup_count; i++) {
        squares += pow(self->startups[i] - mean, 2);
    }
    return count > 1 ? sqrt(squares / (count - 1)) : mean;
}

static void run_step(program_state *self, const batch_memory *at, const call_request *call,
                     uint64_t patience_ns, outcome *result) {
    const uint32_t done = result->call.done;
    const size_t offset = (size_t)done * at->cells;
    self->last = (program_output){.shape = self->shape,
                                  .limit = self->strategy->generates ? 0 : call->limit,
                                  .wanted = LESSER(call->step, call->count - done),
                                  .boards = at->boards + offset,
                                  .counts = at->counts + done,
                                  .places = self->places + done};
    const uint64_t allowed = patience_ns ? patience_ns + 3 * self->startup_ns : 0;
    const launch run = launch_for(self, self->strategy->generates ? NULL : at->puzzles + offset,
                                  &self->last, allowed);
    launch_run(&run, result);
    if (result->kind == OUTCOME_DONE && self->last.gave_grids) {
        OUTCOME_SET(result, OUTCOME_UNSUPPORTED,
                    "it prints solutions, and limit %ju asks for their number",
                    (uintmax_t)call->limit);
    }
    if (result->kind != OUTCOME_DONE) {
        self->last.flaw_line = 0;
        return;
    }
    const child_end *end = &self->guard.end;
    const uint64_t ns =
        GREATER(end->wall_ns - LESSER(self->startup_ns, end->wall_ns), end->wall_ns / 100);
    const uint32_t count = LESSER(self->last.answers + 1, self->last.wanted);
    self->flawed = done + count - 1;
    at->times[done / call->step] = ns;
    result->ns += ns;
    result->call.done += count;
    result->call.cpu_ns += (uint64_t)((double)end->cpu_ns * (double)ns / (double)end->wall_ns);
}

void program_call(program_state *self, const batch_memory *at, const call_request *call,
                  uint64_t patience_ns, sbench_instance *claims, outcome *result) {
    const uint64_t start = clock_now();
    do {
        run_step(self, at, call, patience_ns, result);
    } while (result->kind == OUTCOME_DONE && result->call.done < call->count &&
             !self->last.flaw_line && (!call->enough_ns || clock_now() - start < call->enough_ns));
    if (self->strategy->generates &&
        self->strategy->options.option_numbers[MAKES] == MAKES_EITHER && !claims->max_holes &&
        result->call.done && !memchr(at->boards, 0, at->cells)) {
        claims->claims |= SBENCH_CLAIM_FULL;
    }
}

bool program_answered(const program_state *self, uint32_t index) {
    return !self->last.flaw_line || index != self->flawed ||
           self->last.answers == self->last.wanted;
}

uint32_t program_amend(const program_state *self, uint32_t index, ruling *verdict, flaw *found) {
    const printed_at place = self->places[index];
    uint32_t line = place.line;
    if (self->last.flaw_line && index == self->flawed &&
        (*verdict != RULING_WRONG || !program_answered(self, index))) {
        *verdict = RULING_WRONG;
        *found = self->last.found;
        line = self->last.flaw_line;
    } else if (*verdict != RULING_WRONG) {
        return 0;
    } else if (place.by_rows && found->cell_count) {
        line += found->cells[found->cell_count - 1] / self->shape.side;
    }
    const flaw bare = *found;
    const char *name = self->strategy->invocation.output;
    snprintf(found->reason, sizeof found->reason, "%.60s, line %u: %.300s",
             name ? name : "standard output", line, bare.reason);
    return line;
}
