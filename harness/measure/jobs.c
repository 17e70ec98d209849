/* Making the job list, and checking the strategies on it. */
#include "measure/jobs.h"

#include "measure/datasets.h"
#include "stream/generating.h"

static const char *label_of(const workload *puzzles) {
    return puzzles ? puzzles->label : NULL;
}

static bool takes_part(const experiment *self, const participant *who, const char *dataset_label) {
    return who->sides[NEW]->generates == !dataset_label &&
           (experiment_selects(self, who->sides[NEW]->label, dataset_label) ||
            (who->sides[OLD] && experiment_selects(self, who->sides[OLD]->label, dataset_label)));
}

/* The number of jobs on a dataset, or with NULL of generators: all, or only the comparisons. */
static size_t count_jobs(const experiment *self, const char *dataset_label, bool only_compared) {
    return SUM(who, self->participants, self->participant_count,
               (who->sides[OLD] || !only_compared) && takes_part(self, who, dataset_label));
}

static size_t count_all_jobs(const experiment *self, bool only_compared) {
    return count_jobs(self, NULL, only_compared) +
           SUM(part, self->plan->sections, self->plan->section_count,
               (*part)->kind == SECTION_DATASET ? count_jobs(self, (*part)->label, only_compared)
                                                : 0);
}

size_t jobs_count(const experiment *self) {
    return count_all_jobs(self, false);
}

size_t jobs_count_comparisons(const experiment *self) {
    return count_all_jobs(self, true);
}

static void add_jobs(experiment *self, job_kind kind, workload *puzzles) {
    for (EACH(who, self->participants, self->participant_count)) {
        if ((who->sides[OLD] ? JOB_COMPARE : JOB_TIME) != kind ||
            !takes_part(self, who, label_of(puzzles))) {
            continue;
        }
        job *task = APPEND(self->jobs, self->job_count);
        *task = (job){.kind = kind, .puzzles = puzzles};
        for (int side = kind == JOB_COMPARE ? OLD : NEW; side < SIDES; side++) {
            task->sides[side].strategy = who->sides[side];
            task->sides[side].entry = result_entry_new(who->sides[side]->label, label_of(puzzles));
        }
    }
}

/* Shards take the selected datasets in turn, and then all generators as one, so that whatever is
 * compared stays on one machine. */
static bool is_our_turn(const result_set *result, uint64_t turn) {
    return !result->shards || turn % result->shards == result->shard - 1;
}

bool jobs_expand(experiment *self, errmsg *error) {
    uint64_t turn = 0;
    uint64_t number = 0;
    for (size_t i = 0; i < self->plan->section_count; i++) {
        const section *part = self->plan->sections[i];
        number += part->kind == SECTION_DATASET;
        if (part->kind == SECTION_DATASET && count_jobs(self, part->label, false) &&
            is_our_turn(&self->result, turn++) && !datasets_load(self, part, number, error)) {
            return false;
        }
    }
    const bool generators = count_jobs(self, NULL, false) && is_our_turn(&self->result, turn);
    const bool any_alone = FIND(who, self->participants, self->participant_count, !who->sides[OLD]);
    const job_kind last = any_alone ? JOB_TIME : JOB_COMPARE;
    for (job_kind kind = JOB_COMPARE; kind <= last; kind++) {
        for (size_t i = 0; i < self->workload_count; i++) {
            add_jobs(self, kind, self->workloads[i]);
            if (kind == last) {
                *APPEND(self->jobs, self->job_count) =
                    (job){.kind = JOB_FINISH, .puzzles = self->workloads[i]};
            }
        }
        if (generators) {
            add_jobs(self, kind, NULL);
        }
    }
    return true;
}

void jobs_free(experiment *self) {
    for (size_t i = 0; i < self->job_count; i++) {
        for (int side = OLD; side < SIDES; side++) {
            result_entry_free(&self->jobs[i].sides[side].entry);
            free(self->jobs[i].sides[side].denied);
        }
    }
    free(self->jobs);
}

result_entry *job_result(const experiment *self, const job *task, int side) {
    const char *name = task->kind != JOB_COMPARE ? NULL : side == OLD ? "old" : "new";
    const result_entry *found = result_find(&self->result, task->sides[side].strategy->label,
                                            label_of(task->puzzles), name);
    return found ? &self->result.entries[found - self->result.entries] : NULL;
}

bool job_is_done(const experiment *self, const job *task) {
    return task->kind == JOB_FINISH
               ? result_find_dataset(&self->result, label_of(task->puzzles))->finished
               : job_result(self, task, NEW) != NULL;
}

trial_setup job_trial(const experiment *self, job *task, int side) {
    job_side *own = &task->sides[side];
    trial_setup setup = {.strategy = own->strategy,
                         .puzzles = task->puzzles,
                         .entry = &own->entry,
                         .denied = own->denied,
                         .rerun = self->rerun};
    if (task->puzzles) {
        setup.settings = task->puzzles->settings;
        setup.shape = task->puzzles->data.shape;
        setup.items = task->puzzles->data.count;
    } else {
        setup.settings = plan_settings(self->plan, own->strategy->task);
        setup.items = experiment_count_of(own->strategy->task);
        experiment_shape_of(own->strategy->task, &setup.shape, IGNORE_ERROR);
    }
    return setup;
}

static bool check_instance(const experiment *self, job *task, int side, errmsg *error) {
    const trial_setup setup = job_trial(self, task, side);
    AUTO_FREE char *rerun = trial_rerun_command(&setup);
    checker *probe = checker_new(&(checker_setup){setup.strategy, setup.shape, setup.settings, 1,
                                                  CHECK_TO_TEST, setup.entry, rerun});
    if (checker_start(probe) && setup.strategy->generates) {
        generating_check_count(probe, setup.items, &probe->end);
    }
    const bool ok = (probe->end.kind != OUTCOME_REFUSED && !checker_aborted(probe)) ||
                    FAIL(error, "%s: %s", setup.strategy->label, probe->end.reason.text);
    checker_free(probe);
    return ok;
}

static bool check_strategy(experiment *self, const strategy *subject, errmsg *error) {
    geometry shape = {0};
    bool ok = !subject->generates || experiment_shape_of(subject->task, &shape, error);
    bool seen[MAX_SIDE + 1][MAX_SIDE + 1][2] = {{{false}}};
    for (size_t i = 0; ok && subject->traits.has_descriptor && i < self->job_count; i++) {
        job *task = &self->jobs[i];
        const int side = task->sides[OLD].strategy == subject ? OLD : NEW;
        shape = task->puzzles ? task->puzzles->data.shape : shape;
        bool *was_seen = &seen[shape.box_width][shape.box_height][shape.pencilmarks];
        if (task->sides[side].strategy == subject && !*was_seen && !job_is_done(self, task)) {
            *was_seen = true;
            ok = check_instance(self, task, side, error);
        }
    }
    return ok || section_blame(subject->section, error);
}

bool jobs_check_strategies(experiment *self, errmsg *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < self->strategy_count; i++) {
        ok = check_strategy(self, self->strategies[i], error);
    }
    return ok;
}
