/* The backend for `command =` strategies. Each step of a call is a process, whose output is read
 * into the runner's memory and then judged like a plugin's answers. */
#pragma once

#include "exec/backend/backend.h"
#include "exec/program/invocation.h"

/* A strategy's state is its invocation. */
extern const backend program_backend;
extern const runner_ops program_runner_ops;
extern const file_ops program_file_ops;

void program_relink(strategy *self);

/* How to start the program in one of its code layouts. */
NEVER_NULL const invocation *program_invocation(const strategy *self, uint32_t code_layout);

/* What a generating program claims by its options. With the first board that it made, or NULL. */
sbench_instance program_claims(const strategy *self, geometry shape, const uint8_t *first_board);
