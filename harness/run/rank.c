#include "run/rank.h"

#include "run/timing.h"

#include <string.h>

typedef struct entrants {
    const strategy *const *items;
    size_t count;
} entrants;

bool rank_needs(const experiment *self, const section *part) {
    if (part->kind == SECTION_GENERATOR) {
        return experiment_selects(self, part->label, NULL);
    }
    const bool solver = part->kind == SECTION_SOLVER;
    for (size_t i = 0; i < self->plan->section_count && part->kind != SECTION_BUILD; i++) {
        const section *other = self->plan->sections[i];
        if (other->kind == (solver ? SECTION_DATASET : SECTION_SOLVER) &&
            experiment_selects(self, (solver ? part : other)->label,
                               (solver ? other : part)->label)) {
            return true;
        }
    }
    return false;
}

bool rank_check(const experiment *self, errmsg *error) {
    const plan *config = self->plan;
    const size_t solvers = plan_count(config, SECTION_SOLVER);
    bool any = false;
    for (size_t i = 0; i < config->section_count; i++) {
        any |= rank_needs(self, config->sections[i]);
    }
    if (solvers && !plan_count(config, SECTION_DATASET)) {
        return FAIL(error, "%s: its solvers need a [dataset LABEL] section", config->path);
    }
    if (!solvers && !plan_count(config, SECTION_GENERATOR)) {
        return FAIL(error, "%s: nothing to run; add a [solver LABEL] or a [generator LABEL]",
                    config->path);
    }
    return any || FAIL(error, "--only %s matches no strategy, dataset or strategy/dataset of %s",
                       self->only.items[0], config->path);
}

bool rank_prepare(experiment *self, errmsg *error) {
    bool ok = rank_check(self, error);
    for (size_t i = 0; ok && i < self->plan->section_count; i++) {
        const section *part = self->plan->sections[i];
        if (rank_needs(self, part)) {
            ok = part->kind == SECTION_DATASET
                     ? experiment_load_dataset(self, part, error)
                     : experiment_open_strategy(self, part, false, NULL, error) != NULL;
        }
    }
    return ok && experiment_check_strategies(self, error);
}

static bool takes_part(const experiment *self, const strategy *subject, const workload *puzzles) {
    const char *label = puzzles ? puzzles->label : NULL;
    return subject->generates == !puzzles && experiment_selects(self, subject->label, label) &&
           (puzzles || experiment_has_turn(self)) &&
           !result_find(&self->result, subject->label, label, NULL);
}

static const strategy *solver_named(entrants all, const char *label) {
    size_t i = 0;
    while (all.items[i]->generates || strcmp(all.items[i]->label, label) != 0) {
        i++;
    }
    return all.items[i];
}

static bool is_ranked_on(const result_entry *entry, const workload *puzzles) {
    return !entry->side && result_entry_is_of(entry, puzzles->label);
}

static result_entry *fastest_on(const experiment *self, const workload *puzzles) {
    result_entry *fastest = NULL;
    for (size_t i = 0; i < self->result.entry_count; i++) {
        result_entry *entry = &self->result.entries[i];
        if (is_ranked_on(entry, puzzles) && entry->status == STATUS_OK &&
            (!fastest || entry->ns_per_item.estimate < fastest->ns_per_item.estimate)) {
            fastest = entry;
        }
    }
    return fastest;
}

/* The fastest solver's time on the first `items` puzzles of the order, or NaN. */
static bool time_on_prefix(const experiment *self, const strategy *fastest, workload *puzzles,
                           uint64_t items, double *ns, errmsg *error) {
    trial *again = experiment_trial(self, fastest, puzzles);
    again->items = (uint32_t)items;
    again->settings.time_ns /= 10;
    again->settings.complete = true;
    result_entry entry;
    if (!measure_trial(again, NULL, &entry, error)) {
        return false;
    }
    *ns = entry.status == STATUS_OK ? entry.ns_per_item.estimate : NAN;
    result_entry_free(&entry);
    return true;
}

/* A slow solver has met only the first puzzles, so the fastest is timed again on just those. */
static bool relate_to_fastest(experiment *self, entrants all, workload *puzzles, errmsg *error) {
    const result_entry *fastest = fastest_on(self, puzzles);
    for (size_t i = 0; fastest && i < self->result.entry_count; i++) {
        result_entry *entry = &self->result.entries[i];
        if (!is_ranked_on(entry, puzzles) || !interval_exists(entry->ns_per_item)) {
            continue;
        }
        double base = fastest->ns_per_item.estimate;
        if (entry->covered != fastest->covered &&
            !time_on_prefix(self, solver_named(all, fastest->strategy), puzzles, entry->covered,
                            &base, error)) {
            return false;
        }
        entry->ratio_to_fastest = entry->ns_per_item.estimate / base;
    }
    return true;
}

/* All solvers on one dataset, or with NULL, all generators. */
static bool run_group(experiment *self, entrants all, workload *puzzles, errmsg *error) {
    for (size_t i = 0; i < all.count; i++) {
        const strategy *subject = all.items[i];
        if (!takes_part(self, subject, puzzles)) {
            continue;
        }
        progress_next(&self->watcher, subject->label, puzzles ? puzzles->label : NULL);
        result_entry entry;
        if (!measure_trial(experiment_trial(self, subject, puzzles), &self->watcher, &entry,
                           error)) {
            return false;
        }
        *APPEND(self->result.entries, self->result.entry_count) = entry;
        if (!experiment_checkpoint(self, error)) {
            return false;
        }
    }
    if (!puzzles || *experiment_finished(self, puzzles)) {
        return true;
    }
    *experiment_finished(self, puzzles) = relate_to_fastest(self, all, puzzles, error);
    return *experiment_finished(self, puzzles) && experiment_checkpoint(self, error);
}

bool rank_run(experiment *self, const strategy *const *subjects, size_t count, errmsg *error) {
    const entrants all = {subjects, count};
    for (size_t group = 0; group <= self->workload_count; group++) {
        const workload *puzzles = group < self->workload_count ? self->workloads[group] : NULL;
        for (size_t i = 0; i < all.count; i++) {
            self->watcher.steps += takes_part(self, all.items[i], puzzles);
        }
    }
    for (size_t i = 0; i < self->workload_count; i++) {
        if (!run_group(self, all, self->workloads[i], error)) {
            return false;
        }
    }
    return run_group(self, all, NULL, error);
}
