#include "report/headline.h"

#include "base/text.h"
#include "report/comparison_table.h"
#include "report/range_table.h"
#include "report/words.h"
#include "result/passing.h"
#include "result/ranking.h"

#include <string.h>

enum { MOST_NAMED = 3 };

/* Adds "Title: a, b, c and 4 more." unless the list is empty, and returns whether it did. */
static bool add_list(buffer *out, const char *title, const strings *names) {
    if (!names->count) {
        return false;
    }
    buffer_join(out, " ", title);
    for (size_t i = 0; i < LESSER(names->count, MOST_NAMED); i++) {
        buffer_format(out, "%s%s", i ? ", " : ": ", names->items[i]);
    }
    buffer_format(out, names->count > MOST_NAMED ? " and %zu more." : ".",
                  names->count - MOST_NAMED);
    return true;
}

/* A gate's old version that failed is named by add_old_failures instead. */
static bool add_with_status(buffer *out, const char *title, const result_set *result,
                            const char *status) {
    AUTO(strings) names = {0};
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        if (strcmp(words_entry_status(entry), status) == 0 &&
            result_entry_failed(entry) == passing_entry_fails(result, entry)) {
            AUTO(buffer) name = {0};
            words_entry_name(&name, entry);
            strings_add_once(&names, name.data);
        }
    }
    return add_list(out, title, &names);
}

static bool add_old_failures(buffer *out, const char *title, const result_set *result,
                             entry_status status) {
    AUTO(strings) labels = {0};
    for (EACH(entry, result->entries, result->entry_count)) {
        if (entry->status == status && !passing_entry_fails(result, entry)) {
            strings_add_once(&labels, entry->strategy);
        }
    }
    return add_list(out, title, &labels);
}

/* It counts the comparisons, which the rest of the headline and the warnings name. */
static void add_strict_failures(buffer *out, const result_set *result) {
    AUTO(buffer) causes = {0};
    if (result->not_isolated.count) {
        AUTO_FREE char *list = text_list(&result->not_isolated);
        buffer_format(&causes, "no isolated old version of %s", list);
    }
    for (strict_cause cause = STRICT_FINE + 1; cause < STRICT_CAUSES; cause++) {
        const size_t count = SUM(one, result->comparisons, result->comparison_count,
                                 passing_strict_cause(result, one) == cause);
        if (count) {
            buffer_join(&causes, "; ", "");
            words_plural(&causes, count, passing_cause_name(cause));
        }
    }
    buffer_join(out, " ", "Fails --strict");
    buffer_format(out, ": %s.", causes.data);
}

static tint add_verdicts(buffer *out, const result_set *result) {
    strings names[VERDICT_SLOWER + 1] = {{0}};
    for (EACH(one, result->comparisons, result->comparison_count)) {
        if (comparison_failed_side(result, one)) {
            continue;
        }
        buffer name = {0};
        AUTO_FREE char *plain = result_comparison_name(one);
        buffer_text(&name, plain);
        if (one->verdict >= VERDICT_FASTER) {
            buffer_text(&name, " (");
            words_verdict(&name, result, one);
            buffer_char(&name, ')');
        }
        strings_adopt(&names[one->verdict], buffer_take(&name));
    }
    bool bad = add_list(out, "Vanished", &result->vanished);
    bad |= add_list(out, "Slower", &names[VERDICT_SLOWER]);
    bool unsure = false;
    if (passing_fails_strict(result)) {
        add_strict_failures(out, result);
        bad = true;
    } else {
        unsure = add_list(out, "No isolated old version", &result->not_isolated);
    }
    add_list(out, "Faster", &names[VERDICT_FASTER]);
    unsure |= add_list(out, "Inconclusive", &names[VERDICT_INCONCLUSIVE]);
    if (names[VERDICT_SAME].count) {
        buffer_join(out, " ", "Same");
        buffer_format(out, ", within %g%%: %zu of ", 100 * result->settings.threshold,
                      names[VERDICT_SAME].count);
        words_plural(out, result->comparison_count, "comparison");
        buffer_char(out, '.');
    }
    add_list(out, "New, without a baseline", &result->added);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        strings_free(&names[i]);
    }
    return bad ? TINT_BAD : unsure ? TINT_WARN : TINT_GOOD;
}

