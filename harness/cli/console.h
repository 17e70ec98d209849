/* Standard output and error: results on the one, messages and progress on the other. */
#pragma once

#include "base/buffer.h"
#include "base/progress.h"
#include "exec/backend/outcome.h"

#include <stdint.h>

typedef enum exit_code {
    EXIT_FINE,
    EXIT_WRONG, /* a strategy gave a wrong answer or crashed */
    EXIT_ERROR, /* bad usage or input, or output that could not be written */
    EXIT_SLOWER,
    EXIT_INCONCLUSIVE,
} exit_code;

/* Where several apply, the lowest that is not zero wins. */
static inline int exit_worse(int a, int b) {
    return a && b ? LESSER(a, b) : a + b;
}

/* Call this before anything is opened or written. `program` starts every message. */
void console_open(const char *program);

/* Prints the message, and returns EXIT_ERROR. */
int console_fail(const errmsg *error);

/* Prints how work with a strategy ended unless it is done, and returns the exit code for that. */
int console_outcome(const char *label, const outcome *ended);

PRINTF_LIKE(1) void console_note(const char *format, ...);

/* For read_options.skip and read_options.warn. */
void console_skipped(void *context, const char *message);
void console_warned(void *context, const char *message);

/* Writes the text to standard output and empties it. If the reader has gone, the error is empty:
 * `sbench generate ... | head` needs no message. */
bool console_write(buffer *text, errmsg *error);

/* The same, but frees the text and returns an exit code. */
int console_print(buffer *text);

bool console_has_colour(void); /* on standard output */

/* A line of progress, which only a terminal gets. */
typedef struct progress_line {
    uint64_t drawn_at;
} progress_line;

progress console_progress(progress_line *line);
void console_clear_progress(progress_line *line);
