/* Sweeps. A section with `sweep.KEY = A | B` stands for one strategy for each combination of the
 * values, and is replaced by a section for each. */
#pragma once

#include "config/plan.h"

#define SWEEP_PREFIX "sweep."

/* Splits a list at each | outside quotes, and spells out each range such as 1..4. */
bool sweep_parse_values(const char *list, strings *values, errmsg *error);

/* Replaces each section that has swept keys, and is no combination yet, by its combinations. */
bool sweep_expand(plan *self, errmsg *error);

/* Turns a combination back into the section that it came from, and removes the others. */
void sweep_collapse(plan *self, section *combination);

/* Refuses `label` where one strategy is needed, if it is that of a sweep of this kind. */
bool sweep_check_single(const plan *self, section_kind kind, const char *label, errmsg *error);
