/* A fault is a wrong answer, a crash or a timeout. Every fault is counted in a result's entry, and
 * the first few of each status are also kept there as failures, which say how to replay them. */
#pragma once

#include "exec/backend/crash.h"
#include "result/result.h"
#include "sudoku/verify.h"

typedef enum fault_kind {
    FAULT_NONE,
    FAULT_GAVE_UP,
    FAULT_TIMEOUT,
    FAULT_CRASH,
    FAULT_WRONG_ANSWER, /* a wrong grid, count or board, or none at all */
} fault_kind;

typedef struct fault {
    fault_kind kind;
    uint32_t index; /* in its call; a guess if a lost call was not traced */
    flaw found;
    const crash_record *crash; /* in the strategy's log, or NULL */
    uint32_t output_line;
    bool lost;          /* the call ended without this answer */
    bool needs_context; /* it does not come when a fresh worker gets this puzzle alone */
    bool refuted;       /* only a solution from elsewhere shows that it is one */

    uint64_t line;
    bool has_puzzle; /* a generator's board stands here too */
    bool has_grid;
    uint8_t puzzle[MAX_CELLS];
    uint8_t grid[MAX_CELLS];
} fault;

entry_status fault_status(fault_kind kind);

/* The fault as a failure, still without its replay command. */
result_failure fault_describe(const fault *self, geometry shape);

/* Adds a remark in parentheses to the reason. */
void fault_add_remark(result_failure *failure, const char *remark);

/* Counts a fault, and takes from the entry whatever time it can no longer claim. Returns whether
 * the entry has room to keep the failure. */
bool fault_count(result_entry *entry, entry_status status);

/* Both take the failure. The second counts it too, and drops it if there is no room. */
void fault_keep(result_entry *entry, result_failure failure);
void fault_record(result_entry *entry, result_failure failure);

/* A wrong answer or a crash leaves an entry no time, and a timeout leaves it a lower bound. */
void fault_withdraw_time(result_entry *entry);
