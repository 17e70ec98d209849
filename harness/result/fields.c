#include "result/fields.h"

#include "result/result.h"

/* Each table sets OWNER to the struct that it describes. */
#define ONE(kind, key, member) \
    .name = (key), .type = FIELD_##kind, .offset = offsetof(OWNER, member)
#define SAME(kind, member) ONE(kind, #member, member)
#define LABEL(key, member) ONE(TEXT, key, member), .is_label = true
#define MANY(how, kind, key, member, count) \
    ONE(kind, key, member), .shape = SHAPE_##how, .count_offset = offsetof(OWNER, count)
#define RECORD(fields) \
    { sizeof(OWNER), fields, COUNT_OF(fields) }

static const char *const status_names[] = {"ok",      "unsupported", "timeout",
                                           "crashed", "wrong",       NULL};
static const char *const verdict_names[] = {"inconclusive", "same", "faster", "slower", NULL};
static const char *const kind_names[] = {"solver", "generator", NULL};

const char *result_status_name(entry_status status) {
    return status_names[status];
}

const char *result_verdict_name(verdict_kind verdict) {
    return verdict_names[verdict];
}

/* clang-format off */
#define OWNER interval
static const field interval_fields[] = {
    {SAME(REAL, estimate), .required = true, .help = "The best estimate."},
    {SAME(REAL, low), .required = true, .help = "The lower end of its confidence interval."},
    {SAME(REAL, high), .required = true, .help = "The upper end."},
};
static const record interval_record = RECORD(interval_fields);
#undef OWNER

#define OWNER result_failure
static const field failure_fields[] = {
    {SAME(ENUM, kind), .names = status_names, .required = true,
     .help = "wrong, crashed or timeout."},
    {SAME(TEXT, reason), .required = true, .help = "What happened, as a sentence."},
    {SAME(TEXT, puzzle),
     .help = "Exactly what the solver was given, or the generator made, in the line layout."},
    {SAME(POSITION, line), .help = "The puzzle's line in its file, or its number if generated."},
    {SAME(POSITION, output_line), .help = "Programs: the line at which the output goes wrong."},
    {SAME(TEXT, answer), .help = "The grid returned; ? stands for a byte that is no digit."},
    {SAME(TEXT, box), .help = "The size of a box, WIDTHxHEIGHT."},
    {MANY(LIST, COUNT, "cells", cells, cell_count),
     .help = "The offending cells, counted row by row from 0."},
    {SAME(TEXT, replay), .help = "A shell command that reproduces the failure."},
    {MANY(LIST, TEXT, "backtrace", backtrace.items, backtrace.count),
     .help = "For a crash, the calls that led to it, innermost first."},
    {MANY(LIST, TEXT, "printed", printed.items, printed.count),
     .help = "For a crash, the last lines of its standard error."},
};
const record failure_record = RECORD(failure_fields);
#undef OWNER

#define OWNER result_function
static const field function_fields[] = {
    {SAME(TEXT, name), .required = true, .help = "The function's name."},
    {SAME(REAL, ns_per_item), .required = true, .help = "The time in it, without its callees."},
    {SAME(REAL, total_ns), .help = "The same, with the functions that it calls."},
};
static const record function_record = RECORD(function_fields);
#undef OWNER

#define OWNER result_line
static const field line_fields[] = {
    {LABEL("file", file), .required = true, .help = "The source file, as the compiler saw it."},
    {SAME(COUNT, line), .required = true, .help = "The line in it."},
    {LABEL("function", function), .required = true, .help = "The function that holds it."},
    {SAME(REAL, ns_per_item), .required = true, .help = "The time in that line, per item."},
};
static const record line_record = RECORD(line_fields);
#undef OWNER

#define OWNER result_frame
static const field frame_fields[] = {
    {LABEL("name", name), .required = true, .help = "The function's name."},
    {SAME(COUNT, depth), .required = true,
     .help = "From 0. Its caller is the last frame before it that is less deep."},
    {SAME(REAL, ns_per_item), .required = true, .help = "The time in it and in what it calls."},
    {SAME(REAL, old_ns), .help = "In a comparison, the same for the old version."},
};
static const record frame_record = RECORD(frame_fields);
#undef OWNER

