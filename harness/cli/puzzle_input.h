/* What the commands that read a puzzle file share. */
#pragma once

#include "cli/choices.h"
#include "stream/solving.h"

#define READING_OPTIONS (TAKES(LAYOUT) | TAKES(BOX) | TAKES(SKIP_INVALID))
#define SOLVING_OPTIONS \
    (READING_OPTIONS | STRATEGY_OPTIONS | TAKES(SOLVER) | TAKES(THREADS) | TAKES(SET))

/* Opens the first operand, or standard input. */
reader *puzzle_input_open(const arguments *args, errmsg *error);

/* Runs --solver, or the usual one, over the order's source at this limit. The order's source,
 * context and delivery are the caller's to set. Returns the exit code. */
int puzzle_input_solve(const arguments *args, solving order, uint64_t limit);
