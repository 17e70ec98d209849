#include "os/sampling/sampler.h"

#include "base/memory.h"
#include "base/random.h"
#include "os/clock.h"
#include "os/sampling/signal_context.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>

enum {
    MOST_WORDS = 1 << 19,
    UNWINDING_DIVISOR = 8, /* unwinding may take the time so far, divided by this */
    MOST_BACKOFF = 1 << 10,
    CALIBRATIONS = 4,
};

volatile sig_atomic_t sampler_keeps;

static struct {
    uint64_t *words;
    size_t count;
    size_t taken;
    atomic_flag is_busy; /* another thread is in the handler */
    volatile sig_atomic_t is_running;

    sampler_clock clock;
    struct sigaction previous;
    timer_t timer;
    uint64_t signal_ns; /* what one signal costs, or 0 until that is known */
    uint64_t least_gap_ns;
    uint64_t gap_ns;
    uint32_t backoff; /* the timer was last set to so many gaps */
    rng jitter;
    uint64_t set_at;   /* the thread's processor time at that moment */
    int64_t credit_ns; /* for unwinding */
} sampler = {.is_busy = ATOMIC_FLAG_INIT};

/* SIGURG is ignored by default, so it does no harm to a plugin that resets its handlers. */
static int signal_of(sampler_clock clock) {
    return clock == SAMPLER_WALL_CLOCK ? SIGURG : SIGPROF;
}

/* The timer fires once, so that a slow handler cannot starve the work. Its length varies, so that
 * it cannot fall in with a loop. */
static void set_timer(void) {
    const uint64_t mean = sampler.gap_ns * sampler.backoff;
    const uint64_t ns = mean - mean / 4 + rng_next(&sampler.jitter) % (mean / 2 + 1);
    const struct itimerspec once = {.it_value = {(time_t)(ns / SECOND), (long)(ns % SECOND)}};
    sampler.set_at = clock_read(CLOCK_THREAD_CPUTIME_ID);
    timer_settime(sampler.timer, 0, &once, NULL);
}

/* A signal waits for the end of a system call, so that sample stands for all the time since the
 * last. Some calls, such as fork, start afresh after a signal, so the gap grows until they end. */
static uint32_t weigh(const void *context) {
    uint64_t weight = sampler.backoff;
    if (signal_context_in_system_call(context)) {
        const uint64_t ns = clock_read(CLOCK_THREAD_CPUTIME_ID) - sampler.set_at;
        weight = GREATER(weight, (ns - LESSER(ns, sampler.signal_ns)) / sampler.gap_ns);
        sampler.backoff = LESSER(2 * sampler.backoff, MOST_BACKOFF);
    } else {
        sampler.backoff = 1;
    }
    return (uint32_t)LESSER(weight, UINT32_MAX);
}

/* In a virtual machine, a timer can take longer to set than it has to run. The next signal then
 * comes before the work has moved on, so the gap grows until that is rare. */
static void adapt_gap(const void *context) {
    const uint64_t ns = sampler.gap_ns;
    const bool stalled = signal_context_repeats(context) && !signal_context_in_system_call(context);
    sampler.gap_ns =
        GREATER(stalled ? LESSER(ns + ns / 8, MILLISECOND) : ns - ns / 512, sampler.least_gap_ns);
}

