/* The marks that follow from the students' results, and their tables. */
#pragma once

#include "grade/grading.h"
#include "report/text/terminal.h"

typedef enum mark { MARK_UNGRADED, MARK_FAILED, MARK_PASSED } mark;

mark marks_of(const student *who);
size_t marks_count(const grading *self, mark wanted);

/* Why the student's program could not be started, or NULL. */
const result_failure *marks_problem(const student *who);

/* The failure of one check, or NULL. */
const result_failure *marks_failure(const student *who, const grade_check *check);

/* "./sudoku -c 5" */
NEVER_NULL char *marks_check_title(const grade_check *check);

/* Why the student did not pass, in one line. It adds nothing if they did. */
void marks_add_reason(const grading *self, const student *who, buffer *out);

/* "118 of 120 students passed." It returns the tint for that. */
tint marks_add_headline(const grading *self, buffer *out);

/* A row for each student, with their reason as its note. A terminal shows the largest size only. */
table marks_class_table(const grading *self);

/* A row for each check. */
table marks_student_table(const grading *self, const student *who);

void marks_write_csv(const grading *self, buffer *out);
void marks_write_text(const grading *self, const terminal *to);
