#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/datasets.h"
#include "cli/measurement.h"
#include "os/locate.h"

/* Generators take --box themselves; for solvers it describes the files of --dataset. */
static bool check_options(const arguments *args, bool generators, errmsg *error) {
    const bool files = args_value(args, OPTION_DATASET);
    if (generators) {
        return !files || FAIL(error, "--dataset is for solvers, and these are generators");
    }
    return files || !(args_value(args, OPTION_BOX) || args_value(args, OPTION_LAYOUT)) ||
           FAIL(error, "--box and --layout describe the files of --dataset, and there is none");
}

static bool is_library_file(const section *part) {
    return !part->origin && !part->command && (part->source || locate_is_path(part->label));
}

/* An option goes to the one side that it suits, as --function does in `compare dlx mine.c`, or else
 * to both. */
static bool apply_options(const arguments *args, const plan *chosen, section *const *sides,
                          errmsg *error) {
    bool ok = true;
    for (int side = OLD; ok && side < SIDES; side++) {
        const section *other = sides[side == OLD ? NEW : OLD];
        const bool compiler = sides[side]->source || !other->source;
        const bool loader = is_library_file(sides[side]) || !is_library_file(other);
        ok = choices_apply(args, (compiler ? COMPILER_OPTIONS : 0) | (loader ? LIBRARY_OPTIONS : 0),
                           chosen, sides[side], error);
    }
    return ok;
}

static bool enter(experiment *work, const arguments *args, void *context, errmsg *error) {
    (void)context;
    const char *box = args_value(args, OPTION_BOX);
    section *sides[SIDES];
    for (int side = OLD; side < SIDES; side++) {
        sides[side] = choices_section(args, work->plan, args->operands.items[side], SECTION_SOLVER);
        if (choices_namesake(work->plan, sides[side])) {
            result_warn(&work->result,
                        "%s is also a generator's label; only the solver is compared.",
                        sides[side]->label);
        }
        if (box) {
            mem_replace(&sides[side]->box, box);
        }
    }
    return apply_options(args, work->plan, sides, error) &&
           datasets_choose(args, work->plan, error) &&
           experiment_enter(work, sides[OLD], sides[NEW], true, error) &&
           check_options(args, work->participants->sides[NEW]->generates, error) &&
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
        "Each is a label of the config, a plugin's name, or the path of a C or C++ file, a .so "
        "file or a program. Without "
        "--config and --dataset, solvers meet the bundled datasets. The exit code is 1 for a "
        "wrong answer and 3 for a slowdown.",
    .least_operands = 2,
    .most_operands = 2,
    .options = MEASURING_OPTIONS | TAKES(CONFIG) | LIBRARY_OPTIONS | COMPILER_OPTIONS |
               TAKES(DATASET) | TAKES(LAYOUT) | TAKES(BOX),
    .run = compare,
};
