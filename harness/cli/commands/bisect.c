#include "history/bisect.h"

#include "cli/commands/commands.h"
#include "cli/range_options.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    bisection *self = context;
    return range_options_apply(&self->range, work, args, &gate_command, error) &&
           bisection_open(self, work, args->operands.items[1], args->operands.items[2], error);
}

static bool carry_out(void *context, errmsg *error) {
    return bisection_run(context, error);
}

static int bisect(const arguments *args) {
    AUTO(bisection) self = {0};
    return measurement_run(&(measurement){.config = args->operands.items[0],
                                          .context = &self,
                                          .enter = enter,
                                          .carry_out = carry_out},
                           args);
}

const command bisect_command = {
    .name = "bisect",
    .usage = "CONFIG GOOD BAD",
    .summary = "Find the first commit that is slower or wrong",
    .details = "GOOD and BAD are commits, the older one first. Each commit is built in a copy, and "
               "those that do not build are skipped. The exit code is 1 for a wrong answer, 3 for "
               "a slowdown, and 0 if BAD has neither.",
    .least_operands = 3,
    .most_operands = 3,
    .options = RANGE_OPTIONS,
    .run = bisect,
};
