#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "os/clock.h"
#include "report/text/text.h"
#include "report/words.h"
#include "run/test_case.h"

#include <string.h>

enum { MOST_PUZZLES = 1000, MOST_TIMINGS = 10 };

static bool find_shape(const arguments *args, geometry *shape, errmsg *error) {
    const size_t length = strlen(args->operands.items[1]);
    return args_value(args, OPTION_BOX)
               ? choices_shape(args, NULL, shape, error)
               : geometry_for_cells(length, shape) ||
                     FAIL(error, "%zu cells make no board; a 9x9 puzzle has 81", length);
}

static bool read_puzzles(const arguments *args, geometry shape, probe *asked, errmsg *error) {
    reference *solver = reference_new(shape);
    bool ok = true;
    for (uint32_t i = 0; ok && i < asked->count; i++) {
        const char *text = args->operands.items[i + 1];
        uint8_t *puzzle = asked->puzzles + (size_t)i * shape.cells;
        ok = (strlen(text) == shape.cells && board_from_text(shape, text, puzzle)) ||
             FAIL(error, "a %ux%u puzzle is %u digits and dots, not \"%s\"", shape.side, shape.side,
                  shape.cells, text);
        asked->known[i] = ok ? reference_bound(solver, puzzle, asked->limit) : 0;
    }
    reference_free(solver);
    return ok;
}

/* A `function` need give its grids only at limit 1. */
static void judge(runner *at, probe *asked, finding *first) {
    test_case_run(at, asked, first);
    if (first->kind == STATUS_OK && asked->limit > 1 && at->strategy->section->function) {
        probe grids = *asked;
        grids.limit = 1;
        test_case_run(at, &grids, first);
    }
}

/* The first call of a fresh worker mostly times its page faults. */
static void add_success(runner *at, const probe *asked, buffer *line) {
    const uint64_t stop_at = clock_now() + SECOND / 10;
    uint64_t best_ns = at->memory.times[0];
    finding again = {.kind = STATUS_OK};
    for (int i = 0; i < MOST_TIMINGS && asked->count == 1 && best_ns < SECOND / 10 &&
                    clock_now() < stop_at && again.kind == STATUS_OK;
         i++) {
        test_case_run(at, asked, &again);
        best_ns = again.kind == STATUS_OK ? LESSER(best_ns, at->memory.times[0]) : best_ns;
    }
    if (asked->count > 1) {
        buffer_format(line, "all %u answers are right", asked->count);
        return;
    }
    if (asked->known[0] >= REFERENCE_AT_LEAST) {
        buffer_text(line, "count unverified");
    } else {
        buffer_text(line, "right, with ");
        words_plural(line, asked->known[0], "solution");
        buffer_format(line, " at limit %ju", (uintmax_t)asked->limit);
    }
    buffer_text(line, ", in ");
    words_time(line, (double)best_ns);
}

static int judge_and_print(runner *at, probe *asked) {
    outcome started;
    finding first;
    if (!runner_start(at, &started)) {
        return console_outcome(at->strategy->label, &started);
    }
    judge(at, asked, &first);
    if (first.aborted || first.kind == STATUS_UNSUPPORTED) {
        console_note("%s: %s", at->strategy->label, first.found.reason);
        return EXIT_ERROR;
    }
    const bool failed = first.kind != STATUS_OK;
    buffer text = {0};
    buffer line = {0};
    const terminal to = {&text, console_has_colour()};
    buffer_format(&line, "%s: %s: ", at->strategy->label, result_status_name(first.kind));
    if (failed) {
        buffer_text(&line, first.found.reason);
    } else {
        add_success(at, asked, &line);
    }
    terminal_wrap(&to, 0, 2, failed ? TINT_BAD : TINT_NONE, line.data);
    if (failed) {
        result_failure failure = test_case_failure(at, asked, &first);
        board_draw(&failure, &to);
        result_failure_free(&failure);
    }
    buffer_free(&line);
    return exit_worse(console_print(&text), failed ? EXIT_WRONG : EXIT_FINE);
}

static int replay(const arguments *args) {
    errmsg error;
    plan chosen;
    geometry shape;
    strategy *solver =
        choices_strategy(args, &chosen, args->operands.items[0], SECTION_SOLVER, false, &error);
    const settings *run = &chosen.run.settings;
    const uint32_t count = (uint32_t)args->operands.count - 1;
    probe asked = {mem_alloc(count, MAX_CELLS), mem_alloc(count, sizeof(uint64_t)), count,
                   run->limit, run->batch == 1};
    runner *at =
        solver && find_shape(args, &shape, &error) && read_puzzles(args, shape, &asked, &error)
            ? runner_new(solver, shape, run, count, &error)
            : NULL;
    const int code = at ? judge_and_print(at, &asked) : console_fail(&error);
    runner_free(at);
    free(asked.puzzles);
    free(asked.known);
    strategy_free(solver);
    plan_free(&chosen);
    return code;
}

const command replay_puzzle_command = {
    .name = "replay",
    .usage = "STRATEGY PUZZLE...",
    .summary = "Run a solver on the puzzle of a failure, and judge its answer",
    .details =
        "Reports print this command. Several puzzles go into one call, or with --set run.batch=1 "
        "into a call each. The exit code is 1 if an answer is wrong, or the solver crashes or "
        "times out.",
    .least_operands = 2,
    .most_operands = MOST_PUZZLES + 1,
    .options = STRATEGY_OPTIONS | PROGRAM_OPTIONS | TAKES(BOX) | TAKES(SEED) | TAKES(TIMEOUT) |
               TAKES(LIMIT) | TAKES(SET),
    .meanings = {[OPTION_LAYOUT] = PROGRAM_LAYOUT_MEANING},
    .run = replay,
};
