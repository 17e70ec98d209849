/* A failure's board, drawn for a terminal. */
#include "report/board.h"
#include "report/text/text.h"

#include <ctype.h>
#include <string.h>

enum { INDENT = 2, GAP = 4 };

static void draw_rule(const board_view *view, const terminal *to) {
    for (size_t stack = 0; stack < view->box_height; stack++) {
        buffer_char(to->out, '+');
        buffer_repeat(to->out, '-', 2 * view->box_width + 1);
    }
    buffer_char(to->out, '+');
}

/* Brackets take the place of the spaces beside a cell, so that the columns stay in line. */
static void draw_row(const board_view *view, const char *cells, size_t row, const terminal *to) {
    for (size_t first = row * view->side; first < (row + 1) * view->side;
         first += view->box_width) {
        buffer_char(to->out, '|');
        bool after_mark = false;
        for (size_t cell = first; cell < first + view->box_width; cell++) {
            const bool marked = board_is_marked(view, cell);
            const char symbol[] = {isgraph((unsigned char)cells[cell]) ? cells[cell] : '?', '\0'};
            buffer_text(to->out, marked ? (after_mark ? " " : "[") : after_mark ? "]" : " ");
            terminal_text(to, marked ? TINT_BAD : TINT_NONE, symbol);
            after_mark = marked;
        }
        buffer_char(to->out, after_mark ? ']' : ' ');
    }
    buffer_char(to->out, '|');
}

static size_t width_of(const board_view *view) {
    return view->box_height * (2 * view->box_width + 2) + 1;
}

static void draw_side_by_side(const board_view *view, const char *const *boards,
                              const char *const *titles, size_t count, const terminal *to) {
    for (size_t i = 0; i < count; i++) {
        buffer_repeat(to->out, ' ', i ? width_of(view) + GAP - strlen(titles[i - 1]) : INDENT);
        terminal_text(to, TINT_DIM, titles[i]);
    }
    buffer_char(to->out, '\n');
    const size_t band_lines = view->box_height + 1;
    for (size_t line = 0; line <= view->box_width * band_lines; line++) {
        for (size_t i = 0; i < count; i++) {
            buffer_repeat(to->out, ' ', i ? GAP : INDENT);
            if (line % band_lines) {
                draw_row(view, boards[i], line - line / band_lines - 1, to);
            } else {
                draw_rule(view, to);
            }
        }
        buffer_char(to->out, '\n');
    }
}

void board_draw(const result_failure *failure, const terminal *to) {
    static const char *const titles[] = {"puzzle", "answer"};
    board_view view;
    if (!board_view_of(failure, &view)) {
        return;
    }
    const char *const boards[] = {failure->puzzle, failure->answer};
    const size_t count = failure->answer ? 2 : 1;
    const size_t abreast = INDENT + 2 * width_of(&view) + GAP <= TERMINAL_WIDTH ? count : 1;
    for (size_t i = 0; i < count; i += abreast) {
        draw_side_by_side(&view, boards + i, titles + i, abreast, to);
    }
}
