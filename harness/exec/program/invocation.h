/* A `command =` line, split into words without a shell, with its program and files found. */
#pragma once

#include "base/digest.h"
#include "config/plan.h"
#include "sudoku/writer.h"

#define INVOCATION_INPUT "input.txt"
#define INVOCATION_MOST_BYTES ((size_t)1 << 30) /* of a file that a command names */

typedef struct invocation {
    strings words; /* the program, and files that exist, by their absolute paths */
    strings files; /* those of them that are the user's own, and not found on PATH */
    char *folder;  /* where it runs, unless it works through files */
    char *output;  /* the file that it writes in its fresh folder, or NULL for standard output */
    strings environment; /* the section's */
    bool reads_file;
    layout layout;
    digest sha256;                   /* of the files */
    struct invocation *code_layouts; /* the same with relinked files */
    uint32_t code_layout_count;
} invocation;

/* Free it whatever this returns. */
bool invocation_parse(invocation *self, const section *part, errmsg *error);
void invocation_free(invocation *self);

/* Whether a word holds this placeholder, such as "{count}". */
bool invocation_has(const invocation *self, const char *placeholder);

/* Whether it works through files, in a fresh folder. */
static inline bool invocation_uses_files(const invocation *self) {
    return self->reads_file || self->output;
}

/* The words with their placeholders filled in, and a NULL after them. */
strings invocation_fill(const invocation *self, const char *fresh_folder, uint64_t count,
                        uint64_t limit, uint64_t seed);
