/* The experiment of one student, with a job for each check. */
#pragma once

#include "grade/grading.h"

/* The only entry of a student whose program cannot be started has this label after their name. */
#define STUDENT_PROGRAM_LABEL "/program"

/* Carries out the checks that are not done, and saves the student's result and their feedback.
 * False if sbench could not finish that. */
bool student_jobs_run(const grading *self, const student *who, errmsg *error);
