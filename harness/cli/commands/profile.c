#include "cli/commands/commands.h"
#include "cli/operands.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    (void)context;
    work->profiles = true;
    return operands_enter(work, args, "profiled", error) &&
           (jobs_count(work) || FAIL(error, "--only %s matches neither the strategy nor a dataset",
                                     work->only.items[0]));
}

static int profile(const arguments *args) {
    return measurement_run(
        &(measurement){.config = args_value(args, OPTION_CONFIG), .enter = enter}, args);
}

const command profile_command = {
    .name = "profile",
    .usage = "STRATEGY",
    .summary = "Show where the time goes, by function and by line",
    .details =
        "STRATEGY is a label of the config, a plugin's name, or the path of a C or C++ file "
        "or a .so file. Without --config and --dataset, a solver meets the bundled datasets. "
        "It is timed for --time, and then sampled for as long.",
    .least_operands = 1,
    .most_operands = 1,
    .options = MEASURING_OPTIONS | OPERAND_OPTIONS,
    .meanings = {[OPTION_THRESHOLD] = "only recorded: compare and gate act on it",
                 [OPTION_STRICT] = "has no effect: a profile has no verdicts"},
    .run = profile,
};
