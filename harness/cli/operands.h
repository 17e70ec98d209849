/* The strategies that `compare` and `profile` take as operands, and the datasets that they meet. */
#pragma once

#include "cli/choices.h"
#include "cli/measurement.h"

#define OPERAND_OPTIONS                                                                     \
    (TAKES(CONFIG) | LIBRARY_OPTIONS | COMPILER_OPTIONS | SOLVER_OPTIONS | TAKES(DATASET) | \
     TAKES(LAYOUT) | TAKES(BOX) | TAKES(KNOWN))

/* Enters one strategy, or an old and a new version. `verb` is "compared" or the like. */
bool operands_enter(experiment *work, const arguments *args, const char *verb, errmsg *error);
