/* A student's folder of feedback: their page, the puzzles, and a folder for each failed check with
 * what the program wrote. */
#pragma once

#include "exec/exercise/exercise.h"
#include "grade/grading.h"

#define FEEDBACK_PRINTED "printed.txt"
#define FEEDBACK_EXCERPT "excerpt.txt" /* the numbered lines of the output around its flaw */

/* A longer file is cut to so many bytes, and then gets a last line that says so. */
enum { FEEDBACK_MOST_OUTPUT = 1 << 20, FEEDBACK_MOST_PRINTED = 64 << 10 };

/* Leaves the student an empty folder, and no saved result. */
bool feedback_clear(const grading *self, const student *who, errmsg *error);

/* Keeps the files of a failed check. `line` is that of the flaw in the output, or 0. */
bool feedback_keep(const grading *self, const student *who, const grade_check *check,
                   const exercise_files *files, uint64_t line, errmsg *error);

/* Adds the puzzles and the page. */
bool feedback_finish(const grading *self, const student *who, const result_set *result,
                     errmsg *error);
