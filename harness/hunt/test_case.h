/* Given puzzles for one call of a solver, with what is known of their solutions. */
#pragma once

#include "check/checker.h"

enum { TEST_CASE_MOST_COUNTED = 1000 }; /* solutions; beyond that, counting takes too long */

typedef struct test_case {
    uint32_t puzzle_size;
    uint8_t *puzzles;
    known_count *known;
    uint32_t count;
    uint64_t limit;
    bool apart; /* each puzzle gets a step of its own */
} test_case;

test_case test_case_new(geometry shape, uint32_t capacity);
void test_case_free(test_case *self);

/* Copies `count` puzzles with their counts. Both cases may be the same. */
void test_case_move(test_case *to, uint32_t place, const test_case *from, uint32_t first,
                    uint32_t count);

const call_report *test_case_run(const test_case *self, checker *solver);

static inline uint8_t *test_case_puzzle(const test_case *self, size_t index) {
    return self->puzzles + index * self->puzzle_size;
}