static void keep_sample(const void *context, uint32_t weight) {
    uint64_t *frames = sampler.words + sampler.count + 1;
    sample_header header = {.frames = 1, .weight = weight};
    frames[0] = signal_context_address(context);
    sampler.credit_ns += (int64_t)(sampler.gap_ns / UNWINDING_DIVISOR);
    if ((sampler.credit_ns >= 0 || sampler.clock == SAMPLER_PROCESSOR_CLOCK) &&
        sampler.count < MOST_WORDS / 2) {
        const uint64_t start = clock_now();
        header.frames +=
            (uint16_t)signal_context_callers(context, frames + 1, SAMPLER_MOST_FRAMES - 1);
        header.has_stack = true;
        /* The bound keeps one preemption from using up the credit of a whole pass. */
        sampler.credit_ns -= (int64_t)LESSER(clock_now() - start, MILLISECOND / 4);
    }
    memcpy(frames - 1, &header, sizeof header);
    sampler.count += 1U + header.frames;
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)info;
    if (atomic_flag_test_and_set(&sampler.is_busy)) {
        return;
    }
    const int saved = errno;
    if (sampler.is_running) {
        const bool by_wall = sampler.clock == SAMPLER_WALL_CLOCK;
        const uint32_t weight = by_wall ? weigh(context) : 1;
        if (sampler_keeps && sampler.count + SAMPLER_MOST_FRAMES < MOST_WORDS) {
            keep_sample(context, weight);
        }
        if (by_wall) {
            adapt_gap(context);
            set_timer();
        }
    }
    errno = saved;
    atomic_flag_clear(&sampler.is_busy);
}

/* Part of a gap goes to setting the timer and returning from the handler. That takes far longer in
 * some sandboxes, where a short gap would leave the work no time at all. */
static uint64_t measure_signal(void) {
    uint64_t least = UINT64_MAX;
    sampler.gap_ns = MILLISECOND / 4;
    for (int i = 0; i < CALIBRATIONS; i++) {
        const uint64_t start = clock_now();
        raise(SIGURG);
        const uint64_t ns = clock_now() - start;
        least = LESSER(least, ns);
    }
    return least;
}

static void start_wall_clock(uint64_t gap_ns) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGURG};
    sampler.is_running = timer_create(CLOCK_MONOTONIC, &event, &sampler.timer) == 0;
    if (sampler.is_running) {
        const uint64_t adapted_ns = sampler.gap_ns;
        sampler.backoff = 1;
        sampler.signal_ns = sampler.signal_ns ? sampler.signal_ns : measure_signal();
        sampler.backoff = 1;
        sampler.least_gap_ns = GREATER(gap_ns, sampler.signal_ns * 8 / 5);
        sampler.gap_ns = GREATER(adapted_ns, sampler.least_gap_ns);
        set_timer();
    }
}

void sampler_start(sampler_clock clock, uint64_t gap_ns) {
    sampler.words = sampler.words ? sampler.words : malloc(MOST_WORDS * sizeof *sampler.words);
    sampler.count = sampler.taken = 0;
    sampler.clock = clock;
    signal_context_guard_begin();
    if (sampler.is_running) {
        return;
    }
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigaction(signal_of(clock), &action, &sampler.previous);
    if (sampler.words && clock == SAMPLER_WALL_CLOCK) {
        start_wall_clock(gap_ns);
    } else if (sampler.words) {
        const struct timeval each_tick = {.tv_usec = 1};
        sampler.is_running = true;
        setitimer(ITIMER_PROF, &(struct itimerval){each_tick, each_tick}, NULL);
    }
}

/* The processor's timer keeps running, since it fires only a whole tick after it was set, and most
 * calls are shorter. */
void sampler_stop(void) {
    if (sampler.clock == SAMPLER_WALL_CLOCK) {
        if (sampler.is_running) {
            sampler.is_running = false;
            timer_delete(sampler.timer);
        }
        sigaction(SIGURG, &sampler.previous, NULL);
    }
    while (atomic_flag_test_and_set(&sampler.is_busy)) {
        sched_yield();
    }
    atomic_flag_clear(&sampler.is_busy);
    signal_context_guard_end();
}

size_t sampler_take(uint64_t *words, size_t most) {
    size_t count = 0;
    while (sampler.taken < sampler.count) {
        sample_header header;
        memcpy(&header, sampler.words + sampler.taken, sizeof header);
        const size_t size = 1U + header.frames;
        if (size > most - count) {
            break;
        }
        memcpy(words + count, sampler.words + sampler.taken, size * sizeof *words);
        count += size;
        sampler.taken += size;
    }
    return count;
}
