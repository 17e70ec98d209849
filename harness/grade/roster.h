/* The roster of a class: a CSV file as a spreadsheet saves it, with a `name` column and a `first`
 * or `id` column. */
#pragma once

#include "base/buffer.h"

/* docs/limits.md lists the same figures. */
enum { ROSTER_MOST_BYTES = 4 << 20, ROSTER_MOST_STUDENTS = 1000, ROSTER_MOST_NAME_BYTES = 200 };

typedef struct roster_entry {
    char *name;
    unsigned first; /* the top-left digit */
    size_t row;     /* in the file, from 1 */
} roster_entry;

typedef struct roster {
    roster_entry *entries; /* each name once */
    size_t count;
    strings warnings; /* sentences */
} roster;

/* Free it whatever this returns. */
bool roster_load(roster *self, const char *path, errmsg *error);
void roster_free(roster *self);
