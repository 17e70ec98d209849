/* The size of a slice: the items that one side of a comparison gets, and then the other. */
#pragma once

#include "measure/compare/slower_puzzles.h"

#define SLICE_SHORT_NS 1e6 /* for both sides together */

typedef struct slice_size {
    uint32_t items;
    double ns[SIDES]; /* so far */
    double timed_items;
    bool batches_tried;
    bool batches_useless; /* neither side gains from them */
} slice_size;

void slice_size_note(slice_size *self, slowdown timed);

/* Sets the size of the next slice. To find out what suits them, it may run both sides on the first
 * puzzles once more. */
void slice_size_adapt(slice_size *self, trial *const *sides);

/* For both sides together; NaN before the first slice. */
double slice_size_expected_ns(const slice_size *self);
