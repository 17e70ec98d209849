/* The parser for plain text and CSV. Each line is a comment, a break, a whole puzzle, a row of a
 * grid, a title or a damaged puzzle. A line that is mostly cells is never taken for a title. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "dataset/input/source.h"

typedef struct plain_parser plain_parser;

NEVER_NULL plain_parser *plain_new(puzzle_sink *sink);
void plain_free(plain_parser *self);

/* Parses the next line or grid of the text at hand, and returns what source_line would. */
source_status plain_parse(plain_parser *self, source *input);

/* Reads what the fast path can straight into the sink's output. The sink's queue must be empty. */
void plain_fast_lines(plain_parser *self, source *input);

/* Call this when a pipe has no more text for now. It releases the puzzles that were held back. */
void plain_pause(plain_parser *self);
