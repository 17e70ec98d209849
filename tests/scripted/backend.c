#include "scripted/backend.h"

#include "base/random.h"
#include "exec/backend/runner.h"
#include "os/clock.h"
#include "sudoku/board_set.h"
#include "sudoku/reference.h"
#include "sudoku/scramble.h"

#include <string.h>

/* What messages and starting a worker cost. */
#define CALL_NS (10 * MICROSECOND)
#define START_NS MILLISECOND

static machine *current;
static rng noise;

typedef struct instance {
    reference *solver;
    uint64_t calls;
    uint64_t items;
    board_set seen;
} instance;

static bool open_script(strategy *self, const settings *run, errmsg *error) {
    (void)run;
    script *own = current->scripts;
    while (own < current->scripts + MOST_SCRIPTS && own->label &&
           strcmp(own->label, self->label) != 0) {
        own++;
    }
    if (own == current->scripts + MOST_SCRIPTS || !own->label) {
        return FAIL(error, "there is no script for %s", self->label);
    }
    const bool is_program = own->startup_ns;
    self->state = own;
    self->traits = (strategy_traits){.has_startup = is_program,
                                     .shows_startup = is_program,
                                     .keeps_state = !is_program,
                                     .warms_up = own->persistent,
                                     .has_descriptor = !is_program,
                                     .counts_only = is_program || own->counts_only,
                                     .needs_grid_check = own->counts_only};
    self->code_layouts = GREATER(own->code_layouts, 1);
    self->info.generates = self->generates;
    self->info.capabilities = is_program ? 0 : SBENCH_CAN_SEEK;
    return true;
}

static void close_script(strategy *self) {
    (void)self;
}

static void add_words(const strategy *self, buffer *prefix, buffer *words) {
    (void)prefix;
    buffer_text(words, self->label);
}

static uint64_t virtual_time(const strategy *self) {
    (void)self;
    return current->now_ns;
}

static bool attach(runner *self, errmsg *error) {
    (void)error;
    instance *state = self->state = mem_alloc(1, sizeof *state);
    state->solver = reference_new(self->shape);
    self->memory = batch_memory_new(runner_batch_size(self));
    return true;
}

static void detach(runner *self) {
    reference_free(((instance *)self->state)->solver);
    free(self->state);
    batch_memory_free(&self->memory);
}

static void start(runner *self, outcome *result) {
    ((instance *)self->state)->calls = 0;
    ((script *)self->strategy->state)->instances++;
    self->instance.declared.claims = SBENCH_CLAIM_FULL;
    self->instance.create_ns = ((script *)self->strategy->state)->create_ns;
    current->now_ns += START_NS + self->instance.create_ns;
    if (++current->starts == current->crashing_start) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "crashed in create");
    }
}

static void stop(runner *self) {
    instance *state = self->state;
    board_set_free(&state->seen);
    state->seen = (board_set){0};
    state->items = 0;
}

static void submit(runner *self) {
    batch_memory_poison(&self->memory, self->call.count);
    ((instance *)self->state)->calls++;
    current->calls++;
    current->now_ns += CALL_NS;
}

static void answer(const runner *self, uint32_t index, misdeed deed) {
    uint8_t *board = batch_memory_board(&self->memory, index);
    uint64_t *count = &self->memory.counts[index];
    if (self->strategy->generates) {
        uint8_t pattern[MAX_CELLS];
        scramble change;
        rng random = rng_stream(self->settings.seed, self->call.first + index);
        board_pattern(self->shape, pattern);
        scramble_draw(&change, self->shape, &random);
        scramble_apply(&change, pattern, board);
    } else {
        *count =
            reference_count(((instance *)self->state)->solver,
                            batch_memory_puzzle(&self->memory, index), self->call.limit, board);
    }
    if (deed == GIVES_UP) {
        *count = SBENCH_GAVE_UP;
    } else if (deed == DENIES) {
        *count = 0;
    } else if (deed == ANSWERS_WRONGLY) {
        board[0] = board[1];
        *count = self->call.limit == 1 ? 1 : self->call.limit + 1;
    }
}

static misdeed misdeed_at(const runner *self, uint32_t index, const situation *now) {
    const script *own = self->strategy->state;
    const uint32_t middle = self->call.enough_ns ? 0 : self->call.count / 2;
    for (plant *one = current->plants; one < current->plants + MOST_PLANTS; one++) {
        if (one->call == current->calls && index == middle) {
            one->victim = own->label;
            return one->what;
        }
    }
    return own->misbehave ? own->misbehave(now) : BEHAVES;
}

