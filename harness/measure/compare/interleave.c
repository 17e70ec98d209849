#include "measure/compare/interleave.h"

#include "os/clock.h"

enum { LEAST_PAIRS = 3, ENOUGH_PAIRS = 16, MOST_PAIRS = 400, ORDER_STREAM = 1 };

#define PAIR_NS (40 * MILLISECOND)
#define COLD_START_MATTERS_NS 5e6
#define MOST_OVERRUN 5.0 /* of the budget, to reach ENOUGH_PAIRS */

static bool is_over(const interleaving *self) {
    return self->new_timeout || !trial_can_go_on(self->sides[OLD]) ||
           !trial_can_go_on(self->sides[NEW]);
}

static bool can_repeat(const interleaving *self) {
    return trial_can_seek(self->sides[OLD]) && trial_can_seek(self->sides[NEW]);
}

/* Each two slices are run in the order A B B A or B A A B, drawn at random so that no rhythm of the
 * machine or the dataset can fall in with them. */
static int next_first_side(interleaving *self) {
    self->first_side = self->draws++ % 2 ? !self->first_side : (int)rng_below(&self->order, 2);
    return self->first_side;
}

/* Runs both sides on the same items. A fault cuts a side's call short, and then the other's is
 * cut to match. Returns their number, or 0 if a side cannot go on. */
static uint32_t run_both(interleaving *self, uint64_t position, uint32_t count, call_time *times) {
    int side = next_first_side(self);
    times[!side].count = 0;
    for (;; side = !side) {
        trial *subject = self->sides[side];
        const bool timed = trial_run(subject, position, count, &times[side]);
        subject->one_by_one = false; /* both sides must keep getting the same batches */
        if (!timed || subject->checker->over) {
            if (!times[!side].count) {
                /* Run the other side too, to learn whether only one version fails here. */
                trial_run(self->sides[!side], position, count, &times[!side]);
            }
            return 0;
        }
        count = times[side].count;
        if (count == times[!side].count) {
            return count;
        }
    }
}

static bool is_late_alone(trial *subject, uint64_t position, double share_of_timeout) {
    call_time time;
    const bool timed = trial_run(subject, position, 1, &time);
    subject->one_by_one = false;
    return !timed || subject->checker->late_count ||
           (double)time.ns > share_of_timeout * (double)subject->setup.settings.timeout_ns;
}

/* A timeout is new if the old side is well clear of it, and the new side has it twice: once may be
 * a stalled machine, and a puzzle near the deadline falls on either side of it by chance. */
static void look_for_new_timeout(interleaving *self) {
    trial *old = self->sides[OLD];
    trial *newer = self->sides[NEW];
    for (size_t i = 0; i < newer->checker->late_count; i++) {
        const uint64_t position = newer->checker->late[i];
        if (!FIND(late, old->checker->late, old->checker->late_count, *late == position)) {
            if (!is_late_alone(old, position, 2.0 / 3)) {
                self->lone_timeouts++;
                self->new_timeout = self->lone_timeouts > 1 || is_late_alone(newer, position, 1);
            }
            return;
        }
    }
}

static void count_slice(interleaving *self, const attempt *attempts, size_t tried, uint32_t count) {
    const size_t pairs = self->estimator.pair_count;
    const attempt settled = paired_add(&self->estimator, attempts, tried);
    const double ns[SIDES] = {settled.old_ns, settled.new_ns};
    for (int side = OLD; side < SIDES; side++) {
        if (self->estimator.pair_count > pairs) {
            self->times[side] = mem_grow(self->times[side], pairs, sizeof(fraction));
        }
        fraction *total = &self->times[side][self->estimator.pair_count - 1];
        *total = (fraction){total->above + ns[side], total->below + count};
    }
    slice_size_note(&self->slices, count, ns[OLD], ns[NEW]);
    slower_puzzles_offer(&self->slowest, (slowdown){self->position, count, ns[OLD], ns[NEW]});
}

static bool has_startup(const interleaving *self) {
    return self->sides[OLD]->setup.strategy->traits.has_startup ||
           self->sides[NEW]->setup.strategy->traits.has_startup;
}

/* A slice must grow while a side's start-up outweighs its work, since that time is mostly noise.
 * Only a rival that already takes far longer than this start-up puts an end to it. */
static bool must_grow(const interleaving *self, const call_time *times) {
    uint64_t startup_ns = 0;
    uint64_t work_ns = 0;
    for (int side = OLD; side < SIDES; side++) {
        const trial *subject = self->sides[side];
        if (trial_was_too_short(subject, &times[side])) {
            startup_ns = GREATER(startup_ns, subject->checker->startup_ns);
        } else {
            work_ns += times[side].ns;
        }
    }
    return startup_ns &&
           work_ns < GREATER(self->sides[NEW]->setup.settings.time_ns / 8, 4 * startup_ns);
}

/* With a start-up, slices keep one size throughout: the first at which the work outweighs it. */
static void size_for_startup(interleaving *self) {
    const trial *old = self->sides[OLD];
    const trial *newer = self->sides[NEW];
    call_time times[SIDES];
    self->slices.size =
        GREATER(self->slices.size, GREATER(trial_first_batch(old), trial_first_batch(newer)));
    while (newer->setup.puzzles &&
           run_both(self, 0, self->slices.size, times) == self->slices.size && !is_over(self) &&
           must_grow(self, times)) {
        self->slices.size *= 4;
    }
    if (!is_over(self)) {
        self->slices.size = LESSER(self->slices.size, LESSER(old->checker->setup.capacity,
                                                             newer->checker->setup.capacity));
    }
}

