#include "cli/operands.h"

#include "cli/datasets.h"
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
    if (!sides[OLD]) {
        return choices_apply(args, COMPILER_OPTIONS | LIBRARY_OPTIONS | SOLVER_OPTIONS, chosen,
                             sides[NEW], error);
    }
    bool ok = true;
    for (int side = OLD; ok && side < SIDES; side++) {
        const section *other = sides[side == OLD ? NEW : OLD];
        const bool compiler = sides[side]->source || !other->source;
        const bool loader = is_library_file(sides[side]) || !is_library_file(other);
        const bool declares = sides[side]->command || sides[side]->function ||
                              (loader && args_value(args, OPTION_FUNCTION));
        ok = choices_apply(args,
                           (compiler ? COMPILER_OPTIONS : 0) | (loader ? LIBRARY_OPTIONS : 0) |
                               TAKES(SOLUTIONS) | (declares ? TAKES(PENCILMARKS) : 0) |
                               (sides[side]->command || !other->command ? TAKES(PERSISTENT) : 0),
                           chosen, sides[side], error);
    }
    return ok;
}

bool operands_enter(experiment *work, const arguments *args, const char *verb, errmsg *error) {
    const char *box = args_value(args, OPTION_BOX);
    section *sides[SIDES] = {NULL};
    const int first = args->operands.count == SIDES ? OLD : NEW;
    for (int side = first; side < SIDES; side++) {
        sides[side] =
            choices_section(args, work->plan, args->operands.items[side - first], SECTION_SOLVER);
        if (choices_namesake(work->plan, sides[side])) {
            result_warn(&work->result, "%s is also a generator's label; only the solver is %s.",
                        sides[side]->label, verb);
        }
        if (box) {
            mem_replace(&sides[side]->box, box);
        }
    }
    return apply_options(args, work->plan, sides, error) &&
           datasets_choose(args, work->plan, error) &&
           experiment_enter(work, sides[OLD], sides[NEW], true, error) &&
           check_options(args, work->participants->sides[NEW]->generates, error);
}
