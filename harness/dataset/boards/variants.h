/* Keeps a variant of Sudoku from being read as a classic puzzle. Data that names a rule is refused,
 * and any other text that mentions one gets a warning. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

/* What a key or a column is about. Each rule has a value of its own above TOPIC_VARIANT. Of nested
 * keys, the greatest counts. */
typedef uint8_t topic;
enum { TOPIC_OTHER, TOPIC_KIND, TOPIC_VARIANT, TOPIC_SYMMETRY = UINT8_MAX };

/* A bit for each rule whose name may start with these two letters. */
extern uint64_t variants_openings[32][32];
#define variants_at(text) variants_openings[(text)[0] & 31][(text)[1] & 31]

/* Returns the first rule that the text or the data mentions, or TOPIC_OTHER. */
topic variants_find(const char *text, size_t length, bool data);
topic variants_topic(const char *key, size_t length, role is);

/* Checks a value that stands under a key of this topic. */
void variants_check(puzzle_sink *sink, uint64_t line, topic key, const char *text, size_t length);
#define variants_check_text(sink, line, text) \
    variants_check(sink, line, TOPIC_OTHER, text, strlen(text))
