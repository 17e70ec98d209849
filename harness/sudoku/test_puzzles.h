/* Seeded puzzles of the kinds that solvers get wrong, for any geometry. */
#pragma once

#include "base/random.h"
#include "sudoku/reference.h"

typedef enum puzzle_kind {
    PUZZLE_NEARLY_FULL,
    PUZZLE_UNIQUE,
    PUZZLE_SEVERAL,
    PUZZLE_UNSOLVABLE,
    PUZZLE_CONFLICTING,
    PUZZLE_SPARSE,
    PUZZLE_EDGE_CASE, /* 9x9 with givens only; a fixed list, in turn */
    PUZZLE_KINDS,
} puzzle_kind;

typedef struct test_puzzles {
    geometry shape;
    reference *solver; /* the caller's */
    rng random;
    size_t made[PUZZLE_KINDS];
} test_puzzles;

/* The kind says what the puzzle is likely to be; only the reference solver says what it is. */
void test_puzzles_make(test_puzzles *self, puzzle_kind kind, uint8_t *puzzle);

bool test_puzzles_exist(geometry shape, puzzle_kind kind);
const char *test_puzzles_name(puzzle_kind kind);
