#include "generators/shared/minimizer.h"

#include "generators/shared/count_batch.h"
#include "generators/shared/removal.h"
#include "solvers/bitmask/search.h"

#include <stdlib.h>
#include <string.h>

/* Some lanes are idle at the end of each call, so a call should have many puzzles for each lane. */
enum { SLOTS = 256 };

typedef struct slot {
    uint32_t board; /* its place in the batch */
    prng random;
    removal work;
} slot;

struct minimizer {
    geometry shape;
    orbits pattern;
    uint64_t seed;
    count_batch *counter; /* for 9x9 */
    search *solver;       /* for the other geometries */
    slot slots[SLOTS];
};

/* One call of minimizer_generate. */
typedef struct batch_job {
    const sbench_generate_batch *batch;
    minimizer_finish *finish;
    void *context;
    uint32_t started; /* boards of the batch that have been given a slot */
} batch_job;

minimizer *minimizer_open(const sbench_setup *setup, uint32_t symmetry) {
    minimizer *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    geometry_init(&self->shape, setup->box_width, setup->box_height);
    orbits_init(&self->pattern, &self->shape, symmetry);
    self->seed = setup->seed;
    if (setup->box_width == 3 && setup->box_height == 3) {
        self->counter = count_batch_open();
    } else {
        self->solver = search_open(setup->box_width, setup->box_height, SEARCH_FEWEST_CANDIDATES);
    }
    if (!self->counter && !self->solver) {
        free(self);
        return NULL;
    }
    return self;
}

void minimizer_close(minimizer *self) {
    if (self) {
        count_batch_close(self->counter);
        search_close(self->solver);
        free(self);
    }
}

/* Gives the slot the next board of the batch. False if none is left. */
static bool take_board(const minimizer *self, batch_job *job, slot *place) {
    if (job->started == job->batch->count) {
        return false;
    }
    place->board = job->started++;
    place->random = prng_for(self->seed, job->batch->first + place->board);
    removal_start(&place->work, &self->shape, &self->pattern, &place->random);
    return true;
}

/* Copies a finished puzzle to the batch. False if it is rejected. */
static bool deliver(const minimizer *self, const batch_job *job, slot *place) {
    const size_t cells = self->shape.cells;
    const minimal_puzzle board = {
        .shape = &self->shape,
        .puzzle = memcpy(job->batch->boards + place->board * cells, place->work.puzzle, cells),
        .solution = place->work.grid,
        .random = &place->random,
        .counters = job->batch->counters,
    };
    return !job->finish || job->finish(job->context, &board);
}

/* Works on the slot until its puzzle needs a solver. False if the batch has no work left for it. */
static bool advance_to_solver_call(const minimizer *self, batch_job *job, slot *place) {
    while (!removal_advance(&place->work)) {
        if (!deliver(self, job, place)) {
            removal_start(&place->work, &self->shape, &self->pattern, &place->random);
        } else if (!take_board(self, job, place)) {
            return false;
        }
    }
    return true;
}

static void check_with_lanes(count_batch *counter, slot *const *undecided, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        count_batch_add(counter, undecided[i]->work.puzzle);
    }
    count_batch_run(counter, 2);
    for (uint32_t i = 0; i < count; i++) {
        removal_decide(&undecided[i]->work, counter->counts[i] > 1);
    }
}

/* Ruling out the known digit saves the search from finding the known solution again. */
static void check_with_search(search *solver, slot *const *undecided, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        removal *work = &undecided[i]->work;
        removal_decide(work,
                       search_can_avoid(solver, work->puzzle, work->cell, work->grid[work->cell]));
    }
}

void minimizer_generate(minimizer *self, const sbench_generate_batch *batch,
                        minimizer_finish *finish, void *context) {
    batch_job job = {batch, finish, context, 0};
    slot *busy[SLOTS];
    uint32_t count = 0;
    for (; count < SLOTS && take_board(self, &job, &self->slots[count]); count++) {
        busy[count] = &self->slots[count];
    }
    while (count > 0) {
        uint32_t undecided = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (advance_to_solver_call(self, &job, busy[i])) {
                busy[undecided++] = busy[i];
            }
        }
        count = undecided;
        batch->counters[MINIMIZER_SOLVER_CALLS] += count;
        if (self->counter) {
            check_with_lanes(self->counter, busy, count);
        } else {
            check_with_search(self->solver, busy, count);
        }
    }
}
