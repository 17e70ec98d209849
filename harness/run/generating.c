#include "run/generating.h"

#include "run/claims.h"

#include <inttypes.h>

void produce_check_count(const runner *at, uint64_t count, outcome *result) {
    const uint64_t capacity = at->instance.declared.capacity;
    if (capacity && count > capacity) {
        OUTCOME_SET(result, OUTCOME_REFUSED, "it can make at most %" PRIu64 " boards, not %" PRIu64,
                    capacity, count);
    }
}

static void feed(void *context, unsigned worker, runner *at, call_request *call, outcome *result) {
    (void)worker;
    const generating *order = context;
    produce_check_count(at, order->count, result);
    call->count = result->kind == OUTCOME_DONE
                      ? (uint32_t)LESSER(call->count, order->count - call->first)
                      : 0;
}

static void take(void *context, unsigned worker, const runner *at, outcome *result) {
    (void)worker;
    const generating *order = context;
    flaw found;
    uint32_t sound = 0;
    while (sound < at->pending.count &&
           claims_check_board(at->shape, &at->instance.declared, runner_board(at, sound), &found)) {
        sound++;
    }
    if (!order->deliver(order->context, at->memory.boards, sound, &result->reason)) {
        result->kind = OUTCOME_ABORTED;
    } else if (sound < at->pending.count) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "board %" PRIu64 " is wrong: %s",
                    at->pending.first + sound + 1, found.reason);
        result->wrong = true;
    }
}

void generating_run(const generating *order, outcome *result) {
    generating context = *order;
    const pool_job job = {
        .strategy = order->generator,
        .shape = order->shape,
        .settings = order->settings,
        .workers = order->generator->info.capabilities & SBENCH_CAN_SEEK ? order->workers : 1,
        .total = order->count,
        .context = &context,
        .feed = feed,
        .take = take,
    };
    pool_run(&job, result);
}
