/* Finding the students of a class, and matching their folders with the roster. */
#pragma once

#include "grade/grading.h"

/* `path` is a folder of students' folders, or the program or folder of a single student. Without a
 * roster, all get the top-left digit `first`, where 0 stands for any. The checks must be listed. */
bool students_find(grading *self, const char *path, const char *roster_path, unsigned first,
                   errmsg *error);
