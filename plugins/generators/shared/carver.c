#include "generators/shared/carver.h"

#include "generators/shared/carving.h"
#include "generators/shared/questions.h"
#include "solvers/bitmask/search.h"

#include <stdlib.h>
#include <string.h>

/* Lanes idle at the end of each call, so a call should bring many puzzles for each of them. */
enum { SLOTS = 256 };

typedef struct slot {
    uint32_t board; /* its place in the batch */
    prng random;
    carving work;
} slot;

struct carver {
    geometry shape;
    orbits pattern;
    uint64_t seed;
    questions *lanes; /* for 9x9 */
    search *solver;   /* for the other geometries */
    slot slots[SLOTS];
};

/* One call of carver_generate. */
typedef struct job {
    const sbench_generate_batch *batch;
    carver_finish *finish;
    void *context;
    uint32_t started; /* boards of the batch that have been given a slot */
} job;

carver *carver_open(const sbench_setup *setup, uint32_t symmetry) {
    carver *maker = calloc(1, sizeof *maker);
    if (!maker) {
        return NULL;
    }
    geometry_init(&maker->shape, setup->box_width, setup->box_height);
    orbits_init(&maker->pattern, &maker->shape, symmetry);
    maker->seed = setup->seed;
    if (setup->box_width == 3 && setup->box_height == 3) {
        maker->lanes = questions_open();
    } else {
        maker->solver = search_open(setup->box_width, setup->box_height, SEARCH_FEWEST_CANDIDATES);
    }
    if (!maker->lanes && !maker->solver) {
        free(maker);
        return NULL;
    }
    return maker;
}

void carver_close(carver *maker) {
    if (maker) {
        questions_close(maker->lanes);
        search_close(maker->solver);
        free(maker);
    }
}

/* Gives the slot the next board of the batch. False if none is left. */
static bool take_board(const carver *maker, job *task, slot *place) {
    if (task->started == task->batch->count) {
        return false;
    }
    place->board = task->started++;
    place->random = prng_for(maker->seed, task->batch->first + place->board);
    carving_start(&place->work, &maker->shape, &maker->pattern, &place->random);
    return true;
}

/* Copies a finished puzzle to the batch. False if it is rejected. */
static bool deliver(const carver *maker, const job *task, slot *place) {
    const size_t cells = maker->shape.cells;
    const carved board = {
        .shape = &maker->shape,
        .puzzle = memcpy(task->batch->boards + place->board * cells, place->work.puzzle, cells),
        .solution = place->work.grid,
        .random = &place->random,
        .counters = task->batch->counters,
    };
    return !task->finish || task->finish(task->context, &board);
}

/* Works in the slot until there is a question. False if the batch has no more work for it. */
static bool reach_question(const carver *maker, job *task, slot *place) {
    while (!carving_advance(&place->work)) {
        if (!deliver(maker, task, place)) {
            carving_start(&place->work, &maker->shape, &maker->pattern, &place->random);
        } else if (!take_board(maker, task, place)) {
            return false;
        }
    }
    return true;
}

static void answer_with_lanes(questions *lanes, slot *const *waiting, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        questions_add(lanes, waiting[i]->work.puzzle);
    }
    questions_ask(lanes, 2);
    for (uint32_t i = 0; i < count; i++) {
        carving_answer(&waiting[i]->work, lanes->answers[i] > 1);
    }
}

/* Ruling out the known digit spares the search from finding the known solution again. */
static void answer_with_search(search *solver, slot *const *waiting, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        carving *work = &waiting[i]->work;
        carving_answer(work,
                       search_can_avoid(solver, work->puzzle, work->cell, work->grid[work->cell]));
    }
}

void carver_generate(carver *maker, const sbench_generate_batch *batch, carver_finish *finish,
                     void *context) {
    job task = {batch, finish, context, 0};
    slot *busy[SLOTS];
    uint32_t count = 0;
    for (; count < SLOTS && take_board(maker, &task, &maker->slots[count]); count++) {
        busy[count] = &maker->slots[count];
    }
    while (count > 0) {
        uint32_t waiting = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (reach_question(maker, &task, busy[i])) {
                busy[waiting++] = busy[i];
            }
        }
        count = waiting;
        batch->counters[CARVER_SOLVER_CALLS] += count;
        if (maker->lanes) {
            answer_with_lanes(maker->lanes, busy, count);
        } else {
            answer_with_search(maker->solver, busy, count);
        }
    }
}
