/* The backend for `command =` strategies. Each step of a call is a process, whose output is read
 * into the runner's memory and then judged like a plugin's answers. */
#ifndef EXEC_PROGRAM_PROGRAM_H
#define EXEC_PROGRAM_PROGRAM_H

#include "exec/backend/backend.h"
#include "exec/program/invocation.h"

/* A strategy's state is its invocation. */
extern const backend program_backend;

/* What a generating program claims by its options. With the first board that it made, or NULL. */
sbench_instance program_claims(const strategy *self, geometry shape, const uint8_t *first_board);

/* Its operations in program_runner.c. */
bool program_attach(runner *self, errmsg *error);
void program_detach(runner *self);
void program_start(runner *self, outcome *result);
void program_stop(runner *self);
void program_submit(runner *self);
void program_wait(runner *self, uint64_t deadline_ns, outcome *result);
uint32_t program_locate(const runner *self, uint32_t index, flaw *found);

/* Its operations in program_files.c. */
bool program_keep(const strategy *self, const char *folder, char **place, char **command,
                  errmsg *error);
bool program_restore(section *part, const char *folder, const char *place, const char *sha256,
                     errmsg *error);
bool program_relocate(section *part, const checkout *old);
bool program_comes_from(const section *part, const char *folder);

#endif
