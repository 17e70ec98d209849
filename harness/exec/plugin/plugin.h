/* The backend for shared objects. A worker process loads a copy, and answers calls in shared
 * memory.
 */
#ifndef EXEC_PLUGIN_PLUGIN_H
#define EXEC_PLUGIN_PLUGIN_H

#include "exec/backend/backend.h"

extern const backend plugin_backend;

static inline const char *plugin_name_of(const section *part) {
    return part->plugin ? part->plugin : part->label;
}

/* Its operations in plugin_runner.c. */
bool plugin_attach(runner *self, errmsg *error);
void plugin_detach(runner *self);
void plugin_start(runner *self, outcome *result);
void plugin_stop(runner *self);
void plugin_submit(runner *self);
void plugin_wait(runner *self, uint64_t deadline_ns, outcome *result);
void plugin_watch(const runner *self, int fds[2]);

/* Its operations in plugin_files.c. */
bool plugin_keep(const strategy *self, const char *folder, char **place, char **command,
                 errmsg *error);
bool plugin_restore(section *part, const char *folder, const char *place, const char *sha256,
                    errmsg *error);
bool plugin_relocate(section *part, const checkout *old);
bool plugin_comes_from(const section *part, const char *folder);

#endif
