#include "history/bisect.h"

#include "base/text.h"
#include "builds/commit_line.h"
#include "builds/git.h"
#include "history/bisect_result.h"
#include "history/bisect_search.h"

/* One search: of one series, along the main line or along a merged branch. */
typedef struct line_search {
    bisection *owner;
    const strings *line;
    const series *subject;
    errmsg *error;
} line_search;

/* The commits that a search has ended between. */
typedef struct conclusion {
    range_outcome outcome;
    strings commits; /* from the last good one to the first bad one */
} conclusion;

static void conclusion_free(conclusion *self) {
    strings_free(&self->commits);
}

static bool check_end(bisection *self, const char *name, const char *commit, errmsg *error) {
    range_work_describe(&self->range, commit);
    return range_work_check_build(&self->range, commit, error) ||
           FAIL_WITHIN(error, "%s, commit %.7s, cannot be measured", name, commit);
}

bool bisection_open(bisection *self, experiment *whole, const char *good, const char *bad,
                    errmsg *error) {
    const strings *line = &self->line;
    const bool ok = range_work_open(&self->range, whole, good, error) &&
                    range_work_line(&self->range, good, bad, &self->line, error) &&
                    check_end(self, "GOOD", line->items[0], error) &&
                    check_end(self, "BAD", line->items[line->count - 1], error);
    strings_add_all(&self->warnings, &whole->result.warnings);
    return ok;
}

/* The number of gates is an estimate, which grows with each repeat. */
static bool compare(bisection *self, const commit_pair *pair, result_set *gated, errmsg *error) {
    progress *watcher = &self->range.whole->watcher;
    watcher->step++;
    watcher->steps = GREATER(watcher->steps + (pair->repeat > 0),
                             watcher->step + (pair->purpose != READING_CONFIRM));
    range_work_describe(&self->range, pair->old);
    range_work_describe(&self->range, pair->newer);
    return range_work_compare(&self->range, pair, gated, error);
}

/* A confirmation may become the result, so it has all series, if they all build. */
static bool confirm(bisection *self, const commit_pair *pair, errmsg *error) {
    commit_pair all = *pair;
    all.wanted = self->range.all;
    all.wanted_count = self->range.series_count;
    if (!compare(self, &all, APPEND(self->confirmations, self->confirmation_count), error)) {
        return false;
    }
    return all.wanted_count == 1 ||
           range_work_find(&self->range, pair, pair->wanted)->state != READING_UNBUILT ||
           compare(self, pair, APPEND(self->confirmations, self->confirmation_count), error);
}

static bool read_pair(void *context, reading_purpose purpose, size_t old, size_t newer,
                      unsigned repeat, range_reading *found) {
    const line_search *self = context;
    range_work *range = &self->owner->range;
    const commit_pair pair = {purpose, self->line->items[old], self->line->items[newer],
                              repeat,  self->subject,          1};
    if (!range_work_find(range, &pair, self->subject)) {
        AUTO_RESULT unused = {0};
        if (!(purpose == READING_CONFIRM ? confirm(self->owner, &pair, self->error)
                                         : compare(self->owner, &pair, &unused, self->error))) {
            return false;
        }
        range_work_save(range);
    }
    *found = *range_work_find(range, &pair, self->subject);
    return true;
}

static bisect_search search_of(line_search *along) {
    return (bisect_search){along->owner->range.whole->result.settings.threshold, along, read_pair};
}

static void conclude(conclusion *self, const strings *line, bisect_finding found) {
    strings_free(&self->commits);
    self->outcome = found.outcome;
    for (size_t i = found.before; i <= found.after; i++) {
        strings_add(&self->commits, line->items[i]);
    }
}

/* If the culprit is a merge, and a merged branch shows the change by itself, the search goes on
 * there. Otherwise the merge stays the culprit. */
