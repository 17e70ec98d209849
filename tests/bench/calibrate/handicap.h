/* A handicap of known size, so that a comparison has a true answer.
 *
 * It is a busy wait in proportion to the time that the real work just took. Solving puzzles twice
 * would not do: the branch predictor makes the second time cheaper. */
#pragma once

#include "os/clock.h"

enum { HANDICAP_MOST_EXCESS_NS = 3000 };

/* A wait ends up to one reading of the clock late, which is much beside 1% of a short call. So the
 * excess comes off the next wait, unless it is so large that an interruption caused it. */
static inline void handicap_wait(clockid_t clock, uint64_t started_at, uint64_t permille,
                                 uint64_t *excess_ns) {
    uint64_t now = clock_read(clock);
    const uint64_t end = now + (now - started_at) * permille / 1000 - *excess_ns;
    while (now < end) {
        now = clock_read(clock);
    }
    *excess_ns = now - end < HANDICAP_MOST_EXCESS_NS ? now - end : 0;
}
