/* Full grids read from a file: one a line, as 1-9 and A-P, with nothing else in it. */
#ifndef PLUGINS_HOLES_STOCK_H
#define PLUGINS_HOLES_STOCK_H

#include "common/geometry.h"

typedef struct stock {
    uint8_t *grids;
    size_t count;
} stock;

/* Fills a zeroed stock with at least one valid grid, or fails with a message. The caller frees
 * `grids` either way. */
sbench_status stock_read(stock *store, const geometry *shape, const char *path, char *message);

#endif
