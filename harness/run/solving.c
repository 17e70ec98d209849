#include "run/solving.h"

#include "run/judge.h"

#include <string.h>

typedef struct solving_state {
    solving order;
    uint64_t *lines[POOL_MAX_WORKERS];
    reference *checker;
} solving_state;

const char *solving_usual_solver(geometry shape) {
    return shape.side == 9 ? "lanes" : "bitmask";
}

static bool would_wait(void *context) {
    return reader_would_wait(((solving_state *)context)->order.source);
}

static void feed(void *context, unsigned worker, runner *at, call_request *call, outcome *result) {
    solving_state *self = context;
    if (!self->lines[worker]) {
        self->lines[worker] = mem_alloc(at->capacity, sizeof(uint64_t));
    }
    if (!reader_read(self->order.source, call->count, at->memory.puzzles, self->lines[worker], NULL,
                     &call->count, &result->reason)) {
        result->kind = OUTCOME_ABORTED;
    }
}

static ruling judge(solving_state *self, const runner *at, uint32_t i, flaw *found) {
    const answer given = runner_answer(at, i);
    const ruling verdict = judge_grid(at->shape, &given, found);
    if (verdict != RULING_UNVERIFIED || given.count) {
        return verdict;
    }
    self->checker = self->checker ? self->checker : reference_new(at->shape);
    return judge_count(&given, reference_count(self->checker, given.puzzle, 1, NULL), found);
}

static void name_puzzle(const solving_state *self, unsigned worker, uint32_t i, outcome *result) {
    error_prefix(&result->reason, "%s:%ju", reader_name(self->order.source),
                 (uintmax_t)self->lines[worker][i]);
}

static void take(void *context, unsigned worker, const runner *at, outcome *result) {
    solving_state *self = context;
    solved batch = {at->pending.first,  0,
                    at->memory.puzzles, self->lines[worker],
                    at->memory.counts,  at->memory.boards};
    batch.count =
        at->pending.limit == 1 ? judge_solved_run(at->shape, &at->memory, at->pending.count) : 0;
    flaw found;
    while (batch.count < at->pending.count &&
           judge(self, at, batch.count, &found) < RULING_GAVE_UP) {
        batch.count++;
    }
    if (!self->order.deliver(self->order.context, &batch, &result->reason)) {
        result->kind = OUTCOME_ABORTED;
    } else if (batch.count < at->pending.count) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "%s", found.reason);
        name_puzzle(self, worker, batch.count, result);
    }
}

/* A solver may work on a batch in any order, so the culprit shows only when each puzzle has a call
 * of its own. That also yields the answers before it, wherever the batch happened to start. */
static void blame(void *context, unsigned worker, runner *at, outcome *result) {
    solving_state *self = context;
    uint64_t *lines = self->lines[worker];
    const call_request lost = at->pending;
    const uint64_t first_line = lines[0];
    outcome alone = {.kind = OUTCOME_DONE};
    for (uint32_t i = 0; i < lost.count && alone.kind == OUTCOME_DONE; i++) {
        memmove(at->memory.puzzles, runner_puzzle(at, i), at->shape.cells);
        lines[0] = lines[i];
        if (runner_start(at, &alone)) {
            runner_submit(at,
                          (call_request){
                              .count = 1, .step = 1, .limit = lost.limit, .first = lost.first + i});
            runner_wait(at, at->settings.timeout_ns, &alone);
        }
        if (alone.kind == OUTCOME_DONE) {
            take(self, worker, at, &alone);
        } else {
            name_puzzle(self, worker, 0, &alone);
        }
    }
    if (outcome_is_lost(&alone)) {
        *result = alone;
    } else {
        error_prefix(&result->reason, "%s, lines %ju to %ju, but not on a second try",
                     reader_name(self->order.source), (uintmax_t)first_line,
                     (uintmax_t)lines[lost.count - 1]);
    }
}

void solving_run(const solving *order, outcome *result) {
    solving_state self = {.order = *order};
    const pool_job job = {
        .strategy = order->solver,
        .shape = reader_shape(order->source),
        .settings = order->settings,
        .workers = order->workers,
        .context = &self,
        .would_wait = would_wait,
        .feed = feed,
        .take = take,
        .blame = blame,
    };
    pool_run(&job, result);
    reference_free(self.checker);
    for (size_t i = 0; i < POOL_MAX_WORKERS; i++) {
        free(self.lines[i]);
    }
}
