#include "stream/solving.h"

#include <string.h>

const char *solving_usual_solver(geometry shape) {
    AUTO_FREE char *sat = shape.side > 9 ? arbiter_locate() : NULL;
    return shape.side == 9 ? "lanes" : sat ? ARBITER_PLUGIN : "bitmask";
}

static bool would_wait(void *context) {
    return reader_would_wait(((const solving *)context)->source);
}

static void feed(void *context, pool_slot *slot, outcome *result) {
    const solving *order = context;
    if (!reader_read(order->source, slot->call.count, slot->checker->memory->puzzles, slot->lines,
                     slot->key.solved, &slot->call.count, &result->reason)) {
        result->kind = OUTCOME_ABORTED;
    }
    slot->call.limit = order->settings.limit;
    memset(slot->key.known, 0, slot->call.count * sizeof *slot->key.known);
}

static bool take(void *context, const pool_slot *slot, uint32_t count, errmsg *error) {
    const solving *order = context;
    const batch_memory *memory = slot->checker->memory;
    const solved batch = {slot->first, count,          memory->puzzles,
                          slot->lines, memory->counts, memory->boards};
    return order->deliver(order->context, &batch, error);
}

static void locate(void *context, const pool_slot *slot, errmsg *reason) {
    const char *file = reader_name(((const solving *)context)->source);
    const fault *found = &slot->checker->report.fault;
    if (found->line && !found->needs_context) {
        error_prefix(reason, "%s:%ju", file, (uintmax_t)found->line);
    } else {
        error_prefix(reason, "%s, lines %ju to %ju, but not on a second try with one puzzle", file,
                     (uintmax_t)slot->lines[0], (uintmax_t)slot->lines[slot->call.count - 1]);
    }
}

uint64_t solving_run(const solving *order, outcome *result) {
    solving context = *order;
    const pool_task task = {
        .strategy = order->solver,
        .shape = reader_shape(order->source),
        .settings = order->settings,
        .workers = order->workers,
        .context = &context,
        .would_wait = would_wait,
        .feed = feed,
        .take = take,
        .locate = locate,
    };
    return pool_run(&task, result).unverified;
}
