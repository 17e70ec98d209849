/* The backend for shared objects. A worker loads a copy, and answers calls in shared memory. */
#pragma once

#include "exec/backend/backend.h"

/* A strategy's state is the path of its library. */
extern const backend plugin_backend;
extern const runner_ops plugin_runner_ops;
extern const file_ops plugin_file_ops;

static inline const char *plugin_name_of(const section *part) {
    return part->source ? part->source : part->plugin ? part->plugin : part->label;
}
