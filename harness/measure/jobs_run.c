/* Running the job list, and moving each job's entries into the result. */
#include "measure/jobs.h"

#include "base/text.h"
#include "measure/compare/compare.h"
#include "measure/free_cores.h"
#include "measure/profiling.h"
#include "measure/rank/rank.h"
#include "measure/ratio_to_fastest.h"
#include "os/interrupt.h"
#include "result/unverified.h"

#include <string.h>

static bool has_failed(const job *task) {
    return result_entry_failed(&task->sides[OLD].entry) ||
           result_entry_failed(&task->sides[NEW].entry);
}

static bool only_baseline_failed(const result_set *result, const job *task) {
    return result->against && has_failed(task) && !result_entry_failed(&task->sides[NEW].entry);
}

static trial *open_trial(const experiment *self, job *task, int side) {
    task->sides[side].denied =
        task->puzzles ? mem_alloc(task->puzzles->data.count, sizeof(uint32_t)) : NULL;
    const trial_setup setup = job_trial(self, task, side);
    return trial_new(&setup);
}

static void describe_section(const section *part, result_entry *entry) {
    entry->cores = part->cores;
    mem_replace(&entry->sweep, part->sweep);
    for (EACH(one, part->swept, part->swept_count)) {
        *APPEND(entry->parameters, entry->parameter_count) =
            (named_text){mem_text(one->key), mem_text(one->values.items[one->chosen])};
    }
}

/* A job that was cut short is left to be done again. But if it has seen a wrong answer or a crash,
 * that is its result, and is kept. Returns whether it is. */
static bool keep_entries(result_set *result, job *task, bool whole) {
    const bool kept = whole || (has_failed(task) && !only_baseline_failed(result, task));
    for (int side = task->kind == JOB_COMPARE ? OLD : NEW; side < SIDES; side++) {
        job_side *own = &task->sides[side];
        if (!kept || !own->entry.unverified) {
            free(own->denied);
            own->denied = NULL;
        }
        if (kept) {
            describe_section(own->strategy->section, &own->entry);
            *APPEND(result->entries, result->entry_count) = own->entry;
            own->entry = (result_entry){0};
        }
    }
    return kept;
}

static void keep_warnings(result_set *result, const strings *warnings) {
    for (EACH(warning, warnings->items, warnings->count)) {
        result_warn(result, "%s", *warning);
    }
}

/* A comparison ends when one side fails. But a gate passes if only the old version does, so the new
 * one must then be verified alone. Its entry starts afresh, apart from its timeouts. */
static bool verify_alone(experiment *self, job *task, strings *warnings, errmsg *error) {
    result_entry *entry = &task->sides[NEW].entry;
    result_entry before = *entry;
    *entry = result_entry_new(before.strategy, before.dataset);
    entry->side = mem_text(before.side);
    entry->status = before.status;
    entry->timed_out = before.timed_out;
    entry->unverified = before.unverified;
    entry->failures = before.failures;
    entry->failure_count = before.failure_count;
    before.failures = NULL;
    before.failure_count = 0;
    result_entry_free(&before);
    const trial_setup setup = job_trial(self, task, NEW);
    trial *alone = trial_new(&setup);
    AUTO(rank_schedule) schedule = rank_schedule_new(&alone, 1, &self->watcher);
    rank_next_part(&schedule, warnings);
    return trial_close(alone, error);
}

static bool compare(experiment *self, job *task, errmsg *error) {
    /* Bonferroni: each verdict, of whichever shard, gets an equal share of the false alarms. */
    const double alpha = VERDICT_ALPHA / (double)jobs_count_comparisons(self);
    result_set *result = &self->result;
    trial *old = open_trial(self, task, OLD);
    trial *newer = open_trial(self, task, NEW);
    AUTO(strings) warnings = {0};
    const uint64_t started_at = trial_clock(newer);
    result_comparison comparison = compare_trials(old, newer, alpha, &self->watcher, &warnings);
    const uint64_t took_ns = trial_clock(newer) - started_at;
    bool whole = trial_close(old, error);
    whole &= trial_close(newer, error);
    if (whole && comparison.verdict >= VERDICT_FASTER && !self->skips_explaining) {
        const trial_setup sides[SIDES] = {job_trial(self, task, OLD), job_trial(self, task, NEW)};
        profiling_explain(sides, took_ns, &comparison, &warnings);
        compare_withdraw_verdict(&comparison, sides[OLD].entry, sides[NEW].entry);
    }
    if (whole && only_baseline_failed(result, task)) {
        whole = verify_alone(self, task, &warnings, error);
        compare_withdraw_verdict(&comparison, &task->sides[OLD].entry, &task->sides[NEW].entry);
    }
    if (keep_entries(result, task, whole)) {
        *APPEND(result->comparisons, result->comparison_count) = comparison;
        keep_warnings(result, &warnings);
    } else {
        result_comparison_free(&comparison);
    }
    return whole;
}