#define OWNER result_point
static const field point_fields[] = {
    {SAME(REAL, share), .required = true, .help = "A share of the puzzles, from 0 to 1."},
    {SAME(REAL, ns), .required = true, .help = "The time that they do not exceed."},
};
static const record point_record = RECORD(point_fields);
#undef OWNER

#define OWNER result_latency
static const field latency_fields[] = {
    {SAME(COUNT, items), .required = true, .help = "Puzzles that were timed one at a time."},
    {SAME(COUNT, timed_out), .help = "Those that timed out; they count with the timeout."},
    {SAME(REAL, median_ns), .required = true, .help = "Their median time."},
    {SAME(REAL, p99_ns), .required = true, .help = "Their 99th percentile."},
    {SAME(REAL, worst_ns), .required = true, .help = "The worst time."},
    {SAME(POSITION, worst_line), .help = "The line of the puzzle that took it."},
    {MANY(LIST, OBJECT, "curve", curve, point_count), .record = &point_record,
     .help = "Percentiles, in rising order."},
};
static const record latency_record = RECORD(latency_fields);
#undef OWNER

#define OWNER result_entry
static const field entry_fields[] = {
    {SAME(ENUM, kind), .names = kind_names, .required = true, .help = "What was measured."},
    {LABEL("strategy", strategy), .required = true, .help = "The strategy's label."},
    {LABEL("dataset", dataset), .help = "The dataset's label; null for a generator."},
    {SAME(TEXT, side), .help = "In a comparison, old or new."},
    {SAME(ENUM, status), .names = status_names, .required = true,
     .help = "The worst that happened."},
    {SAME(TEXT, note), .help = "Why it is unsupported, or another remark."},
    {SAME(TEXT, host), .help = "Where it ran, if parts of the result ran on different machines."},
    {SAME(TEXT, variant), .help = "The code path that the plugin chose, such as avx2."},
    {LABEL("sweep", sweep), .help = "For a swept strategy, the label of its section."},
    {MANY(MAP, TEXT, "parameters", parameters, parameter_count),
     .help = "For a swept strategy, the value of each swept key."},
    {SAME(POSITION, cores), .help = "The cores that it was given."},
    {SAME(COUNT, items), .required = true, .help = "The dataset's size, or a generator's count."},
    {SAME(COUNT, covered), .required = true, .help = "How many of those were tried."},
    {SAME(COUNT, checked), .required = true, .help = "Answers verified, over all passes."},
    {SAME(COUNT, unverified),
     .help = "Answers that the reference solver could not decide. With any, there is no rank."},
    {SAME(COUNT, wrong), .required = true, .help = "Wrong answers."},
    {SAME(COUNT, crashed), .required = true, .help = "Crashes and exits."},
    {SAME(COUNT, timed_out), .required = true, .help = "Puzzles that timed out or were given up."},
    {SAME(INTERVAL, ns_per_item), .record = &interval_record,
     .help = "Mean time, with a 95% interval. A lower bound on a timeout; null on a failure."},
    {SAME(REAL, cpu_ns_per_item), .help = "Processor time of all threads."},
    {SAME(REAL, startup_ns), .help = "Programs: the cost of a start, which the other times omit."},
    {SAME(REAL, setup_ns),
     .help = "The time in create, and what a worker's first call took beyond a warm one."},
    {SAME(POSITION, run_items), .help = "Programs: the fewest puzzles that a timed run was given."},
    {SAME(BOOL, cold), .help = "Whether its time was still falling when the budget ended."},
    {SAME(BOOL, counts_only), .help = "Whether it gave no solutions, so only counts were checked."},
    {SAME(OBJECT, latency), .record = &latency_record, .null_if_empty = true,
     .help = "Times of single puzzles: with batch = 1 the first pass, else a short pass apart."},
    {SAME(REAL, ratio_to_fastest), .help = "Time over the fastest solver's, on the same puzzles."},
    {SAME(POSITION, rank), .help = "The rank as printed, or null. Tied solvers have the same."},
    {MANY(MAP, REAL, "margins", margins, margin_count),
     .help = "For each solver that it took turns with, the relative difference that is a tie."},
    {SAME(COUNT, timed_items), .help = "Puzzles or boards timed, over all passes."},
    {SAME(COUNT, measured_ns), .help = "Their total time."},
    {SAME(COUNT, peak_memory), .help = "The worker's peak resident memory, in bytes."},
    {MANY(LIST, REAL, "rounds", rounds, round_count),
     .help = "Nanoseconds per item in each round of the measurement."},
    {MANY(MAP, REAL, "counters", counters, counter_count),
     .help = "The plugin's counters, such as guesses, per item."},
    {MANY(LIST, OBJECT, "functions", functions, function_count), .record = &function_record,
     .help = "From profile: where the time goes, the dearest function first."},
    {MANY(LIST, OBJECT, "lines", lines, line_count), .record = &line_record,
     .help = "From profile: the dearest source lines."},
    {MANY(LIST, OBJECT, "flame", flame, frame_count), .record = &frame_record,
     .help = "From profile: the frames of the flame graph."},
    {SAME(COUNT, samples), .help = "How many samples were taken of where its time goes."},
    {MANY(MAP, REAL, "hardware_counters", hardware_counters, hardware_counter_count),
     .help = "Instructions, cycles and branch misses per item, if it was sampled and they exist."},
    {SAME(TEXT, claims), .help = "Generators: what was checked."},
    {SAME(COUNT, min_clues), .help = "Generators: the fewest clues in a board."},
    {SAME(COUNT, max_clues), .help = "Generators: the most clues in a board."},
    {SAME(REAL, unique_share), .help = "Generators of puzzles: the share with one solution."},
    {MANY(LIST, OBJECT, "failures", failures, failure_count), .record = &failure_record,
     .help = "The first few failures of each kind."},
};
const record entry_record = RECORD(entry_fields);
#undef OWNER

