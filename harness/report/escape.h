/* Text from users and plugins, made harmless for each format. Each function cleans it
 * with text_clean first. */
#pragma once

#include "base/buffer.h"

void escape_xml(buffer *out, const char *text); /* also for HTML and quoted attributes */
void escape_markdown(buffer *out, const char *text);
void escape_csv(buffer *out, const char *text); /* one field, which no spreadsheet will evaluate */
