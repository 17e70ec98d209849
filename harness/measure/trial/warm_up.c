#include "measure/trial/trial.h"

/* The puzzles that follow the first call, to fill the caches, come in calls of about this length.
 */
#define WARM_UP_NS (MILLISECOND / 2)
enum { MOST_WARM_UPS = 20 };

/* A generator may remember a board that it has made, so it warms up on one in so many at most. */
enum { BOARDS_PER_WARM_ONE = 100 };

static void add_setup(warm_up *self, uint64_t ns) {
    *APPEND(self->setups, self->setup_count) = (double)ns;
    self->total_ns += ns;
}

/* Two times of one long call differ by noise alone, so less than half as much again is no set-up.
 */
static uint64_t beyond_warm(uint64_t cold_ns, uint64_t warm_ns) {
    return cold_ns > warm_ns + warm_ns / 2 ? cold_ns - warm_ns : 0;
}

/* Solves the puzzles before the next call again. A large table comes into memory page by page, so
 * for as long as the solver has page faults, it then gets puzzles of a pass that no trial reaches.
 */
static void fill_caches(trial *subject, call_request next) {
    const uint64_t fitting = LESSER(WARM_UP_NS / GREATER(subject->checker->usual_ns, 1),
                                    subject->checker->setup.capacity);
    const uint32_t batch = (uint32_t)subject->setup.settings.batch;
    next.count = (uint32_t)LESSER(fitting, next.first);
    next.first -= next.count;
    for (uint64_t i = 0; i < MOST_WARM_UPS && next.count && !trial_has_faults(subject); i++) {
        next.step = batch ? LESSER(batch, next.count) : next.count;
        next.count = trial_call(subject, next)->usage.page_faults ? (uint32_t)fitting : 0;
        next.first = WARM_UP_FAR_PASS * subject->setup.items + i * fitting;
    }
}

static const call_report *make_first_call(trial *subject, call_request next) {
    warm_up *self = &subject->warm_up;
    const uint64_t create_ns = subject->checker->instance->create_ns;
    const bool is_first = !self->warm_ns;
    const call_request call = is_first ? next : self->call;
    if (!subject->setup.puzzles && call.count > subject->setup.items / BOARDS_PER_WARM_ONE) {
        add_setup(self, create_ns);
        return NULL;
    }
    const call_report *report = trial_call(subject, call);
    if (!report->finished || report->fault.kind) {
        return is_first ? report : NULL;
    }
    const uint64_t cold_ns = call_own_ns(report);
    add_setup(self, create_ns + (is_first ? 0 : beyond_warm(cold_ns, self->warm_ns)));
    if (is_first) {
        self->call = call;
        self->cold_ns = cold_ns;
    } else {
        self->need = NEEDS_MORE_PUZZLES;
    }
    if (!trial_can_seek(subject)) {
        checker_replace_instance(subject->checker);
        checker_start(subject->checker);
    }
    return NULL;
}

static void warm_up_at_length(trial *subject) {
    warm_up *self = &subject->warm_up;
    const uint64_t create_ns = subject->checker->instance->create_ns;
    const uint64_t start = trial_clock(subject);
    *APPEND(self->setups, self->setup_count) = (double)(create_ns + steady_state_reach(subject));
    self->total_ns += create_ns + trial_clock(subject) - start;
}

const call_report *warm_up_worker(trial *subject, call_request next) {
    warm_up *self = &subject->warm_up;
    const call_report *report = NULL;
    if (self->need == NEEDS_FIRST_CALL && subject->setup.strategy->traits.warms_up) {
        self->need = NEEDS_NOTHING;
        warm_up_at_length(subject);
    }
    if (self->need == NEEDS_FIRST_CALL && trial_can_go_on(subject)) {
        self->need = NEEDS_NOTHING;
        report = make_first_call(subject, next);
    }
    if (self->need == NEEDS_MORE_PUZZLES && subject->setup.puzzles && next.first > 0) {
        self->need = NEEDS_NOTHING;
        fill_caches(subject, next);
    }
    return report;
}

void warm_up_note(trial *subject, call_request call, uint64_t ns) {
    warm_up *self = &subject->warm_up;
    const bool repeats = call.first == self->call.first && call.count == self->call.count;
    const bool is_cheaper =
        subject->setup.puzzles && self->warm_ns > WARM_UP_NS && ns < self->warm_ns / 2;
    if (repeats && !self->warm_ns) {
        const uint64_t beyond_ns = beyond_warm(self->cold_ns, ns);
        self->setups[self->setup_count - 1] += (double)beyond_ns;
        self->total_ns += beyond_ns;
        self->need = NEEDS_MORE_PUZZLES; /* Only now is it known how many fit. */
    } else if (!is_cheaper) {
        return;
    }
    self->call = call;
    self->warm_ns = GREATER(ns, 1);
}
