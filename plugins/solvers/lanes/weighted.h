/* Guessing by conflict weights (dom/wdeg), for a puzzle that has taken many guesses without a
 * solution. This is scalar code, and each guess takes far longer than a usual one.
 *
 * A sparse puzzle can hide a contradiction in a few cells, such as three digits that have only two
 * cells of a box between them. The usual search proves it again under every combination of guesses
 * elsewhere, which can take seconds. Two things stop that. Each row, column and box is checked for
 * a matching of its cells to the nine digits. And a cell gains weight for each dead end that it
 * takes part in, which draws the guesses to the contradiction. The irrelevant guesses above it are
 * then undone one by one. */
#pragma once

#include "solvers/lanes/band.h"

enum { CONTRADICTION = CELL_NAMES };

/* Returns the cell to guess on: the open one with the most weight per candidate. NO_CELL means
 * that none is open. CONTRADICTION means that a unit has no matching, and that its cells have
 * gained weight. */
pick lanes_weighted_choose(const board *position, uint32_t weights[CELL_NAMES]);
