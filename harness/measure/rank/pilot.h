/* A short pilot of each solver shows which are close, and so must take turns. The others keep their
 * long batches, and each spends its own budget. */
#pragma once

#include "measure/rank/group.h"

/* Runs the pilots, and adds every timing to one group of the list. */
void pilot_form_groups(timing *timings, size_t count, group_list *list);
