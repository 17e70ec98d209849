#include "run/compare.h"

#include "run/timing.h"

static const char *const side_names[SIDES] = {"old", "new"};

static result_entry finish_side(const interleaving *fight, int side) {
    trial *subject = fight->sides[side];
    if (!subject->puzzles) { /* a fresh pair may have skipped the rest of a pass */
        subject->entry.covered = subject->made.count;
    }
    result_entry entry = trial_finish(subject);
    entry.side = mem_text(side_names[side]);
    measure_estimate(&entry, fight->times[side], fight->estimator.pair_count);
    return entry;
}

static void compare_counters(const result_entry *entries, result_comparison *comparison) {
    for (size_t i = 0; i < entries[NEW].counter_count; i++) {
        const named_number *counter = &entries[NEW].counters[i];
        const double before = result_counter(&entries[OLD], counter->name);
        if (!isnan(before)) {
            *APPEND(comparison->counters, comparison->counter_count) =
                (result_counter_change){mem_text(counter->name), before, counter->number};
        }
    }
}

/* Why there can be no ratio, or NULL. */
static char *find_obstacle(const result_entry *entries) {
    buffer why = {0};
    for (int side = NEW; side >= OLD; side--) {
        const entry_status status = entries[side].status;
        if (status != STATUS_OK && status != STATUS_TIMEOUT) {
            buffer_format(&why, "%sthe %s version %s", why.length ? ", and " : "", side_names[side],
                          status == STATUS_WRONG     ? "gave a wrong answer"
                          : status == STATUS_CRASHED ? "crashed"
                                                     : "does not support this");
        }
    }
    return why.data;
}

/* A side that alone has left puzzles unsolved has only a lower bound for its time, so the ratio is
 * a bound too, and shows nothing but that this side is the slower one. */
static bool rests_on_bound(const result_entry *entries, verdict_kind verdict) {
    const bool old_late = entries[OLD].timed_out;
    const bool new_late = entries[NEW].timed_out;
    return old_late != new_late && verdict != (old_late ? VERDICT_FASTER : VERDICT_SLOWER);
}

static void qualify(const interleaving *fight, const result_entry *entries, const settings *run,
                    result_comparison *comparison) {
    interval *ratio = &comparison->ratio;
    const char *note = NULL;
    if (fight->new_timeout) {
        *ratio = (interval){ratio->estimate, ratio->estimate, ratio->estimate};
        comparison->verdict = VERDICT_SLOWER;
        comparison->new_timeouts = 1;
        comparison->detectable = NAN;
        note = "the new version times out or gives up where the old one does not";
    } else if (rests_on_bound(entries, comparison->verdict)) {
        comparison->verdict = VERDICT_INCONCLUSIVE;
        comparison->detectable = NAN;
        note = entries[OLD].timed_out
                   ? "the old version timed out or gave up, so its time is only a lower bound"
                   : "the new version timed out or gave up, so its time is only a lower bound";
    } else if (fight->shared_timeouts) {
        note = "the ratio leaves out puzzles on which both versions timed out";
    } else if (entries[OLD].timed_out || entries[NEW].timed_out) {
        note = "a puzzle that timed out or was given up counts with the time that it ran";
    } else if (fight->slices.size < SLICING_FEW_ITEMS && !fight->slices.batches_tried &&
               !run->batch && fabs(log(ratio->estimate)) > log(SLICING_FEW_ITEMS)) {
        note = "the budget allowed only a few items per call, so this compares latency more than "
               "throughput";
    }
    mem_replace(&comparison->note, note);
}

static void judge(const interleaving *fight, const result_entry *entries, const settings *run,
                  result_comparison *comparison) {
    comparison->note = find_obstacle(entries);
    if (comparison->note) {
        comparison->ratio = NO_INTERVAL;
        comparison->verdict = VERDICT_INCONCLUSIVE;
        return;
    }
    const interval ratio = comparison->ratio;
    comparison->detectable =
        interval_exists(ratio) ? verdict_detectable(ratio, run->threshold) : NAN;
    qualify(fight, entries, run, comparison);
    if (comparison->verdict == VERDICT_INCONCLUSIVE && !isnan(comparison->detectable)) {
        comparison->needed_ns =
            (uint64_t)fmin((double)run->time_ns * verdict_time_factor(ratio, run->threshold), 1e18);
    }
    if (entries[OLD].status == STATUS_OK && entries[NEW].status == STATUS_OK) {
        compare_counters(entries, comparison);
    }
}

/* The share of a side's time that may be a remainder of its start-up. What is subtracted is the
 * better of two, so the error has one sign and does not average out. */
static double startup_doubt(const interleaving *fight, int side) {
    const runner *at = fight->sides[side]->runner;
    const program_state *outside = at ? at->program : NULL;
    fraction total = {0};
    for (size_t i = 0; outside && i < fight->estimator.pair_count; i++) {
        total.above += fight->times[side][i].above;
        total.below += fight->times[side][i].below;
    }
    if (!outside || total.below == 0) {
        return 0;
    }
    const double slice_ns = total.above / total.below * fight->slices.size;
    return slice_ns < PROGRAM_LEAST_WORK * (double)outside->startup_ns
               ? fmin(2 * program_startup_spread(outside) / slice_ns, 0.999)
               : 0;
}

static interval ratio_of(const interleaving *fight, double alpha) {
    interval ratio = paired_ratio(&fight->estimator, alpha);
    const double old = startup_doubt(fight, OLD);
    const double newer = startup_doubt(fight, NEW);
    ratio.low *= (1 - newer) / (1 + old);
    ratio.high *= (1 + newer) / (1 - old);
    return ratio;
}

bool compare_conclude(interleaving *fight, double alpha, result_set *result, errmsg *error) {
    const trial *old = fight->sides[OLD];
    const trial *newer = fight->sides[NEW];
    const settings run = newer->settings;
    const interval ratio = ratio_of(fight, alpha);
    result_comparison comparison = {
        .old_label = mem_text(old->strategy->label),
        .new_label = mem_text(newer->strategy->label),
        .dataset = newer->puzzles ? mem_text(newer->puzzles->label) : NULL,
        .verdict = verdict_of(ratio, run.threshold),
        .ratio = ratio,
        .confidence = 1 - alpha,
        .pairs = fight->estimator.pair_count,
        .detectable = NAN,
    };
    if (comparison.verdict == VERDICT_SLOWER && newer->puzzles &&
        !strategy_is_program(old->strategy) && !strategy_is_program(newer->strategy) &&
        !trial_has_faults(old) && !trial_has_faults(newer)) {
        slower_puzzles_name(&fight->slowest, fight->sides, &comparison);
    }
    const bool aborted = old->aborted || newer->aborted;
    *error = old->aborted ? old->error : newer->error;
    result_entry entries[SIDES] = {finish_side(fight, OLD), finish_side(fight, NEW)};
    if (aborted) {
        result_entry_free(&entries[OLD]);
        result_entry_free(&entries[NEW]);
        result_comparison_free(&comparison);
        return false;
    }
    judge(fight, entries, &run, &comparison);
    *APPEND(result->entries, result->entry_count) = entries[OLD];
    *APPEND(result->entries, result->entry_count) = entries[NEW];
    *APPEND(result->comparisons, result->comparison_count) = comparison;
    return true;
}
