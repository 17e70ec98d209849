#include "history/range_work.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/commit_line.h"
#include "builds/git.h"
#include "builds/revision.h"
#include "history/commit_gate.h"
#include "measure/datasets.h"
#include "os/interrupt.h"

#include <string.h>

static bool add_dataset(range_work *self, const section *set, uint64_t number, errmsg *error) {
    experiment *whole = self->whole;
    const size_t before = self->series_count;
    for (EACH(part, whole->plan->sections, whole->plan->section_count)) {
        if ((*part)->kind == SECTION_SOLVER &&
            experiment_selects(whole, (*part)->label, set->label)) {
            *APPEND(self->all, self->series_count) = (series){(*part)->label, set->label};
        }
    }
    if (self->series_count == before) {
        return true;
    }
    AUTO_FREE char *path = set->file ? path_join(set->folder, set->file) : NULL;
    if (path && (text_same(set->file, "-") || (path_exists(path) && !path_is_regular(path)))) {
        error_set(error, "it is read for each commit, so it must be a file and not a pipe");
        return section_blame(set, error);
    }
    if (!datasets_load(whole, set, number, error)) {
        return false;
    }
    if (whole->workload_count) {
        workload_free(whole->workloads[--whole->workload_count]);
    } else { /* Its generator has failed, which the result shows. */
        self->series_count = before;
    }
    return true;
}

bool range_work_open(range_work *self, experiment *whole, const char *oldest, errmsg *error) {
    self->whole = whole;
    const plan *config = whole->plan;
    AUTO_FREE char *folder = path_folder(config->path);
    bool ok = experiment_check_plan(whole, error) && revision_check_plan(config, oldest, error) &&
              (self->top = git_top(folder, error));
    uint64_t number = 0;
    for (EACH(part, config->sections, config->section_count)) {
        if (ok && (*part)->kind == SECTION_DATASET) {
            ok = add_dataset(self, *part, ++number, error);
        }
    }
    for (EACH(part, config->sections, config->section_count)) {
        if ((*part)->kind == SECTION_GENERATOR && experiment_needs(whole, *part)) {
            *APPEND(self->all, self->series_count) = (series){(*part)->label, NULL};
        }
    }
    whole->watcher.dataset = NULL;
    if (ok && whole->result.entry_count) {
        return FAIL(error, "%s %s", whole->result.entries->strategy,
                    whole->result.entries->failures->reason);
    }
    return ok;
}

void range_work_free(range_work *self) {
    for (EACH(one, self->unbuilt, self->unbuilt_count)) {
        free(one->name);
        free(one->text);
    }
    free(self->unbuilt);
    free(self->all);
    free(self->top);
    free(self->gate_command);
}

bool range_work_line(range_work *self, const char *first, const char *last, strings *line,
                     errmsg *error) {
    AUTO_FREE char *from = git_commit_of(self->top, first, error);
    AUTO_FREE char *to = from ? git_commit_of(self->top, last, error) : NULL;
    if (!to) {
        return false;
    }
    if (text_same(from, to)) {
        return FAIL(error, "%s and %s are the same commit", first, last);
    }
    AUTO_FREE char *base = git_merge_base(self->top, from, to);
    if (!base) {
        return FAIL(error, "%s and %s have no common history%s", first, last,
                    git_is_shallow(self->top)
                        ? " in this shallow clone; get the rest with git fetch --unshallow"
                        : "");
    }
    if (text_same(base, to)) {
        return FAIL(error, "%s is older than %s; give the older commit first", last, first);
    }
    result_set *result = &self->whole->result;
    if (!text_same(base, from)) {
        result_warn(result, "%s does not descend from %s, so their merge base %.7s took its place.",
                    last, first, base);
    }
    mem_replace(&result->commit, to);
    result->dirty = false;
    const bool ok = commit_line_between(line, self->top, base, to, error);
    result->range.total = line->count;
    return ok;
}

void range_work_describe(range_work *self, const char *commit) {
    result_range *range = &self->whole->result.range;
    if (!range_find_commit(range, commit)) {
        *APPEND(range->commits, range->commit_count) = git_describe(self->top, commit);
    }
}

bool range_work_check_build(range_work *self, const char *commit, errmsg *error) {
    const commit_pair pair = {
        .old = commit, .newer = commit, .wanted = self->all, .wanted_count = self->series_count};
    return commit_gate_prepare(self, &pair, error);
}

static reading_state state_of(const result_entry *entry, const result_comparison *compared) {
    switch (entry->status) {
    case STATUS_WRONG:
        return READING_WRONG;
    case STATUS_CRASHED:
        return READING_CRASHED;
    case STATUS_UNSUPPORTED:
        return READING_UNSUPPORTED;
    default:
        return compared && compared->new_timeouts ? READING_TIMEOUT : READING_OK;
    }
}

