#include "check/arbiter.h"

#include "check/judge.h"
#include "exec/backend/options.h"
#include "exec/backend/runner.h"
#include "os/clock.h"
#include "os/locate.h"

#include <string.h>

#define FIRST_DEADLINE_NS (10 * SECOND)
#define PROOF_OPTION "check_proof"

enum { MOST_HALVINGS = 6, MOST_SOLUTIONS = 100, DIGIT_GROUPS = 3 };

char *arbiter_locate(void) {
    char *path = locate_plugin(ARBITER_PLUGIN, ".", IGNORE_ERROR);
    if (path && !locate_is_bundled(path)) {
        free(path);
        return NULL;
    }
    return path;
}

/* A copy or an older version may lie in a file of any name, but it still has this option. */
bool arbiter_is(const strategy *subject) {
    return options_find(&subject->info, PROOF_OPTION) < subject->info.option_count;
}

/* Without its plain search, the plugin shares no search or deduction with another solver. */
static strategy *open_plugin(plan *own) {
    plan_init(own);
    section *part = plan_add(own, SECTION_SOLVER, ARBITER_PLUGIN, ".");
    part->plugin = arbiter_locate();
    const bool ok =
        part->plugin &&
        plan_override(own, "solver." ARBITER_PLUGIN ".option.search=no", IGNORE_ERROR) &&
        plan_override(own, "solver." ARBITER_PLUGIN ".option." PROOF_OPTION "=yes", IGNORE_ERROR);
    return ok ? strategy_open(part, &own->run.settings, false, IGNORE_ERROR) : NULL;
}

/* Returns the plugin's count and writes its grid, or returns SBENCH_GAVE_UP. */
static uint64_t call_plugin(arbiter *self, geometry shape, const uint8_t *puzzle, uint64_t limit,
                            uint8_t *grid) {
    AUTO(plan) own = {0};
    AUTO_STRATEGY *plugin = open_plugin(&own);
    if (!plugin) {
        return SBENCH_GAVE_UP;
    }
    uint64_t count = SBENCH_GAVE_UP;
    outcome ended;
    AUTO_FREE runner *worker = mem_alloc(1, sizeof *worker);
    *worker =
        (runner){.strategy = plugin, .shape = shape, .settings = own.run.settings, .capacity = 1};
    if (runner_open(worker, IGNORE_ERROR) && runner_start(worker, &ended)) {
        memcpy(worker->memory.puzzles, puzzle, shape.cells);
        runner_submit(worker, (call_request){.count = 1, .step = 1, .limit = limit});
        runner_wait(worker, FIRST_DEADLINE_NS >> LESSER(self->timeouts, MOST_HALVINGS), &ended);
        self->timeouts += ended.kind == OUTCOME_TIMED_OUT;
        if (ended.kind == OUTCOME_DONE) {
            count = worker->memory.counts[0];
            memcpy(grid, worker->memory.boards, shape.cells);
        }
    }
    runner_close(worker);
    return count;
}

/* How many solutions the reference solver itself finds near a known one. Filling in a third of the
 * digits makes a hard board easy, and any two digits stay open in one of the three tries. */
static uint64_t count_nearby(geometry shape, const uint8_t *puzzle, const uint8_t *grid,
                             uint64_t limit) {
    reference *solver = reference_new(shape);
    uint64_t most = 1;
    for (unsigned group = 0; group < DIGIT_GROUPS && most < limit; group++) {
        uint8_t easier[MAX_CELLS];
        for (uint32_t cell = 0; cell < shape.cells; cell++) {
            easier[cell] = grid[cell] % DIGIT_GROUPS == group ? grid[cell] : puzzle[cell];
        }
        const uint64_t found = judge_ask_reference(solver, easier, limit).solutions;
        most = GREATER(most, found);
    }
    reference_free(solver);
    return most;
}

known_count arbiter_ask(arbiter *self, geometry shape, const uint8_t *puzzle, uint64_t limit,
                        known_count known) {
    const uint64_t asked = LESSER(limit, MOST_SOLUTIONS);
    if (!known.undecided || shape.side <= 9 || known.solutions >= asked) {
        return known;
    }
    uint8_t grid[MAX_CELLS];
    const uint64_t count = call_plugin(self, shape, puzzle, asked, grid);
    const answer given = {.puzzle = puzzle, .grid = grid, .count = count, .limit = asked};
    flaw ignored;
    if (judge_grid(shape, &given, &ignored) >= RULING_GAVE_UP || count < known.solutions) {
        return known;
    }
    const bool exact = count < asked;
    return (known_count){
        .solutions = (uint32_t)count,
        .exact = exact,
        .undecided = !exact && asked < limit,
        .on_trust = exact || count_nearby(shape, puzzle, grid, asked) < asked,
    };
}

known_count arbiter_admit(const strategy *subject, known_count known, bool solved) {
    if (known.on_trust && (arbiter_is(subject) || (solved && known.solutions == 0))) {
        return (known_count){.solutions = LESSER(known.solutions, 1), .undecided = true};
    }
    return known;
}
