#include "run/interleave.h"

#include "os/clock.h"

enum { LEAST_PAIRS = 3, ENOUGH_PAIRS = 16, MOST_PAIRS = 400, TURN_STREAM = 1 };

#define PAIR_NS (40 * MILLISECOND)
#define COLD_START_MATTERS_NS 5e6
#define MOST_OVERRUN 5.0 /* of the budget, to reach ENOUGH_PAIRS */

static bool is_over(const interleaving *self) {
    const trial *old = self->sides[OLD];
    const trial *newer = self->sides[NEW];
    return self->new_timeout || old->over || newer->over || result_entry_failed(&old->entry) ||
           result_entry_failed(&newer->entry);
}

static bool can_repeat(const interleaving *self) {
    return trial_can_seek(self->sides[OLD]) && trial_can_seek(self->sides[NEW]);
}

/* Each two turns are A B B A or B A A B, drawn at random so that no rhythm of the machine or the
 * dataset can fall in with them. */
static int next_leader(interleaving *self) {
    self->leader = self->turn_count++ % 2 ? !self->leader : (int)rng_below(&self->turns, 2);
    return self->leader;
}

/* Runs both sides on the same items. A fault cuts a side's stretch short, and then the other's is
 * cut to match. Returns their number, or 0 if the interleaving is over. */
static uint32_t run_both(interleaving *self, uint64_t position, uint32_t count, timing *times) {
    int side = next_leader(self);
    times[!side].count = 0;
    for (;; side = !side) {
        trial *subject = self->sides[side];
        const bool timed = trial_run(subject, position, count, &times[side]);
        subject->one_by_one = false; /* both sides must keep getting the same batches */
        if (!timed || subject->over) {
            if (!times[!side].count) {
                trial_run(self->sides[!side], position, count, &times[!side]); /* is it alone? */
            }
            return 0;
        }
        count = times[side].count;
        if (count == times[!side].count) {
            return count;
        }
    }
}

static bool was_late(const trial *subject, uint64_t position) {
    for (size_t i = 0; i < subject->late_count; i++) {
        if (subject->late[i] == position) {
            return true;
        }
    }
    return false;
}

static bool is_late_alone(trial *subject, uint64_t position, double share_of_timeout) {
    timing time;
    const bool timed = trial_run(subject, position, 1, &time);
    subject->one_by_one = false;
    return !timed || subject->late_count ||
           (double)time.ns > share_of_timeout * (double)subject->settings.timeout_ns;
}

/* A timeout is new if the old side is well clear of it, and the new side has it twice: once may be
 * a stalled machine, and a puzzle near the deadline falls on either side of it by chance. */
