/* The folder of one run of a program that works through files. It lies some levels deep in a
 * temporary folder, so that whatever the program writes to ../ is removed with it. */
#pragma once

#include "os/process/child.h"
#include "sudoku/verify.h"

typedef struct fresh_folder {
    char *top;  /* the temporary folder */
    char *path; /* where the program runs */
} fresh_folder;

/* Makes the folder, and has the child of `spec` run in it. Once that child is started, its keeper
 * removes `top`; until then the caller must. */
bool fresh_folder_make(fresh_folder *self, child_spec *spec, errmsg *error);
void fresh_folder_free(fresh_folder *self);

/* Both add a file that does not count as written by the program. */
bool fresh_folder_put(const fresh_folder *self, const char *name, const buffer *content,
                      errmsg *error);
bool fresh_folder_copy(const fresh_folder *self, const char *name, const char *from, errmsg *error);

/* Opens a file that the program was to write, before the keeper is told to finish. If it did not
 * write it, this gives -1, and `missing` names the files that it wrote instead. */
int fresh_folder_open(const fresh_folder *self, const char *name, flaw *missing);
