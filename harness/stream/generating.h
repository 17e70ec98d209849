/* Having a generator make boards, for use and not for timing. Each board's form is checked against
 * the generator's claims; claims that take a solver or a memory of all boards are left to
 * trials. */
#pragma once

#include "stream/pool.h"

typedef struct generating {
    const strategy *generator;
    geometry shape;
    settings settings; /* as for a pool */
    unsigned workers;  /* at most */
    uint64_t count;
    void *context;
    bool (*deliver)(void *context, const uint8_t *boards, uint32_t count, errmsg *error);
} generating;

/* Returns the kind of any fault, which counts as a crash. A failed delivery aborts it. */
fault_kind generating_run(const generating *order, outcome *result);

/* Refuses a count beyond what a started generator can make. */
void generating_check_count(const checker *generator, uint64_t count, outcome *result);