/* Names each solver that has rank 1 anywhere, and on how many datasets. The most come first. */
static void add_fastest(buffer *out, const result_set *result) {
    AUTO(ranking_list) rankings = ranking_list_of(result);
    AUTO(strings) labels = {0};
    AUTO_FREE size_t *wins = mem_alloc(result->entry_count, sizeof *wins);
    size_t datasets = 0;
    bool tied = false;
    for (; datasets < rankings.count && rankings.items[datasets].label; datasets++) {
        const ranking *order = &rankings.items[datasets];
        for (size_t k = 0; k < order->count && order->places[k].rank == 1; k++) {
            tied |= k > 0;
            strings_add_once(&labels, order->places[k].entry->strategy);
            wins[strings_find(&labels, order->places[k].entry->strategy)]++;
        }
    }
    AUTO(strings) names = {0};
    for (size_t most = datasets; most > 0; most--) {
        for (size_t i = 0; i < labels.count; i++) {
            if (wins[i] == most) {
                strings_adopt(&names, mem_format(datasets > 1 ? "%s on %zu of %zu datasets" : "%s",
                                                 labels.items[i], most, datasets));
            }
        }
    }
    add_list(out, tied ? "Fastest, ties included" : "Fastest", &names);
}

static void add_dearest(buffer *out, const result_set *result) {
    AUTO(strings) names = {0};
    for (EACH(entry, result->entries, result->entry_count)) {
        if (entry->function_count) {
            strings_add_once(&names, entry->functions->name);
        }
    }
    add_list(out, "Most time", &names);
}

static void add_suspects(buffer *out, const result_range *range) {
    AUTO(strings) hashes = {0};
    for (EACH(commit, range->suspects.items, range->suspects.count)) {
        strings_adopt(&hashes, mem_format("%.7s", *commit));
    }
    add_list(out, hashes.count > 1 ? "Suspects" : "Suspect", &hashes);
}

/* The rest of the headline is that of the gate which the result shows. */
static void add_bisection(buffer *out, const result_set *result) {
    static const char *const sentences[] = {
        [RANGE_NO_CHANGE] = "No culprit: BAD is neither slower than GOOD nor wrong.",
        [RANGE_OPEN] = "No culprit: it stayed open whether BAD is slower than GOOD.",
        [RANGE_GRADUAL] = "No single commit explains the change: it came gradually, as sbench "
                          "history would show.",
        [RANGE_UNCONFIRMED] = "No single commit explains the change: the likeliest was not "
                              "confirmed against its parent. Raise --time.",
        [RANGE_HIDDEN] = "No single commit explains the change: it lies among commits that could "
                         "not be measured.",
        [RANGE_GOOD_FAILS] = "No culprit: GOOD itself fails. Start from a commit that works.",
    };
    if (result->culprit.commit) {
        buffer_format(out, "The culprit is %.7s, \"%.100s\".", result->culprit.commit,
                      result->culprit.subject ? result->culprit.subject : "");
    } else if (sentences[result->range.outcome]) {
        buffer_text(out, sentences[result->range.outcome]);
        add_suspects(out, &result->range);
    }
}

static bool add_commits(buffer *out, const char *title, const result_range *range,
                        reading_state state) {
    AUTO(strings) hashes = {0};
    for (EACH(reading, range->readings, range->reading_count)) {
        AUTO_FREE char *hash = mem_format("%.7s", reading->new_commit);
        if (reading->state == state) {
            strings_add_once(&hashes, hash);
        }
    }
    return add_list(out, title, &hashes);
}

