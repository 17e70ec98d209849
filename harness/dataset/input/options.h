/* What the user can say about how to read a puzzle file. */
#pragma once

#include <stdbool.h>

/* The words of the layout setting, which may be joined with commas. */
#define READ_LAYOUTS "auto|line|course|grid|csv|hex|counts|solved|pencilmarks"

typedef void read_listener(void *context, const char *message);

typedef struct read_options {
    const char *box;     /* "WIDTHxHEIGHT", or NULL for the usual boxes of the side */
    const char *layout;  /* decides ambiguous cases, or NULL to detect the layout */
    read_listener *skip; /* if set, a damaged puzzle is reported here and skipped */
    read_listener *warn; /* if set, it is told what is passed over or doubtful, once a kind */
    void *context;
    bool takes_pencilmarks; /* otherwise such puzzles are refused */
} read_options;
