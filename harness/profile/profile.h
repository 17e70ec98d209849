/* The samples of one strategy, with their addresses resolved. All its code layouts count as one. */
#pragma once

#include "protocol/sample_log.h"
#include "symbols/symbols.h"

/* How finely time is attributed. Two versions are compared at a level that both allow. */
typedef enum detail { DETAIL_INLINED, DETAIL_SYMBOLS, DETAIL_FILES } detail;

/* An instruction that was sampled, or that made a call. */
typedef struct site {
    code_place place;
    bool is_of_sbench;
    const char *file_name; /* such as "[libc.so.6]" */
    const char *symbol;    /* its function in the symbol table, or else that name */
    source_frame *frames;  /* at least one, innermost first */
    size_t frame_count;
    double weight;  /* of the samples that were taken here */
    double squares; /* the sum of their squared weights, which is that weight's variance */
} site;

typedef struct profiled_file {
    symbol_file *symbols;
    uint32_t first_layout; /* the index of the file that stands for all its layouts */
    symbol_file *built; /* of that one: what it was relinked from, if that has debug information */
    char *name;
    double weight;
} profiled_file;

typedef struct profile {
    const sample_log *log;
    profiled_file *files; /* as in the log */
    site *sites;
    size_t site_count;
    uint32_t *site_of; /* for each place of the log */
    double weight;
    bool has_lines;       /* most of the time in its own files has debug information */
    const char *stripped; /* a stripped file of its own that has much of the time, or NULL */
} profile;

/* The files as they were built. Their code layouts have no debug information. */
typedef struct built_files {
    const buffer *plugin;
    const char *plugin_name; /* for messages */
    strings relinked;        /* the paths of those that have layouts */
} built_files;

profile profile_of(const sample_log *log, const built_files *built);
void profile_free(profile *self);

/* A site's number of frames at this level, and one of them. */
size_t site_depth(const site *self, detail level);
source_frame site_frame(const site *self, detail level, size_t index);

typedef struct line_weight {
    source_frame frame;
    double weight;
} line_weight;

/* The source lines, the dearest first. The caller frees the list. */
line_weight *profile_lines(const profile *self, detail level, size_t *count);
