/* The backend that runs a student's program by the rules of the classic exercise. A call is one
 * run, in a fresh copy of the student's folder, and its time is processor time.
 *
 * A section's `folder` is the student's, and its `command` has the arguments alone, with {in} for
 * the file of puzzles. Its options are:
 *
 *     first           the top-left digit of every grid, or 0 for any
 *     old_output      an old sudoku.txt is there, which the program must overwrite
 *     final_newline   the file of puzzles ends with a newline
 *     bad_arguments   the program must end with a message, and is asked for no grid */
#pragma once

#include "exec/backend/backend.h"

#define EXERCISE_INPUT "puzzles.txt"
#define EXERCISE_OUTPUT "sudoku.txt"

extern const backend exercise_backend;

/* What a run left behind, as open files or -1. */
typedef struct exercise_files {
    int output;
    int printed; /* standard output and error together */
} exercise_files;

/* Hands over those of the strategy's last run. */
exercise_files exercise_take_files(const strategy *self);
void exercise_files_free(exercise_files *self);
