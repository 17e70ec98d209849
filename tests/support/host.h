/* Loads a bundled plugin into the test's own process, and calls it as the harness would. */
#pragma once

#include "sbench/plugin.h"
#include "sudoku/geometry.h"

typedef struct host {
    void *library;
    const sbench_plugin *plugin;
    sbench_instance instance;
    sbench_status status; /* of create */
    geometry shape;
    uint64_t counters[SBENCH_MAX_COUNTERS];
    char message[SBENCH_MESSAGE_SIZE];
} host;

/* `name` is a bundled plugin or a path; `options` is "key=value key=value", or "".
 * Returns the status of create. Call host_close whatever that was. */
sbench_status host_open(host *self, const char *name, geometry shape, uint64_t seed,
                        const char *options);
void host_close(host *self);

/* Both work on padded copies, and fail the test if the plugin writes behind the last board. In the
 * geometry of pencilmark puzzles, host_solve calls the extension. */
sbench_status host_solve(host *self, const uint8_t *puzzles, uint32_t count, uint64_t limit,
                         uint8_t *solutions, uint64_t *counts);
sbench_status host_generate(host *self, uint64_t first, uint32_t count, uint8_t *boards);
