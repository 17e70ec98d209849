/* The code layouts of a strategy: those of its plugin or program, and of the libraries that it
 * links, as far as sbench has records of their links. */
#pragma once

#include "os/library.h"
#include "toolchain/relink.h"

typedef struct relinked_file {
    char *original; /* its path */
    char *name;     /* of each layout's file */
    bool is_needed; /* the loader finds it by that name */
    cache_entry layouts;
} relinked_file;

/* Starts zeroed. Without files, the strategy runs as it was built. */
typedef struct layout_set {
    relinked_file *files;
    size_t count;
    char *failure; /* why a file that has a record could not be relinked, or NULL */
} layout_set;

/* Relinks a binary if `records` has its link. */
void layout_set_add(layout_set *self, const char *records, const char *path, const buffer *binary);

/* Likewise the libraries that `user` needs and finds in these folders, and those that they need. */
void layout_set_add_needed(layout_set *self, const char *records, const library *user,
                           const char *search_path);

/* The file that stands for `original` in a layout, or NULL if that was not relinked. */
char *layout_set_path(const layout_set *self, const char *original, uint32_t layout);

/* The folders of a layout's libraries and then `rest`, as in LD_LIBRARY_PATH; NULL if none. */
char *layout_set_search_path(const layout_set *self, uint32_t layout, const char *rest);

void layout_set_free(layout_set *self);
