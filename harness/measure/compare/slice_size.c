#include "measure/compare/slice_size.h"

enum { FULL_BATCH = 64 };

/* The time of a slice, for both sides together. A neighbour on the same core changes its speed
 * within a millisecond, so the shorter a slice is, the more alike the machine is for both sides.
 * Below this time, switching between them costs too much. */
#define SLICE_NS 120000.0
#define BATCH_GAIN 1.25

/* Versions this far apart need no such precision, and short slices would misjudge them: the faster
 * one would spend its call on warming caches and waking vector units. It gets LONG_CALL_NS. */
#define FAR_APART 1.5
#define LONG_CALL_NS 1e7

void slice_size_note(slice_size *self, uint32_t count, double old_ns, double new_ns) {
    self->ns[OLD] += old_ns;
    self->ns[NEW] += new_ns;
    self->items += count;
}

double slice_size_expected_ns(const slice_size *self) {
    return self->size * (self->ns[OLD] + self->ns[NEW]) / self->items;
}

/* Whether a solver is clearly faster on a batch than on its puzzles one at a time. */
static bool gains_from_batches(trial *subject, uint64_t position, uint32_t count) {
    call_time together;
    if (!trial_run(subject, position, count, &together)) {
        return false;
    }
    const uint32_t done = trial_time_each(subject, position, together.count, UINT64_MAX);
    const size_t apart = SUM(ns, subject->checker->memory->times, done, *ns);
    return (double)apart > BATCH_GAIN * (double)together.ns;
}

/* Solvers that work on many puzzles at once get a full batch, if the budget has room for it. That
 * costs precision, so the first sizeable slice finds out whether either is such a solver. */
static void find_gain(slice_size *self, trial *const *sides, uint64_t position) {
    if (self->size >= SLICE_FEW_ITEMS && sides[NEW]->setup.puzzles &&
        !sides[NEW]->setup.settings.batch && !trial_has_faults(sides[OLD]) &&
        !trial_has_faults(sides[NEW])) {
        const bool old_gains = gains_from_batches(sides[OLD], position, self->size);
        self->batches_useless = !gains_from_batches(sides[NEW], position, self->size) && !old_gains;
        self->batches_tried = true;
    }
}

void slice_size_adapt(slice_size *self, trial *const *sides, uint64_t position) {
    if (self->items == 0) {
        return;
    }
    if (!self->batches_tried) {
        find_gain(self, sides, position);
    }
    const settings *run = &sides[NEW]->setup.settings;
    const double item_ns = (self->ns[OLD] + self->ns[NEW]) / self->items;
    const double faster_ns = fmin(self->ns[OLD], self->ns[NEW]) / self->items;
    const double affordable = (double)LESSER(run->time_ns / 40, run->timeout_ns / 20) / item_ns;
    const double wanted = item_ns > (1 + FAR_APART) * faster_ns
                              ? fmin(LONG_CALL_NS / faster_ns, affordable)
                          : self->batches_useless ? 1
                                                  : fmin(FULL_BATCH, affordable / 5);
    const double most = fmin(2.0 * self->size, sides[NEW]->checker->setup.capacity);
    const double items = fmin(fmax(SLICE_NS / item_ns, wanted), most);
    const double batch = (double)GREATER(run->batch, 1);
    self->size = (uint32_t)(batch * fmax(1, floor(items / batch)));
}
