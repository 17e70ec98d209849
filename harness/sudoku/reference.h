/* The reference solver, which settles claims that no grid can prove: "no solution", and counts.
 * It shares no code with any plugin, so that one mistake cannot sit on both sides of a check. */
#pragma once

#include "sudoku/geometry.h"

typedef struct reference reference;

#define REFERENCE_UNDECIDED UINT64_MAX

reference *reference_new(geometry shape);
void reference_free(reference *solver);

/* Returns min(solutions, limit), and writes the first one to `solution` unless that is NULL.
 * After a fixed amount of work, about two seconds' worth, it returns REFERENCE_UNDECIDED, and
 * halves that amount, down to a hundredth, so that a whole set of such puzzles costs little.
 * Pencilmark puzzles share that amount between them, and each adds a thousandth to it. */
uint64_t reference_count(reference *solver, const uint8_t *puzzle, uint64_t limit,
                         uint8_t *solution);

/* The same, but where that is undecided, REFERENCE_AT_LEAST plus the solutions that it did find. */
#define REFERENCE_AT_LEAST (UINT64_C(1) << 62)
uint64_t reference_bound(reference *solver, const uint8_t *puzzle, uint64_t limit);
