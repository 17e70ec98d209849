/* A set of puzzles held in memory. */
#pragma once

#include "base/digest.h"
#include "dataset/reader.h"

#define DATASET_MAX_BYTES (UINT64_C(1) << 30)

typedef struct dataset {
    geometry shape;
    uint32_t count;
    uint32_t capacity;
    uint8_t *cells;
    uint64_t *lines; /* where each puzzle starts in its file, or its number if generated */
    bool *solved; /* whether the file gave a valid solution for each; NULL if it gave none at all */
} dataset;

bool dataset_load(dataset *self, const char *path, const read_options *options, errmsg *error);

/* Makes room for more puzzles, or fails at DATASET_MAX_BYTES. `shape` must have been set. */
bool dataset_reserve(dataset *self, uint32_t more, errmsg *error);

/* Adds generated puzzles. `shape` must have been set, and `solved` must be NULL. */
bool dataset_append(dataset *self, const uint8_t *puzzles, uint32_t count, errmsg *error);
void dataset_free(dataset *self);

static inline const uint8_t *dataset_puzzle(const dataset *self, size_t index) {
    return self->cells + index * geometry_puzzle_size(self->shape);
}

/* The hash of the puzzles in the line layout, so it does not depend on the file's layout. */
digest dataset_digest(const dataset *self);
