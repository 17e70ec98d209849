#include "measure/compare/interleave.h"

enum {
    LEAST_UNITS = 3,
    ENOUGH_PAIRS = 16,
    ENOUGH_BLOCKS = 8,
    FEWEST_PLANNED = 32,
    MOST_PLANNED = 400
};

#define PAIR_NS (15 * MILLISECOND)
#define MOST_OVERRUN 5.0 /* of the budget, to reach enough units */

static uint32_t code_layouts_of(const interleaving *self, int side) {
    return self->turns->sides[side]->setup.strategy->code_layouts;
}

uint64_t interleave_code_layouts(const interleaving *self) {
    const uint32_t fewer = LESSER(code_layouts_of(self, OLD), code_layouts_of(self, NEW));
    return LESSER(fewer, GREATER(self->pairs, 1));
}

static double share_done(const interleaving *self) {
    const trial *newer = self->turns->sides[NEW];
    const double passes = (double)self->turns->position / newer->setup.items;
    const double spent =
        (double)(slices_clock(self->turns) - self->started_at) / (double)self->budget_ns;
    return newer->setup.settings.complete && passes < 1 ? fmin(spent, passes) : spent;
}

static bool must_finish_pass(const interleaving *self) {
    const trial *newer = self->turns->sides[NEW];
    return newer->setup.settings.complete && self->turns->position < newer->setup.items;
}

static void run_slice(interleaving *self, uint64_t most_items) {
    slices *turns = self->turns;
    const slowdown counted =
        slices_run(turns, (uint32_t)LESSER(turns->size.items, most_items), &self->estimator);
    slice_size_note(&turns->size, counted);
    slower_puzzles_offer(&self->slowest, counted);
    if (!slices_have_startup(turns) && !slices_are_over(turns)) {
        slice_size_adapt(&turns->size, turns->sides);
    }
}

/* Runs a pair that has started until the budget reaches `end`, and returns its number of items. A
 * fresh worker that cannot seek would start again from the first board, so it finishes the pass. */
static uint64_t run_until(interleaving *self, double end) {
    const uint64_t start = self->turns->position;
    do {
        run_slice(self, UINT32_MAX);
    } while (!slices_are_over(self->turns) &&
             (share_done(self) < end || (must_finish_pass(self) && !slices_can_seek(self->turns))));
    return self->turns->position - start;
}

static void run_items(interleaving *self, uint64_t items) {
    const uint64_t end = self->turns->position + items;
    while (!slices_are_over(self->turns) && self->turns->position < end) {
        run_slice(self, end - self->turns->position);
    }
}

/* The first pair of a block runs for its share of the budget, and however long its start took, for
 * half a planned share. The others run as many items, so that each layout weighs the same. */
static void run_unit(interleaving *self, uint32_t layouts, uint64_t planned) {
    const double share = share_done(self);
    const double end =
        share + fmax(1 - share, 0) / (double)(planned - LESSER(self->pairs, planned - 1));
    const uint64_t unit = layouts > 1 ? self->pairs % layouts / CODE_LAYOUT_BLOCK : self->pairs;
    /* A long warm-up would be wasted on a short pair. */
    const double least_share = (slices_warm_up(self->turns) ? 2 : 0.5) / (double)planned;
    uint64_t items = 0;
    for (uint32_t i = 0; i < LESSER(layouts, CODE_LAYOUT_BLOCK) && !slices_are_over(self->turns);
         i++) {
        slices_start_pair(self->turns, self->pairs++);
        paired_begin_pair(&self->estimator, unit);
        if (items) {
            run_items(self, items);
        } else {
            items = run_until(self, fmax(end, share_done(self) + least_share));
        }
    }
}

/* Whole blocks, and if there is time for all layouts, each as often as the others. */
static uint64_t plan_pairs(uint64_t budget_ns, uint32_t layouts) {
    const uint64_t pairs = LESSER(GREATER(budget_ns / PAIR_NS, FEWEST_PLANNED), MOST_PLANNED);
    return pairs - pairs % (pairs < layouts ? CODE_LAYOUT_BLOCK : layouts);
}

/* When it stops depends on the clock alone and never on the estimate, or the interval would miss
 * more often than it says. Too few units give no verdict, so it overruns the budget to get enough.
 */
void interleave_run(interleaving *self, progress *watcher, double most_progress) {
    const uint32_t layouts = GREATER(code_layouts_of(self, OLD), code_layouts_of(self, NEW));
    const uint64_t enough = layouts > 1 ? ENOUGH_BLOCKS * CODE_LAYOUT_BLOCK : ENOUGH_PAIRS;
    const uint64_t planned =
        slices_warm_up(self->turns) ? enough : plan_pairs(self->budget_ns, layouts);
    const uint64_t least = (uint64_t)LEAST_UNITS * LESSER(layouts, CODE_LAYOUT_BLOCK);
    self->started_at = slices_clock(self->turns);
    slices_begin(self->turns);
    while (!slices_are_over(self->turns)) {
        run_unit(self, layouts, planned);
        const double share = share_done(self);
        progress_show(watcher, most_progress * fmin(share, 1));
        if ((share >= 1 && self->pairs >= (share < MOST_OVERRUN ? enough : least)) ||
            (self->pairs >= planned && !must_finish_pass(self))) {
            break;
        }
    }
}
