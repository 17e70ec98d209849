/* 9x9 puzzles that are known to break or stall solvers, the quick ones first. */
#ifndef SUDOKU_EDGE_CASES_H
#define SUDOKU_EDGE_CASES_H

#include <stddef.h>

extern const char *const edge_cases[];
extern const size_t edge_case_count;

#endif
