#include "run/judge.h"

#include "sbench/plugin.h"

#include <inttypes.h>

uint32_t judge_solved_run(geometry shape, const batch_memory *at, uint32_t count) {
    uint32_t solved = 0;
    for (size_t offset = 0; solved < count; solved++, offset += shape.cells) {
        if (at->counts[solved] != 1 ||
            !verify_solution(shape, at->puzzles + offset, at->boards + offset)) {
            break;
        }
    }
    return solved;
}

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
        flaw_set(found, "reported a solution but wrote none");
    }
    return RULING_WRONG;
}

ruling judge_count(const answer *given, uint64_t expected, flaw *found) {
    if (expected == REFERENCE_UNDECIDED) {
        return RULING_UNVERIFIED;
    }
    const bool open = expected >= REFERENCE_AT_LEAST;
    expected = LESSER(expected % REFERENCE_AT_LEAST, given->limit);
    if (open && given->count >= expected && expected < given->limit) {
        return RULING_UNVERIFIED;
    }
    if (expected == given->count) {
        return RULING_RIGHT;
    }
    const char *bound = open || expected == given->limit ? "at least " : "";
    if (given->count == 0) {
        flaw_set(found, "found no solution, but the puzzle has %s%" PRIu64, bound, expected);
    } else {
        flaw_set(found, "counted %" PRIu64 " solution%s, but the puzzle has %s%" PRIu64,
                 given->count, given->count == 1 ? "" : "s", bound, expected);
    }
    return RULING_WRONG;
}

ruling judge_answer(workload *puzzles, uint32_t index, const answer *given, flaw *found) {
    const ruling first = judge_grid(puzzles->data.shape, given, found);
    return first == RULING_UNVERIFIED ? judge_count(given, workload_count(puzzles, index), found)
                                      : first;
}
