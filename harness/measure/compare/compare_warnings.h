/* What the measuring of one comparison has to warn of. */
#pragma once

#include "measure/compare/ageing.h"

/* Adds sentences to `warnings`, for a comparison that has its verdict. */
void compare_warn(trial *const *sides, const result_comparison *comparison, paired_estimate fresh,
                  ageing found, strings *warnings);
