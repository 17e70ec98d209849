/* JSON and JSON Lines, parsed as the text arrives, so that a document of any size takes little
 * memory and every value knows its line. It also takes what Python prints: single quotes, None,
 * a trailing comma, and numbers without commas. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

typedef struct json_parser json_parser;

NEVER_NULL json_parser *json_parser_new(puzzle_sink *sink);
void json_parser_free(json_parser *self);

/* Parses the next piece of the text, which ends in a NUL. Returns the line that it has reached. */
uint64_t json_parser_feed(json_parser *self, const char *text, size_t size, bool last);
