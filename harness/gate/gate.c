#include "gate/gate.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/baseline.h"
#include "builds/git.h"
#include "builds/revision.h"
#include "config/config.h"
#include "gate/isolation.h"
#include "result/fields.h"

#include <string.h>

/* A strategy without an old version has nothing to be slower than, but it can still be wrong. */
static bool enter(gate *self, experiment *work, const section *today, errmsg *error) {
    const section *old = plan_find(&self->old, today->kind, today->label);
    const size_t open_before = work->strategy_count;
    if (!experiment_enter(work, old, todays_build_section(&self->today, today), false, error)) {
        self->unbuilt = old && work->strategy_count == open_before ? UNBUILT_OLD : UNBUILT_NEW;
        return false;
    }
    if (!old) {
        strings_add(&work->result.added, today->label);
    }
    return true;
}

/* The datasets that an old solver ran on may have vanished with it. */
static bool is_wanted(const experiment *work, const section *old) {
    return experiment_selects(work, old->label, NULL) || experiment_needs(work, old);
}

static void warn_of_builds(const gate *self, experiment *work) {
    if (self->today.needs_ignored_files) {
        result_warn(&work->result,
                    "Today's binaries were measured as they lie, and may be stale: the [build] "
                    "command needs files that git ignores, which a copy of the working tree lacks. "
                    "Commit those files, or have the command make them.");
    }
    AUTO(plan) then = {0};
    plan_init(&then);
    const section *today = plan_find(work->plan, SECTION_BUILD, "");
    const section *old = self->old.path && config_load(&then, self->old.path, IGNORE_ERROR)
                             ? plan_find(&then, SECTION_BUILD, "")
                             : NULL;
    if (today && old && !text_same(today->command, old->command)) {
        result_warn(&work->result,
                    "The old commit has another [build] command, \"%.200s\". Today's built both "
                    "sides, so a change made by the command itself is not measured. To measure it, "
                    "gate against a baseline that was made at that commit.",
                    old->command);
    }
}

static bool open_old(gate *self, experiment *work, const char *against, bool is_new_a_commit,
                     errmsg *error) {
    plan_init(&self->old);
    if (!text_starts(against, GIT_PREFIX)) {
        return baseline_load(&self->old, &self->kept, against, error);
    }
    const revision wanted = {against + strlen(GIT_PREFIX), .adopts_todays = is_new_a_commit};
    AUTO_FREE char *folder = path_folder(work->plan->path);
    return revision_load(&self->old, &self->build, work->plan, wanted, &work->watcher, error) &&
           (self->working_tree = git_top(folder, error));
}

static void note_vanished(const gate *self, experiment *work, const plan *newer) {
    for (EACH(old, self->old.sections, self->old.section_count)) {
        if (!plan_find(newer, (*old)->kind, (*old)->label) && is_wanted(work, *old)) {
            strings_add(&work->result.vanished, (*old)->label);
        }
    }
}

static bool open_new(gate *self, experiment *work, const char *newer, errmsg *error) {
    const result_baseline *rival = self->build.checkout ? NULL : &self->kept;
    if (newer && !todays_build_open_commit(&self->today, work->plan, newer + strlen(GIT_PREFIX),
                                           rival, &work->watcher, error)) {
        self->unbuilt = UNBUILT_NEW;
        return false;
    }
    note_vanished(self, work, newer ? &self->today.strategies : work->plan);
    return (work->result.vanished.count || experiment_check_plan(work, error)) &&
           (newer || todays_build_open(&self->today, work->plan, rival, &work->watcher, error));
}

static void note_absence(experiment *work, const section *part) {
    if (!strings_contain(&work->result.vanished, part->label)) {
        result_warn(&work->result, "Neither side has %s, so it was not measured.", part->label);
        strings_add_once(&work->result.not_isolated, part->label);
    }
}

static void note_commits(const gate *self, result_set *result, bool is_new_a_commit) {
    if (is_new_a_commit) {
        mem_replace(&result->commit, self->today.build.commit);
        result->dirty = false;
    }
    for (EACH(one, result->strategies, result->strategy_count)) {
        const bool is_old = text_same(one->side, "old");
        mem_replace(&one->commit, is_old ? self->build.commit : result->commit);
        one->dirty = !is_old && result->dirty;
    }
}

bool gate_enter(gate *self, experiment *work, const char *against, const char *newer,
                errmsg *error) {
    work->result.against = mem_text(against);
    if (newer && !text_starts(newer, GIT_PREFIX)) {
        return FAIL(error, "--new takes a commit, as in --new " GIT_PREFIX "%s", newer);
    }
    if (!open_old(self, work, against, newer, error)) {
        self->unbuilt = UNBUILT_OLD;
        return false;
    }
    if (!open_new(self, work, newer, error)) {
        return false;
    }
    warn_of_builds(self, work);
    for (EACH(part, work->plan->sections, work->plan->section_count)) {
        if (!experiment_needs(work, *part)) {
            continue;
        }
        if (newer && !plan_find(&self->today.strategies, (*part)->kind, (*part)->label)) {
            note_absence(work, *part);
        } else if (!enter(self, work, *part, error)) {
            return false;
        }
    }
    note_commits(self, &work->result, newer);
    return true;
}

bool gate_examine(experiment *work, const char *blindness, void *self, errmsg *error) {
    return isolation_check_origin(self, work, blindness, error);
}

/* A solver that no longer takes a dataset has vanished from it. */
void gate_conclude(experiment *work, const char *blindness, void *self) {
    isolation_warn(self, work, blindness);
    result_set *result = &work->result;
    for (EACH(one, result->comparisons, result->comparison_count)) {
        const result_entry *old = result_side(result, one, false);
        const result_entry *today = result_side(result, one, true);
        if (old && today && today->status == STATUS_UNSUPPORTED &&
            old->status != STATUS_UNSUPPORTED) {
            strings_adopt(&result->vanished, result_comparison_name(one));
        }
    }
}

void gate_free(gate *self) {
    build_cache_close(&self->build);
    todays_build_free(&self->today);
    plan_free(&self->old);
    record_free(&baseline_record, &self->kept);
    free(self->working_tree);
}
