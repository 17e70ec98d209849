/* A board as SVG: givens in bold, the answer between them, and offending cells boxed. */
#include "report/board.h"
#include "report/escape.h"
#include "report/html/page.h"

#include <ctype.h>

enum { CELL = 10 };

/* A cell shows its given, or the answer's digit. A given that the answer changed moves to the
 * cell's corner. */
typedef enum layer { LAYER_GIVEN, LAYER_ANSWER, LAYER_CHANGED_GIVEN } layer;

/* Returns '.' where the layer has nothing. */
static char symbol_in(const result_failure *failure, size_t cell, layer which) {
    if (failure->answer && failure->answer[cell] != failure->puzzle[cell]) {
        return (char)(which == LAYER_GIVEN    ? '.'
                      : which == LAYER_ANSWER ? failure->answer[cell]
                                              : failure->puzzle[cell]);
    }
    return (char)(which == LAYER_GIVEN ? failure->puzzle[cell] : '.');
}

/* One element places all its symbols, which keeps a page of a thousand boards small. */
static void add_layer(buffer *out, const board_view *view, layer which) {
    static const char *const classes[] = {"given", "filled", "was"};
    const bool in_corner = which == LAYER_CHANGED_GIVEN;
    AUTO(buffer) xs = {0};
    AUTO(buffer) ys = {0};
    AUTO(buffer) symbols = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        const char symbol = symbol_in(view->failure, cell, which);
        if (symbol != '.') {
            const char *gap = symbols.length ? " " : "";
            buffer_format(&xs, "%s%zu", gap, cell % view->side * CELL + (in_corner ? 2 : 5));
            buffer_format(&ys, "%s%zu", gap, cell / view->side * CELL + (in_corner ? 4 : 7));
            buffer_char(&symbols, (char)(isgraph((unsigned char)symbol) ? symbol : '?'));
        }
    }
    if (symbols.length) {
        buffer_format(out, "<text class=\"%s\" x=\"%s\" y=\"%s\">", classes[which], xs.data,
                      ys.data);
        escape_xml(out, symbols.data);
        buffer_text(out, "</text>");
    }
}

static void add_lines(buffer *out, const char *name, size_t side, size_t across, size_t down) {
    buffer_format(out, "<path class=\"%s\" d=\"", name);
    for (size_t i = 0; i <= side; i += across) {
        buffer_format(out, "M%zu 0v%zu", i * CELL, side * CELL);
    }
    for (size_t i = 0; i <= side; i += down) {
        buffer_format(out, "M0 %zuh%zu", i * CELL, side * CELL);
    }
    buffer_text(out, "\"/>");
}

static void add_marks(buffer *out, const board_view *view) {
    AUTO(buffer) outlines = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        if (board_is_marked(view, cell)) {
            buffer_format(&outlines, "M%zu %zuh8v8h-8z", cell % view->side * CELL + 1,
                          cell / view->side * CELL + 1);
        }
    }
    if (outlines.length) {
        buffer_format(out, "<path class=\"marked bad\" d=\"%s\"/>", outlines.data);
    }
}

void html_board(buffer *out, const result_failure *failure) {
    board_view view;
    if (!board_view_of(failure, &view)) {
        return;
    }
    const size_t size = view.side * CELL + 2;
    buffer_format(out,
                  "<svg class=\"board%s\" viewBox=\"-1 -1 %zu %zu\" role=\"img\" "
                  "aria-label=\"The board\">",
                  view.side > 9 ? " large" : "", size, size);
    add_marks(out, &view);
    add_lines(out, "cells", view.side, 1, 1);
    add_lines(out, "boxes", view.side, view.box_width, view.box_height);
    for (layer which = LAYER_GIVEN; which <= LAYER_CHANGED_GIVEN; which++) {
        add_layer(out, &view, which);
    }
    buffer_text(out, "</svg>");
}
