#include "history/history.h"

#include "base/text.h"

#include <string.h>

enum { MOST_WARNINGS = 10 };

#define SEVERAL "At several commits: "

bool history_open(range_work *self, experiment *whole, const char *span, size_t samples,
                  errmsg *error) {
    const char *dots = strstr(span, "..");
    if (!dots || dots == span || dots[2] == '.') {
        return FAIL(error, "\"%s\" is no range of commits; write A..B, such as HEAD~30..HEAD",
                    span);
    }
    AUTO_FREE char *first = mem_slice(span, (size_t)(dots - span));
    AUTO(strings) line = {0};
    if (!range_work_open(self, whole, first, error) ||
        !range_work_line(self, first, dots[2] ? dots + 2 : "HEAD", &line, error)) {
        return false;
    }
    const size_t count = LESSER(samples, line.count);
    if (count * self->series_count > HISTORY_MOST_POINTS) {
        return FAIL(error,
                    "%zu commits with %zu comparisons each are more than the limit of %d; choose "
                    "fewer with --samples or --only",
                    count, self->series_count, HISTORY_MOST_POINTS);
    }
    for (size_t i = 0; i < count; i++) {
        range_work_describe(self,
                            line.items[(i * (line.count - 1) + (count - 1) / 2) / (count - 1)]);
    }
    return true;
}

static bool has_level(const range_reading *reading) {
    return (reading->state == READING_OK || reading->state == READING_TIMEOUT) &&
           interval_exists(reading->ratio);
}

/* What is known of a series at one commit. The readings are NULL where there is none. */
typedef struct levels {
    const range_reading *reference;
    const range_reading *previous; /* the last with a time before this commit */
    const range_reading *before;   /* the last of any kind */
    const range_reading *own;
} levels;

static levels levels_at(const range_work *self, const series *one, const char *commit) {
    const result_range *range = &self->whole->result.range;
    levels found = {0};
    for (EACH(reading, range->readings, range->reading_count)) {
        if (reading->purpose != READING_LEVEL || found.own ||
            !reading_is_of(reading, one->strategy, one->dataset)) {
            continue;
        }
        if (text_same(reading->new_commit, commit)) {
            found.own = reading;
            continue;
        }
        found.before = reading;
        if (has_level(reading)) {
            found.reference = found.reference ? found.reference : reading;
            found.previous = reading;
        }
    }
    return found;
}

static char *without_percentages(const char *text) {
    buffer kept = {0};
    for (const char *at = text; *at; at++) {
        const size_t digits = strspn(at, "0123456789.");
        at += at[digits] == '%' ? digits : 0;
        buffer_char(&kept, *at);
    }
    return buffer_take(&kept);
}

static bool repeats(const char *warning, const char *sentence) {
    AUTO_FREE char *whole = without_percentages(warning);
    AUTO_FREE char *end = without_percentages(sentence);
    return text_ends(whole, end);
}

/* A sentence that many gates repeat is kept once, even if a share such as the load differs. */
static void take_warnings(result_set *result, const result_set *gated, const char *commit) {
    strings_add_all(&result->not_isolated, &gated->not_isolated);
    for (EACH(sentence, gated->warnings.items, gated->warnings.count)) {
        char **known =
            FIND(one, result->warnings.items, result->warnings.count, repeats(*one, *sentence));
        AUTO_FREE char *here = mem_format("At %.7s: %s", commit, *sentence);
        if (!known && result->warnings.count < MOST_WARNINGS) {
            result_warn(result, "%s", here);
        } else if (!known) {
            result_warn(result,
                        "Further warnings are left out; sbench gate shows those of a commit.");
        } else if (!text_same(*known, here) && !text_same(*known, *sentence)) {
            free(*known);
            *known = mem_format(SEVERAL "%s", *sentence);
        }
    }
}

/* The time that the commit would have taken when the reference was first measured. */
static void correct_time(result_entry *entry, interval ratio, double reference_ns) {
    const double factor = ratio.estimate * reference_ns / entry->ns_per_item.estimate;
    entry->cpu_ns_per_item *= factor;
    for (EACH(round, entry->rounds, entry->round_count)) {
        *round *= factor;
    }
    entry->ns_per_item = (interval){ratio.estimate * reference_ns, ratio.low * reference_ns,
                                    ratio.high * reference_ns};
}

