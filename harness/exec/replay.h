/* Commands that run one strategy on given puzzles again. They need no config and no dataset. */
#pragma once

#include "exec/strategy.h"
#include "sudoku/geometry.h"

/* Several puzzles go into one step, or if run->batch is 1, into a step each. */
NEVER_NULL char *replay_command(const strategy *solver, const settings *run, geometry shape,
                                const uint8_t *puzzles, size_t count);
