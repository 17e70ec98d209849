#include "gate/used_files.h"

#include "base/path.h"
#include "base/text.h"
#include "measure/compare/compare.h"
#include "os/installed.h"
#include "os/interrupt.h"
#include "os/process/file_trace.h"

#include <string.h>

/* A strategy that takes longer has opened its files by then. */
#define MOST_PROBE_NS (2 * SECOND)

typedef enum probe_input {
    NO_CALL,  /* It only creates an instance. */
    ONE_HOLE, /* This board takes no time, and every solver of its size can be given it. */
    FIRST_PUZZLE,
} probe_input;

typedef struct probe {
    trial_setup setup;
    probe_input input;
} probe;

static void run_probe(void *context) {
    const probe *self = context;
    const trial_setup *setup = &self->setup;
    settings brief = setup->settings;
    brief.timeout_ns = LESSER(brief.timeout_ns, MOST_PROBE_NS) +
                       (setup->strategy->traits.has_startup ? MOST_PROBE_NS : 0);
    checker *subject = checker_new(&(checker_setup){.strategy = setup->strategy,
                                                    .shape = setup->shape,
                                                    .settings = brief,
                                                    .capacity = 1,
                                                    .purpose = CHECK_TO_USE,
                                                    .entry = setup->entry,
                                                    .rerun = setup->rerun});
    if (checker_start(subject) && self->input != NO_CALL) {
        const bool generates = setup->strategy->generates;
        answer_key key = {.known = &(known_count){.solutions = 1, .exact = true}, .count = 1};
        if (self->input == FIRST_PUZZLE) {
            key = setup->puzzles->key;
            workload_fill(setup->puzzles, setup->items, 0, 1, subject->memory->puzzles);
        } else if (!generates) {
            board_one_hole(setup->shape, subject->memory->puzzles);
        }
        checker_call(subject,
                     (call_request){.count = 1, .step = 1, .limit = generates ? 0 : brief.limit},
                     &key);
    }
    checker_free(subject);
}

static void trace(used_files *self, probe order, const char *side, file_trace *files) {
    const workload *puzzles = order.setup.puzzles;
    result_entry entry =
        result_entry_new(order.setup.strategy->label, puzzles ? puzzles->label : NULL);
    order.setup.entry = &entry;
    strategy as_built = *order.setup.strategy; /* Relinked files are sbench's own copies. */
    as_built.layouts = (layout_set){0};
    as_built.code_layouts = 1;
    order.setup.strategy = &as_built;
    errmsg error;
    if (!file_trace_run(files, run_probe, &order, &error)) {
        mem_replace(&self->blindness, error.text);
    } else if (result_entry_failed(&entry)) {
        *APPEND(self->failed, self->failed_count) = (failed_probe){side, entry};
        return;
    }
    result_entry_free(&entry);
}

static void add_if_file(strings *paths, const char *folder, const char *word) {
    AUTO_FREE char *joined = path_join(folder, word);
    if (path_is_regular(joined)) {
        AUTO_FREE char *path = path_absolute(joined);
        strings_add_once(paths, path);
    }
}

/* A strategy may open a file that it is given only for some puzzles. */
static void add_named(const strategy *subject, strings *paths) {
    const section *part = subject->section;
    AUTO(strings) words = text_split(part->command, " \t'\"");
    for (EACH(word, words.items, words.count)) {
        if (!text_same(*word, part->output)) {
            add_if_file(paths, part->folder, *word);
        }
    }
    for (uint32_t i = 0; i < subject->options.option_count; i++) {
        if (subject->info.options[i].type == SBENCH_OPTION_TEXT) {
            add_if_file(paths, ".", subject->options.option_texts[i]);
        }
    }
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const named_text *)left)->name, ((const named_text *)right)->name);
}

static void describe(const strategy *subject, file_trace *files, result_strategy *described) {
    add_named(subject, &files->read);
    AUTO_FREE char *folder = path_absolute(subject->section->folder);
    AUTO(strings) own = installed_leave_out(&files->read, folder);
    for (EACH(path, own.items, own.count)) {
        digest hash;
        /* What it writes is no part of it, and a temporary file has gone by now. */
        if (!strings_contain(&files->written, *path) && !result_file_hash(described, *path) &&
            digest_of_file(*path, &hash)) {
            *APPEND(described->files, described->file_count) =
                (named_text){mem_text(*path), mem_text(hash.hex)};
        }
    }
    if (described->file_count) {
        qsort(described->files, described->file_count, sizeof *described->files, by_path);
    }
}

