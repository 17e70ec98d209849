#include "measure/compare/slice_size.h"

#include "measure/trial/batch_gain.h"

enum { FULL_BATCH = 64 };

/* The time of a slice, for both sides together. A neighbour on the same core changes its speed
 * within a millisecond, so the shorter a slice is, the more alike the machine is for both sides.
 * Below this time, switching between them costs too much. */
#define SLICE_NS 120000.0

/* A persistent program's call goes through two pipes, which must be small beside its work. */
#define PIPED_SLICE_NS 4e6

/* Versions this far apart need no such precision, and short slices would misjudge them: the faster
 * one would spend its call on warming caches and waking vector units. It gets LONG_CALL_NS. */
#define FAR_APART 1.5
#define LONG_CALL_NS 1e7

void slice_size_note(slice_size *self, slowdown timed) {
    self->ns[OLD] += timed.old_ns;
    self->ns[NEW] += timed.new_ns;
    self->timed_items += timed.count;
}

double slice_size_expected_ns(const slice_size *self) {
    return self->items * (self->ns[OLD] + self->ns[NEW]) / self->timed_items;
}

/* Solvers that work on many puzzles at once get a full batch, if the budget has room for it. That
 * costs precision, so the first sizeable slice finds out whether either is such a solver. */
static void find_gain(slice_size *self, trial *const *sides, double short_slice) {
    const uint32_t step = (uint32_t)fmax(short_slice, 1);
    if (self->items >= BATCH_GAIN_FEW_ITEMS && step < FULL_BATCH && sides[NEW]->setup.puzzles &&
        !sides[NEW]->setup.settings.batch && !trial_has_faults(sides[OLD]) &&
        !trial_has_faults(sides[NEW]) && self->timed_items >= 4.0 * step) {
        const uint32_t count = GREATER(self->items, 4 * step);
        self->batches_useless = !batch_gain_exists(sides[OLD], count, step) &&
                                !batch_gain_exists(sides[NEW], count, step);
        self->batches_tried = true;
    }
}

void slice_size_adapt(slice_size *self, trial *const *sides) {
    if (self->timed_items == 0) {
        return;
    }
    const settings *run = &sides[NEW]->setup.settings;
    const double item_ns = (self->ns[OLD] + self->ns[NEW]) / self->timed_items;
    const double faster_ns = fmin(self->ns[OLD], self->ns[NEW]) / self->timed_items;
    const bool far_apart = item_ns > (1 + FAR_APART) * faster_ns;
    const bool is_piped = trial_is_program(sides[OLD]) || trial_is_program(sides[NEW]);
    const double slice_ns = is_piped ? PIPED_SLICE_NS : SLICE_NS;
    if (!self->batches_tried) {
        find_gain(self, sides, slice_ns / item_ns);
    }
    const double affordable = (double)LESSER(run->time_ns / 40, run->timeout_ns / 20) / item_ns;
    const double wanted = far_apart               ? fmin(LONG_CALL_NS / faster_ns, affordable)
                          : self->batches_useless ? 1
                                                  : fmin(FULL_BATCH, affordable / 5);
    const double most = fmin(2.0 * self->items, sides[NEW]->checker->setup.capacity);
    const double items = fmin(fmax(slice_ns / item_ns, wanted), most);
    const double batch = (double)GREATER(run->batch, 1);
    self->items = (uint32_t)(batch * fmax(1, floor(items / batch)));
}