/* The solvers of a dataset are timed together, and so are the generators of a sweep. */
static bool go_together(const job *one, const job *other) {
    if (one->kind != JOB_TIME || other->kind != JOB_TIME || one->puzzles != other->puzzles) {
        return false;
    }
    const char *sweep = one->sides[NEW].strategy->section->sweep;
    return one->puzzles || (sweep && text_same(sweep, other->sides[NEW].strategy->section->sweep));
}

static size_t count_together(const experiment *self, const job *first) {
    const job *end = first + 1;
    while (end < self->jobs + self->job_count && go_together(first, end)) {
        end++;
    }
    return (size_t)(end - first);
}

/* After an interruption, only a job that has failed is still carried out, to record that. */
static bool is_due(const experiment *self, const job *task) {
    return !job_is_done(self, task) && (!interrupt_pending() || has_failed(task));
}

static void refute(const experiment *self, const job *task, int side, uint32_t place) {
    result_entry *entry = job_result(self, task, side);
    const uint32_t times = task->sides[side].denied[place];
    workload *puzzles = task->puzzles;
    fault denial = {
        .kind = FAULT_WRONG_ANSWER, .line = puzzles->key.lines[place], .has_puzzle = true};
    flaw_set(&denial.found, ANSWER_REFUTED);
    workload_fill(puzzles, puzzles->data.count, place, 1, denial.puzzle);
    result_failure failure = fault_describe(&denial, puzzles->data.shape);
    failure.replay = mem_text(self->rerun);
    fault_record(entry, failure);
    entry->wrong += times - 1;
    entry->checked += times;
    entry->unverified -= LESSER(times, entry->unverified);
    task->sides[side].denied[place] = 0;
}

/* An unverified "no solution" turns out wrong once any solver shows a solution to that puzzle. */
static void settle_denials(experiment *self, const workload *puzzles) {
    result_set *result = &self->result;
    for (EACH(task, self->jobs, self->job_count)) {
        for (int side = OLD; side < SIDES && puzzles && task->puzzles == puzzles; side++) {
            const uint32_t *denied = task->sides[side].denied;
            for (uint32_t place = 0; denied && place < puzzles->data.count; place++) {
                if (denied[place] && puzzles->key.solved[place]) {
                    refute(self, task, side, place);
                }
            }
        }
    }
    for (EACH(one, result->comparisons, result->comparison_count)) {
        if (puzzles && text_same(one->dataset, puzzles->label)) {
            compare_withdraw_verdict(one, result_side(result, one, false),
                                     result_side(result, one, true));
        }
    }
}

/* A saved result does not say which puzzles a solver solved or denied. So if that may settle an
 * unverified answer, a job from before --resume meets the puzzles that it covered once more. */
static bool recall_answers(const experiment *self, job *task, int side, errmsg *error) {
    task->sides[side].denied = mem_alloc(task->puzzles->data.count, sizeof(uint32_t));
    trial_setup setup = job_trial(self, task, side);
    const result_entry *entry = setup.entry = job_result(self, task, side);
    trial *again = trial_new(&setup);
    call_time time;
    uint64_t done = 0;
    while (done < entry->covered && entry->status == STATUS_OK &&
           trial_run(again, done, (uint32_t)LESSER(done + 1, entry->covered - done), &time)) {
        done += time.count;
    }
    return trial_close(again, error);
}

/* Even if a job could not be carried out, the others get their ratios. */
static bool finish_dataset(experiment *self, const workload *puzzles, errmsg *error) {
    result_set *result = &self->result;
    const bool unverified =
        FIND(entry, result->entries, result->entry_count,
             result_entry_is_of(entry, puzzles->label) && result_entry_unverified(entry));
    bool whole = true;
    for (EACH(task, self->jobs, self->job_count)) {
        for (int side = OLD; side < SIDES && task->puzzles == puzzles; side++) {
            /* A side still has its own entry unless the job was done in this process. */
            if (task->sides[side].entry.strategy) {
                whole &= job_is_done(self, task) &&
                         (!unverified || recall_answers(self, task, side, error));
            }
        }
    }
    settle_denials(self, puzzles);
    const size_t index = (size_t)(result_find_dataset(result, puzzles->label) - result->datasets);
    return result->datasets[index].finished = ratio_to_fastest_set(self, puzzles, error) && whole;
}

