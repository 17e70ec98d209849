#include "run/explain.h"

#include "os/clock.h"
#include "run/shrink.h"

#include <string.h>

enum { MOST_KEPT_PUZZLES = 70 }; /* in a replay command */

/* Shrinks the call, or failing that, the culprit after the last puzzle of the call before. */
static bool reproduce(ground *self, finding *first) {
    const size_t cells = self->at->shape.cells;
    const uint64_t enough_ns = GREATER(self->all->settings.time_ns / 5, SECOND);
    probe *asked = &self->asked;
    if (shrink_failure(self->at, self->maker.solver, asked, first, enough_ns)) {
        return true;
    }
    memmove(asked->puzzles + cells, asked->puzzles + first->index * cells, cells);
    memcpy(asked->puzzles, self->before.puzzles, cells);
    asked->known[1] = asked->known[first->index];
    asked->known[0] = self->before.known[0];
    *asked = (probe){asked->puzzles, asked->known, 2, asked->limit, true};
    first->index = 1;
    return self->before.count &&
           (asked->known[0] < PROBE_MOST_COUNTED || asked->limit <= PROBE_MOST_COUNTED) &&
           shrink_failure(self->at, self->maker.solver, asked, first, enough_ns);
}

static result_failure explain(ground *self, finding *first) {
    const bool repeats = reproduce(self, first);
    result_failure failure = test_case_failure(self->at, &self->asked, first);
    buffer reason = {0};
    buffer_format(&reason, "%s (at limit %ju", failure.reason, (uintmax_t)self->asked.limit);
    if (!repeats) {
        buffer_text(&reason, ", and only after other calls");
    } else if (self->asked.count > 1) {
        buffer_format(&reason, ", and only as puzzle %u of %u in %s", first->index + 1,
                      self->asked.count, self->asked.apart ? "calls of their own" : "one batch");
    }
    buffer_char(&reason, ')');
    free(failure.reason);
    failure.reason = buffer_take(&reason);
    if (!repeats || self->asked.count > MOST_KEPT_PUZZLES) {
        mem_replace(&failure.replay, self->all->rerun);
    }
    return failure;
}

static result_failure explain_slowness(const ground *self, const finding *first) {
    result_failure failure = test_case_failure(self->at, &self->asked, first);
    if (self->asked.count > 1 && !self->asked.apart) {
        char *reason = mem_format("%s, on a batch", failure.reason);
        free(failure.reason);
        failure.reason = reason;
    }
    return failure;
}

/* One bug shows in many checks, and shrinks to the same puzzle in each. */
static bool is_known(const hunt *all, const result_failure *failure) {
    for (size_t i = 0; i < all->result.entry_count; i++) {
        const result_entry *entry = &all->result.entries[i];
        for (size_t k = 0; k < entry->failure_count; k++) {
            if (strcmp(entry->failures[k].reason, failure->reason) == 0 &&
                entry->failures[k].kind == failure->kind) {
                return true;
            }
        }
    }
    return false;
}

void ground_note(ground *self, const char *check, finding *first) {
    const bool slow = first->kind == STATUS_TIMEOUT;
    result_entry *entry = hunt_entry(self->all, check);
    result_count_fault(entry, first->kind);
    result_failure failure = slow ? explain_slowness(self, first) : explain(self, first);
    if (is_known(self->all, &failure)) {
        result_failure_free(&failure);
    } else {
        *APPEND(entry->failures, entry->failure_count) = failure;
    }
}
