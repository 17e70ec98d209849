#include "builds/baseline.h"

#include "builds/today.h"
#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "gate/used_files.h"

static int keep_strategies(experiment *work, const todays_build *today, const arguments *args,
                           errmsg *error) {
    const char *folder = args->operands.items[1];
    for (size_t i = 0; i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        if (!section_is_strategy(part)) {
            continue;
        }
        strategy *opened = strategy_open(todays_build_section(today, part),
                                         &work->plan->run.settings, false, error);
        if (!opened) {
            return console_fail(error);
        }
        result_strategy seen = {0};
        if (!used_files_find_alone(opened, work->plan, &seen, error)) {
            console_note("cannot see which other files %s uses, so they are not kept (%s)",
                         part->label, error->text);
        }
        if (!opened->traits.has_files && !seen.file_count) { /* It would be compared with itself. */
            console_note(
                "%s %s is left out: \"%s\" uses no file to keep; name the program by its path",
                section_kind_name(part->kind), part->label, opened->source);
            strategy_free(opened);
            continue;
        }
        experiment_adopt(work, opened, NULL);
        used_files_of(work, opened)->files = seen.files;
        used_files_of(work, opened)->file_count = seen.file_count;
        if (opened->broken) {
            console_note("%s: %s; no baseline was made", opened->label, opened->broken);
            return EXIT_WRONG;
        }
    }
    if (!work->strategy_count) {
        error_set(error, "%s has no solver or generator to keep", work->plan->path);
        return console_fail(error);
    }
    if (!baseline_save(work->strategies, &work->result, today, folder, error)) {
        return console_fail(error);
    }
    if (!args_value(args, OPTION_QUIET)) {
        console_note("kept %zu %s in %s", work->strategy_count,
                     work->strategy_count == 1 ? "strategy" : "strategies", folder);
    }
    return EXIT_FINE;
}

static int baseline(const arguments *args) {
    errmsg error;
    AUTO(plan) chosen = {0};
    if (!choices_plan(args, args->operands.items[0], &chosen, &error)) {
        return console_fail(&error);
    }
    AUTO(todays_build) today = {0};
    if (!todays_build_open(&today, &chosen, NULL, &(progress){0}, &error)) {
        return console_fail(&error);
    }
    AUTO(experiment) work = {.plan = &chosen};
    experiment_begin(&work, "baseline");
    work.result.config = mem_text(args->operands.items[0]);
    return keep_strategies(&work, &today, args, &error);
}

const command baseline_command = {
    .name = "baseline",
    .usage = "CONFIG DIR",
    .summary = "Keep today's plugins in DIR, for a later gate",
    .details = "If the config has a [build] command, that builds them first. Nothing is measured: "
               "sbench gate measures the kept binaries beside the new ones.",
    .least_operands = 2,
    .most_operands = 2,
    .options = TAKES(SET) | TAKES(QUIET),
    .run = baseline,
};