/* A strategy that only the new commit has is run alone, so it can be wrong but has no ratio. */
static void read_outcome(range_reading *reading, const result_set *gated) {
    const result_comparison *compared = FIND(one, gated->comparisons, gated->comparison_count,
                                             reading_is_of(reading, one->new_label, one->dataset));
    const result_entry *entry =
        result_find(gated, reading->strategy, reading->dataset, compared ? "new" : NULL);
    if (!entry) {
        const bool vanished = strings_contain(&gated->vanished, reading->strategy);
        reading->state = vanished ? READING_UNBUILT : READING_UNSUPPORTED;
        reading->note = mem_format("the commit has no files of %s", reading->strategy);
        return;
    }
    reading->state = state_of(entry, compared);
    if (compared) {
        reading->old_failed = result_entry_failed(result_side(gated, compared, false));
        reading->verdict = compared->verdict;
        reading->ratio = compared->ratio;
    }
    mem_replace(&reading->note, result_entry_failed(entry) && entry->failure_count
                                    ? entry->failures[entry->failure_count - 1].reason
                                : compared ? compared->note
                                           : "the old commit has no such strategy");
    if (!reading->note && compared && compared->function_count) {
        reading->note = mem_format("the largest change is in %.200s", compared->functions->name);
    }
}

static range_reading *add_reading(range_work *self, const commit_pair *pair, const series *one) {
    result_range *range = &self->whole->result.range;
    range_reading *reading = APPEND(range->readings, range->reading_count);
    *reading = (range_reading){.purpose = pair->purpose,
                               .old_commit = mem_text(pair->old),
                               .new_commit = mem_text(pair->newer),
                               .strategy = mem_text(one->strategy),
                               .repeat = pair->repeat,
                               .ratio = NO_INTERVAL};
    mem_replace(&reading->dataset, one->dataset);
    return reading;
}

static bool check_datasets(const result_set *whole, const result_set *gated, errmsg *error) {
    for (EACH(set, gated->datasets, gated->dataset_count)) {
        const result_dataset *first = result_find_dataset(whole, set->label);
        if (first && !text_same(first->sha256, set->sha256)) {
            return FAIL(error, "the puzzles of %s have changed since the start", set->label);
        }
    }
    return true;
}

static void warn_of_lost_faults(result_set *whole, const commit_pair *pair,
                                const result_set *gated) {
    for (EACH(entry, gated->entries, gated->entry_count)) {
        if (result_entry_failed(entry)) {
            result_warn(whole, "%s %s at commit %.7s, in a comparison that was cut short.",
                        entry->strategy, entry->status == STATUS_WRONG ? "was wrong" : "crashed",
                        text_same(entry->side, "old") ? pair->old : pair->newer);
        }
    }
}

/* The first line that a compiler marks as an error, or else the last. */
static char *cause_in(const errmsg *error) {
    AUTO(strings) lines = text_split(error->text, "\n");
    char **marked = FIND(line, lines.items, lines.count,
                         strstr(*line, "error:") || strstr(*line, "undefined reference"));
    return mem_format("%.300s", marked ? *marked : lines.count ? lines.items[lines.count - 1] : "");
}

/* An interruption makes a build fail too, and must not count against the commit. */
bool range_work_compare(range_work *self, const commit_pair *pair, result_set *gated,
                        errmsg *error) {
    unbuilt_side unbuilt = UNBUILT_NEITHER;
    const bool measured = commit_gate_run(self, pair, gated, &unbuilt, error);
    if (!measured && (!unbuilt || interrupt_pending())) {
        warn_of_lost_faults(&self->whole->result, pair, gated);
        return interrupt_pending() ? FAIL(error, "interrupted") : false;
    }
    if (!check_datasets(&self->whole->result, gated, error)) {
        return false;
    }
    for (EACH(one, pair->wanted, pair->wanted_count)) {
        range_reading *reading = add_reading(self, pair, one);
        if (measured) {
            read_outcome(reading, gated);
        } else {
            reading->state = READING_UNBUILT;
            reading->note = cause_in(error);
        }
    }
    return true;
}

const range_reading *range_work_find(const range_work *self, const commit_pair *pair,
                                     const series *one) {
    const result_range *range = &self->whole->result.range;
    const range_reading *last = NULL;
    for (EACH(reading, range->readings, range->reading_count)) {
        if (reading->purpose == pair->purpose && reading->repeat == pair->repeat &&
            text_same(reading->new_commit, pair->newer) &&
            text_same(reading->old_commit, pair->old) &&
            reading_is_of(reading, one->strategy, one->dataset)) {
            last = reading;
        }
    }
    return last;
}

void range_work_save(range_work *self) {
    self->whole->checkpoint(self->whole);
}