static void checkpoint(experiment *self, const workload *puzzles) {
    settle_denials(self, puzzles);
    unverified_withdraw(&self->result);
    if (self->checkpoint) {
        self->checkpoint(self);
    }
}

/* The parts of a table finish in any order. This moves the newest entry, which is the first job's,
 * to its place before those of the other jobs. */
static void restore_order(experiment *self, const job *jobs, size_t count) {
    const job *later = FIND(task, jobs + 1, count - 1, job_is_done(self, task));
    if (later) {
        result_entry *place = job_result(self, later, NEW);
        result_entry *newest = &self->result.entries[self->result.entry_count - 1];
        const result_entry moved = *newest;
        memmove(place + 1, place, (size_t)(newest - place) * sizeof moved);
        *place = moved;
    }
}

static bool add_profile(experiment *self, job *task, strings *warnings, errmsg *error) {
    const trial_setup setup = job_trial(self, task, NEW);
    return !self->profiles || profiling_describe(&setup, &self->watcher, warnings, error);
}

static bool rank(experiment *self, job *jobs, size_t job_count, errmsg *error) {
    AUTO_FREE job **due = mem_alloc(job_count, sizeof(job *));
    AUTO_FREE trial **trials = mem_alloc(job_count, sizeof(trial *));
    size_t count = 0;
    for (EACH(task, jobs, job_count)) {
        if (is_due(self, task)) {
            due[count] = task;
            trials[count++] = open_trial(self, task, NEW);
        }
    }
    AUTO(rank_schedule) schedule = rank_schedule_new(trials, count, &self->watcher);
    AUTO(strings) warnings = {0};
    bool whole = true;
    while (rank_next_part(&schedule, &warnings)) {
        for (size_t i = 0; i < count; i++) {
            if (trials[i] && !schedule.timings[i].subject) {
                const bool closed =
                    trial_close(trials[i], whole ? error : IGNORE_ERROR) &&
                    add_profile(self, due[i], &warnings, whole ? error : IGNORE_ERROR);
                if (keep_entries(&self->result, due[i], closed)) {
                    restore_order(self, due[i], (size_t)(jobs + job_count - due[i]));
                    keep_warnings(&self->result, &warnings);
                }
                whole &= closed;
                trials[i] = NULL;
            }
        }
        checkpoint(self, jobs->puzzles);
    }
    return whole;
}

static bool check_each(experiment *self, job *jobs, size_t count, errmsg *error) {
    bool whole = true;
    for (EACH(task, jobs, count)) {
        if (is_due(self, task)) {
            const bool done = self->check_once(self, task, whole ? error : IGNORE_ERROR);
            keep_entries(&self->result, task, done);
            whole &= done;
            checkpoint(self, task->puzzles);
        }
    }
    return whole;
}

static bool carry_out(experiment *self, job *jobs, size_t count, errmsg *error) {
    const workload *puzzles = jobs->puzzles;
    bool whole = false;
    if (puzzles && jobs->kind == JOB_FINISH) {
        whole = finish_dataset(self, puzzles, error);
    } else {
        progress_next(&self->watcher, jobs->sides[NEW].strategy->label,
                      puzzles ? puzzles->label : NULL);
        if (jobs->kind == JOB_TIME) {
            return (self->check_once ? check_each : rank)(self, jobs, count, error);
        }
        whole = compare(self, jobs, error);
    }
    checkpoint(self, puzzles);
    return whole;
}

static bool any_undone(const experiment *self, const job *jobs, size_t count) {
    return FIND(task, jobs, count, !job_is_done(self, task));
}

bool jobs_run(experiment *self, errmsg *error) {
    self->watcher.steps = 0;
    for (size_t i = 0, count = 0; i < self->job_count; i += count) {
        count = count_together(self, &self->jobs[i]);
        self->watcher.steps +=
            self->jobs[i].kind != JOB_FINISH && any_undone(self, &self->jobs[i], count);
    }
    bool whole = true;
    for (size_t i = 0, count = 0; i < self->job_count; i += count) {
        job *jobs = &self->jobs[i];
        count = count_together(self, jobs);
        if (FIND(task, jobs, count, is_due(self, task))) {
            const core_watch watch = free_cores_watch(jobs, count);
            whole &= carry_out(self, jobs, count, whole ? error : IGNORE_ERROR);
            free_cores_warn(&watch, jobs, &self->result);
        }
        if (interrupt_pending() && any_undone(self, jobs, count)) {
            whole = FAIL(error, "interrupted");
        }
    }
    return whole;
}
