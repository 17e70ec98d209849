#include "cli/range_options.h"

#include "base/text.h"
#include "cli/choices.h"
#include "cli/datasets.h"

bool range_options_apply(range_work *range, experiment *work, const arguments *args,
                         const command *gate, errmsg *error) {
    arguments as_gate = *args;
    as_gate.command = gate;
    as_gate.operands.count = 1;
    range->gate_command = choices_command_again(&as_gate, NOT_REPEATED | TAKES(SAMPLES));
    for (EACH(key, args->values[OPTION_SET].items, args->values[OPTION_SET].count)) {
        if (text_starts(*key, "solver.") || text_starts(*key, "generator.")) {
            result_warn(&work->result,
                        "--set %s has no effect on a commit whose own config has that strategy. "
                        "To overrule those, copy the config under a new name.",
                        *key);
        }
    }
    return !args_value(args, OPTION_DATASET) || datasets_choose(args, work->plan, error);
}
