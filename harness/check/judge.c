#include "check/judge.h"

#include "base/memory.h"
#include "exec/backend/counts_only.h"
#include "protocol/batch_memory.h"
#include "sbench/plugin.h"

#include <inttypes.h>

ruling judge_grid(geometry shape, const answer *given, flaw *found) {
    if (given->count == SBENCH_GAVE_UP) {
        flaw_set(found, "gave up");
        return RULING_GAVE_UP;
    }
    if (given->count == BATCH_NO_COUNT) {
        flaw_set(found, "wrote no answer");
        return RULING_WRONG;
    }
    if (given->count > given->limit) {
        flaw_set(found, "counted %" PRIu64 " solutions, more than the limit of %" PRIu64,
                 given->count, given->limit);
        return RULING_WRONG;
    }
    if (given->count == 0 || !given->grid) {
        return RULING_UNVERIFIED;
    }
    if (verify_solution(shape, given->puzzle, given->grid)) {
        return given->limit == 1 ? RULING_RIGHT : RULING_UNVERIFIED;
    }
    if (batch_memory_is_poison(given->grid, shape.cells) ||
        !verify_find_flaw(shape, given->puzzle, given->grid, found)) {
        flaw_set(found, "reported a solution but wrote none; " FLAW_COUNTS_ONLY);
    }
    return RULING_WRONG;
}

known_count judge_ask_reference(reference *solver, const uint8_t *puzzle, uint64_t limit) {
    const uint64_t bound = reference_bound(solver, puzzle, limit);
    return (known_count){.solutions = (uint32_t)(bound % REFERENCE_AT_LEAST),
                         .exact = bound < limit,
                         .undecided = bound >= REFERENCE_AT_LEAST};
}

ruling judge_count(const answer *given, known_count known, flaw *found) {
    const uint64_t expected = LESSER(known.solutions, given->limit);
    const bool may_have_more = !known.exact && expected < given->limit;
    if (may_have_more && given->count >= expected) {
        return RULING_UNVERIFIED;
    }
    if (expected == given->count) {
        return RULING_RIGHT;
    }
    const char *bound = may_have_more || expected == given->limit ? "at least " : "";
    if (given->count == 0) {
        flaw_set(found, "found no solution, but the puzzle has %s%" PRIu64, bound, expected);
    } else {
        flaw_set(found, "counted %" PRIu64 " solution%s, but the puzzle has %s%" PRIu64,
                 given->count, given->count == 1 ? "" : "s", bound, expected);
    }
    return RULING_WRONG;
}
