#include "cli/commands/commands.h"
#include "cli/operands.h"

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    (void)context;
    return operands_enter(work, args, "compared", error) &&
           (jobs_count_comparisons(work) ||
            FAIL(error, "--only %s matches neither version and no dataset", work->only.items[0]));
}

static int compare(const arguments *args) {
    return measurement_run(
        &(measurement){.config = args_value(args, OPTION_CONFIG), .enter = enter}, args);
}

const command compare_command = {
    .name = "compare",
    .usage = "OLD NEW",
    .summary = "Say whether NEW is faster than OLD",
    .details =
        "Each is a label of the config, a plugin's name, a command in quotes, or the path of a C "
        "or C++ file, a .so file or a program. Without "
        "--config and --dataset, solvers meet the bundled datasets. The exit code is 1 for a "
        "wrong answer and 3 for a slowdown.",
    .least_operands = 2,
    .most_operands = 2,
    .options = MEASURING_OPTIONS | OPERAND_OPTIONS,
    .run = compare,
};