static bool add_steps(buffer *out, const char *title, const result_set *result,
                      verdict_kind verdict) {
    const result_range *range = &result->range;
    const bool several =
        FIND(one, range->readings, range->reading_count,
             !reading_is_of(one, range->readings->strategy, range->readings->dataset));
    AUTO(strings) steps = {0};
    for (EACH(level, range->readings, range->reading_count)) {
        const range_reading *step =
            level->purpose == READING_LEVEL ? range_step_to(range, level) : NULL;
        if (!step || step->verdict != verdict ||
            (verdict == VERDICT_INCONCLUSIVE &&
             !range_step_is_open(step, result->settings.threshold))) {
            continue;
        }
        buffer name = {0};
        buffer_format(&name, "%.7s (", step->new_commit);
        if (several) {
            words_series(&name, step);
            buffer_text(&name, ", ");
        }
        words_reading(&name, step);
        buffer_char(&name, ')');
        strings_adopt(&steps, buffer_take(&name));
    }
    return add_list(out, title, &steps);
}

static tint add_history(buffer *out, const result_set *result) {
    const result_range *range = &result->range;
    bool failed = add_commits(out, "Wrong", range, READING_WRONG);
    failed |= add_commits(out, "Crashed", range, READING_CRASHED);
    bool unsure = add_steps(out, "Slower from", result, VERDICT_SLOWER);
    unsure |= add_steps(out, "Possible steps", result, VERDICT_INCONCLUSIVE);
    const bool faster = add_steps(out, "Faster from", result, VERDICT_FASTER);
    if (!FIND(one, range->readings, range->reading_count, interval_exists(one->ratio))) {
        buffer_join(out, " ", "No commit has a time.");
        unsure = true;
    } else if (!unsure && !faster) {
        buffer_join(out, " ", "No step was found.");
    }
    add_commits(out, "Not built", range, READING_UNBUILT);
    unsure |= add_list(out, "No isolated old version", &result->not_isolated);
    unsure |= add_with_status(out, "Unverified", result, "unverified");
    return failed ? TINT_BAD : unsure ? TINT_WARN : TINT_GOOD;
}

static tint add_outcome(buffer *out, const result_set *result) {
    bool failed = add_with_status(out, "Wrong", result, "wrong");
    failed |= add_with_status(out, "Crashed", result, "crashed");
    tint outcome = TINT_GOOD;
    if (result->comparison_count || result->against) {
        outcome = add_verdicts(out, result);
    } else {
        (text_same(result->command, "profile") ? add_dearest : add_fastest)(out, result);
        add_with_status(out, "Timed out", result, "timeout");
    }
    bool old_failed = add_old_failures(out, "The old version was wrong", result, STATUS_WRONG);
    old_failed |= add_old_failures(out, "The old version crashed", result, STATUS_CRASHED);
    const char *title = result->comparison_count ? "Unverified" : "Unverified, so not ranked";
    if (add_with_status(out, title, result, "unverified")) {
        buffer_text(out, failed || old_failed ? "" : " No answer was found wrong.");
        outcome = GREATER(outcome, TINT_WARN);
    } else if (old_failed && !failed) {
        buffer_text(out, " Today's gave no wrong answers.");
        outcome = GREATER(outcome, TINT_WARN);
    } else if (!failed) {
        buffer_join(out, " ", result->entry_count ? "No wrong answers." : "Nothing was measured.");
    }
    return failed ? TINT_BAD : outcome;
}

tint headline_write(buffer *out, const result_set *result) {
    add_bisection(out, result);
    tint outcome = range_is_history(result) ? add_history(out, result) : add_outcome(out, result);
    if (result->warnings.count) {
        buffer_char(out, ' ');
        words_plural(out, result->warnings.count, "warning");
        buffer_char(out, '.');
    }
    if (result->shard) {
        buffer_format(out, " This is shard %ju of %ju.", (uintmax_t)result->shard,
                      (uintmax_t)result->shards);
    }
    if (result->interrupted) {
        buffer_join(out, " ", "Interrupted: these are only the results that were finished.");
        outcome = GREATER(outcome, TINT_WARN);
    }
    return outcome;
}
