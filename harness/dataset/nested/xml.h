/* XML, such as OpenSudoku's, parsed by expat as the text arrives. An element is an object, whose
 * members are its attributes and its children. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

typedef struct xml_parser xml_parser;

/* `decoded` says that the text is UTF-8 by now, whatever it declares. */
NEVER_NULL xml_parser *xml_parser_new(puzzle_sink *sink, bool decoded);
void xml_parser_free(xml_parser *self);

/* Parses the next piece of the text, and returns the number of the line that it has reached. */
uint64_t xml_parser_feed(xml_parser *self, const char *text, size_t size, bool last);
