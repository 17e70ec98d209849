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
typedef struct placed_text {
    buffer xs;
    buffer ys;
    buffer symbols;
} placed_text;

static void place(placed_text *self, const board_view *view, size_t cell, size_t x, size_t y,
                  char symbol) {
    const char *gap = self->symbols.length ? " " : "";
    buffer_format(&self->xs, "%s%zu", gap, cell % view->side * CELL + x);
    buffer_format(&self->ys, "%s%zu", gap, cell / view->side * CELL + y);
    buffer_char(&self->symbols, (char)(isgraph((unsigned char)symbol) ? symbol : '?'));
}

/* Frees the text. */
static void add_text(buffer *out, const char *name, placed_text *text) {
    if (text->symbols.length) {
        buffer_format(out, "<text class=\"%s\" x=\"%s\" y=\"%s\">", name, text->xs.data,
                      text->ys.data);
        escape_xml(out, text->symbols.data);
        buffer_text(out, "</text>");
    }
    buffer_free(&text->xs);
    buffer_free(&text->ys);
    buffer_free(&text->symbols);
}

static void add_layer(buffer *out, const board_view *view, layer which) {
    static const char *const classes[] = {"given", "filled", "was"};
    const bool in_corner = which == LAYER_CHANGED_GIVEN;
    placed_text text = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        const char symbol = symbol_in(view->failure, cell, which);
        if (symbol != '.') {
            place(&text, view, cell, in_corner ? 2 : 5, in_corner ? 4 : 7, symbol);
        }
    }
    add_text(out, classes[which], &text);
}

/* Each digit has its own place in a cell. A cell with one candidate is drawn as a given. */
static void add_candidates(buffer *out, const board_view *view) {
    placed_text text = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        char digits[10];
        const size_t count = board_candidates(view, cell, true, digits);
        for (size_t i = 0; count > 1 && i < count; i++) {
            const size_t index = (size_t)(digits[i] - '1');
            place(&text, view, cell, 2 + index % 3 * 3, 3 + index / 3 * 3, digits[i]);
        }
    }
    add_text(out, "candidates", &text);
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

/* `inset` is the distance of an outline from its cell's edges. */
static void add_marks(buffer *out, const board_view *view, size_t inset) {
    const size_t size = CELL - 2 * inset;
    AUTO(buffer) outlines = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        if (board_is_marked(view, cell)) {
            buffer_format(&outlines, "M%zu %zuh%zuv%zuh-%zuz", cell % view->side * CELL + inset,
                          cell / view->side * CELL + inset, size, size, size);
        }
    }
    if (outlines.length) {
        buffer_format(out, "<path class=\"marked bad\" d=\"%s\"/>", outlines.data);
    }
}

/* `pencilmarks` may be NULL. */
static void add_board(buffer *out, const board_view *view, const board_view *pencilmarks) {
    const size_t size = view->side * CELL + 2;
    buffer_format(out,
                  "<svg class=\"board%s\" viewBox=\"-1 -1 %zu %zu\" role=\"img\" "
                  "aria-label=\"The %s\">",
                  view->side > 9 ? " large" : "", size, size, pencilmarks ? "candidates" : "board");
    if (!pencilmarks) {
        add_marks(out, view, 1);
    }
    add_lines(out, "cells", view->side, 1, 1);
    add_lines(out, "boxes", view->side, view->box_width, view->box_height);
    for (layer which = LAYER_GIVEN; which <= LAYER_CHANGED_GIVEN; which++) {
        add_layer(out, view, which);
    }
    if (pencilmarks) {
        add_marks(out, view, 0); /* over the lines, where it hides no candidate */
        add_candidates(out, pencilmarks);
    }
    buffer_text(out, "</svg>");
}

/* Candidates fill their cells, so the answer gets a board of its own. */
static void add_pencilmark_boards(buffer *out, const board_view *view) {
    AUTO(buffer) givens = {0};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        char digits[10];
        buffer_text(&givens, board_candidates(view, cell, true, digits) == 1 ? digits : ".");
    }
    result_failure shown = *view->failure;
    shown.puzzle = givens.data;
    shown.answer = NULL;
    const board_view plain = {view->box_width, view->box_height, view->side, &shown, false};
    buffer_text(out, "<span class=\"pencilmarks\">");
    add_board(out, &plain, view);
    shown.answer = view->failure->answer;
    if (shown.answer) {
        add_board(out, &plain, NULL);
    }
    buffer_text(out, "</span>");
}

void html_board(buffer *out, const result_failure *failure) {
    board_view view;
    if (!board_view_of(failure, &view)) {
        return;
    }
    if (view.pencilmarks) {
        add_pencilmark_boards(out, &view);
    } else {
        add_board(out, &view, NULL);
    }
}