static void look_for_new_timeout(interleaving *self) {
    trial *old = self->sides[OLD];
    trial *newer = self->sides[NEW];
    for (size_t i = 0; i < newer->late_count; i++) {
        const uint64_t position = newer->late[i];
        if (!was_late(old, position)) {
            if (!is_late_alone(old, position, 2.0 / 3)) {
                self->strikes++;
                self->new_timeout = self->strikes > 1 || is_late_alone(newer, position, 1);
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
    slower_puzzles_offer(&self->slowest, (suspect){self->position, count, ns[OLD], ns[NEW]});
}

static bool has_program(const interleaving *self) {
    return strategy_is_program(self->sides[OLD]->strategy) ||
           strategy_is_program(self->sides[NEW]->strategy);
}

/* A slice must grow while a program's start-up outweighs its work, since that time is mostly noise.
 * Only a rival that already takes far longer than this start-up puts an end to it. */
static bool must_grow(const interleaving *self, const timing *times) {
    uint64_t startup_ns = 0;
    uint64_t work_ns = 0;
    for (int side = OLD; side < SIDES; side++) {
        const trial *subject = self->sides[side];
        if (trial_was_too_short(subject, &times[side])) {
            startup_ns = GREATER(startup_ns, subject->runner->program->startup_ns);
        } else {
            work_ns += times[side].ns;
        }
    }
    return startup_ns && work_ns < GREATER(self->sides[NEW]->settings.time_ns / 8, 4 * startup_ns);
}

/* Programs keep one size of slice throughout: the first at which work outweighs start-up. */
static void size_for_programs(interleaving *self) {
    const trial *old = self->sides[OLD];
    const trial *newer = self->sides[NEW];
    timing times[SIDES];
    self->slices.size =
        GREATER(self->slices.size, GREATER(trial_first_batch(old), trial_first_batch(newer)));
    while (newer->puzzles && run_both(self, 0, self->slices.size, times) == self->slices.size &&
           !is_over(self) && must_grow(self, times)) {
        self->slices.size *= 4;
    }
    if (!is_over(self)) {
        self->slices.size =
            LESSER(self->slices.size, LESSER(old->runner->capacity, newer->runner->capacity));
    }
}

static void run_slice(interleaving *self) {
    const uint64_t timeout_ns = self->sides[NEW]->settings.timeout_ns;
    attempt attempts[PAIRED_MOST_ATTEMPTS];
    timing times[SIDES];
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
        /* Beside a long slice noise is small, and a second attempt dear. */
        again = can_repeat(self) && !has_program(self) && !is_over(self) &&
                !self->sides[OLD]->late_count && !self->sides[NEW]->late_count &&
                times[OLD].ns + times[NEW].ns < self->sides[NEW]->settings.time_ns / 20 &&
                paired_wants_again(&self->estimator, attempts, tried);
    }
    if (self->sides[OLD]->late_count && self->sides[NEW]->late_count &&
        LESSER(times[OLD].ns, times[NEW].ns) >= timeout_ns) {
        self->shared_timeouts++; /* two equal deadlines would pull the ratio towards "same" */
    } else {
        count_slice(self, attempts, tried, count);
    }
    look_for_new_timeout(self);
    if (!has_program(self)) {
        slice_size_adapt(&self->slices, self->sides, self->position);
    }
    self->position += count;
}

/* A fresh worker's first call pays for its page faults, so that call repeats the slice before. */
static void start_pair(interleaving *self) {
    paired_end_pair(&self->estimator);
    const int first = (int)rng_below(&self->turns, 2);
    trial_refresh(self->sides[first]);
    trial_refresh(self->sides[!first]);
    const uint64_t items = self->sides[NEW]->items;
    if (!can_repeat(self)) {
        self->position = (self->position + items - 1) / items * items;
    } else if (!has_program(self) &&
               slice_size_expected_ns(&self->slices) <= COLD_START_MATTERS_NS &&
               self->position >= self->slices.size && !trial_has_faults(self->sides[OLD]) &&
               !trial_has_faults(self->sides[NEW])) {
        timing unused[SIDES];
        run_both(self, self->position - self->slices.size, self->slices.size, unused);
    }
}

/* How much of the budget is spent. It is wall time, less what the reference solver took. */
static double share_spent(const interleaving *self, uint64_t started_at) {
    const trial *old = self->sides[OLD];
    const trial *newer = self->sides[NEW];
    const uint64_t checking =
        trial_reference_ns(newer) + (newer->puzzles ? 0 : trial_reference_ns(old));
    return (double)(clock_now() - checking - started_at) / (double)newer->settings.time_ns;
}

static double share_done(const interleaving *self, uint64_t started_at) {
    const trial *newer = self->sides[NEW];
    const double passes = (double)self->position / newer->items;
    const double spent = share_spent(self, started_at);
    return newer->settings.complete && passes < 1 ? fmin(spent, passes) : spent;
}

/* A fresh worker that cannot seek starts again from the first board. */
static bool must_finish_pass(const interleaving *self) {
    const trial *newer = self->sides[NEW];
    return newer->settings.complete && !can_repeat(self) && self->position < newer->items;
}

/* When it stops depends on the clock alone, never on the estimate, which keeps the interval's
 * level. Too few pairs give no verdict, so the budget yields to that. */
void interleave_run(interleaving *self, progress *watcher) {
    const trial *newer = self->sides[NEW];
    const uint64_t planned =
        LESSER(GREATER(newer->settings.time_ns / PAIR_NS, 2 * ENOUGH_PAIRS), MOST_PAIRS);
    const uint64_t started_at = clock_now() - trial_reference_ns(newer);
    self->turns = rng_stream(newer->settings.seed, TURN_STREAM);
    self->slices.size = (uint32_t)GREATER(newer->settings.batch, 1);
    if (has_program(self) && !is_over(self)) {
        size_for_programs(self);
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
    self->new_timeout |= !newer->puzzles && newer->entry.timed_out && !old->entry.timed_out;
}

void interleave_free(interleaving *self) {
    paired_free(&self->estimator);
    free(self->times[OLD]);
    free(self->times[NEW]);
}
