/* Making the result of a bisection from those of its gates. */
#pragma once

#include "history/range_work.h"

/* Has the result show this gate in place of an earlier one, which `gated` gets. Its warnings
 * become `own_warnings` and the gate's. */
void bisect_result_show(result_set *result, result_set *gated, const strings *own_warnings);

/* Warns of what the readings have seen and the shown gate does not explain. */
void bisect_result_warn(result_set *result, const commit_pair *ends);
