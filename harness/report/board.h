/* A failure's board, as the formats need it to draw it. */
#pragma once

#include "result/result.h"

typedef struct board_view {
    size_t box_width;
    size_t box_height;
    size_t side;
    const result_failure *failure;
    bool pencilmarks; /* the puzzle has a character for each digit of each cell */
} board_view;

/* Returns false if the failure has no puzzle, or its texts do not fit its box size. */
bool board_view_of(const result_failure *failure, board_view *view);
bool board_is_marked(const board_view *view, size_t cell);

/* Writes the digits that a cell of a pencilmark puzzle may hold, or else those that it may not,
 * and a NUL. Returns how many there are. */
size_t board_candidates(const board_view *view, size_t cell, bool possible, char digits[10]);
