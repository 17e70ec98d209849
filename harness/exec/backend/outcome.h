/* How a request to a strategy ended. */
#pragma once

#include "exec/backend/crash.h"
#include "protocol/messages.h"

typedef enum outcome_kind {
    OUTCOME_DONE,
    OUTCOME_UNSUPPORTED,
    OUTCOME_REFUSED, /* the user asked for something that the strategy cannot do */
    OUTCOME_CRASHED,
    OUTCOME_TIMED_OUT,
    OUTCOME_ABORTED, /* by a signal or by a failure of sbench, so the strategy is not to blame */
} outcome_kind;

typedef struct outcome {
    outcome_kind kind;
    errmsg reason;  /* a phrase such as "died of SIGSEGV" */
    call_info call; /* of a call that was lost, only `done` is known */
    uint64_t ns;    /* the time of the finished steps */

    /* A call can be done although its output was short, surplus or garbled. Then this is the line
     * of the output, `reason` says what is wrong there, and the last answer takes the blame. */
    uint32_t bad_output_line;

    /* Of a crash, as far as it left any; they last until the runner is next used. */
    crash_traces traces;
} outcome;

#define OUTCOME_SET(result, new_kind, ...)                              \
    ((result)->kind = (new_kind), (result)->traces = (crash_traces){0}, \
     error_set(&(result)->reason, __VA_ARGS__))

/* A call is lost if the strategy crashed or hung in it. */
static inline bool outcome_is_lost(const outcome *result) {
    return result->kind == OUTCOME_CRASHED || result->kind == OUTCOME_TIMED_OUT;
}
