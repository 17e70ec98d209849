/* Errors as sentences: a function that fails returns false and says why, for cli/ to print. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef struct errmsg {
    char text[2048];
} errmsg;

PRINTF_LIKE(2) void error_set(errmsg *error, const char *format, ...);

/* Puts "context: " before the message. */
PRINTF_LIKE(2) void error_prefix(errmsg *error, const char *format, ...);

/* For `return FAIL(error, "cannot read %s", path);`. Macros, so that analysers see the false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_WITHIN(error, ...) (error_prefix(error, __VA_ARGS__), false)

/* The argument of a caller that has no use for the message. */
#define IGNORE_ERROR (&(errmsg){""})
