#include "result/passing.h"

#include "base/text.h"

bool passing_entry_fails(const result_set *result, const result_entry *entry) {
    return result_entry_failed(entry) && !(result->against && text_same(entry->side, "old"));
}

bool passing_is_partial(const result_set *result, const result_comparison *one) {
    const result_entry *newer = result_side(result, one, true);
    return (one->verdict == VERDICT_SAME || one->verdict == VERDICT_FASTER) && one->dataset &&
           newer && newer->covered < newer->items;
}

const char *passing_strict_cause(const result_set *result, const result_comparison *one) {
    if (one->verdict != VERDICT_INCONCLUSIVE) {
        return passing_is_partial(result, one) ? "covers only some of the puzzles" : NULL;
    }
    const result_entry *old = result_side(result, one, false);
    const result_entry *newer = result_side(result, one, true);
    if (!old || !newer) {
        return PASSING_INCONCLUSIVE;
    }
    if (passing_entry_fails(result, old) || passing_entry_fails(result, newer)) {
        return NULL; /* It fails with or without --strict. */
    }
    /* An old version that crashes before its first answer may only lack a file. */
    if (old->status == STATUS_CRASHED && !old->checked) {
        return "has an old version that does not run";
    }
    if (result_entry_failed(old) && (newer->unverified || newer->covered < newer->items)) {
        return "has a new version that is verified on only some of the puzzles";
    }
    /* No time budget would make these conclusive. */
    return old->status == STATUS_UNSUPPORTED || result_entry_failed(old) ? NULL
                                                                         : PASSING_INCONCLUSIVE;
}

bool passing_fails_strict(const result_set *result) {
    return result->strict &&
           (result->not_isolated.count || FIND(one, result->comparisons, result->comparison_count,
                                               passing_strict_cause(result, one)));
}