static uint64_t on_this_machine(uint64_t ns) {
    const double slowness = current->slowness ? current->slowness(current->now_ns) : 1;
    const double jitter = 1 + current->jitter * rng_below(&noise, 1000) / 1000;
    const bool spike = current->spike_period && rng_below(&noise, current->spike_period) == 0;
    return (uint64_t)((double)ns * slowness * jitter) + (spike ? current->spike_ns : 0);
}

static bool has_met(const runner *self, uint32_t index) {
    const bool generates = self->strategy->generates;
    if (generates) {
        answer(self, index, BEHAVES);
    }
    const uint8_t *board = generates ? batch_memory_board(&self->memory, index)
                                     : batch_memory_puzzle(&self->memory, index);
    return board_set_add(&((instance *)self->state)->seen, self->shape, board) != 0;
}

/* Load shows as a delay, unless the strategy sleeps. */
static void add_time(runner *self, uint64_t ns, uint32_t count, outcome *result) {
    const script *own = self->strategy->state;
    const uint64_t delay_ns =
        current->load > 0 ? (uint64_t)((double)ns * current->load * rng_unit(&noise)) : 0;
    current->now_ns += delay_ns;
    self->memory.times[result->call.done / GREATER(self->call.step, 1)] = ns + delay_ns;
    result->ns += ns + delay_ns;
    result->call.cpu_ns += ns - LESSER(count * own->sleep_ns, ns);
    result->call.delay_ns += own->sleep_ns ? 0 : delay_ns;
    result->call.done += count;
}

static void run_step(runner *self, uint64_t deadline_ns, outcome *result) {
    const script *own = self->strategy->state;
    const uint32_t first = result->call.done;
    situation now = {.step = LESSER(self->call.step, self->call.count - first),
                     .calls = ((instance *)self->state)->calls,
                     .instances = own->instances,
                     .code_layout = self->code_layout};
    uint64_t ns = own->startup_ns + (now.calls == 1 && first == 0 ? own->cold_ns : 0);
    misdeed deed = BEHAVES;
    deadline_ns += 3 * self->startup_ns;
    for (uint32_t i = first; i < first + now.step && deed < CRASHES; i++) {
        if (!self->strategy->generates) {
            now.puzzle = batch_memory_puzzle(&self->memory, i);
            now.clues = board_clues(self->shape, now.puzzle);
        }
        now.items = own->startup_ns ? i - first + 1 : ++((instance *)self->state)->items;
        result->call.page_faults += now.items <= own->cold_pages;
        ns += now.items <= own->cold_pages ? 100 * MICROSECOND : 0;
        ns += own->remembers && has_met(self, i)
                  ? 1
                  : own->item_ns + (own->extra_ns ? own->extra_ns(&now) : 0);
        deed = ns > deadline_ns ? HANGS : misdeed_at(self, i, &now);
        if (deed < CRASHES) {
            answer(self, i, deed);
        }
    }
    ns = on_this_machine(ns);
    current->now_ns += deed == HANGS ? deadline_ns : ns;
    if (deed >= CRASHES) {
        OUTCOME_SET(result, deed == HANGS ? OUTCOME_TIMED_OUT : OUTCOME_CRASHED,
                    "died as scripted");
        if (own->startup_ns) { /* A program's answers are lost with it. */
            batch_memory_poison(&self->memory, first ? 0 : self->call.count);
        }
        return;
    }
    add_time(self, GREATER(ns - LESSER(self->startup_ns, ns), 1), now.step, result);
}

static void run_call(runner *self, uint64_t deadline_ns, outcome *result) {
    result->kind = OUTCOME_DONE;
    while (result->kind == OUTCOME_DONE && result->call.done < self->call.count &&
           (!self->call.enough_ns || result->ns < self->call.enough_ns)) {
        run_step(self, deadline_ns, result);
    }
}

const backend *scripted_backend(machine *self) {
    static const runner_ops calls = {.attach = attach,
                                     .detach = detach,
                                     .start = start,
                                     .stop = stop,
                                     .submit = submit,
                                     .wait = run_call};
    static const backend scripted = {.source_kind = "script",
                                     .open = open_script,
                                     .close = close_script,
                                     .add_words = add_words,
                                     .now = virtual_time,
                                     .runner = &calls};
    current = self;
    noise = rng_stream(self->seed, 0);
    return &scripted;
}
