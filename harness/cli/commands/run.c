#include "cli/commands/commands.h"
#include "cli/measurement.h"
#include "run/rank.h"

static bool prepare(experiment *work, const arguments *args, void *context, errmsg *error) {
    (void)args;
    (void)context;
    return rank_prepare(work, error);
}

static bool measure(experiment *work, void *context, errmsg *error) {
    (void)context;
    return rank_run(work, (const strategy *const *)work->strategies, work->strategy_count, error);
}

static int run(const arguments *args) {
    return measurement_run(&(measurement){args->operands.items[0], NULL, prepare, measure}, args);
}

const command run_command = {
    .name = "run",
    .usage = "CONFIG",
    .summary = "Time and verify the solvers and generators of a config",
    .details = "The word run may be left out. A bare name such as default is a bundled config.",
    .least_operands = 1,
    .most_operands = 1,
    .options = MEASURING_OPTIONS,
    .meanings = {[OPTION_THRESHOLD] = "only recorded: compare and gate act on it",
                 [OPTION_STRICT] = "has no effect: a run has no verdicts"},
    .run = run,
};
