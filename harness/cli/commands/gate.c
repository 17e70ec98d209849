#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/datasets.h"
#include "cli/measurement.h"
#include "run/baseline.h"
#include "run/jobs.h"
#include "run/rank.h"
#include "run/revision.h"

#include <string.h>

#define GIT_PREFIX "git:"

typedef struct gate {
    plan old;
    cached_build build;
    contest versions;
    const strategy **newcomers;
    size_t newcomer_count;
} gate;

static bool load_old(gate *self, experiment *work, const char *against, errmsg *error) {
    if (!against) {
        return FAIL(error, "name the baseline, with --against DIR or --against git:REF");
    }
    work->result.against = mem_text(against);
    return text_starts(against, GIT_PREFIX)
               ? revision_load(&self->old, &self->build, work->plan, against + strlen(GIT_PREFIX),
                               &work->watcher, error)
               : baseline_load(&self->old, against, error);
}

/* A change in what both sides share cannot show. */
static void warn_of_sharing(const gate *self, const experiment *work) {
    const strategy *const *sides = self->versions.matches[self->versions.match_count - 1].sides;
    char *common = library_shared_link(&sides[OLD]->library, &sides[NEW]->library);
    if (self->build.checkout && !revision_supplies(&self->build, sides[OLD]->section)) {
        console_note("%s does not come from %s, so both of its sides run today's files",
                     sides[NEW]->label, work->result.against);
    } else if (common) {
        console_note("both sides of %s load today's %s; to compare that too, link it by name, with "
                     "a run path that starts with $ORIGIN",
                     sides[NEW]->label, common);
    }
    free(common);
}

static bool enter(gate *self, experiment *work, const section *today, errmsg *error) {
    const section *old = plan_find(&self->old, today->kind, today->label);
    if (old) {
        const bool added = contest_add(&self->versions, work, old, today, false, error);
        if (added) {
            warn_of_sharing(self, work);
        }
        return added;
    }
    const strategy *newcomer = experiment_open_strategy(work, today, false, NULL, error);
    *APPEND(self->newcomers, self->newcomer_count) = newcomer;
    strings_add(&work->result.added, today->label);
    return newcomer != NULL;
}

/* The datasets that an old solver ran on may have vanished with it. */
static bool is_wanted(const experiment *work, const section *old) {
    return experiment_selects(work, old->label, NULL) || rank_needs(work, old);
}

static bool prepare(experiment *work, const arguments *args, void *context, errmsg *error) {
    gate *self = context;
    bool ok = (!args_value(args, OPTION_DATASET) || datasets_choose(args, work->plan, error)) &&
              load_old(self, work, args_value(args, OPTION_AGAINST), error);
    for (size_t i = 0; ok && i < self->old.section_count; i++) {
        const section *old = self->old.sections[i];
        if (!plan_find(work->plan, old->kind, old->label) && is_wanted(work, old)) {
            strings_add(&work->result.vanished, old->label);
        }
    }
    ok = ok && (work->result.vanished.count || rank_check(work, error));
    for (size_t i = 0; ok && i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        if (rank_needs(work, part)) {
            ok = section_is_strategy(part) ? enter(self, work, part, error)
                                           : experiment_load_dataset(work, part, error);
        }
    }
    return ok && experiment_check_strategies(work, error);
}

/* A solver that no longer takes a dataset has vanished from it. */
static void note_lost_support(result_set *result) {
    for (size_t i = 0; i < result->comparison_count; i++) {
        const result_comparison *one = &result->comparisons[i];
        const result_entry *old = result_side(result, one, false);
        const result_entry *today = result_side(result, one, true);
        if (old && today && today->status == STATUS_UNSUPPORTED &&
            old->status != STATUS_UNSUPPORTED) {
            strings_adopt(&result->vanished,
                          mem_format("%s%s%s", one->new_label, one->dataset ? " on " : "",
                                     one->dataset ? one->dataset : ""));
        }
    }
}

/* A strategy without a baseline has nothing to be slower than, but it can still be wrong. */
static bool measure(experiment *work, void *context, errmsg *error) {
    const gate *self = context;
    const bool finished = contest_run(&self->versions, work, error);
    note_lost_support(&work->result);
    return finished && rank_run(work, self->newcomers, self->newcomer_count, error);
}

static int run_gate(const arguments *args) {
    gate self = {0};
    plan_init(&self.old);
    const int code =
        measurement_run(&(measurement){args->operands.items[0], &self, prepare, measure}, args);
    free(self.newcomers);
    contest_free(&self.versions);
    build_cache_close(&self.build);
    plan_free(&self.old);
    return code;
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
