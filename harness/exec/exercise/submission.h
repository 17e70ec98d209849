/* A student's folder, which holds the program `sudoku` and whatever that needs. */
#pragma once

#include "base/digest.h"
#include "exec/program/fresh_folder.h"

#define SUBMISSION_PROGRAM "sudoku"

/* A folder with this file holds the results of a grading, and is no part of any submission. */
#define SUBMISSION_MARKS "marks.csv"

/* docs/limits.md lists the same figures. */
enum { SUBMISSION_MOST_FILES = 20000, SUBMISSION_MOST_BYTES = 512 << 20 };

/* Sees that the program can be started, and hashes the files. If not, `problem` tells the student
 * what to do about it, and names no path outside the folder. */
bool submission_inspect(const char *folder, digest *sha256, errmsg *problem);

/* Copies it, apart from old input and output and from what version control and editors keep. */
bool submission_copy(const char *folder, const fresh_folder *to, errmsg *error);
