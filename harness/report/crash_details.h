/* What every report shows of a crash below its reason: the backtrace, and what was printed. */
#pragma once

#include "result/result.h"

/* The lines, with a heading for each part and the parts indented; none if there is nothing to
 * show. */
strings crash_details_lines(const result_failure *failure);
