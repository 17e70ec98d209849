/* The page for the class, and the page for one student, which tells of nobody else. */
#pragma once

#include "grade/grading.h"

void pages_write_class(const grading *self, buffer *out);

/* It shows the files that the student's folder of feedback holds by now. */
void pages_write_student(const grading *self, const student *who, buffer *out);
