/* Growing text, and growing lists of texts. Both start zeroed. */
#pragma once

#include "base/memory.h"

typedef struct buffer {
    char *data; /* NULL until something is added, even "", then always NUL-terminated */
    size_t length;
    size_t capacity;
} buffer;

/* Returns room for `size` more bytes; buffer_commit then says how many were written. */
NEVER_NULL char *buffer_reserve(buffer *text, size_t size);
void buffer_commit(buffer *text, size_t size);

void buffer_add(buffer *text, const void *bytes, size_t size);
void buffer_text(buffer *text, const char *more);
void buffer_char(buffer *text, char character);
void buffer_repeat(buffer *text, char character, size_t count);
PRINTF_LIKE(2) void buffer_format(buffer *text, const char *format, ...);

/* Adds `more`, after `separator` unless the buffer is empty. */
void buffer_join(buffer *text, const char *separator, const char *more);

void buffer_cut(buffer *text, size_t length);
NEVER_NULL const char *buffer_string(const buffer *text);
NEVER_NULL char *buffer_take(buffer *text); /* the caller frees it; the buffer is empty again */
void buffer_free(buffer *text);

typedef struct strings {
    char **items;
    size_t count;
} strings;

void strings_add(strings *list, const char *text);
void strings_add_once(strings *list, const char *text);   /* unless it is there already */
void strings_add_all(strings *list, const strings *more); /* each of them once */
void strings_adopt(strings *list, char *text);
size_t strings_find(const strings *list, const char *text); /* its index, or the count */
bool strings_contain(const strings *list, const char *text);
void strings_free(strings *list);
