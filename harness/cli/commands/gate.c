#include "gate/gate.h"

#include "cli/commands/commands.h"
#include "cli/datasets.h"
#include "cli/measurement.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    const char *against = args_value(args, OPTION_AGAINST);
    return (!args_value(args, OPTION_DATASET) || datasets_choose(args, work->plan, error)) &&
           (against || FAIL(error, "name the baseline, with --against DIR or --against git:REF")) &&
           gate_enter(context, work, against, error);
}

static int run_gate(const arguments *args) {
    AUTO(gate) self = {0};
    return measurement_run(
        &(measurement){args->operands.items[0], &self, enter, gate_note_lost_support}, args);
}

const command gate_command = {
    .name = "gate",
    .usage = "CONFIG --against DIR|git:REF",
    .summary = "Compare every strategy of a config with its baseline",
    .details =
        "DIR was made by sbench baseline. git:REF is built with the config's [build] command, "
        "outside your working tree. The exit code is 1 for a wrong answer, and 3 for a "
        "slowdown or a strategy that has vanished.",
    .least_operands = 1,
    .most_operands = 1,
    .options = MEASURING_OPTIONS | TAKES(AGAINST) | TAKES(DATASET),
    .run = run_gate,
};
