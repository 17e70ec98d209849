/* The puzzles that -s gets. */
#pragma once

#include "grade/grading.h"

enum { PUZZLES_MOST = 1000000 };

/* Makes the input from a file in any layout. The exercise leaves open what becomes of a puzzle
 * without a solution, so a file that has one is refused. */
bool puzzles_load(grading *self, const char *path, errmsg *error);
