#include "measure/compare/compare.h"

static const char *const side_names[SIDES] = {"old", "new"};

bool compare_withdraw_verdict(result_comparison *comparison, const result_entry *old,
                              const result_entry *newer) {
    AUTO(buffer) why = {0};
    for (int side = NEW; side >= OLD; side--) {
        const entry_status status = (side == NEW ? newer : old)->status;
        if (status != STATUS_OK && status != STATUS_TIMEOUT) {
            buffer_format(&why, "%sthe %s version %s", why.length ? ", and " : "", side_names[side],
                          status == STATUS_WRONG     ? "gave a wrong answer"
                          : status == STATUS_CRASHED ? "crashed"
                                                     : "does not support this");
        }
    }
    if (why.data) {
        result_withdraw_verdict(comparison, why.data);
    }
    return why.data != NULL;
}

static void compare_counters(const result_entry *old, const result_entry *newer,
                             result_comparison *comparison) {
    for (EACH(counter, newer->counters, newer->counter_count)) {
        const double before = result_counter(old, counter->name);
        if (!isnan(before)) {
            *APPEND(comparison->counters, comparison->counter_count) =
                (result_counter_change){mem_text(counter->name), before, counter->number};
        }
    }
}

/* If only one side has left puzzles unsolved, its time is a lower bound. The ratio is then a bound
 * too, and can only show that this side is the slower one. */
static bool rests_on_bound(const result_entry *old, const result_entry *newer,
                           verdict_kind verdict) {
    const bool old_late = old->timed_out;
    const bool new_late = newer->timed_out;
    return old_late != new_late && verdict != (old_late ? VERDICT_FASTER : VERDICT_SLOWER);
}

static void qualify(const interleaving *measured, result_comparison *comparison) {
    const result_entry *old = measured->sides[OLD]->setup.entry;
    const result_entry *newer = measured->sides[NEW]->setup.entry;
    interval *ratio = &comparison->ratio;
    const char *note = NULL;
    if (measured->new_timeout) {
        *ratio = (interval){ratio->estimate, ratio->estimate, ratio->estimate};
        comparison->verdict = VERDICT_SLOWER;
        comparison->new_timeouts = 1;
        comparison->detectable = NAN;
        note = "the new version times out or gives up where the old one does not";
    } else if (rests_on_bound(old, newer, comparison->verdict)) {
        comparison->verdict = VERDICT_INCONCLUSIVE;
        comparison->detectable = NAN;
        note = old->timed_out
                   ? "the old version timed out or gave up, so its time is only a lower bound"
                   : "the new version timed out or gave up, so its time is only a lower bound";
    } else if (measured->shared_timeouts) {
        note = "the ratio leaves out puzzles on which both versions timed out";
    } else if (old->timed_out || newer->timed_out) {
        note = "a puzzle that timed out or was given up counts with the time that it ran";
    } else if (measured->slices.size < SLICE_FEW_ITEMS && !measured->slices.batches_tried &&
               !measured->sides[NEW]->setup.settings.batch &&
               fabs(log(ratio->estimate)) > log(SLICE_FEW_ITEMS)) {
        note = "the budget allowed only a few items per call, so this compares latency more than "
               "throughput";
    }
    mem_replace(&comparison->note, note);
}

/* The standard deviation of the start-ups that were measured, or the only one itself. */
static double startup_spread(const checker *subject) {
    const double count = (double)subject->startup_count;
    const double mean =
        (double)SUM(ns, subject->startups, subject->startup_count, (size_t)*ns) / count;
    double squares = 0;
    for (EACH(ns, subject->startups, subject->startup_count)) {
        squares += pow(*ns - mean, 2);
    }
    return count > 1 ? sqrt(squares / (count - 1)) : mean;
}

/* The share of a side's time that may be a remainder of its start-up. What is subtracted is the
 * better of two, so the error has one sign and does not average out. */
static double startup_doubt(const interleaving *measured, int side) {
    const checker *subject = measured->sides[side]->checker;
    const slice_size *slices = &measured->slices;
    const double slice_ns = slices->ns[side] / fmax(slices->items, 1) * slices->size;
    return slice_ns < TRIAL_LEAST_WORK * (double)subject->startup_ns
               ? fmin(2 * startup_spread(subject) / slice_ns, 0.999)
               : 0;
}

static interval ratio_of(const interleaving *measured, double alpha) {
    interval ratio = paired_ratio(&measured->estimator, alpha);
    const double old = startup_doubt(measured, OLD);
    const double newer = startup_doubt(measured, NEW);
    ratio.low *= (1 - newer) / (1 + old);
    ratio.high *= (1 + newer) / (1 - old);
    return ratio;
}

static void conclude(const interleaving *measured, result_comparison *comparison) {
    const settings *run = &measured->sides[NEW]->setup.settings;
    const result_entry *old = measured->sides[OLD]->setup.entry;
    const result_entry *newer = measured->sides[NEW]->setup.entry;
    if (compare_withdraw_verdict(comparison, old, newer)) {
        return;
    }
    const interval ratio = comparison->ratio;
    comparison->detectable =
        interval_exists(ratio) ? verdict_detectable(ratio, run->threshold) : NAN;
    qualify(measured, comparison);
    if (comparison->verdict == VERDICT_INCONCLUSIVE && !isnan(comparison->detectable)) {
        comparison->needed_ns =
            (uint64_t)fmin((double)run->time_ns * verdict_time_factor(ratio, run->threshold), 1e18);
    }
    if (old->status == STATUS_OK && newer->status == STATUS_OK) {
        compare_counters(old, newer, comparison);
    }
}

static bool can_time_puzzles(const trial *side) {
    return side->setup.puzzles && !side->setup.strategy->traits.has_startup &&
           !trial_has_faults(side) && !side->setup.entry->unverified;
}

result_comparison compare_trials(trial *old, trial *newer, double alpha, progress *watcher) {
    interleaving measured = {.sides = {old, newer}};
    interleave_run(&measured, watcher);
    const interval ratio = ratio_of(&measured, alpha);
    result_comparison comparison = {
        .old_label = mem_text(old->setup.strategy->label),
        .new_label = mem_text(newer->setup.strategy->label),
        .dataset = newer->setup.puzzles ? mem_text(newer->setup.puzzles->label) : NULL,
        .verdict = verdict_of(ratio, newer->setup.settings.threshold),
        .ratio = ratio,
        .confidence = 1 - alpha,
        .pairs = measured.estimator.pair_count,
        .code_layouts = 1,
    };
    if (comparison.verdict == VERDICT_SLOWER && can_time_puzzles(old) && can_time_puzzles(newer)) {
        slower_puzzles_name(&measured.slowest, measured.sides, &comparison);
    }
    for (int side = OLD; side < SIDES; side++) {
        trial_finish(measured.sides[side], measured.times[side], measured.estimator.pair_count);
        measured.sides[side]->setup.entry->side = mem_text(side_names[side]);
    }
    conclude(&measured, &comparison);
    interleave_free(&measured);
    return comparison;
}
