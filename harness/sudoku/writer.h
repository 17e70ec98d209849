/* Writing boards as text, in the layouts that docs/puzzle-files.md shows. */
#pragma once

#include "base/buffer.h"
#include "sudoku/geometry.h"

typedef enum layout {
    LAYOUT_LINE,
    LAYOUT_COURSE,
    LAYOUT_GRID,
    LAYOUT_CSV,
    LAYOUT_COURSE_TIGHT
} layout;
#define LAYOUT_NAMES "line|course|grid|csv|course-tight"

typedef struct writer {
    layout layout;
    geometry shape;
    bool started; /* something has been written: no second header, but a separator */
    buffer text;  /* the caller empties it as it likes */
} writer;

bool layout_parse(const char *name, layout *value, errmsg *error);

/* Fails for pencilmark puzzles in a course layout, which the writer would draw as grids. */
bool writer_check(const writer *self, errmsg *error);

/* Adds boards whose values are all of their geometry. */
void writer_boards(writer *self, const uint8_t *boards, size_t count);

/* Adds a word in place of a board, such as "unsolvable". */
void writer_word(writer *self, const char *word);

static inline void writer_free(writer *self) {
    buffer_free(&self->text);
}
