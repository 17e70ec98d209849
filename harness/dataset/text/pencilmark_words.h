/* What one line of text has of pencilmark puzzles, and whether a file starts like a set of them. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "sudoku/pencilmarks.h"

typedef struct pencilmark_word {
    const char *text; /* NULL at the end of the line */
    size_t length;
    bool after_empty_field;
} pencilmark_word;

/* The word after this one. To get the first, pass one that has the line as its text and no length.
 * A comment ends the line. */
pencilmark_word pencilmark_word_next(pencilmark_word word);

/* The words of a line as cells, each a list of candidates such as "149". */
typedef struct candidate_cells {
    uint32_t count;
    uint32_t lists;  /* cells with several digits in rising order, or with the `u` of .sdx */
    uint32_t strays; /* words that are no such cell */
    pencilmark_word first_stray;
    uint32_t first_stray_index;
    bool labelled; /* a row's name, such as "A" or "r1", stood before them */
    bool has_empty_field;
    uint16_t masks[PENCILMARK_CELLS]; /* of the first cells */
} candidate_cells;

void candidate_cells_read(candidate_cells *self, const char *line);

/* What the lines before a file's first puzzle have shown. It starts zeroed. */
typedef struct pencilmark_evidence {
    uint32_t rows; /* of candidates, since the last line that was something else */
    uint32_t lists;
} pencilmark_evidence;

/* Whether, with this line, the file is one of pencilmark puzzles, even if damaged ones. */
bool pencilmark_evidence_add(pencilmark_evidence *self, puzzle_sink *sink, const char *line,
                             uint64_t number);
