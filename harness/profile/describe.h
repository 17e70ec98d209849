/* Putting the profile of one strategy into its entry. */
#pragma once

#include "profile/call_tree.h"

void describe_profile(const timed_profile *timed, result_entry *entry);
