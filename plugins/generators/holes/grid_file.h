/* Full grids read from a file: one a line, as 1-9 and A-P, with nothing else in it. */
#pragma once

#include "common/geometry.h"

typedef struct grid_file {
    uint8_t *grids;
    size_t count;
} grid_file;

/* Fills a zeroed grid_file with at least one valid grid, or fails with a message. The caller frees
 * `grids` either way. */
sbench_status grid_file_read(grid_file *self, const geometry *shape, const char *path,
                             char *message);
