/* A failure's board, as the formats need it to draw it. */
#pragma once

#include "result/result.h"

typedef struct board_view {
    size_t box_width;
    size_t box_height;
    size_t side;
    const result_failure *failure;
} board_view;

/* Returns false if the failure has no puzzle, or its texts do not fit its box size. */
bool board_view_of(const result_failure *failure, board_view *view);
bool board_is_marked(const board_view *view, size_t cell);