#define OWNER result_counter_change
static const field change_fields[] = {
    {LABEL("name", name), .required = true, .help = "The counter's name."},
    {ONE(REAL, "old", old_value), .help = "Its value per item in the old version."},
    {ONE(REAL, "new", new_value), .help = "In the new version, on the same puzzles."},
};
static const record change_record = RECORD(change_fields);
#undef OWNER

#define OWNER result_function_change
static const field function_change_fields[] = {
    {SAME(TEXT, name), .required = true, .help = "The function's name."},
    {SAME(REAL, old_ns), .required = true, .help = "The old version's time in it, per item."},
    {SAME(REAL, new_ns), .required = true, .help = "The new version's, on the same puzzles."},
    {LABEL("file", file), .help = "Its source file, if there is debug information."},
    {SAME(POSITION, line), .help = "Its dearest line, in the version in which it takes longer."},
    {SAME(TEXT, note), .help = "Another function that is counted with it, or its caller."},
};
static const record function_change_record = RECORD(function_change_fields);
#undef OWNER

#define OWNER result_slower_puzzle
static const field slower_fields[] = {
    {SAME(TEXT, puzzle), .required = true, .help = "What both were given, in the line layout."},
    {SAME(POSITION, line), .help = "The puzzle's line in its file."},
    {SAME(REAL, old_ns), .required = true, .help = "The old version's best time on it alone."},
    {SAME(REAL, new_ns), .required = true, .help = "The new version's."},
    {SAME(TEXT, replay), .help = "A shell command that times the new version on it."},
    {SAME(TEXT, old_replay), .help = "The same for the old version."},
};
static const record slower_record = RECORD(slower_fields);
#undef OWNER

