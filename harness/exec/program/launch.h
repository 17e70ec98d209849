/* One process of a program: its input, its fresh folder, its deadline and its output. */
#pragma once

#include "exec/backend/supervisor.h"
#include "exec/program/invocation.h"
#include "exec/program/program_output.h"

typedef struct launch {
    const invocation *invocation;
    supervisor *supervisor; /* has the times afterwards */
    const settings *settings;
    const uint8_t *puzzles; /* output->wanted of them; a generator gets none */
    program_output *output;
    uint64_t deadline_ns;
} launch;

/* Sets only the kind and reason of `result`. If that is done, the output has been read. */
void launch_run(const launch *self, outcome *result);
