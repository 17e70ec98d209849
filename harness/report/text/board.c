/* A failure's board, drawn for a terminal. */
#include "report/board.h"
#include "report/text/text.h"

#include <ctype.h>
#include <string.h>

enum { INDENT = 2, GAP = 4, MOST_LISTED = 4, TEXT_SIZE = 11 };

/* The puzzle or the answer. */
typedef struct drawing {
    const board_view *view;
    const char *title;
    const char *symbols; /* NULL for the candidates of a pencilmark puzzle */
    size_t cell_width;
} drawing;

/* A cell with many candidates shows the others, so that any board fits a terminal. */
static size_t write_cell(const drawing *self, size_t cell, char text[TEXT_SIZE]) {
    if (self->symbols) {
        text[0] = (char)(isgraph((unsigned char)self->symbols[cell]) ? self->symbols[cell] : '?');
        text[1] = '\0';
        return 1;
    }
    const size_t count = board_candidates(self->view, cell, true, text);
    if (count && count <= MOST_LISTED) {
        return count;
    }
    if (!count) {
        return (size_t)(stpcpy(text, "!") - text);
    }
    const size_t others = board_candidates(self->view, cell, false, text + 1);
    text[0] = others ? '-' : '.';
    return 1 + others;
}

static drawing drawing_of(const board_view *view, const char *title, const char *symbols) {
    drawing self = {view, title, symbols, 1};
    for (size_t cell = 0; cell < view->side * view->side; cell++) {
        const size_t width = write_cell(&self, cell, (char[TEXT_SIZE]){0});
        self.cell_width = GREATER(self.cell_width, width);
    }
    return self;
}

static size_t box_width_of(const drawing *self) {
    return (self->cell_width + 1) * self->view->box_width + 1;
}

static size_t width_of(const drawing *self) {
    return self->view->box_height * (box_width_of(self) + 1) + 1;
}

static void draw_rule(const drawing *self, const terminal *to) {
    for (size_t stack = 0; stack < self->view->box_height; stack++) {
        buffer_char(to->out, '+');
        buffer_repeat(to->out, '-', box_width_of(self));
    }
    buffer_char(to->out, '+');
}

/* Brackets take the place of the spaces beside a cell, so that the columns stay in line. */
static void draw_row(const drawing *self, size_t row, const terminal *to) {
    const board_view *view = self->view;
    for (size_t first = row * view->side; first < (row + 1) * view->side;
         first += view->box_width) {
        buffer_char(to->out, '|');
        bool after_mark = false;
        for (size_t cell = first; cell < first + view->box_width; cell++) {
            const bool marked = board_is_marked(view, cell);
            char text[TEXT_SIZE];
            const size_t width = write_cell(self, cell, text);
            buffer_text(to->out, marked ? (after_mark ? " " : "[") : after_mark ? "]" : " ");
            terminal_text(to, marked ? TINT_BAD : TINT_NONE, text);
            buffer_repeat(to->out, ' ', self->cell_width - width);
            after_mark = marked;
        }
        buffer_char(to->out, after_mark ? ']' : ' ');
    }
    buffer_char(to->out, '|');
}

static void draw_side_by_side(const drawing *boards, size_t count, const terminal *to) {
    for (size_t i = 0; i < count; i++) {
        buffer_repeat(to->out, ' ',
                      i ? width_of(&boards[i - 1]) + GAP - strlen(boards[i - 1].title) : INDENT);
        terminal_text(to, TINT_DIM, boards[i].title);
    }
    buffer_char(to->out, '\n');
    const size_t band_lines = boards->view->box_height + 1;
    for (size_t line = 0; line <= boards->view->box_width * band_lines; line++) {
        for (size_t i = 0; i < count; i++) {
            buffer_repeat(to->out, ' ', i ? GAP : INDENT);
            if (line % band_lines) {
                draw_row(&boards[i], line - line / band_lines - 1, to);
            } else {
                draw_rule(&boards[i], to);
            }
        }
        buffer_char(to->out, '\n');
    }
}

void board_draw(const result_failure *failure, const terminal *to) {
    board_view view;
    if (!board_view_of(failure, &view)) {
        return;
    }
    const drawing puzzle = drawing_of(&view, "puzzle", view.pencilmarks ? NULL : failure->puzzle);
    const drawing answer = failure->answer ? drawing_of(&view, "answer", failure->answer) : puzzle;
    if (!failure->answer) {
        draw_side_by_side(&puzzle, 1, to);
    } else if (INDENT + width_of(&puzzle) + GAP + width_of(&answer) <= TERMINAL_WIDTH) {
        draw_side_by_side((const drawing[]){puzzle, answer}, 2, to);
    } else {
        draw_side_by_side(&puzzle, 1, to);
        draw_side_by_side(&answer, 1, to);
    }
    if (view.pencilmarks) {
        terminal_line(to, INDENT, TINT_DIM,
                      "Candidates: 37 is 3 or 7, -37 is any other digit, . is any, ! is none.");
    }
}