#define OWNER result_comparison
static const field comparison_fields[] = {
    {LABEL("old", old_label), .required = true, .help = "The old version's label."},
    {LABEL("new", new_label), .required = true, .help = "The new version's label."},
    {LABEL("dataset", dataset), .help = "The dataset's label; null for generators."},
    {SAME(ENUM, verdict), .names = verdict_names, .required = true,
     .help = "What the new version is."},
    {SAME(INTERVAL, ratio), .record = &interval_record,
     .help = "New time over old time; null if a side failed, a lower bound after a new timeout."},
    {SAME(REAL, confidence), .help = "The confidence level of that interval."},
    {SAME(TEXT, note), .help = "Why the verdict does not follow from the ratio, or what that omits."},
    {SAME(COUNT, pairs), .help = "Pairs of fresh processes that were measured."},
    {SAME(POSITION, code_layouts),
     .help = "Code layouts of each side that were measured; 1 where sbench could not relink."},
    {SAME(COUNT, longest_life),
     .help = "The puzzles or boards that the long-lived pair got; 0 if there was none."},
    {SAME(COUNT, new_timeouts), .help = "Timeouts that the old version does not have."},
    {SAME(REAL, detectable), .help = "The change that it could have detected, as a fraction."},
    {SAME(POSITION, needed_ns), .help = "If inconclusive, the budget that should settle it."},
    {MANY(LIST, OBJECT, "counters", counters, counter_count), .record = &change_record,
     .help = "The counters that both versions have."},
    {MANY(LIST, OBJECT, "functions", functions, function_count), .record = &function_change_record,
     .help = "For slower and faster, the functions that account for it, the largest change first."},
    {MANY(LIST, OBJECT, "flame", flame, frame_count), .record = &frame_record,
     .help = "For those, the frames of the differential flame graph."},
    {SAME(TEXT, profile_note), .help = "What limits the list of functions, or why it is empty."},
    {MANY(LIST, OBJECT, "slower_puzzles", slower_puzzles, slower_puzzle_count),
     .record = &slower_record, .help = "The puzzles that got slower by most."},
};
const record comparison_record = RECORD(comparison_fields);
#undef OWNER

#define OWNER result_strategy
static const field strategy_fields[] = {
    {SAME(ENUM, kind), .names = kind_names, .required = true, .help = "What it is."},
    {LABEL("label", label), .required = true, .help = "Its label."},
    {SAME(TEXT, side), .help = "In a comparison, old or new."},
    {SAME(TEXT, plugin), .help = "The plugin's name or path, as it was given."},
    {SAME(TEXT, command), .help = "The command, for a program."},
    {SAME(TEXT, layout), .help = "The layout of that program's input."},
    {SAME(TEXT, output), .help = "The file that it writes."},
    {SAME(TEXT, function), .help = "The C function, for a library that is no plugin."},
    {SAME(COUNT, flags), .help = "The flags passed to that function."},
    {SAME(POSITION, cores), .help = "The cores that it was given."},
    {SAME(BOOL, persistent), .help = "Whether the program stayed alive from call to call."},
    {SAME(BOOL, pencilmarks), .help = "Whether the config said pencilmarks = yes."},
    {SAME(BOOL, counts_only), .help = "Whether the config said solutions = no."},
    {SAME(TEXT, sha256), .help = "The hash of the library, or of the files that a command names."},
    {SAME(TEXT, compiler), .help = "The compilers that the library names."},
    {LABEL("commit", commit), .help = "The git commit that its files come from, if that is known."},
    {SAME(BOOL, dirty), .help = "Whether tracked files differed from that commit."},
    {MANY(MAP, TEXT, "options", options, option_count), .help = "Every option, defaults included."},
    {MANY(MAP, TEXT, "files", files, file_count),
     .help = "The hash of each other file that it was seen to use, apart from the system's."},
    {SAME(TEXT, mirror), .help = "In a baseline, the folder that holds copies of those files."},
    {SAME(TEXT, folder), .help = "With a mirror, the folder that the config was in."},
    {SAME(TEXT, mirrored_command), .help = "With a mirror, the command as the config had it."},
};
static const record strategy_record = RECORD(strategy_fields);
#undef OWNER

#define OWNER result_dataset
static const field dataset_fields[] = {
    {LABEL("label", label), .required = true, .help = "Its label."},
    {SAME(POSITION, number), .help = "Its place among the config's datasets."},
    {SAME(TEXT, host), .help = "Where it ran, if parts of the result ran on different machines."},
    {SAME(BOOL, finished), .help = "Whether all its results and ratios are there."},
    {SAME(TEXT, source), .help = "Its file, or the generator that made it."},
    {SAME(TEXT, sha256), .help = "The hash of its puzzles in the line layout."},
    {SAME(TEXT, box), .help = "The size of a box, WIDTHxHEIGHT."},
    {SAME(COUNT, side), .help = "The side of a board."},
    {SAME(BOOL, pencilmarks), .help = "Whether its puzzles give each cell a set of candidates."},
    {SAME(TEXT, known), .help = "unique, if the user vouched that each puzzle has one solution."},
    {SAME(COUNT, items), .help = "Its number of puzzles."},
    {SAME(COUNT, limit), .help = "The solution limit."},
    {SAME(COUNT, timeout_ns), .help = "The longest that one puzzle may take."},
    {SAME(BOOL, scramble), .help = "Whether later passes were scrambled."},
};
static const record dataset_record = RECORD(dataset_fields);
#undef OWNER

