/* Plain text, CSV included. Each line is a comment, a break, a whole puzzle, a row of a grid, a
 * title or damage; whatever is mostly cells is never a title. */
#ifndef DATASET_TEXT_PLAIN_H
#define DATASET_TEXT_PLAIN_H

#include "dataset/boards/puzzle_sink.h"

typedef struct plain_parser plain_parser;

NEVER_NULL plain_parser *plain_new(puzzle_sink *sink);
void plain_free(plain_parser *self);

/* The line may be changed in place. */
void plain_line(plain_parser *self, char *text, size_t length, uint64_t number);

/* The input has run dry for now: hands out what only waits for a look at the next line. */
void plain_pause(plain_parser *self);
void plain_end(plain_parser *self);

/* Short cuts past plain_line, for text that starts a line and ends in a NUL. The first is
 * fast_path_lines. The second takes one 9x9 course grid, and returns its bytes or 0. */
uint32_t plain_fast_lines(plain_parser *self, const char *text, size_t size, uint32_t most,
                          uint8_t *puzzles, bool *solved, size_t *used);
size_t plain_fast_grid(plain_parser *self, const char *text, size_t size, uint64_t number);

#endif
