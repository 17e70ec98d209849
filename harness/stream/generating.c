#include "stream/generating.h"

#include <inttypes.h>

void generating_check_count(const checker *generator, uint64_t count, outcome *result) {
    const uint64_t capacity = generator->instance->declared.capacity;
    if (capacity && count > capacity) {
        OUTCOME_SET(result, OUTCOME_REFUSED, "it can make at most %" PRIu64 " boards, not %" PRIu64,
                    capacity, count);
    }
}

static void feed(void *context, pool_slot *slot, outcome *result) {
    const generating *order = context;
    generating_check_count(slot->checker, order->count, result);
    const uint64_t left = result->kind == OUTCOME_DONE ? order->count - slot->first : 0;
    slot->call.count = (uint32_t)LESSER(slot->call.count, left);
    slot->call.first = slot->first;
}

static bool take(void *context, const pool_slot *slot, uint32_t count, errmsg *error) {
    const generating *order = context;
    return order->deliver(order->context, slot->checker->memory->boards, count, error);
}

static void locate(void *context, const pool_slot *slot, errmsg *reason) {
    (void)context;
    const fault *found = &slot->checker->report.fault;
    if (!found->lost) {
        error_prefix(reason, "board %" PRIu64 " is wrong", slot->first + found->index + 1);
    }
}

fault_kind generating_run(const generating *order, outcome *result) {
    generating context = *order;
    const pool_task task = {
        .strategy = order->generator,
        .shape = order->shape,
        .settings = order->settings,
        .workers = order->generator->info.capabilities & SBENCH_CAN_SEEK ? order->workers : 1,
        .total = order->count,
        .context = &context,
        .feed = feed,
        .take = take,
        .locate = locate,
    };
    return pool_run(&task, result).fault;
}