#define OWNER result_host
static const field host_fields[] = {
    {LABEL("name", name), .help = "The machine's name."},
    {SAME(TEXT, cpu), .help = "Its processor."},
    {SAME(COUNT, cores), .help = "The cores that were available."},
    {SAME(TEXT, system), .help = "Its kernel and architecture."},
    {SAME(TEXT, compiler), .help = "The compiler that built sbench."},
};
static const record host_record = RECORD(host_fields);
#undef OWNER

#define OWNER result_settings
static const field settings_fields[] = {
    {SAME(WIDE, seed), .help = "The seed."},
    {SAME(COUNT, time_ns), .help = "The measuring budget."},
    {SAME(COUNT, timeout_ns), .help = "The longest that one puzzle may take."},
    {SAME(COUNT, memory), .help = "The memory limit of a worker, in bytes."},
    {SAME(COUNT, limit), .help = "The solution limit."},
    {SAME(POSITION, batch), .help = "Puzzles per call; null for auto."},
    {SAME(REAL, threshold), .help = "The smallest change acted on, as a fraction."},
    {SAME(BOOL, complete), .help = "Whether first passes were finished whatever the budget."},
    {SAME(BOOL, scramble), .help = "Whether later passes were scrambled."},
};
static const record settings_record = RECORD(settings_fields);
#undef OWNER

#define OWNER range_commit
static const field commit_fields[] = {
    {LABEL("commit", commit), .required = true, .help = "Its full hash."},
    {SAME(TEXT, subject), .help = "The first line of its message."},
    {LABEL("date", date), .help = "The day on which it was committed, in ISO 8601."},
};
static const record commit_record = RECORD(commit_fields);
#undef OWNER

#define OWNER range_reading
static const char *const purpose_names[] = {"ends", "search", "confirm", "level", "step", NULL};
static const char *const state_names[] = {"ok", "unbuilt", "unsupported", "timeout", "crashed",
                                          "wrong", NULL};
static const field reading_fields[] = {
    {SAME(ENUM, purpose), .names = purpose_names, .required = true,
     .help = "Why it was taken. A history has level, against its reference, and step."},
    {LABEL("old", old_commit), .required = true, .help = "The old commit's hash."},
    {LABEL("new", new_commit), .required = true, .help = "The new commit's hash."},
    {LABEL("strategy", strategy), .required = true, .help = "The strategy's label."},
    {LABEL("dataset", dataset), .help = "The dataset's label; null for a generator."},
    {SAME(COUNT, repeat), .help = "How often the budget was doubled for it."},
    {SAME(ENUM, state), .names = state_names, .required = true,
     .help = "What became of the new commit."},
    {SAME(BOOL, old_failed), .help = "Whether the old commit was wrong or crashed."},
    {SAME(ENUM, verdict), .names = verdict_names, .required = true,
     .help = "What the new commit is."},
    {SAME(INTERVAL, ratio), .record = &interval_record, .help = "New time over old time."},
    {SAME(TEXT, note), .help = "Why the commit does not build, or has no ratio."},
};
static const record reading_record = RECORD(reading_fields);
#undef OWNER

#define OWNER result_range
static const char *const outcome_names[] = {"unfinished", "charted", "no_change", "open", "found",
                                            "gradual", "unconfirmed", "hidden", "good_fails", NULL};
static const field range_fields[] = {
    {SAME(COUNT, total), .required = true, .help = "The number of commits, with both ends."},
    {SAME(ENUM, outcome), .names = outcome_names, .required = true,
     .help = "What the bisection came to; charted for a history."},
    {MANY(LIST, OBJECT, "commits", commits, commit_count), .record = &commit_record,
     .help = "The commits that were tried; those of a history oldest first."},
    {MANY(LIST, OBJECT, "readings", readings, reading_count), .record = &reading_record,
     .help = "Each comparison of two commits, in the order in which they were made."},
    {MANY(LIST, TEXT, "suspects", suspects.items, suspects.count),
     .help = "If the outcome is hidden or unconfirmed, the commits that may be the culprit."},
};
static const record range_record = RECORD(range_fields);
#undef OWNER

