/* Solvers that offer the field's usual C function. It works on text, and turning boards into text
 * and back is not the solver's work, so that happens outside the timer. */
#pragma once

#include "sbench/plugin.h"

#include <stdbool.h>

typedef struct function_solver {
    size_t (*call)(const char *puzzle, size_t limit, uint32_t flags, char *solution,
                   size_t *guesses);
    uint32_t flags;
    bool pencilmarks; /* the batches hold masks of candidates; set it before function_reserve */
    char *puzzles;
    char *solutions;
} function_solver;

void function_reserve(function_solver *self, uint32_t capacity);

/* The three steps of one batch; only the second is timed. The last returns false if the function
 * wrote beyond a solution's 81 characters, a line ending and a NUL. */
void function_prepare(const function_solver *self, const sbench_solve_batch *batch);
void function_solve(const function_solver *self, const sbench_solve_batch *batch);
bool function_collect(const function_solver *self, const sbench_solve_batch *batch);