static void take_entry(range_work *self, result_set *gated, const series *one, const char *commit) {
    result_set *result = &self->whole->result;
    const levels known = levels_at(self, one, commit);
    result_entry *measured = FIND(entry, gated->entries, gated->entry_count,
                                  !text_same(entry->side, "old") &&
                                      reading_is_of(known.own, entry->strategy, entry->dataset));
    if (!measured) {
        return;
    }
    result_entry *entry = APPEND(result->entries, result->entry_count);
    *entry = *measured;
    *measured = (result_entry){0};
    free(entry->strategy);
    entry->strategy = range_entry_label(known.own);
    mem_replace(&entry->side, "new");
    AUTO_FREE char *label = known.reference ? range_entry_label(known.reference) : NULL;
    const result_entry *first = label ? result_find(result, label, one->dataset, "new") : NULL;
    if (known.before && reading_failed(known.own->state) &&
        known.before->state == known.own->state) {
        /* The reports would show the same fault for every commit until its fix. */
        while (entry->failure_count) {
            result_failure_free(&entry->failures[--entry->failure_count]);
        }
        mem_replace(&entry->note, known.own->note);
    }
    if (!has_level(known.own)) {
        entry->ns_per_item = NO_INTERVAL;
    } else {
        correct_time(entry, range_level_of(known.own),
                     (first ? first : entry)->ns_per_item.estimate);
    }
}

static const char *reference_of(const range_work *self, const series *one, const char *commit) {
    const range_reading *first = levels_at(self, one, commit).reference;
    return first ? first->new_commit : commit;
}

/* One gate takes all datasets of a strategy that have the same reference. A commit that may become
 * the reference is compared with itself. */
static bool measure_level(range_work *self, const series *first, const char *commit,
                          errmsg *error) {
    AUTO_FREE series *wanted = mem_alloc(self->series_count, sizeof *wanted);
    commit_pair pair = {READING_LEVEL, reference_of(self, first, commit), commit, .wanted = wanted};
    for (EACH(one, self->all, self->series_count)) {
        if (one->strategy == first->strategy && !levels_at(self, one, commit).own &&
            text_same(reference_of(self, one, commit), pair.old)) {
            wanted[pair.wanted_count++] = *one;
        }
    }
    AUTO_RESULT gated = {0};
    if (!range_work_compare(self, &pair, &gated, error)) {
        return false;
    }
    if (!text_same(pair.old, commit) ||
        FIND(entry, gated.entries, gated.entry_count, !result_entry_failed(entry))) {
        take_warnings(&self->whole->result, &gated, commit);
    }
    for (EACH(one, wanted, pair.wanted_count)) {
        take_entry(self, &gated, one, commit);
    }
    range_work_save(self);
    return true;
}

/* Levels that are too uncertain to show a step count as differing. */
static bool may_differ(const range_reading *before, const range_reading *after, double threshold) {
    const interval one = range_level_of(before);
    const interval other = range_level_of(after);
    const double doubt = hypot(log(one.high / one.low), log(other.high / other.low)) / 2;
    return before->state != after->state || doubt > 3 * log1p(threshold) ||
           fabs(log(other.estimate / one.estimate)) > 0.75 * log1p(threshold);
}

static bool measure_step(range_work *self, const series *one, const char *commit, errmsg *error) {
    const double threshold = self->whole->result.settings.threshold;
    const levels known = levels_at(self, one, commit);
    if (!known.previous || !known.own || !has_level(known.own) ||
        !may_differ(known.previous, known.own, threshold)) {
        return true;
    }
    commit_pair pair = {READING_STEP, known.previous->new_commit, commit, 0, one, 1};
    for (; pair.repeat <= 1; pair.repeat++) {
        AUTO_RESULT gated = {0};
        if (!range_work_find(self, &pair, one)) {
            if (!range_work_compare(self, &pair, &gated, error)) {
                return false;
            }
            range_work_save(self);
        }
        if (!range_step_is_open(range_work_find(self, &pair, one), threshold)) {
            break;
        }
    }
    return true;
}

bool history_run(range_work *self, errmsg *error) {
    result_range *range = &self->whole->result.range;
    progress *watcher = &self->whole->watcher;
    watcher->steps = range->commit_count;
    for (EACH(point, range->commits, range->commit_count)) {
        watcher->step++;
        for (EACH(one, self->all, self->series_count)) {
            if ((!levels_at(self, one, point->commit).own &&
                 !measure_level(self, one, point->commit, error)) ||
                !measure_step(self, one, point->commit, error)) {
                return false;
            }
        }
    }
    range->outcome = RANGE_CHARTED;
    return true;
}
