/* Warming up a trial's fresh workers, and measuring their set-up: the time in `create`, and what
 * the first call takes beyond the same call in a warm worker.
 *
 * Every worker's first call is the same one, so its warm time has to be measured only once. It is
 * the first call that the trial was asked for, since a strategy need not answer any other input. */
#pragma once

#include "measure/trial/steady_state.h"

/* No timed call reaches this pass. */
#define WARM_UP_FAR_PASS (UINT64_C(1) << 36)

/* What the present worker still needs. */
typedef enum warm_up_need { NEEDS_NOTHING, NEEDS_FIRST_CALL, NEEDS_MORE_PUZZLES } warm_up_need;

/* Starts zeroed. The trial sets `need` when it starts a worker. */
typedef struct warm_up {
    warm_up_need need;
    call_request call; /* its count is 0 until it is chosen */
    uint64_t warm_ns;  /* of that call; 0 until it has been timed */
    uint64_t cold_ns;  /* of that call in the first worker */
    double *setups;    /* of each worker */
    size_t setup_count;
    uint64_t total_ns; /* of all of them, with all of a long warm-up */
    steady_state steady;
} warm_up;

/* Gives a worker what it needs before `next`. If the warm-up was that very call and had a fault,
 * this returns its report, which must then stand for the timed call. Otherwise it returns NULL. */
const call_report *warm_up_worker(trial *subject, call_request next);

/* Tells of a timed call without a fault. */
void warm_up_note(trial *subject, call_request call, uint64_t ns);
