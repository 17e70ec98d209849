/* A dataset as solvers meet it: an endless stream of passes over one seeded order of its puzzles.
 * The first pass is as written and later ones are scrambled, since repeating a small set would
 * train the branch predictor and reward caching. A position in the stream is the same puzzle for
 * every solver. */
#pragma once

#include "check/answer_key.h"
#include "config/plan.h"
#include "dataset/dataset.h"
#include "sudoku/scramble.h"

typedef struct workload {
    const char *label;
    settings settings;
    dataset data; /* its lines are in the seeded order, and its puzzles in the file's */
    uint32_t *order;
    answer_key key;    /* in the seeded order, and shared by all solvers */
    bool by_wall_time; /* one solver waits, so the times of all include a busy machine's delays */
    scramble change;
    uint64_t change_key;
} workload;

/* Takes the dataset. The label must outlive the workload. */
workload *workload_new(const char *label, dataset data, const settings *run);
void workload_free(workload *self);

/* Writes `count` puzzles from `position` on, where a pass is the first `items` of the order. */
void workload_fill(workload *self, uint32_t items, uint64_t position, uint32_t count, uint8_t *out);
