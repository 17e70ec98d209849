/* The size of a slice: the items that one side of a comparison gets, and then the other. */
#pragma once

#include "measure/compare/slower_puzzles.h"

enum { SLICE_FEW_ITEMS = 16 }; /* fewer in a call leave a batch solver partly idle */

typedef struct slice_size {
    uint32_t size;
    double ns[SIDES]; /* so far */
    double items;
    bool batches_tried;
    bool batches_useless; /* neither side gains from them */
} slice_size;

void slice_size_note(slice_size *self, uint32_t count, double old_ns, double new_ns);

/* Sets the size of the next slice. To find out what suits them, it may run both sides from
 * `position` once more. */
void slice_size_adapt(slice_size *self, trial *const *sides, uint64_t position);

/* For both sides together; NaN before the first slice. */
double slice_size_expected_ns(const slice_size *self);
