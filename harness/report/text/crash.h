/* The lines of report/crash_details.h, for a terminal and for Markdown. */
#pragma once

#include "report/text/terminal.h"
#include "result/result.h"

void crash_print(const result_failure *failure, const terminal *to);
void crash_print_markdown(const result_failure *failure, buffer *out);
