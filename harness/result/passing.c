#include "result/passing.h"

#include "base/text.h"

bool passing_entry_fails(const result_set *result, const result_entry *entry) {
    const bool excuses_old = result->against && result->range.outcome != RANGE_GOOD_FAILS;
    return result_entry_failed(entry) && !(excuses_old && text_same(entry->side, "old"));
}

bool passing_is_partial(const result_set *result, const result_comparison *one) {
    const result_entry *old = result_side(result, one, false);
    const result_entry *newer = result_side(result, one, true);
    if (!old || !newer || !one->dataset || newer->covered >= newer->items) {
        return false;
    }
    const bool fixed = result_entry_failed(old) && !passing_entry_fails(result, old) &&
                       (newer->status == STATUS_OK || newer->status == STATUS_TIMEOUT);
    return fixed || one->verdict == VERDICT_SAME || one->verdict == VERDICT_FASTER;
}

strict_cause passing_strict_cause(const result_set *result, const result_comparison *one) {
    if (passing_is_partial(result, one)) {
        return STRICT_PARTIAL;
    }
    if (one->verdict != VERDICT_INCONCLUSIVE) {
        return STRICT_FINE;
    }
    const result_entry *old = result_side(result, one, false);
    const result_entry *newer = result_side(result, one, true);
    if (!old || !newer) {
        return STRICT_INCONCLUSIVE;
    }
    if (passing_entry_fails(result, old) || passing_entry_fails(result, newer)) {
        return STRICT_FINE; /* It fails with or without --strict. */
    }
    /* An old version that crashes before its first answer may only lack a file. */
    if (old->status == STATUS_CRASHED && !old->checked) {
        return STRICT_BROKEN_OLD;
    }
    /* No time budget would make these two conclusive. */
    const bool fixed = result_entry_failed(old) && !newer->unverified;
    return fixed || old->status == STATUS_UNSUPPORTED ? STRICT_FINE : STRICT_INCONCLUSIVE;
}

const char *passing_cause_name(strict_cause cause) {
    static const char *const names[STRICT_CAUSES] = {
        [STRICT_BROKEN_OLD] = "broken old version",
        [STRICT_PARTIAL] = "partly covered comparison",
        [STRICT_INCONCLUSIVE] = "inconclusive verdict",
    };
    return names[cause];
}

bool passing_fails_strict(const result_set *result) {
    return result->strict &&
           (result->not_isolated.count || FIND(one, result->comparisons, result->comparison_count,
                                               passing_strict_cause(result, one)));
}
