#include "check/failures.h"

enum { MOST_KEPT = 5 }; /* failures of each status */

entry_status fault_status(fault_kind kind) {
    static const entry_status statuses[] = {[FAULT_NONE] = STATUS_OK,
                                            [FAULT_GAVE_UP] = STATUS_TIMEOUT,
                                            [FAULT_TIMEOUT] = STATUS_TIMEOUT,
                                            [FAULT_CRASH] = STATUS_CRASHED,
                                            [FAULT_WRONG_ANSWER] = STATUS_WRONG};
    return statuses[kind];
}

static char *text_of(geometry shape, const uint8_t *board) {
    char text[MAX_LINE + 1];
    board_to_text(shape, board, text);
    return mem_text(text);
}

result_failure fault_describe(const fault *self, geometry shape) {
    result_failure failure = {
        .kind = fault_status(self->kind),
        .reason = mem_text(self->found.reason),
        .puzzle = self->has_puzzle ? text_of(shape, self->puzzle) : NULL,
        .answer = self->has_grid ? text_of(geometry_of_grids(shape), self->grid) : NULL,
        .box = mem_format("%ux%u", shape.box_width, shape.box_height),
        .line = self->line,
        .output_line = self->output_line,
        .backtrace = crash_backtrace(self->crash),
        .printed = crash_printed(self->crash),
    };
    /* A wrong count marks no cells itself, but givens that conflict explain it. */
    flaw marks = self->found;
    if (!marks.cell_count && self->has_puzzle) {
        verify_find_conflict(shape, self->puzzle, &marks);
    }
    for (uint32_t i = 0; i < marks.cell_count; i++) {
        *APPEND(failure.cells, failure.cell_count) = marks.cells[i];
    }
    return failure;
}

void fault_add_remark(result_failure *failure, const char *remark) {
    AUTO_FREE char *bare = failure->reason;
    failure->reason = mem_format("%s (%s)", bare, remark);
}

bool fault_count(result_entry *entry, entry_status status) {
    const uint64_t count = result_count_fault(entry, status);
    fault_withdraw_time(entry);
    return count <= MOST_KEPT;
}

/* Failures that name a line of the user's file help most, so they stand before any others. */
void fault_keep(result_entry *entry, result_failure failure) {
    result_failure *place = APPEND(entry->failures, entry->failure_count);
    for (; failure.line && place > entry->failures && !place[-1].line; place--) {
        *place = place[-1];
    }
    *place = failure;
}

void fault_record(result_entry *entry, result_failure failure) {
    if (fault_count(entry, failure.kind)) {
        fault_keep(entry, failure);
    } else {
        result_failure_free(&failure);
    }
}

void fault_withdraw_time(result_entry *entry) {
    if (entry->status == STATUS_TIMEOUT) {
        entry->ns_per_item.low = entry->ns_per_item.high = entry->ns_per_item.estimate;
    } else if (entry->status != STATUS_OK) {
        entry->ns_per_item = NO_INTERVAL;
        entry->cpu_ns_per_item = entry->startup_ns = entry->setup_ns = entry->ratio_to_fastest =
            NAN;
        entry->measured_ns = entry->round_count = entry->latency.items = 0;
    }
}