static void probe_job(used_files *self, experiment *work, job *task, int side, probe_input input) {
    const strategy *subject = task->sides[side].strategy;
    result_strategy *described = used_files_of(work, subject);
    AUTO(file_trace) files = {0};
    trace(self, (probe){job_trial(work, task, side), input}, described->side, &files);
    describe(subject, &files, described);
}

/* For a strategy that runs alone, the files only tell builds apart, so its libraries suffice. */
void used_files_find(used_files *self, experiment *work, job_kind kind) {
    for (EACH(who, work->participants, work->participant_count)) {
        job *first = FIND(task, work->jobs, work->job_count,
                          task->kind == kind && task->sides[NEW].strategy == who->sides[NEW]);
        for (int side = who->sides[OLD] ? OLD : NEW; first && side < SIDES; side++) {
            const bool calls = kind == JOB_COMPARE || who->sides[side]->traits.has_startup;
            probe_job(self, work, first, side, calls ? ONE_HOLE : NO_CALL);
        }
    }
}

void used_files_find_more(used_files *self, experiment *work) {
    for (EACH(task, work->jobs, work->job_count)) {
        for (int side = OLD; task->kind == JOB_COMPARE && task->puzzles && side < SIDES; side++) {
            const result_entry *entry = job_result(work, task, side);
            if (entry && entry->status == STATUS_OK && !interrupt_pending()) {
                probe_job(self, work, task, side, FIRST_PUZZLE);
            }
        }
    }
}

bool used_files_find_alone(const strategy *subject, const plan *config, result_strategy *described,
                           errmsg *error) {
    trial_setup setup = {.strategy = subject, .settings = plan_settings(config, subject->section)};
    experiment_shape_of(subject->section, &setup.shape, IGNORE_ERROR);
    const plugin_info *info = &subject->info;
    if (!subject->generates && info->max_side && (info->min_side > 9 || info->max_side < 9)) {
        geometry_for_side(info->min_side, &setup.shape);
    }
    AUTO(used_files) found = {0};
    AUTO(file_trace) files = {0};
    trace(&found, (probe){setup, ONE_HOLE}, NULL, &files);
    describe(subject, &files, described);
    return !found.blindness || FAIL(error, "%s", found.blindness);
}

/* A crash is only a warning, since the trace can cause one: it makes sudo fail, for example. */
static void add_fault(result_set *result, failed_probe *seen, result_entry *entry) {
    result_failure *failure = &seen->entry.failures[seen->entry.failure_count - 1];
    if (failure->kind != STATUS_WRONG) {
        result_warn(result,
                    "%s crashed, but only in the run that shows which files it uses, so sbench "
                    "may have missed some: %s.",
                    entry->strategy, failure->reason);
        return;
    }
    fault_add_remark(failure, "in the run that shows which files it uses");
    fault_record(entry, *failure);
    seen->entry.failure_count--;
    for (EACH(one, result->comparisons, result->comparison_count)) {
        compare_withdraw_verdict(one, result_side(result, one, false),
                                 result_side(result, one, true));
    }
}

void used_files_add_faults(used_files *self, result_set *result) {
    for (EACH(seen, self->failed, self->failed_count)) {
        const result_entry *entry =
            result_find(result, seen->entry.strategy, seen->entry.dataset, seen->side);
        if (entry && !result_entry_failed(entry) && seen->entry.failure_count) {
            add_fault(result, seen, &result->entries[entry - result->entries]);
        }
    }
}

void used_files_free(used_files *self) {
    for (EACH(seen, self->failed, self->failed_count)) {
        result_entry_free(&seen->entry);
    }
    free(self->failed);
    free(self->blindness);
}

result_strategy *used_files_of(const experiment *work, const strategy *subject) {
    strategy **found = FIND(one, work->strategies, work->strategy_count, *one == subject);
    return &work->result.strategies[found - work->strategies];
}
