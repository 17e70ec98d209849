/* Whether a result passes. The exit code, the headline and JUnit all ask here, so they agree. */
#pragma once

#include "result/result.h"

/* Whether a wrong answer or a crash in this entry fails the result. That of a gate's old version
 * does not, or the commit that fixes it could never be merged. */
bool passing_entry_fails(const result_set *result, const result_entry *entry);

/* Whether the comparison passes on only some of the dataset's puzzles: as `same`, as `faster`, or
 * as the fix of an old version that failed. */
bool passing_is_partial(const result_set *result, const result_comparison *one);

typedef enum strict_cause {
    STRICT_FINE,
    STRICT_BROKEN_OLD,
    STRICT_PARTIAL,
    STRICT_INCONCLUSIVE,
    STRICT_CAUSES,
} strict_cause;

/* Why --strict would fail the comparison. */
strict_cause passing_strict_cause(const result_set *result, const result_comparison *one);

/* A noun for it, whose plural ends in s. */
const char *passing_cause_name(strict_cause cause);

/* Whether the result is strict, and has such a comparison or a strategy that is not isolated. */
bool passing_fails_strict(const result_set *result);
