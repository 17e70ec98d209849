#include "gate/gate.h"

#include "cli/commands/commands.h"
#include "cli/datasets.h"
#include "cli/measurement.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    const char *against = args_value(args, OPTION_AGAINST);
    return (!args_value(args, OPTION_DATASET) || datasets_choose(args, work->plan, error)) &&
           (against || FAIL(error, "name the baseline, with --against DIR or --against git:REF")) &&
           gate_enter(context, work, against, args_value(args, OPTION_NEW), error);
}

static int run_gate(const arguments *args) {
    AUTO(gate) self = {0};
    return measurement_run(&(measurement){.config = args->operands.items[0],
                                          .context = &self,
                                          .enter = enter,
                                          .examine = gate_examine,
                                          .conclude = gate_conclude},
                           args);
}

const command gate_command = {
    .name = "gate",
    .usage = "CONFIG --against DIR|git:REF [--new git:REF]",
    .summary = "Compare every strategy of a config with its baseline",
    .details =
        "DIR was made by sbench baseline. The config's [build] command builds git:REF and your "
        "working tree, each in a copy. The exit code is 1 for a wrong answer, and 3 for a "
        "slowdown or a strategy that has vanished.",
    .least_operands = 1,
    .most_operands = 1,
    .options = MEASURING_OPTIONS | TAKES(AGAINST) | TAKES(NEW) | TAKES(DATASET) | TAKES(KNOWN),
    .run = run_gate,
};
