/* The checks of the classic exercise. */
#pragma once

#include "grade/grading.h"

#define CHECKS_USUAL_SIZES "1,5,100,500,1000,50000,1000000"

/* docs/limits.md lists the same figures. */
enum { CHECKS_MOST_SIZES = 16, CHECKS_MOST_GRIDS = 1000000 };

/* Lists the checks. `sizes` are the counts for -c, between commas. */
bool checks_list(grading *self, const char *sizes, errmsg *error);

/* Whether --only selects this check of this student. */
bool checks_select(const grading *self, const student *who, const grade_check *check);

/* Adds the strategy of one check, for the backend of exec/exercise. */
const section *checks_add_section(const grading *self, const student *who, const grade_check *check,
                                  plan *to);

/* NULL until the check is done. */
const result_entry *checks_entry(const student *who, const result_set *result,
                                 const grade_check *check);

/* The command that repeats the check in the student's own folder. With NULL it repeats them all. */
NEVER_NULL char *checks_command(const grading *self, const student *who, const grade_check *check);
