#include "report/board.h"

#include <string.h>

enum { LARGEST_BOX = 12, DIGITS = 9, PENCILMARK_LENGTH = 81 * DIGITS };

bool board_view_of(const result_failure *failure, board_view *view) {
    if (!failure->puzzle || !failure->box) {
        return false;
    }
    char *rest = NULL;
    const size_t width = strtoul(failure->box, &rest, 10);
    const size_t height = *rest == 'x' ? strtoul(rest + 1, NULL, 10) : 0;
    const size_t length = strlen(failure->puzzle);
    const bool pencilmarks = width == 3 && height == 3 && length == PENCILMARK_LENGTH;
    *view = (board_view){width, height, width * height, failure, pencilmarks};
    const size_t cells = view->side * view->side;
    return width && height && width <= LARGEST_BOX && height <= LARGEST_BOX &&
           (length == cells || pencilmarks) &&
           (!failure->answer || strlen(failure->answer) == cells);
}

bool board_is_marked(const board_view *view, size_t cell) {
    return FIND(marked, view->failure->cells, view->failure->cell_count, *marked == cell);
}

size_t board_candidates(const board_view *view, size_t cell, bool possible, char digits[10]) {
    size_t count = 0;
    for (size_t i = 0; i < DIGITS; i++) {
        const char digit = (char)('1' + i);
        if ((view->failure->puzzle[cell * DIGITS + i] == digit) == possible) {
            digits[count++] = digit;
        }
    }
    digits[count] = '\0';
    return count;
}
