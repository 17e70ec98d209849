#include "run/jobs.h"

#include "run/compare.h"

bool contest_add(contest *self, experiment *work, const section *old, const section *newer,
                 bool any_kind, errmsg *error) {
    strategy *before = experiment_open_strategy(work, old, any_kind, "old", error);
    strategy *after = before ? experiment_open_strategy(work, newer, any_kind, "new", error) : NULL;
    if (!after) {
        return false;
    }
    if (before->broken || after->broken) { /* it could not say what it is */
        before->generates = after->generates = (before->broken ? after : before)->generates;
    }
    const bool only_old_has_task = !newer->count && !newer->box && (old->count || old->box);
    before->task = after->task = any_kind && only_old_has_task ? old : newer;
    *APPEND(self->matches, self->match_count) = (match){{before, after}};
    return before->generates == after->generates ||
           FAIL(error, "%s is a solver and %s a generator; compare two of a kind",
                (before->generates ? after : before)->label,
                (before->generates ? before : after)->label);
}

static bool takes_part(const experiment *work, const match *pair, const char *dataset_label) {
    return pair->sides[NEW]->generates == !dataset_label &&
           (experiment_selects(work, pair->sides[NEW]->label, dataset_label) ||
            experiment_selects(work, pair->sides[OLD]->label, dataset_label));
}

static size_t matches_on(const contest *self, const experiment *work, const char *dataset_label) {
    size_t count = 0;
    for (size_t i = 0; i < self->match_count; i++) {
        count += takes_part(work, &self->matches[i], dataset_label);
    }
    return count;
}

bool contest_prepare(const contest *self, experiment *work, errmsg *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        if (part->kind == SECTION_DATASET && matches_on(self, work, part->label)) {
            ok = experiment_load_dataset(work, part, error);
        }
    }
    return ok && experiment_check_strategies(work, error);
}

size_t contest_size(const contest *self, const experiment *work) {
    size_t count = matches_on(self, work, NULL);
    for (size_t i = 0; i < work->plan->section_count; i++) {
        const section *part = work->plan->sections[i];
        count += part->kind == SECTION_DATASET ? matches_on(self, work, part->label) : 0;
    }
    return count;
}

static bool is_due(const experiment *work, const match *pair, const workload *puzzles) {
    const char *label = puzzles ? puzzles->label : NULL;
    return takes_part(work, pair, label) && (puzzles || experiment_has_turn(work)) &&
           !result_find(&work->result, pair->sides[NEW]->label, label, "new");
}

static bool run_match(experiment *work, const match *pair, workload *puzzles, double alpha,
                      errmsg *error) {
    interleaving fight = {.sides = {experiment_trial(work, pair->sides[OLD], puzzles),
                                    experiment_trial(work, pair->sides[NEW], puzzles)}};
    progress_next(&work->watcher, pair->sides[NEW]->label, puzzles ? puzzles->label : NULL);
    interleave_run(&fight, &work->watcher);
    const bool ok = compare_conclude(&fight, alpha, &work->result, error);
    interleave_free(&fight);
    return ok && experiment_checkpoint(work, error);
}

static workload *group_at(const experiment *work, size_t group) {
    return group < work->workload_count ? work->workloads[group] : NULL;
}

bool contest_run(const contest *self, experiment *work, errmsg *error) {
    /* Bonferroni: each verdict, of whichever shard, gets an equal share of the false alarms. */
    const double alpha = VERDICT_ALPHA / (double)GREATER(contest_size(self, work), 1);
    for (size_t group = 0; group <= work->workload_count; group++) {
        for (size_t i = 0; i < self->match_count; i++) {
            work->watcher.steps += is_due(work, &self->matches[i], group_at(work, group));
        }
    }
    for (size_t group = 0; group <= work->workload_count; group++) {
        workload *puzzles = group_at(work, group);
        for (size_t i = 0; i < self->match_count; i++) {
            if (is_due(work, &self->matches[i], puzzles) &&
                !run_match(work, &self->matches[i], puzzles, alpha, error)) {
                return false;
            }
        }
        if (puzzles && !work->result.added.count) { /* else a gate goes on to rank those */
            *experiment_finished(work, puzzles) = true;
        }
    }
    return true;
}

void contest_free(contest *self) {
    free(self->matches);
}
