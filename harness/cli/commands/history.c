#include "history/history.h"

#include "cli/commands/commands.h"
#include "cli/range_options.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    uint64_t samples = HISTORY_USUAL_SAMPLES;
    return args_number(args, OPTION_SAMPLES, 2, HISTORY_MOST_SAMPLES, &samples, error) &&
           range_options_apply(context, work, args, &gate_command, error) &&
           history_open(context, work, args->operands.items[1], samples, error);
}

static bool carry_out(void *context, errmsg *error) {
    return history_run(context, error);
}

static int history(const arguments *args) {
    AUTO(range_work) self = {0};
    return measurement_run(&(measurement){.config = args->operands.items[0],
                                          .context = &self,
                                          .enter = enter,
                                          .carry_out = carry_out},
                           args);
}

const command history_command = {
    .name = "history",
    .usage = "CONFIG A..B [--samples N]",
    .summary = "Chart speed over a range of commits, and mark the steps",
    .details = "All commits from A to B are built in copies and measured now, or 50 evenly spaced "
               "ones if there are more. The exit code is 1 if one of them is wrong.",
    .least_operands = 2,
    .most_operands = 2,
    .options = RANGE_OPTIONS | TAKES(SAMPLES),
    .run = history,
};
