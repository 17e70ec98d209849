/* The backend for `command =` with `persistent = yes`: a program that stays alive, and answers each
 * puzzle as it comes. Its command, files and code layouts are those of any program. */
#pragma once

#include "exec/backend/backend.h"

extern const backend persistent_backend;
extern const runner_ops persistent_runner_ops;
