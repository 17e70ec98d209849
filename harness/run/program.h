/* A `command =` strategy at work: a process for each call, in place of a worker. Its output lands
 * on the same desk, so it is judged like a plugin's. Its time is the process's wall time, less that
 * of a run on one trivial item. */
#ifndef RUN_PROGRAM_H
#define RUN_PROGRAM_H

#include "run/judge.h"
#include "run/program_output.h"
#include "run/strategy.h"
#include "run/supervisor.h"

enum { PROGRAM_LEAST_WORK = 4 }; /* start-ups that a run should take, to be timed well */

typedef struct program_state {
    const strategy *strategy;
    geometry shape;
    settings settings;
    supervisor guard;
    printed_at *places;  /* of the last call's answers */
    program_output last; /* of its last process */
    uint32_t flawed;     /* the answer that takes the blame for last.found */
    uint64_t startup_ns;
    double *startups; /* every one that was measured */
    size_t startup_count;
    bool probe_failed;
} program_state;

NEVER_NULL program_state *program_new(const strategy *subject, geometry shape, const settings *run,
                                      uint32_t capacity);
void program_free(program_state *self);

/* The options that stand for a generating program's claims, since it cannot declare them. */
void program_describe(bool generates, plugin_info *info);
sbench_instance program_claims(const strategy *subject);

void program_measure_startup(program_state *self);

/* The standard deviation of those measured; with only one, that itself. */
double program_startup_spread(const program_state *self);

/* Runs a process for each step of the call, allowing each `patience_ns` (0 for no limit) beyond its
 * start-up. A generator's claims learn here whether it makes full grids. */
void program_call(program_state *self, const batch_memory *at, const call_request *call,
                  uint64_t patience_ns, sbench_instance *claims, outcome *result);

/* Overrules the verdict on an answer where the output was flawed, and puts the place in the output
 * before the reason of a wrong one. Returns that line, or 0. */
uint32_t program_amend(const program_state *self, uint32_t index, ruling *verdict, flaw *found);

/* Whether the output held this answer at all. */
bool program_answered(const program_state *self, uint32_t index);

#endif
