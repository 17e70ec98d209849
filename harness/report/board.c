#include "report/board.h"

#include <string.h>

enum { LARGEST_BOX = 12 };

bool board_view_of(const result_failure *failure, board_view *view) {
    if (!failure->puzzle || !failure->box) {
        return false;
    }
    char *rest = NULL;
    const size_t width = strtoul(failure->box, &rest, 10);
    const size_t height = *rest == 'x' ? strtoul(rest + 1, NULL, 10) : 0;
    *view = (board_view){width, height, width * height, failure};
    const size_t cells = view->side * view->side;
    return width && height && width <= LARGEST_BOX && height <= LARGEST_BOX &&
           strlen(failure->puzzle) == cells &&
           (!failure->answer || strlen(failure->answer) == cells);
}

bool board_is_marked(const board_view *view, size_t cell) {
    return FIND(marked, view->failure->cells, view->failure->cell_count, *marked == cell);
}
