#include "cli/commands/commands.h"
#include "cli/measurement.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    (void)args;
    (void)context;
    bool ok = experiment_check_plan(work, error);
    for (size_t i = 0; ok && i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        ok = !experiment_needs(work, part) || experiment_enter(work, NULL, part, false, error);
    }
    return ok;
}

static int run(const arguments *args) {
    return measurement_run(&(measurement){.config = args->operands.items[0], .enter = enter}, args);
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
