/* Several workers of one strategy, whose calls are taken in the order of the input, whichever ends
 * first. It serves making and solving puzzles; nothing here is a measurement. */
#pragma once

#include "check/checker.h"

enum { POOL_MAX_WORKERS = 256 };

/* A place for one worker, and the call that it has. */
typedef struct pool_slot {
    checker *checker; /* NULL until it is needed */
    uint64_t first;   /* the number of items before this call */
    call_request call;
    answer_key key;  /* a solver's, with room for a whole call */
    uint64_t *lines; /* the key's */
    enum { SLOT_FREE, SLOT_RUNNING, SLOT_FINISHED } state;
} pool_slot;

typedef struct pool_task {
    const strategy *strategy;
    geometry shape;
    settings settings; /* the timeout is for a whole call here, and may be 0 for none */
    unsigned workers;  /* that run at once; with 1, a single instance gets every call */
    uint64_t total;    /* of a generator's boards */
    void *context;

    /* Whether feeding would wait for input; finished calls are then taken first. May be NULL. */
    bool (*would_wait)(void *context);

    /* Prepares up to slot->call.count items, and lowers that to how many there are. With none, or
     * with another result->kind than done, there is no further call. */
    void (*feed)(void *context, pool_slot *slot, outcome *result);

    /* Takes the first `count` answers of a call, which are right. */
    bool (*take)(void *context, const pool_slot *slot, uint32_t count, errmsg *error);

    /* Says where the fault of the slot's report is, before its reason. */
    void (*locate)(void *context, const pool_slot *slot, errmsg *reason);
} pool_task;

typedef struct pool_summary {
    fault_kind fault;    /* that ended the task, if any */
    uint64_t unverified; /* answers that were taken although nobody could verify them */
} pool_summary;

/* The first fault ends the task, and makes `result` a crash. All answers before it are taken. */
pool_summary pool_run(const pool_task *task, outcome *result);
