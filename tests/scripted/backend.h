/* A backend whose strategies follow a script, on a virtual clock. No process is started and no time
 * passes, so a test of ranking or comparing takes milliseconds and always gives the same figures.
 */
#pragma once

#include "exec/strategy.h"

#define MICROSECOND UINT64_C(1000)

typedef enum misdeed {
    BEHAVES,
    ANSWERS_WRONGLY,
    DENIES, /* says "no solution" */
    GIVES_UP,
    CRASHES,
    HANGS,
    MISDEEDS,
} misdeed;

/* What a strategy knows when it gets to one puzzle or board. */
typedef struct situation {
    const uint8_t *puzzle; /* NULL for a generator */
    uint32_t clues;
    uint32_t step;  /* the number of puzzles that came with it */
    uint64_t calls; /* that this instance has had, with this one */
    uint64_t instances;
    uint64_t items; /* that this worker has had, with this one */
    uint32_t code_layout;
} situation;

/* How the strategy with this label behaves. Unless it says otherwise, its answers are right. */
typedef struct script {
    const char *label;
    uint64_t item_ns;
    uint64_t create_ns;
    uint64_t cold_ns;  /* added to an instance's first call */
    uint64_t sleep_ns; /* of item_ns */
    uint32_t
        cold_pages; /* so many of a worker's first items have a page fault of 100 microseconds */
    uint32_t code_layouts;
    bool remembers;      /* an item that its worker has met costs next to nothing */
    uint64_t startup_ns; /* if set, it has the traits of a program */
    bool persistent;     /* it has the traits of a persistent program */
    bool counts_only;    /* it has the traits of a `function` */
    uint64_t (*extra_ns)(const situation *now);
    misdeed (*misbehave)(const situation *now);
    uint64_t instances;
} script;

/* A misdeed in the middle of one call, whichever strategy gets that call. */
typedef struct plant {
    uint64_t call; /* from 1; 0 for none */
    misdeed what;
    const char *victim; /* is set when it has happened */
} plant;

enum { MOST_SCRIPTS = 6, MOST_PLANTS = 2 };

typedef struct machine {
    script scripts[MOST_SCRIPTS];
    plant plants[MOST_PLANTS];
    uint64_t crashing_start;             /* the number of a start that crashes, or 0 */
    double (*slowness)(uint64_t now_ns); /* multiplies all times; may be NULL */
    double jitter;                       /* each step is longer by up to this share */
    double load;           /* other work adds up to this multiple to each step, at random */
    uint32_t spike_period; /* one step in so many is held up, at random */
    uint64_t spike_ns;
    uint64_t seed; /* of jitter and spikes */

    uint64_t now_ns;
    uint64_t calls;
    uint64_t starts;
} machine;

/* Has the scripted backend run on this machine from now on. */
const backend *scripted_backend(machine *self);
