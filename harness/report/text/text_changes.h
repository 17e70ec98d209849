/* The comparisons' part of the text report. */
#ifndef REPORT_TEXT_TEXT_CHANGES_H
#define REPORT_TEXT_TEXT_CHANGES_H

#include "report/text/terminal.h"
#include "result/result.h"

void text_changes(const result_set *result, const terminal *to);

#endif
