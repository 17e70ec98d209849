#include "measure/rank/rank.h"

#include "exec/batch_size.h"
#include "measure/rank/latency.h"
#include "measure/rank/pilot.h"

/* The chance that a group gives equal solvers different ranks. */
#define TIE_ALPHA 0.005

/* Two copies of one library can differ this much throughout a run. */
#define LEAST_MARGIN 0.005

/* A factor by which the machine alone seldom changes a time within one run. */
#define BEYOND_DRIFT 1.6

#define PART_NS (10 * SECOND)

/* Each round gives a ratio of the two times, on the same puzzles at the same moment. The margin is
 * the half-width of an interval for their weighted mean. */
static double margin_between(const timing *one, const timing *other, double alpha) {
    fraction rounds[2][TIMING_MOST_ROUNDS];
    const size_t count = LESSER(timing_rounds(one, rounds[0]), timing_rounds(other, rounds[1]));
    double logs = 0;
    double log_squares = 0;
    double weights = 0;
    double weight_squares = 0;
    for (size_t i = 0; i < count; i++) {
        const double shift = log(rounds[0][i].above / rounds[1][i].above);
        const double weight = rounds[0][i].above + rounds[1][i].above;
        logs += shift;
        log_squares += shift * shift;
        weights += weight;
        weight_squares += weight * weight;
    }
    if (count < 2) {
        return NAN;
    }
    const double n = (double)count;
    const double deviation = sqrt(fabs(log_squares - logs * logs / n) / (n - 1));
    const double half =
        interval_critical_t(alpha, count - 1) * deviation * sqrt(weight_squares) / weights;
    return fmax(expm1(fmin(half, 10)), LEAST_MARGIN);
}

static void add_margin(const timing *owner, const timing *rival, double margin) {
    result_entry *entry = owner->subject->setup.entry;
    *APPEND(entry->margins, entry->margin_count) =
        (named_number){mem_text(rival->subject->setup.strategy->label), margin};
}

static void add_margins(const group *close) {
    const double pairs = (double)close->count * (double)(close->count - 1) / 2;
    for (size_t i = 0; i < close->count; i++) {
        for (size_t k = 0; k < i; k++) {
            const double margin =
                margin_between(close->members[i], close->members[k], TIE_ALPHA / pairs);
            if (isfinite(margin)) {
                add_margin(close->members[i], close->members[k], margin);
                add_margin(close->members[k], close->members[i], margin);
            }
        }
    }
}

/* What a busy machine adds cannot be taken off the time of a solver that waits. Taking it off the
 * others' would favour them, so then all keep it. */
static void choose_clock(const rank_schedule *self, strings *warnings) {
    AUTO_FREE trial **trials = mem_alloc(self->count, sizeof(trial *));
    size_t count = 0;
    for (EACH(one, self->timings, self->count)) {
        trials[count] = one->subject;
        count += one->subject != NULL;
    }
    trial *const *waiting = FIND(one, trials, count, trial_waits(*one) && !trial_has_faults(*one));
    workload *puzzles = waiting ? (*waiting)->setup.puzzles : NULL;
    if (!puzzles) {
        return;
    }
    puzzles->by_wall_time = true;
    const double load = trial_load(trials, count);
    if (load > TRIAL_BUSY_SHARE) {
        strings_adopt(
            warnings,
            mem_format("The machine was busy, and the times on %s include that load: other work "
                       "took %.0f%% of the core, and %s sleeps, waits or has several cores, so all "
                       "of them are wall times.",
                       puzzles->label, 100 * load, (*waiting)->setup.strategy->label));
    }
}

rank_schedule rank_schedule_new(trial *const *trials, size_t count, progress *watcher) {
    rank_schedule self = {.timings = mem_alloc(count, sizeof(timing)),
                          .count = count,
                          .groups = {mem_alloc(count, sizeof(group)), 0, watcher}};
    for (size_t i = 0; i < count; i++) {
        self.timings[i].subject = trials[i];
    }
    pilot_form_groups(self.timings, count, &self.groups);
    return self;
}

void rank_schedule_free(rank_schedule *self) {
    for (EACH(one, self->timings, self->count)) {
        timing_free(one);
    }
    free(self->timings);
    free(self->groups.items);
}

/* Returns whether there was any group left. */
static bool run_part(group_list *groups) {
    uint64_t planned_ns = 0;
    for (EACH(one, groups->items, groups->count)) {
        one->is_due = !one->over && planned_ns < PART_NS;
        planned_ns +=
            one->is_due ? one->count * one->members[0]->subject->setup.settings.time_ns : 0;
    }
    group_run_due(groups);
    return FIND(one, groups->items, groups->count, one->is_due);
}

/* In blocks of code layouts, no worker gets as old as a whole first round would make it. So one
 * more repeats that much of the work, outside the time. Returns its time per item, or NaN. */
static double age_one_worker(const timing *done) {
    trial *subject = done->subject;
    const settings *run = &subject->setup.settings;
    AUTO(timing) aged = {.subject = subject, .least_batch = done->least_batch};
    call_time time = {0};
    uint32_t batch = 1;
    trial_renew(subject, 0);
    while (subject->setup.puzzles && subject->setup.strategy->traits.keeps_state &&
           !trial_has_faults(subject) &&
           (double)aged.measured_ns < GROUP_FIRST_ROUND_SHARE * (double)run->time_ns &&
           aged.position < done->position &&
           timing_call(&aged, (uint32_t)LESSER(batch, done->position - aged.position), 0, &time)) {
        batch =
            batch_next_size(batch, time.count, time.ns, LESSER(run->time_ns, run->timeout_ns) / 20);
    }
    return aged.position >= subject->setup.items ? (double)aged.measured_ns / (double)aged.position
                                                 : NAN;
}

static void finish(timing *done, bool in_blocks, strings *warnings) {
    trial *subject = done->subject;
    const double aged_ns = in_blocks ? age_one_worker(done) : NAN;
    fraction rounds[TIMING_MOST_ROUNDS];
    latency_measure(subject);
    trial_finish(subject, rounds, timing_rounds(done, rounds));
    trial_release(subject);
    trial_warn(subject, warnings);
    const interval time = subject->setup.entry->ns_per_item;
    if (aged_ns > BEYOND_DRIFT * time.high) {
        AUTO_FREE char *name = trial_name(subject);
        strings_adopt(warnings,
                      mem_format("The time of %s is that of young workers. A long-lived one "
                                 "took %.1f times as long.",
                                 name, aged_ns / time.estimate));
    }
    done->subject = NULL;
}

bool rank_next_part(rank_schedule *self, strings *warnings) {
    if (!run_part(&self->groups)) {
        return false;
    }
    choose_clock(self, warnings);
    for (EACH(close, self->groups.items, self->groups.count)) {
        if (close->is_due) {
            const bool in_blocks = group_workers_per_round(close) > 1;
            add_margins(close);
            for (EACH(member, close->members, close->count)) {
                finish(*member, in_blocks, warnings);
            }
        }
    }
    return true;
}

double rank_time_alone(trial *subject) {
    AUTO(rank_schedule) alone = rank_schedule_new(&subject, 1, NULL);
    alone.groups.items->needs_no_interval = trial_is_program(subject);
    run_part(&alone.groups);
    fraction rounds[TIMING_MOST_ROUNDS];
    return interval_of_ratio(rounds, timing_rounds(alone.timings, rounds), 1).estimate;
}
