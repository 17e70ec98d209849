/* Finding the functions that account for the difference between two versions. */
#pragma once

#include "profile/call_tree.h"

/* Gives the comparison its functions and its flame graph, and adds to `note` what limits them. */
void changes_explain(const timed_profile versions[VERSIONS], result_comparison *comparison,
                     buffer *note);
