/* Running the job list, and moving each job's entries into the result. */
#include "measure/jobs.h"

#include "base/text.h"
#include "measure/compare/compare.h"
#include "measure/rank/latency.h"
#include "measure/rank/timing.h"
#include "measure/ratio_to_fastest.h"
#include "os/interrupt.h"
#include "result/unverified.h"

static bool has_failed(const job *task) {
    return result_entry_failed(&task->sides[OLD].entry) ||
           result_entry_failed(&task->sides[NEW].entry);
}

static void time_alone(trial *subject, progress *watcher) {
    fraction rounds[TIMING_MOST_ROUNDS];
    const size_t round_count = timing_run(subject, watcher, rounds);
    latency_measure(subject);
    trial_finish(subject, rounds, round_count);
}

/* A comparison ends when one side fails. But a gate passes if only the old version does, so the new
 * one must then be verified alone. Its entry starts afresh, apart from its timeouts. */
static bool verify_alone(experiment *self, job *task, errmsg *error) {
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
    time_alone(alone, &self->watcher);
    return trial_close(alone, error);
}

/* A job that was cut short is left to be done again. But if it has seen a wrong answer or a crash,
 * that is its result, and is kept. */
static bool measure(experiment *self, job *task, double alpha, errmsg *error) {
    result_set *result = &self->result;
    const int first = task->kind == JOB_COMPARE ? OLD : NEW;
    progress_next(&self->watcher, task->sides[NEW].strategy->label, task->sides[NEW].entry.dataset);
    trial *trials[SIDES] = {NULL};
    for (int side = first; side < SIDES; side++) {
        task->sides[side].denied =
            task->puzzles ? mem_alloc(task->puzzles->data.count, sizeof(uint32_t)) : NULL;
        const trial_setup setup = job_trial(self, task, side);
        trials[side] = trial_new(&setup);
    }
    result_comparison comparison = {0};
    if (task->kind == JOB_COMPARE) {
        comparison = compare_trials(trials[OLD], trials[NEW], alpha, &self->watcher);
    } else {
        time_alone(trials[NEW], &self->watcher);
    }
    bool whole = true;
    for (int side = first; side < SIDES; side++) {
        whole &= trial_close(trials[side], error);
    }
    const bool only_old_failed = result->against && result_entry_failed(&task->sides[OLD].entry) &&
                                 !result_entry_failed(&task->sides[NEW].entry);
    if (whole && only_old_failed) {
        whole = verify_alone(self, task, error);
        compare_withdraw_verdict(&comparison, &task->sides[OLD].entry, &task->sides[NEW].entry);
    }
    const bool kept = whole || (only_old_failed ? result_entry_failed(&task->sides[NEW].entry)
                                                : has_failed(task));
    for (job_side *own = task->sides + first; own < task->sides + SIDES; own++) {
        if (!kept || !own->entry.unverified) {
            free(own->denied);
            own->denied = NULL;
        }
        if (kept) {
            *APPEND(result->entries, result->entry_count) = own->entry;
            own->entry = (result_entry){0};
        }
    }
    if (kept && task->kind == JOB_COMPARE) {
        *APPEND(result->comparisons, result->comparison_count) = comparison;
    } else {
        result_comparison_free(&comparison);
    }
    return whole;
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

bool jobs_run(experiment *self, errmsg *error) {
    /* Bonferroni: each verdict, of whichever shard, gets an equal share of the false alarms. */
    const double alpha = VERDICT_ALPHA / fmax((double)jobs_count_comparisons(self), 1);
    self->watcher.steps = SUM(task, self->jobs, self->job_count,
                              task->kind != JOB_FINISH && !job_is_done(self, task));
    bool whole = true;
    for (EACH(task, self->jobs, self->job_count)) {
        if (job_is_done(self, task)) {
            continue;
        }
        if (interrupt_pending() && !has_failed(task)) {
            whole = FAIL(error, "interrupted");
            continue;
        }
        errmsg later;
        errmsg *cause = whole ? error : &later;
        whole &= task->kind == JOB_FINISH ? finish_dataset(self, task->puzzles, cause)
                                          : measure(self, task, alpha, cause);
        settle_denials(self, task->puzzles);
        unverified_withdraw(&self->result);
        if (self->checkpoint) {
            self->checkpoint(self);
        }
    }
    return whole;
}