static void run_slice(interleaving *self) {
    const uint64_t timeout_ns = self->sides[NEW]->setup.settings.timeout_ns;
    attempt attempts[PAIRED_MOST_ATTEMPTS];
    call_time times[SIDES];
    size_t tried = 0;
    uint32_t count = self->slices.size;
    bool again = true;
    while (again) {
        const uint32_t done = run_both(self, self->position, count, times);
        if (!done) {
            return;
        }
        tried = done == count ? tried : 0;
        count = done;
        attempts[tried++] =
            (attempt){fmax((double)times[OLD].ns, 1), fmax((double)times[NEW].ns, 1),
                      times[OLD].preempted || times[NEW].preempted};
        /* Beside a long slice the noise is small, and a second attempt would be costly. */
        again = can_repeat(self) && !has_startup(self) && !is_over(self) &&
                !self->sides[OLD]->checker->late_count && !self->sides[NEW]->checker->late_count &&
                times[OLD].ns + times[NEW].ns < self->sides[NEW]->setup.settings.time_ns / 20 &&
                paired_wants_again(&self->estimator, attempts, tried);
    }
    if (self->sides[OLD]->checker->late_count && self->sides[NEW]->checker->late_count &&
        LESSER(times[OLD].ns, times[NEW].ns) >= timeout_ns) {
        self->shared_timeouts++; /* two equal deadlines would pull the ratio towards "same" */
    } else {
        count_slice(self, attempts, tried, count);
    }
    look_for_new_timeout(self);
    if (!has_startup(self)) {
        slice_size_adapt(&self->slices, self->sides, self->position);
    }
    self->position += count;
}

/* A fresh worker's first call pays for its page faults, so that call repeats the slice before. */
static void start_pair(interleaving *self) {
    paired_end_pair(&self->estimator);
    const int first = (int)rng_below(&self->order, 2);
    checker_replace_memory(self->sides[first]->checker);
    checker_replace_memory(self->sides[!first]->checker);
    const uint64_t items = self->sides[NEW]->setup.items;
    if (!can_repeat(self)) {
        self->position = (self->position + items - 1) / items * items;
    } else if (!has_startup(self) &&
               slice_size_expected_ns(&self->slices) <= COLD_START_MATTERS_NS &&
               self->position >= self->slices.size && !trial_has_faults(self->sides[OLD]) &&
               !trial_has_faults(self->sides[NEW])) {
        call_time unused[SIDES];
        run_both(self, self->position - self->slices.size, self->slices.size, unused);
    }
}

/* Wall time, less what the reference solver took for either side. */
static uint64_t budget_clock(const interleaving *self) {
    return trial_clock(self->sides[NEW]) - self->sides[OLD]->checker->reference_ns;
}

static double share_done(const interleaving *self, uint64_t started_at) {
    const trial *newer = self->sides[NEW];
    const double passes = (double)self->position / newer->setup.items;
    const double spent =
        (double)(budget_clock(self) - started_at) / (double)newer->setup.settings.time_ns;
    return newer->setup.settings.complete && passes < 1 ? fmin(spent, passes) : spent;
}

/* A fresh worker that cannot seek starts again from the first board. */
static bool must_finish_pass(const interleaving *self) {
    const trial *newer = self->sides[NEW];
    return newer->setup.settings.complete && !can_repeat(self) &&
           self->position < newer->setup.items;
}

/* When it stops depends on the clock alone and never on the estimate, or the interval would miss
 * more often than it says. Too few pairs give no verdict, so it overruns the budget to get
 * enough. */
void interleave_run(interleaving *self, progress *watcher) {
    const trial *newer = self->sides[NEW];
    const uint64_t planned =
        LESSER(GREATER(newer->setup.settings.time_ns / PAIR_NS, 2 * ENOUGH_PAIRS), MOST_PAIRS);
    const uint64_t started_at = budget_clock(self);
    self->order = rng_stream(newer->setup.settings.seed, ORDER_STREAM);
    self->slices.size = (uint32_t)GREATER(newer->setup.settings.batch, 1);
    if (is_over(self)) { /* One side has failed already, and the other still gets a call. */
        run_both(self, 0, 1, (call_time[SIDES]){{0}});
    } else if (has_startup(self)) {
        size_for_startup(self);
    }
    double share = 0;
    for (uint64_t pairs = 0; !is_over(self); pairs++) {
        const uint64_t wanted = share < MOST_OVERRUN ? ENOUGH_PAIRS : LEAST_PAIRS;
        if (share >= 1 && pairs >= wanted) {
            break;
        }
        const double end =
            share + fmax(1 - share, 0) / (double)(planned - LESSER(pairs, planned - 1));
        start_pair(self);
        while (!is_over(self)) {
            run_slice(self);
            share = share_done(self, started_at);
            progress_show(watcher, fmin(share, 1));
            if (share >= end && !must_finish_pass(self)) {
                break;
            }
        }
    }
    const trial *old = self->sides[OLD];
    /* A generator's first timeout ends its trial, so it cannot be had twice. */
    self->new_timeout |=
        !newer->setup.puzzles && newer->setup.entry->timed_out && !old->setup.entry->timed_out;
}

void interleave_free(interleaving *self) {
    paired_free(&self->estimator);
    free(self->times[OLD]);
    free(self->times[NEW]);
}