#define OWNER result_set
static const field result_fields[] = {
    {SAME(COUNT, format), .required = true, .help = "The version of this format."},
    {SAME(TEXT, version), .help = "The version of sbench."},
    {SAME(TEXT, command), .help = "run, compare or gate."},
    {SAME(TEXT, config), .help = "The config, as it was given."},
    {MANY(LIST, TEXT, "arguments", arguments.items, arguments.count),
     .help = "The words after the command that decide what is measured; --resume reuses them."},
    {SAME(TEXT, plan_sha256), .help = "The hash of the config's keys and of those arguments."},
    {SAME(POSITION, shard), .help = "The I of --shard I/N."},
    {SAME(POSITION, shards), .help = "Its N."},
    {LABEL("commit", commit), .help = "The git commit of the new side, or of the config's repository."},
    {SAME(BOOL, dirty), .help = "Whether tracked files differed from that commit."},
    {LABEL("started", started), .help = "When it started, in ISO 8601 and UTC."},
    {SAME(COUNT, wall_ns), .help = "How long it took."},
    {SAME(BOOL, interrupted), .help = "True if it has not finished: results are missing."},
    {SAME(OBJECT, host), .record = &host_record, .required = true, .help = "Where it ran."},
    {SAME(OBJECT, settings), .record = &settings_record, .required = true,
     .help = "The [run] settings."},
    {MANY(LIST, OBJECT, "strategies", strategies, strategy_count), .record = &strategy_record,
     .help = "The solvers and generators."},
    {MANY(LIST, OBJECT, "datasets", datasets, dataset_count), .record = &dataset_record,
     .help = "The datasets."},
    {MANY(LIST, OBJECT, "results", entries, entry_count), .record = &entry_record,
     .required = true, .help = "One for each solver and dataset, and for each generator."},
    {SAME(TEXT, against), .help = "A gate's baseline, as it was given."},
    {MANY(LIST, OBJECT, "comparisons", comparisons, comparison_count),
     .record = &comparison_record, .help = "One for each pair of versions and dataset."},
    {MANY(LIST, TEXT, "added", added.items, added.count),
     .help = "Strategies that the baseline lacks."},
    {MANY(LIST, TEXT, "vanished", vanished.items, vanished.count),
     .help = "Strategies that only the baseline has; they fail the gate."},
    {MANY(LIST, TEXT, "not_isolated", not_isolated.items, not_isolated.count),
     .help = "Strategies whose old version was not found, or used today's files."},
    {SAME(OBJECT, culprit), .record = &commit_record, .null_if_empty = true,
     .help = "From bisect: the first commit that is slower or wrong, or null."},
    {SAME(OBJECT, range), .record = &range_record, .null_if_empty = true,
     .help = "From bisect and history: the commits and their comparisons."},
    {SAME(BOOL, strict), .help = "Whether --strict was given."},
    {MANY(LIST, TEXT, "warnings", warnings.items, warnings.count),
     .help = "Sentences on everything that limits what the result shows."},
};
const record result_record = RECORD(result_fields);
#undef OWNER

#define OWNER result_baseline
static const field baseline_fields[] = {
    {SAME(COUNT, format), .required = true, .help = "The version of this format."},
    {SAME(TEXT, version), .help = "The version of sbench."},
    {SAME(TEXT, config), .help = "The config, as it was given."},
    {SAME(TEXT, created), .help = "When it was made, in ISO 8601 and UTC."},
    {SAME(OBJECT, host), .record = &host_record, .help = "Where it was made."},
    {MANY(LIST, OBJECT, "strategies", strategies, strategy_count), .record = &strategy_record,
     .required = true, .help = "The strategies, with the paths of their copies."},
    {SAME(TEXT, working_tree), .help = "The repository, if a [build] command made them."},
    {SAME(TEXT, built_in), .help = "The copy of it in which that command ran."},
    {SAME(BOOL, lists_files), .help = "True, unless sbench 1.0 made it and so listed no files."},
};
const record baseline_record = RECORD(baseline_fields);
#undef OWNER
/* clang-format on */
