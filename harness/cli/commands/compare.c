#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/datasets.h"
#include "cli/measurement.h"
#include "run/jobs.h"

/* Generators take --box themselves; for solvers it describes the files of --dataset. */
static bool check_options(const arguments *args, bool generators, errmsg *error) {
    const bool files = args_value(args, OPTION_DATASET);
    if (generators) {
        return !files || FAIL(error, "--dataset is for solvers, and these are generators");
    }
    return files || !(args_value(args, OPTION_BOX) || args_value(args, OPTION_LAYOUT)) ||
           FAIL(error, "--box and --layout describe the files of --dataset, and there is none");
}

static bool prepare(experiment *work, const arguments *args, void *context, errmsg *error) {
    const contest *both = context;
    const char *box = args_value(args, OPTION_BOX);
    section *sides[SIDES];
    for (int side = OLD; side < SIDES; side++) {
        sides[side] =
            choices_section(args, work->plan, args->operands.items[side], SECTION_SOLVER, error);
        if (!sides[side]) {
            return false;
        }
        if (box) {
            mem_replace(&sides[side]->box, box);
        }
    }
    return datasets_choose(args, work->plan, error) &&
           contest_add(context, work, sides[OLD], sides[NEW], true, error) &&
           check_options(args, both->matches[0].sides[NEW]->generates, error) &&
           contest_prepare(context, work, error) &&
           (contest_size(context, work) || work->result.entry_count ||
            FAIL(error, "--only %s matches neither version and no dataset", work->only.items[0]));
}

static bool measure(experiment *work, void *context, errmsg *error) {
    return contest_run(context, work, error);
}

static int compare(const arguments *args) {
    contest both = {0};
    const int code = measurement_run(
        &(measurement){args_value(args, OPTION_CONFIG), &both, prepare, measure}, args);
    contest_free(&both);
    return code;
}

const command compare_command = {
    .name = "compare",
    .usage = "OLD NEW",
    .summary = "Say whether NEW is faster than OLD",
    .details =
        "Each is a label of the config, a plugin's name or the path of a .so file. Without "
        "--config and --dataset, solvers meet the bundled datasets. The exit code is 1 for a "
        "wrong answer and 3 for a slowdown.",
    .least_operands = 2,
    .most_operands = 2,
    .options = MEASURING_OPTIONS | TAKES(CONFIG) | TAKES(DATASET) | TAKES(LAYOUT) | TAKES(BOX),
    .run = compare,
};
