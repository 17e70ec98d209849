#include "history/bisect_result.h"

#include "base/text.h"
#include "gate/gate.h"
#include "history/bisect_search.h"

#define SWAP(member)                                      \
    do {                                                  \
        __typeof__(result->member) held = result->member; \
        result->member = gated->member;                   \
        gated->member = held;                             \
    } while (0)

void bisect_result_show(result_set *result, result_set *gated, const strings *own_warnings) {
    SWAP(commit);
    SWAP(strategies);
    SWAP(strategy_count);
    SWAP(entries);
    SWAP(entry_count);
    SWAP(comparisons);
    SWAP(comparison_count);
    SWAP(added);
    SWAP(not_isolated);
    free(result->against);
    result->against = mem_format("%.*s", (int)sizeof GIT_PREFIX - 1 + 12, gated->against);
    strings_free(&result->warnings);
    strings_add_all(&result->warnings, own_warnings);
    strings_add_all(&result->warnings, &gated->warnings);
    if (gated->vanished.count) {
        AUTO_FREE char *list = text_list(&gated->vanished);
        result_warn(result, "Commit %.7s no longer has %s, so that was not compared.",
                    result->commit, list);
    }
}

static char *name_of(const range_reading *reading) {
    return reading->dataset ? mem_format("%s on %s", reading->strategy, reading->dataset)
                            : mem_text(reading->strategy);
}

/* A fault must show again, and a slowdown must be as large, but for the threshold. */
static bool is_explained(const result_set *result, const range_reading *whole) {
    const result_comparison *shown = FIND(one, result->comparisons, result->comparison_count,
                                          reading_is_of(whole, one->new_label, one->dataset));
    const result_entry *entry =
        result_find(result, whole->strategy, whole->dataset, shown ? "new" : NULL);
    if (entry && result_entry_failed(entry)) {
        return true;
    }
    if (!shown || reading_failed(whole->state)) {
        return false;
    }
    return shown->new_timeouts ||
           (whole->state == READING_OK &&
            shown->ratio.high * (1 + result->settings.threshold) >= whole->ratio.low);
}

static void warn_of_rest(result_set *result, const range_reading *whole) {
    AUTO_FREE char *name = name_of(whole);
    AUTO_FREE char *how =
        whole->state == READING_WRONG     ? mem_text("is wrong")
        : whole->state == READING_CRASHED ? mem_text("crashes")
        : whole->state == READING_TIMEOUT
            ? mem_text("times out")
            : mem_format("takes %.3g times as long as at GOOD", whole->ratio.estimate);
    result_warn(result,
                "At BAD, %s %s, which commit %.7s does not account for. Bisect again with that "
                "commit as GOOD, or chart the range with sbench history.",
                name, how, result->commit);
}

/* A search for a slowdown passes over commits that are wrong for a while. */
static void warn_of_skipped_faults(result_set *result, const commit_pair *ends) {
    const result_range *range = &result->range;
    AUTO(strings) commits = {0};
    for (EACH(reading, range->readings, range->reading_count)) {
        if (reading_failed(reading->state) && !text_same(reading->new_commit, result->commit) &&
            !FIND(whole, range->readings, range->reading_count,
                  whole->purpose == READING_ENDS && whole->repeat == ends->repeat &&
                      reading_failed(whole->state) &&
                      reading_is_of(whole, reading->strategy, reading->dataset))) {
            AUTO_FREE char *commit = mem_format("%.7s", reading->new_commit);
            strings_add_once(&commits, commit);
        }
    }
    if (commits.count) {
        AUTO_FREE char *list = text_list(&commits);
        result_warn(result, "There was a wrong answer or a crash at %s, which BAD does not have.",
                    list);
    }
}

void bisect_result_warn(result_set *result, const commit_pair *ends) {
    const result_range *range = &result->range;
    const bool shows_ends = range->outcome != RANGE_FOUND && range->outcome != RANGE_HIDDEN;
    for (EACH(whole, range->readings, shows_ends ? 0 : range->reading_count)) {
        if (whole->purpose != READING_ENDS || whole->repeat != ends->repeat) {
            continue;
        }
        AUTO_FREE char *name = name_of(whole);
        if (whole->old_failed) {
            result_warn(result, "GOOD itself fails for %s, so that was not searched.", name);
        } else if (bisect_is_regression(whole) && !is_explained(result, whole)) {
            warn_of_rest(result, whole);
        }
    }
    warn_of_skipped_faults(result, ends);
}
