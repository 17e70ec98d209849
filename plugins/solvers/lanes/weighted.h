/* Slower, wiser guessing for a puzzle that has gone long without a solution. Plain scalar code.
 *
 * A sparse puzzle can hide a contradiction in a few cells, such as three digits that have only two
 * cells of a box between them. The usual search proves it again under every combination of guesses
 * elsewhere, which can take seconds. Two things stop that. Each row, column and box is checked for
 * a way to seat all nine digits. And cells are blamed for the dead ends that they take part in,
 * which draws the guesses to the contradiction; the idle guesses above it are then undone one by
 * one. */
#ifndef LANES_WEIGHTED_H
#define LANES_WEIGHTED_H

#include "solvers/lanes/band.h"

enum { CONTRADICTION = CELL_NAMES };

/* Returns the cell to guess on: the open one with the most blame for each of its candidates.
 * NO_CELL means that none is open. HOPELESS means that a unit cannot seat its digits, and its cells
 * have been blamed. */
pick lanes_weighted_choose(const board *position, uint32_t weights[CELL_NAMES]);

#endif
