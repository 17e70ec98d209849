/* Parses the lines of a file of pencilmark puzzles, apart from its comments. A puzzle is a word of
 * 729 characters, or 81 lists of candidates in one line or in nine. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

typedef struct pencilmark_parser pencilmark_parser;

/* Sets the sink's geometry. The parser is released with free. */
NEVER_NULL pencilmark_parser *pencilmark_parser_new(puzzle_sink *sink);

void pencilmark_parser_line(pencilmark_parser *self, const char *text, uint64_t number);

/* The input has run dry for now, or has ended. */
void pencilmark_parser_pause(pencilmark_parser *self);
void pencilmark_parser_finish(pencilmark_parser *self);
