/* A board as SVG: givens in bold, the answer between them, and offending cells ringed. */
#include "report/board.h"
#include "report/escape.h"
#include "report/html/page.h"

#include <ctype.h>

enum { CELL = 10 };

/* Each gives the symbol that its layer has in a cell, or '.'. */
static char answered(const result_failure *failure, size_t cell) {
    const bool differs = failure->answer && failure->answer[cell] != failure->puzzle[cell];
    return (char)(differs ? failure->answer[cell] : '.');
}

static char overwritten(const result_failure *failure, size_t cell) {
    const bool differs = failure->answer && failure->answer[cell] != failure->puzzle[cell];
    return (char)(differs ? failure->puzzle[cell] : '.');
}

static char given(const result_failure *failure, size_t cell) {
    return (char)(overwritten(failure, cell) == '.' ? failure->puzzle[cell] : '.');
}

typedef struct layer {
    const char *name;
    char (*symbol)(const result_failure *failure, size_t cell);
    size_t x; /* within the cell */
    size_t y;
} layer;

/* One element places all its symbols, which keeps a page of a thousand boards small. */
static void add_layer(buffer *out, const board_view *view, const layer *style) {
    buffer xs = {0};
    buffer ys = {0};
    buffer symbols = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        const char symbol = style->symbol(view->failure, cell);
        if (symbol != '.') {
            const char *gap = symbols.length ? " " : "";
            buffer_format(&xs, "%s%zu", gap, cell % view->side * CELL + style->x);
            buffer_format(&ys, "%s%zu", gap, cell / view->side * CELL + style->y);
            buffer_char(&symbols, (char)(isgraph((unsigned char)symbol) ? symbol : '?'));
        }
    }
    if (symbols.length) {
        buffer_format(out, "<text class=\"%s\" x=\"%s\" y=\"%s\">", style->name, xs.data, ys.data);
        escape_xml(out, symbols.data);
        buffer_text(out, "</text>");
    }
    buffer_free(&xs);
    buffer_free(&ys);
    buffer_free(&symbols);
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
    buffer rings = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        if (board_is_marked(view, cell)) {
            buffer_format(&rings, "M%zu %zuh8v8h-8z", cell % view->side * CELL + 1,
                          cell / view->side * CELL + 1);
        }
    }
    if (rings.length) {
        buffer_format(out, "<path class=\"marked bad\" d=\"%s\"/>", rings.data);
    }
    buffer_free(&rings);
}

void html_board(buffer *out, const result_failure *failure) {
    static const layer layers[] = {
        {"given", given, 5, 7}, {"filled", answered, 5, 7}, {"was", overwritten, 2, 4}};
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
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        add_layer(out, &view, &layers[i]);
    }
    buffer_text(out, "</svg>");
}
