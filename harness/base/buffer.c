#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *buffer_reserve(buffer *text, size_t size) {
    if (!text->data || text->length + size >= text->capacity) {
        text->capacity = GREATER(text->capacity * 2, text->length + size + 64);
        text->data = mem_resize(text->data, text->capacity, 1);
        text->data[text->length] = '\0';
    }
    return text->data + text->length;
}

void buffer_commit(buffer *text, size_t size) {
    text->length += size;
    text->data[text->length] = '\0';
}

void buffer_add(buffer *text, const void *bytes, size_t size) {
    char *room = buffer_reserve(text, size);
    if (size) {
        memcpy(room, bytes, size);
        buffer_commit(text, size);
    }
}

void buffer_text(buffer *text, const char *more) {
    buffer_add(text, more, strlen(more));
}

void buffer_char(buffer *text, char character) {
    buffer_add(text, &character, 1);
}

void buffer_repeat(buffer *text, char character, size_t count) {
    memset(buffer_reserve(text, count), character, count);
    buffer_commit(text, count);
}

void buffer_format(buffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length >= 0) {
        va_start(arguments, format);
        vsnprintf(buffer_reserve(text, (size_t)length), (size_t)length + 1, format, arguments);
        va_end(arguments);
        buffer_commit(text, (size_t)length);
    }
}

void buffer_join(buffer *text, const char *separator, const char *more) {
    buffer_text(text, text->length ? separator : "");
    buffer_text(text, more);
}

void buffer_cut(buffer *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

const char *buffer_string(const buffer *text) {
    return text->data ? text->data : "";
}

char *buffer_take(buffer *text) {
    char *data = text->data ? text->data : mem_text("");
    *text = (buffer){0};
    return data;
}

void buffer_free(buffer *text) {
    free(text->data);
    *text = (buffer){0};
}

void strings_add(strings *list, const char *text) {
    strings_adopt(list, mem_text(text));
}

void strings_adopt(strings *list, char *text) {
    *APPEND(list->items, list->count) = text;
}

size_t strings_find(const strings *list, const char *text) {
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index], text) != 0) {
        index++;
    }
    return index;
}

bool strings_contain(const strings *list, const char *text) {
    return strings_find(list, text) < list->count;
}

void strings_add_once(strings *list, const char *text) {
    if (!strings_contain(list, text)) {
        strings_add(list, text);
    }
}

void strings_add_all(strings *list, const strings *more) {
    for (EACH(text, more->items, more->count)) {
        strings_add_once(list, *text);
    }
}

void strings_free(strings *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (strings){0};
}
