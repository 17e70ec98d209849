/* Picking out what matters from the text that a process printed before it crashed. */
#pragma once

#include "base/buffer.h"

/* Where a sanitizer's last report starts, or NULL. */
const char *last_words_report(const char *printed);

/* If a sanitizer's report ends the text, says what it found, and returns true. */
bool last_words_name_sanitizer(const char *printed, buffer *reason);

/* Adds a quotation of the line that most likely gives the cause, if anything was printed. */
void last_words_quote(const char *printed, buffer *reason);

/* The last lines, cleaned. A sanitizer's report is given whole. */
strings last_words_lines(const char *printed);
