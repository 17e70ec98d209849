/* What the user can say about how to read a puzzle file. */
#pragma once

/* The words of the layout setting, which may be joined with commas. */
#define READ_LAYOUTS "auto|line|course|grid|csv|hex|counts"

typedef struct read_options {
    const char *box;    /* "WIDTHxHEIGHT", or NULL for the usual boxes of the side */
    const char *layout; /* decides ambiguous cases, or NULL to detect the layout */

    /* If set, a damaged puzzle is reported here and skipped, instead of being an error. */
    void (*skip)(void *context, const char *message);
    void *context;
} read_options;
