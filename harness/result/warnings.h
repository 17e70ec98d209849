/* The warnings that follow from a result's comparisons. Each names all the comparisons that it is
 * about, so it is made afresh whenever results are joined. */
#pragma once

#include "result/result.h"

void warnings_add_derived(result_set *result);

/* Call this while the result still has its comparisons. */
void warnings_remove_derived(result_set *result);
