/* What the parent has observed of one strategy, over all its workers. The log also says what is to
 * be observed of the next calls. It starts zeroed. */
#pragma once

#include "base/buffer.h"
#include "protocol/messages.h"

typedef struct logged_file {
    file_role role;
    char *path; /* for the plugin, that of its code layout, or NULL if it ran as it was built */
} logged_file;

/* An instruction, apart from where its file was loaded. */
typedef struct code_place {
    uint64_t address;
    uint32_t file; /* NO_FILE for code that was made at run time */
} code_place;

#define NO_FILE UINT32_MAX

typedef struct logged_sample {
    size_t first; /* of its places, which come innermost first */
    sample_header header;
} logged_sample;

typedef struct sample_log {
    observation wanted;
    uint64_t limit; /* Only calls with this limit are observed: others just check grids. */

    /* Of all calls, observed or not. */
    uint64_t sleeping_calls;
    uint64_t threaded_calls;

    logged_file *files;
    size_t file_count;
    logged_sample *samples;
    size_t sample_count;
    code_place *places;
    size_t place_count;
    uint64_t hardware_counts[HARDWARE_COUNTERS];
    uint64_t counted_items;
} sample_log;

void sample_log_add_call(sample_log *self, const call_info *call);

/* `plugin_path` is as in a logged_file. Returns whether the worker may have more. */
bool sample_log_add_batch(sample_log *self, const sample_batch *batch, const char *plugin_path);

/* Frees all that was observed, and keeps only the counts of calls. */
void sample_log_clear(sample_log *self);
