#include "gate/gate.h"

#include "base/text.h"
#include "builds/baseline.h"
#include "builds/revision.h"

#include <string.h>

#define GIT_PREFIX "git:"

/* A change in what both sides share cannot show. */
static void warn_of_sharing(const gate *self, experiment *work) {
    const strategy *const *sides = work->participants[work->participant_count - 1].sides;
    AUTO_FREE char *common = library_shared_link(&sides[OLD]->library, &sides[NEW]->library);
    if (self->build.checkout && !revision_supplies(&self->build, sides[OLD]->section)) {
        result_warn(&work->result,
                    "%s does not come from %s, so both of its sides run today's files.",
                    sides[NEW]->label, work->result.against);
    } else if (common) {
        result_warn(&work->result, "Both sides of %s load today's %s.", sides[NEW]->label, common);
    } else {
        return;
    }
    strings_add_once(&work->result.not_isolated, sides[NEW]->label);
}

/* A strategy without an old version has nothing to be slower than, but it can still be wrong. */
static bool enter(gate *self, experiment *work, const section *today, errmsg *error) {
    const section *old = plan_find(&self->old, today->kind, today->label);
    if (!experiment_enter(work, old, today, false, error)) {
        return false;
    }
    if (old) {
        warn_of_sharing(self, work);
    } else {
        strings_add(&work->result.added, today->label);
    }
    return true;
}

/* The datasets that an old solver ran on may have vanished with it. */
static bool is_wanted(const experiment *work, const section *old) {
    return experiment_selects(work, old->label, NULL) || experiment_needs(work, old);
}

bool gate_enter(gate *self, experiment *work, const char *against, errmsg *error) {
    plan_init(&self->old);
    work->result.against = mem_text(against);
    bool ok = text_starts(against, GIT_PREFIX)
                  ? revision_load(&self->old, &self->build, work->plan,
                                  against + strlen(GIT_PREFIX), &work->watcher, error)
                  : baseline_load(&self->old, against, error);
    for (size_t i = 0; ok && i < self->old.section_count; i++) {
        const section *old = self->old.sections[i];
        if (!plan_find(work->plan, old->kind, old->label) && is_wanted(work, old)) {
            strings_add(&work->result.vanished, old->label);
        }
    }
    ok = ok && (work->result.vanished.count || experiment_check_plan(work, error));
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
    plan_free(&self->old);
}
