/* The checked call, which is the only way to have a strategy answer. Whatever a call is for, the
 * checker judges every answer, traces a lost call to its puzzle, and records every fault in the
 * entry that it was given. A caller need not look at the report for a fault to reach the result. */
#pragma once

#include "check/arbiter.h"
#include "check/failures.h"
#include "check/judge.h"
#include "exec/strategy.h"
#include "os/clock.h"
#include "sudoku/board_set.h"

#define CHECKER_GRACE_NS (25 * MILLISECOND)

typedef enum check_purpose {
    CHECK_TO_TIME, /* run, compare and gate */
    CHECK_TO_TEST, /* test and replay; of each kind of fault, a call keeps only the first */
    /* solve and generate, which stop at the first fault. Grids, "no solution" and the form of
     * boards are checked. Other counts, and claims that take a solver, are the strategy's own
     * word. */
    CHECK_TO_USE,
} check_purpose;

typedef struct checker_setup {
    const strategy *strategy;
    geometry shape;
    settings settings; /* the timeout may be 0 for none */
    uint32_t capacity; /* boards in one call */
    check_purpose purpose;
    result_entry *entry; /* gets the faults, and the number of unverified answers */
    const char *rerun;   /* a shell command for faults that one puzzle does not replay, or NULL */
} checker_setup;

typedef struct call_report {
    uint32_t answered; /* so many answers are in the memory, and all of them were judged */
    uint32_t covered;  /* the same, with the puzzle or step on which the call was lost */
    uint32_t verified;
    uint32_t step;    /* of the call that gave them, which tracing may have lowered */
    uint64_t ns;      /* of the answered steps */
    uint64_t lost_ns; /* the timeout, for each time that the strategy hung */
    bool finished;    /* the answers came from a call that was not lost, so `usage` is known */
    call_info usage;
    fault fault; /* the most severe one, or with CHECK_TO_USE the earliest */
} call_report;

/* The time of the answered steps, less what other work on the machine is known to have added. */
static inline uint64_t call_own_ns(const call_report *report) {
    return report->ns - LESSER(report->usage.delay_ns, report->ns);
}

/* The boards of a generator's first pass, which later passes must repeat. */
typedef struct board_log {
    board_set boards;
    uint64_t unique; /* puzzles with one solution */
    uint32_t min_clues;
    uint32_t max_clues;
} board_log;

typedef struct checker {
    /* The owner may change these between calls. */
    checker_setup setup; /* of this, only the entry */
    uint64_t usual_ns;   /* what one board is expected to take; it lengthens a batch's deadline */
    uint64_t grace_ns;   /* is added to each deadline, for the messages and the scheduler */
    fault_kind reproducing; /* faults of this kind repeat one in the entry, and are not counted */
    bool untraced;          /* a solver's lost call is recorded as it is, and not run again */
    const char *occasion;   /* is added to the reasons of its failures, unless NULL */
    uint64_t *late;         /* positions that timed out or were given up */
    size_t late_count;

    /* The owner may read these. */
    const batch_memory *memory; /* puzzles are written here before a call */
    const instance_info *instance;
    call_report report;    /* on the last call */
    outcome last;          /* how that ended, before it was judged */
    bool over;             /* no further call will be made */
    outcome end;           /* the cause, unless that was a generator's fault */
    uint64_t calls;        /* that the present instance has had */
    uint64_t reference_ns; /* time in the reference solver and the arbiter; no budget counts it */
    uint64_t startup_ns;   /* the last start-up that was measured, or 0 */
    double *startups;      /* all of them */
    size_t startup_count;
    board_log made;

    /* The rest is private to check/. */
    runner *runner;
    reference *reference;
    arbiter arbiter;
    answer_key key;
    bool waiting;            /* a call was submitted, and has not been waited for */
    bool skips_startup;      /* there is no start-up to measure, or measuring it failed */
    uint64_t answered_limit; /* the highest limit at which the strategy has answered */
    uint8_t *faulted;        /* for each answer of this call, a bit for each kind of fault */
    unsigned kinds;          /* those bits of all its answers together */
} checker;

/* A checker that could not be set up is over and aborted, and has no memory. */
NEVER_NULL checker *checker_new(const checker_setup *setup);
void checker_free(checker *self);

static inline bool checker_aborted(const checker *self) {
    return self->end.kind == OUTCOME_ABORTED;
}

/* Makes sure that the strategy has an instance. If that fails, the checker is over. Every call does
 * this by itself. */
bool checker_start(checker *self);

/* Has the next call go to a new instance in the same worker. */
void checker_replace_instance(checker *self);

/* Ends the worker, so that the next call starts another. A crash as it ends is a fault too. */
void checker_stop(checker *self);

/* Does that, and also moves to other pages of memory, which loses the puzzles. Later workers run
 * this code layout, counted round and round those that the strategy has. */
void checker_renew(checker *self, uint64_t code_layout);

/* Ends the worker and frees the memory. The next call needs checker_renew first. */
void checker_release(checker *self);

/* Does that, and has room for this many boards from then on. */
void checker_reserve(checker *self, uint32_t capacity);

/* Whether an instance is there for the next call. */
bool checker_is_started(const checker *self);

/* Hands a solver the puzzles in the memory, which start at position call.first of the key, or asks
 * a generator for boards. A generator needs no key, and its first fault ends the checker. */
const call_report *checker_call(checker *self, call_request call, const answer_key *key);

static inline bool checker_can_overlap(const strategy *subject) {
    return subject->backend->runner->watch != NULL;
}

/* The same call in parts, so that the calls of several checkers can overlap, where the strategy
 * allows that. checker_wait is optional, and does not judge. checker_watch gives two descriptors,
 * one of which becomes readable when checker_wait has something to do. */
void checker_submit(checker *self, call_request call, const answer_key *key);
void checker_watch(const checker *self, int fds[2]);
void checker_wait(checker *self);
const call_report *checker_collect(checker *self);

/* The time that a step of this many boards is allowed, or 0 for any. */
uint64_t checker_deadline(const checker *self, uint32_t step);

/* Stops the strategy, and returns the most memory that one of its processes used. */
uint64_t checker_peak_memory(checker *self);
