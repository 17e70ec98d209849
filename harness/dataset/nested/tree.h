/* Finds the puzzles in nested data, which a JSON or XML parser reports piece by piece.
 *
 * A board is a text, a list of cells, or a list of rows, at any depth. The names around it say
 * whether it is a puzzle or a solution; everything else is skipped. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

typedef struct tree tree;

NEVER_NULL tree *tree_new(puzzle_sink *sink);
void tree_free(tree *self);

/* `name` is NULL for the items of a list. */
void tree_open(tree *self, const char *name, bool list, uint64_t line);
void tree_value(tree *self, const char *name, char *text, uint64_t line); /* may change `text` */
void tree_close(tree *self);
