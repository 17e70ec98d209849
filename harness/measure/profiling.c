#include "measure/profiling.h"

#include "measure/sampled_pass.h"
#include "profile/changes.h"
#include "profile/describe.h"

enum {
    FEW_SAMPLES = 1000,
    PROFILE_WORKERS = 8,
    PAIRS_PER_SAMPLED_PAIR = 8,
};

/* Of a comparison's time. Reading the symbols brings that to nearly a quarter. */
#define SAMPLING_SHARE 0.22

/* The sampled pass is too short to confirm a smaller change. */
#define CHECKED_RATIO 1.15

#define PERF_ADVICE "sbench cannot sample a program. Use sbench replay with --wrap 'perf record -g'"

static bool can_be_sampled(const trial_setup *side) {
    return side->strategy->backend->runner->can_sample;
}

static void note_log(const trial_setup *side) {
    const sample_log *log = side->strategy->samples;
    result_entry *entry = side->entry;
    entry->samples = log->sample_count;
    for (size_t i = 0; i < HARDWARE_COUNTERS && log->counted_items; i++) {
        *APPEND(entry->hardware_counters, entry->hardware_counter_count) =
            (named_number){mem_text(hardware_counter_names[i]),
                           (double)log->hardware_counts[i] / (double)log->counted_items};
    }
}

static profile read_profile(const trial_setup *side, strings *warnings) {
    const strategy *subject = side->strategy;
    note_log(side);
    built_files built = {.plugin = &subject->library.content, .plugin_name = subject->source};
    for (EACH(file, subject->layouts.files, subject->layouts.count)) {
        strings_add(&built.relinked, file->original);
    }
    const profile samples = profile_of(subject->samples, &built);
    strings_free(&built.relinked);
    if (samples.stripped) {
        strings_adopt(warnings,
                      mem_format("%s is stripped, so only the functions that it exports can be "
                                 "named. Build it with -g, and without -s or strip.",
                                 samples.stripped));
    }
    return samples;
}

static timed_profile with_times(const profile *samples, const result_entry *entry, bool may_sleep) {
    const double ns = entry->ns_per_item.estimate;
    const double idle_ns = ns - entry->cpu_ns_per_item;
    return (timed_profile){samples, ns, may_sleep && idle_ns > ns / 100 ? idle_ns : 0};
}

static void warn_of_limits(const profile *samples, const char *label, bool sees_all_threads,
                           strings *warnings) {
    if (!samples->has_lines && !samples->stripped) {
        strings_adopt(warnings,
                      mem_format("%s has no debug information, so there are no lines, and "
                                 "inlined functions count with their callers. Build it with -g.",
                                 label));
    }
    if (samples->log->sample_count < FEW_SAMPLES) {
        strings_adopt(
            warnings,
            mem_format(sees_all_threads
                           ? "%s sleeps or uses threads, so it is sampled only at the "
                             "kernel's ticks, and its profile is rough. Raise --time."
                           : "%s gave few samples, so its profile is rough. Raise --time, "
                             "and see that it does not block signals.",
                       label));
    }
}

bool profiling_describe(const trial_setup *timed, progress *watcher, strings *warnings,
                        errmsg *error) {
    result_entry *entry = timed->entry;
    if (!interval_exists(entry->ns_per_item) || entry->unverified) {
        return true;
    }
    if (!can_be_sampled(timed)) {
        strings_adopt(warnings, mem_format("%s has no profile: " PERF_ADVICE ".", entry->strategy));
        return true;
    }
    sampled_pass pass = {.sides = timed,
                         .side_count = 1,
                         .budget_ns = timed->settings.time_ns,
                         .most_workers = PROFILE_WORKERS,
                         .watcher = watcher};
    const bool whole = sampled_pass_run(&pass, error);
    if (whole && !result_entry_failed(entry)) {
        AUTO(profile) samples = read_profile(timed, warnings);
        const timed_profile scaled = with_times(&samples, entry, pass.sees_all_threads[0]);
        describe_profile(&scaled, entry);
        warn_of_limits(&samples, entry->strategy, pass.sees_all_threads[0], warnings);
    }
    sample_log_clear(timed->strategy->samples);
    return whole;
}

/* The change may lie in puzzles that the sampled pass did not reach, or come only with age. Scaling
 * to the measured ratio would then blame every function alike. */
static void check_ratio(const sampled_pass *pass, timed_profile *versions, buffer *note) {
    const double timed = log(versions[NEW].ns_per_item / versions[OLD].ns_per_item);
    const double sampled = log((double)pass->sampled_ns[NEW] / (double)pass->sampled_ns[OLD]);
    if (!pass->sees_all_threads[OLD] && !pass->sees_all_threads[NEW] &&
        fabs(timed) > log(CHECKED_RATIO) && sampled / timed < 0.5) {
        versions[NEW].ns_per_item = versions[OLD].ns_per_item * exp(sampled);
        buffer_join(note, " ", "Most of the change did not show while the versions were sampled.");
    }
}

static void explain(const sampled_pass *pass, result_comparison *comparison, buffer *note,
                    strings *warnings) {
    AUTO(profile) old = read_profile(&pass->sides[OLD], warnings);
    AUTO(profile) newer = read_profile(&pass->sides[NEW], warnings);
    timed_profile versions[] = {
        with_times(&old, pass->sides[OLD].entry, pass->sees_all_threads[OLD]),
        with_times(&newer, pass->sides[NEW].entry, pass->sees_all_threads[NEW])};
    check_ratio(pass, versions, note);
    changes_explain(versions, comparison, note);
    if (pass->sees_all_threads[OLD] || pass->sees_all_threads[NEW]) {
        buffer_join(note, " ", "A version that sleeps or uses threads gives only few samples.");
    }
}

static const char *obstacle(const trial_setup *sides) {
    for (EACH(side, sides, SIDES)) {
        if (!can_be_sampled(side)) {
            return PERF_ADVICE;
        }
        if (side->entry->status != STATUS_OK || side->entry->unverified ||
            !interval_exists(side->entry->ns_per_item)) {
            return "a version timed out, or gave answers that are not verified";
        }
    }
    return NULL;
}

void profiling_explain(const trial_setup sides[SIDES], uint64_t took_ns,
                       result_comparison *comparison, strings *warnings) {
    AUTO(buffer) note = {0};
    sampled_pass pass = {.sides = sides,
                         .side_count = SIDES,
                         .budget_ns = (uint64_t)(SAMPLING_SHARE * (double)took_ns),
                         .most_workers = comparison->pairs / PAIRS_PER_SAMPLED_PAIR};
    errmsg error;
    const char *cause = obstacle(sides);
    if (!cause) {
        cause = sampled_pass_run(&pass, &error) ? obstacle(sides) : error.text;
    }
    if (cause) {
        buffer_format(&note, "No function is named: %s.", cause);
    } else {
        explain(&pass, comparison, &note, warnings);
    }
    mem_replace(&comparison->profile_note, note.data);
    for (EACH(side, sides, SIDES)) {
        sample_log_clear(side->strategy->samples);
    }
}
