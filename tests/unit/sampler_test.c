/* The sampler, on a machine where a short timer takes longer to set than it has to run. */
#include "os/sampling/sampler.h"

#include "base/memory.h"
#include "os/clock.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <string.h>
#include <time.h>

enum { GAP_NS = 8000, SLOW_SETTING_NS = 150000, MOST_SLOW_SETTINGS = 20000 };

static int (*real_timer_settime)(timer_t, int, const struct itimerspec *, struct itimerspec *);
static volatile int slow_settings;

/* The sampler measures the cost of a signal with longer timers, and so learns nothing of this. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int timer_settime(timer_t timer, int flags, const struct itimerspec *value,
                  struct itimerspec *old) {
    const int result = real_timer_settime(timer, flags, value, old);
    if (value->it_value.tv_nsec < SLOW_SETTING_NS && slow_settings < MOST_SLOW_SETTINGS) {
        slow_settings++;
        for (const uint64_t end = clock_now() + SLOW_SETTING_NS; clock_now() < end;) {
        }
    }
    return result;
}

Test(sampler, the_work_goes_on_between_slow_signals) {
    void *const found = dlsym(RTLD_NEXT, "timer_settime");
    memcpy(&real_timer_settime, &found, sizeof found);
    sampler_keeps = true;
    sampler_start(SAMPLER_WALL_CLOCK, GAP_NS);
    for (volatile int i = 0; i < 10000000; i++) {
    }
    sampler_stop();
    uint64_t words[SAMPLER_MOST_FRAMES + 1];
    cr_expect_gt(sampler_take(words, COUNT_OF(words)), 0);
    cr_expect_lt(slow_settings, MOST_SLOW_SETTINGS);
}