static bool enter_branches(line_search along, conclusion *end) {
    AUTO(strings) known = {0};
    for (bool deeper = true; deeper;) {
        deeper = false;
        strings_add(&known, end->commits.items[0]);
        AUTO(strings) parents = git_parents(along.owner->range.top, end->commits.items[1]);
        for (size_t i = 0; !deeper && parents.count > 1 && i < parents.count; i++) {
            AUTO(strings) branch = {0};
            if (!commit_line_of_branch(&branch, along.owner->range.top, parents.items[i], &known,
                                       along.error)) {
                return false;
            }
            along.line = &branch;
            const bisect_search search = search_of(&along);
            const bisect_finding found = bisect_find_if_any(&search, GREATER(branch.count, 1) - 1);
            if (found.outcome == RANGE_UNFINISHED) {
                return false;
            }
            deeper = found.outcome == RANGE_FOUND;
            if (deeper) {
                conclude(end, &branch, found);
            }
        }
    }
    return true;
}

static commit_pair ends_of(const bisection *self, unsigned repeat) {
    return (commit_pair){READING_ENDS, self->line.items[0], self->line.items[self->line.count - 1],
                         repeat,       self->range.all,     self->range.series_count};
}

/* What the two ends allow us to say, from the least to the most pressing. */
typedef enum ends_verdict {
    ENDS_FINE,
    ENDS_NO_RATIO,
    ENDS_OPEN,
    ENDS_GOOD_FAILS,
    ENDS_REGRESSION,
} ends_verdict;

static ends_verdict judge_ends(const bisection *self, const commit_pair *ends) {
    const double threshold = self->range.whole->result.settings.threshold;
    ends_verdict worst = ENDS_FINE;
    for (EACH(one, ends->wanted, ends->wanted_count)) {
        const range_reading *reading = range_work_find(&self->range, ends, one);
        const bool has_no_ratio = reading->state == READING_OK && !interval_exists(reading->ratio);
        const ends_verdict own = bisect_is_regression(reading)        ? ENDS_REGRESSION
                                 : reading->old_failed                ? ENDS_GOOD_FAILS
                                 : bisect_is_open(reading, threshold) ? ENDS_OPEN
                                 : has_no_ratio                       ? ENDS_NO_RATIO
                                                                      : ENDS_FINE;
        worst = GREATER(worst, own);
    }
    return worst;
}

static bool compare_ends(bisection *self, commit_pair *ends, errmsg *error) {
    for (unsigned repeat = 0; repeat <= BISECT_MOST_REPEATS; repeat++) {
        *ends = ends_of(self, repeat);
        if (FIND(one, ends->wanted, ends->wanted_count,
                 !range_work_find(&self->range, ends, one))) {
            AUTO_RESULT gated = {0};
            if (!compare(self, ends, &gated, error)) {
                return false;
            }
            if (gated.interrupted) { /* An end has stopped building, and `error` says why. */
                return false;
            }
            bisect_result_show(&self->range.whole->result, &gated, &self->warnings);
            range_work_save(&self->range);
        }
        if (judge_ends(self, ends) != ENDS_OPEN) {
            break;
        }
    }
    return true;
}

typedef struct regression {
    const series *subject;
    range_reading whole;
} regression;

static int by_severity(const void *left, const void *right) {
    const range_reading *one = &((const regression *)left)->whole;
    const range_reading *other = &((const regression *)right)->whole;
    const int order = one->state != other->state
                          ? COMPARE(other->state, one->state)
                          : COMPARE(other->ratio.estimate, one->ratio.estimate);
    return order
               ? order
               : COMPARE(((const regression *)left)->subject, ((const regression *)right)->subject);
}

/* The worst regression is searched first. Each of the others then only has to be searched if it is
 * there already before the culprit so far. */
