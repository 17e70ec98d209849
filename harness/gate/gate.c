#include "gate/gate.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/baseline.h"
#include "builds/git.h"
#include "builds/revision.h"
#include "config/config.h"
#include "result/fields.h"

#include <string.h>

#define GIT_PREFIX "git:"

/* A strategy without an old version has nothing to be slower than, but it can still be wrong. */
static bool enter(gate *self, experiment *work, const section *today, errmsg *error) {
    const section *old = plan_find(&self->old, today->kind, today->label);
    if (!experiment_enter(work, old, todays_build_section(&self->today, today), false, error)) {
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

bool gate_enter(gate *self, experiment *work, const char *against, errmsg *error) {
    plan_init(&self->old);
    work->result.against = mem_text(against);
    bool ok = text_starts(against, GIT_PREFIX)
                  ? revision_load(&self->old, &self->build, work->plan,
                                  against + strlen(GIT_PREFIX), &work->watcher, error)
                  : baseline_load(&self->old, &self->kept, against, error);
    if (ok && self->build.checkout) {
        AUTO_FREE char *folder = path_folder(work->plan->path);
        self->working_tree = git_top(folder, error);
        ok = self->working_tree != NULL;
    }
    for (size_t i = 0; ok && i < self->old.section_count; i++) {
        const section *old = self->old.sections[i];
        if (!plan_find(work->plan, old->kind, old->label) && is_wanted(work, old)) {
            strings_add(&work->result.vanished, old->label);
        }
    }
    ok = ok && (work->result.vanished.count || experiment_check_plan(work, error)) &&
         todays_build_open(&self->today, work->plan, self->build.checkout ? NULL : &self->kept,
                           &work->watcher, error);
    if (ok) {
        warn_of_builds(self, work);
    }
    for (size_t i = 0; ok && i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        ok = !experiment_needs(work, part) || enter(self, work, part, error);
    }
    return ok;
}

void gate_note_lost_support(result_set *result) {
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
