/* The chart of one strategy and dataset of a history, for the page and for the standalone picture.
 */
#pragma once

#include "report/range_table.h"

#define HISTORY_CHART_KEY \
    "A dashed rule marks a step, a cross a failure, and a diamond a commit without a time."

/* Fills the SVG element around it. Its labels lie outside: 50 pixels to the left, 32 above and 26
 * below. */
void history_chart_draw(buffer *out, const result_set *result, const range_section *section);
