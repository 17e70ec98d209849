#include "cli/puzzle_input.h"

#include "cli/console.h"

reader *puzzle_input_open(const arguments *args, errmsg *error) {
    const read_options options = {
        .box = args_value(args, OPTION_BOX),
        .layout = args_value(args, OPTION_LAYOUT),
        .skip = args_value(args, OPTION_SKIP_INVALID) ? console_skipped : NULL,
        .warn = console_warned,
        .takes_pencilmarks = true,
    };
    return reader_open(args->operands.count ? args->operands.items[0] : "-", &options, error);
}

int puzzle_input_solve(const arguments *args, solving order, uint64_t limit) {
    errmsg error;
    AUTO(plan) chosen = {0};
    const char *name = args_value(args, OPTION_SOLVER);
    name = name ? name : solving_usual_solver(reader_shape(order.source));
    AUTO_STRATEGY *solver = choices_strategy(args, &chosen, name, SECTION_SOLVER, false, &error);
    if (!solver || !choices_threads(args, &order.workers, &error)) {
        return console_fail(&error);
    }
    outcome ended;
    order.solver = solver;
    order.settings = chosen.run.settings;
    order.settings.limit = limit;
    order.settings.timeout_ns = 0;
    const uint64_t unverified = solving_run(&order, &ended);
    if (unverified) {
        console_note("%s found no solution for %ju of the puzzles, and the reference solver "
                     "could not decide whether that is right",
                     name, (uintmax_t)unverified);
    }
    return console_outcome(name, &ended);
}
