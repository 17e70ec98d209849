/* The arbiter takes the boards above 9x9 that the reference solver cannot decide. It is the bundled
 * sat plugin, in a worker of its own that ends after each question.
 *
 * A grid from it is verified like any other. That there is no solution, or no further one, cannot
 * be verified: it rests on the plugin's clauses, and on a proof that CaDiCaL has checked. So that
 * word never vouches for the sat plugin itself. */
#pragma once

#include "check/answer_key.h"
#include "exec/strategy.h"

#define ARBITER_PLUGIN "sat"

/* It starts zeroed, and owns nothing. */
typedef struct arbiter {
    unsigned timeouts; /* each of which has halved the time for the next question */
} arbiter;

/* The path of the plugin, or NULL if this build lacks it or another of its name hides it. */
char *arbiter_locate(void);

/* Adds what the arbiter finds to `known`, if that is undecided. It counts up to 100 solutions, and
 * takes at most 10 s. If it is missing, fails or answers wrongly, `known` comes back as it was. */
known_count arbiter_ask(arbiter *self, geometry shape, const uint8_t *puzzle, uint64_t limit,
                        known_count known);

/* Whether the strategy is the arbiter's plugin, or another version of it. */
bool arbiter_is(const strategy *subject);

/* The part of `known` by which this strategy is judged. `solved` tells that a valid solution has
 * been seen, which outweighs the arbiter's "no solution". */
known_count arbiter_admit(const strategy *subject, known_count known, bool solved);
