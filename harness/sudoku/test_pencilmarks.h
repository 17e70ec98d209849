/* The pencilmark puzzles of sudoku/test_puzzles.h. */
#pragma once

#include "sudoku/test_puzzles.h"

/* Makes any kind but PUZZLE_EDGE_CASE. */
void test_pencilmarks_make(test_puzzles *self, puzzle_kind kind, uint8_t *puzzle);
