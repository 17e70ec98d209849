/* 9x9 puzzles that are known to break or stall solvers, the quick ones first. */
#pragma once

#include <stddef.h>

extern const char *const edge_cases[];
extern const size_t edge_case_count;
