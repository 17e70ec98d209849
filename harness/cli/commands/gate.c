#include "gate/gate.h"

#include "cli/commands/commands.h"
#include "cli/datasets.h"
#include "cli/measurement.h"
#include "gate/isolation.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    const char *against = args_value(args, OPTION_AGAINST);
    return (!args_value(args, OPTION_DATASET) || datasets_choose(args, work->plan, error)) &&
           (against || FAIL(error, "name the baseline, with --against DIR or --against git:REF")) &&
           gate_enter(context, work, against, error);
}

static bool examine(experiment *work, const char *blindness, void *context, errmsg *error) {
    return isolation_check_origin(context, work, blindness, error);
}

static void conclude(experiment *work, const char *blindness, void *context) {
    isolation_warn(context, work, blindness);
    gate_note_lost_support(&work->result);
}

static int run_gate(const arguments *args) {
    AUTO(gate) self = {0};
    return measurement_run(&(measurement){args->operands.items[0], &self, enter, examine, conclude},
                           args);
}

const command gate_command = {
    .name = "gate",
    .usage = "CONFIG --against DIR|git:REF",
    .summary = "Compare every strategy of a config with its baseline",
    .details =
        "DIR was made by sbench baseline. The config's [build] command builds git:REF and your "
        "working tree, each in a copy. The exit code is 1 for a wrong answer, and 3 for a "
        "slowdown or a strategy that has vanished.",
    .least_operands = 1,
    .most_operands = 1,
    .options = MEASURING_OPTIONS | TAKES(AGAINST) | TAKES(DATASET),
    .run = run_gate,
};
