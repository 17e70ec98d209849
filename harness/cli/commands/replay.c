#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "hunt/test_case.h"
#include "os/clock.h"
#include "os/process/wrapper.h"
#include "report/text/crash.h"
#include "report/text/text.h"
#include "report/words.h"

#include <signal.h>
#include <string.h>

enum { MOST_PUZZLES = 1000, MOST_TIMINGS = 10 };

static bool find_shape(const arguments *args, geometry *shape, errmsg *error) {
    const size_t length = strlen(args->operands.items[1]);
    if (length == PENCILMARK_LENGTH) {
        *shape = geometry_of_pencilmarks();
        return true;
    }
    return args_value(args, OPTION_BOX)
               ? choices_shape(args, NULL, shape, error)
               : geometry_for_cells(length, shape) ||
                     FAIL(error,
                          "%zu cells make no board; a 9x9 puzzle has 81, or 729 with pencilmarks",
                          length);
}

static bool read_puzzles(const arguments *args, geometry shape, test_case *asked, errmsg *error) {
    for (uint32_t i = 0; i < asked->count; i++) {
        const char *text = args->operands.items[i + 1];
        if (strlen(text) != geometry_line_length(shape) ||
            !board_from_text(shape, text, test_case_puzzle(asked, i))) {
            return FAIL(error, "a %ux%u puzzle is %u digits and dots%s, not \"%s\"", shape.side,
                        shape.side, geometry_line_length(shape),
                        shape.pencilmarks ? ", with each digit in its own place" : "", text);
        }
    }
    return true;
}

static bool went_well(const checker *solver) {
    return !solver->over && solver->setup.entry->status == STATUS_OK;
}

/* Runs the case, and says how it went if it went well. A single puzzle is timed several times,
 * since the first call of a fresh worker mostly times its page faults. */
static void run_case(checker *solver, const test_case *asked, buffer *success) {
    uint64_t best_ns = test_case_run(asked, solver)->ns;
    if (!went_well(solver)) {
        return;
    }
    const uint64_t unverified = solver->setup.entry->unverified;
    if (unverified) {
        buffer_text(success, "count unverified");
    } else if (asked->count > 1) {
        buffer_format(success, "all %u answers are right", asked->count);
    } else {
        buffer_text(success, "right, with ");
        words_plural(success, solver->memory->counts[0], "solution");
        buffer_format(success, " at limit %ju", (uintmax_t)asked->limit);
    }
    if (solver->setup.settings.wrap) { /* The tool runs once, and its time means nothing. */
        return;
    }
    if (asked->limit > 1 && solver->setup.strategy->traits.needs_grid_check) {
        test_case grids = *asked;
        grids.limit = 1;
        test_case_run(&grids, solver);
    }
    if (asked->count > 1) {
        return;
    }
    const uint64_t stop_at = clock_now() + SECOND / 10;
    for (int i = 0;
         i < MOST_TIMINGS && best_ns < SECOND / 10 && clock_now() < stop_at && went_well(solver);
         i++) {
        const uint64_t ns = test_case_run(asked, solver)->ns;
        best_ns = LESSER(best_ns, ns);
    }
    buffer_text(success, ", in ");
    words_time(success, (double)best_ns);
}

/* Shows the last of the gravest failures, since those of the start-up come before the call's. */
static int print_verdict(const result_entry *entry, const char *success) {
    const result_failure *failure = NULL;
    for (size_t i = 0; i < entry->failure_count; i++) {
        failure = entry->failures[i].kind == entry->status ? &entry->failures[i] : failure;
    }
    buffer text = {0};
    const terminal to = {&text, console_has_colour()};
    AUTO_FREE char *line =
        mem_format("%s: %s: %s", entry->strategy, result_status_name(entry->status),
                   failure ? failure->reason : success);
    terminal_wrap(&to, 0, 2, failure ? TINT_BAD : TINT_NONE, line);
    if (failure) {
        crash_print(failure, &to);
        board_draw(failure, &to);
    }
    return exit_worse(console_print(&text), failure ? EXIT_WRONG : EXIT_FINE);
}

static int judge_and_print(const strategy *subject, geometry shape, const settings *run,
                           const test_case *asked) {
    AUTO(result_entry) entry = result_entry_new(subject->label, "");
    checker *solver = checker_new(
        &(checker_setup){subject, shape, *run, asked->count, CHECK_TO_TEST, &entry, NULL});
    solver->untraced = run->wrap != NULL;
    solver->skips_startup |= run->wrap != NULL;
    AUTO(buffer) success = {0};
    const bool started = checker_start(solver);
    run_case(solver, asked, &success);
    checker_stop(solver);
    const int code = !started || (solver->over && entry.status == STATUS_OK)
                         ? console_outcome(subject->label, &solver->end)
                         : print_verdict(&entry, buffer_string(&success));
    checker_free(solver);
    return code;
}

/* Ctrl-C is for the tool. A plugin that crashed while loading is to do so again under it. */
static void prepare_wrap(const char *wrap, strategy *solver, settings *run) {
    signal(SIGINT, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    mem_replace(&solver->broken, NULL);
    run->wrap = wrap;
    run->timeout_ns = 0;
}

static int replay(const arguments *args) {
    errmsg error;
    AUTO(plan) chosen = {0};
    geometry shape;
    const char *wrap = args_value(args, OPTION_WRAP);
    if (wrap && !wrapper_check(wrap, &error)) {
        error_prefix(&error, "--wrap");
        return console_fail(&error);
    }
    AUTO_STRATEGY *solver =
        choices_strategy(args, &chosen, args->operands.items[0], SECTION_SOLVER, false, &error);
    if (!solver || !find_shape(args, &shape, &error)) {
        return console_fail(&error);
    }
    settings *run = &chosen.run.settings;
    if (wrap) {
        prepare_wrap(wrap, solver, run);
    }
    AUTO(test_case) asked = test_case_new(shape, MOST_PUZZLES);
    asked.count = (uint32_t)args->operands.count - 1;
    asked.limit = run->limit;
    asked.apart = run->batch == 1;
    return read_puzzles(args, shape, &asked, &error) ? judge_and_print(solver, shape, run, &asked)
                                                     : console_fail(&error);
}

const command replay_puzzle_command = {
    .name = "replay",
    .usage = "STRATEGY PUZZLE...",
    .summary = "Run a solver on the puzzle of a failure, and judge its answer",
    .details =
        "Reports print this command. Several puzzles go into one call, or with --set run.batch=1 "
        "into a call each. The exit code is 1 if an answer is wrong, or the solver crashes or "
        "times out. With --wrap the solver runs once, without limits, under a tool such as gdb, "
        "valgrind or 'perf record -g'.",
    .least_operands = 2,
    .most_operands = MOST_PUZZLES + 1,
    .options = STRATEGY_OPTIONS | PROGRAM_OPTIONS | TAKES(BOX) | TAKES(SEED) | TAKES(TIMEOUT) |
               TAKES(LIMIT) | TAKES(SET) | TAKES(WRAP) | TAKES(SANITIZE),
    .meanings = {[OPTION_LAYOUT] = PROGRAM_LAYOUT_MEANING},
    .run = replay,
};
