/* Splitting a text into words. Quotes and backslashes work as in a shell; nothing else does. */
#pragma once

#include "base/buffer.h"

/* Adds the word at *text, and moves past it and the white space after it. */
bool shell_words_take(const char **text, strings *words, errmsg *error);

/* Adds all words. The text may be NULL. */
bool shell_words_split(const char *text, strings *words, errmsg *error);

/* Adds each word to a shell command. */
void shell_words_add(buffer *command, const strings *words);