static bool search(bisection *self, const commit_pair *ends, conclusion *end, errmsg *error) {
    AUTO_FREE regression *all = mem_alloc(ends->wanted_count, sizeof *all);
    size_t count = 0;
    for (EACH(one, ends->wanted, ends->wanted_count)) {
        all[count] = (regression){one, *range_work_find(&self->range, ends, one)};
        count += bisect_is_regression(&all[count].whole);
    }
    qsort(all, count, sizeof *all, by_severity);
    line_search culprits = {self, &self->line, NULL, error};
    size_t last = self->line.count - 1;
    for (EACH(one, all, count)) {
        line_search along = {self, &self->line, one->subject, error};
        const bisect_search line = search_of(&along);
        const bisect_finding found = culprits.subject ? bisect_find_if_any(&line, last)
                                                      : bisect_find(&line, last, one->whole);
        if (found.outcome == RANGE_UNFINISHED) {
            return false;
        }
        if (found.outcome == RANGE_FOUND || one == all) {
            conclude(end, &self->line, found);
        }
        if (found.outcome == RANGE_FOUND) {
            culprits = along;
            last = found.before;
        }
    }
    return !culprits.subject || enter_branches(culprits, end);
}

/* A saved reading lacks the rest of its gate's result, which a confirmation needs. */
static void forget_confirmations(result_range *range) {
    size_t kept = 0;
    for (EACH(reading, range->readings, range->reading_count)) {
        if (reading->purpose == READING_CONFIRM) {
            reading_free(reading);
        } else {
            range->readings[kept++] = *reading;
        }
    }
    range->reading_count = kept;
}

static result_set *last_confirmation(bisection *self, const strings *commits) {
    AUTO_FREE char *against = mem_format("git:%s", commits->items[0]);
    result_set *last = NULL;
    for (EACH(one, self->confirmations, self->confirmation_count)) {
        if (text_same(one->against, against) &&
            text_same(one->commit, commits->items[commits->count - 1])) {
            last = one;
        }
    }
    return last;
}

static void record(bisection *self, const commit_pair *ends, const conclusion *end) {
    result_set *result = &self->range.whole->result;
    const strings *commits = &end->commits;
    result->range.outcome = end->outcome;
    if (end->outcome == RANGE_FOUND) {
        result->culprit = git_describe(self->range.top, commits->items[1]);
    }
    for (size_t i = 1;
         (end->outcome == RANGE_HIDDEN || end->outcome == RANGE_UNCONFIRMED) && i < commits->count;
         i++) {
        strings_add(&result->range.suspects, commits->items[i]);
    }
    if (end->outcome == RANGE_FOUND || end->outcome == RANGE_HIDDEN ||
        (end->outcome == RANGE_GOOD_FAILS && commits->count)) {
        bisect_result_show(result, last_confirmation(self, commits), &self->warnings);
    }
    bisect_result_warn(result, ends);
}

bool bisection_run(bisection *self, errmsg *error) {
    experiment *whole = self->range.whole;
    forget_confirmations(&whole->result.range);
    range_work_save(&self->range);
    whole->watcher.steps = 2 + (size_t)ceil(log2((double)self->line.count - 1));
    whole->watcher.step = SUM(one, whole->result.range.readings, whole->result.range.reading_count,
                              one->purpose == READING_SEARCH);
    commit_pair ends;
    if (!compare_ends(self, &ends, error)) {
        return false;
    }
    const ends_verdict verdict = judge_ends(self, &ends);
    AUTO(conclusion) end = {0};
    end.outcome = verdict == ENDS_GOOD_FAILS ? RANGE_GOOD_FAILS
                  : verdict == ENDS_FINE     ? RANGE_NO_CHANGE
                                             : RANGE_OPEN;
    if (!search(self, &ends, &end, error)) {
        return false;
    }
    record(self, &ends, &end);
    return true;
}

void bisection_free(bisection *self) {
    for (EACH(one, self->confirmations, self->confirmation_count)) {
        result_free(one);
    }
    free(self->confirmations);
    strings_free(&self->warnings);
    strings_free(&self->line);
    range_work_free(&self->range);
}
