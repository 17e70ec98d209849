/* Whether a result passes. The exit code, the headline and JUnit all ask here, so they agree. */
#pragma once

#include "result/result.h"

/* Whether a wrong answer or a crash in this entry fails the result. That of a gate's old version
 * does not, or the commit that fixes it could never be merged. */
bool passing_entry_fails(const result_set *result, const result_entry *entry);

/* Whether the comparison says `same` or `faster` about only some of the dataset's puzzles. */
bool passing_is_partial(const result_set *result, const result_comparison *one);

#define PASSING_INCONCLUSIVE "is inconclusive"

/* Why --strict would fail the comparison, as words that follow its name; or NULL. */
const char *passing_strict_cause(const result_set *result, const result_comparison *one);

/* Whether the result is strict, and has such a comparison or a strategy that is not isolated. */
bool passing_fails_strict(const result_set *result);
