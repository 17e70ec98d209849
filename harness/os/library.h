/* A shared object's file, checked and copied without loading it. Workers load the copy, so that a
 * rebuild during a run changes nothing. */
#pragma once

#include "base/buffer.h"
#include "base/digest.h"

typedef struct library {
    buffer content;
    digest sha256;
    char *compiler;    /* as the file notes it, or NULL */
    char *search_path; /* its run path with $ORIGIN filled in, which a copy lacks; or NULL */
    size_t rpath_at;   /* where the tag of an old-style run path lies, or 0 */
    strings needed;    /* names of the libraries that it links */

    /* What its instrumentation needs of a worker. Reading it leaves these empty. */
    char *preload;      /* for LD_PRELOAD, or NULL */
    strings variables;  /* NAME=VALUE */
    bool writes_counts; /* as the process exits, for coverage or profile-guided optimisation */
} library;

/* Refuses a file that is missing, cut short, no shared object, or built for another processor. */
bool library_read(library *self, const char *path, errmsg *error);

/* The same for a program, of which only the libraries that it links are of interest. */
bool library_read_program(library *self, const char *path, errmsg *error);

/* A descriptor of an unchangeable copy, or -1. The copy looks in LD_LIBRARY_PATH before its own run
 * path, so that a baseline's plugin finds the baseline's libraries. */
int library_snapshot(const library *self, errmsg *error);

void library_free(library *self);
