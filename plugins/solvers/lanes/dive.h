/* The start of a search in a batch that is too small to fill the lanes.
 *
 * A dive takes one lane's board from guess to guess with the rounds of narrow.h, until it is
 * solved or dead. It makes the guesses that the lane would have made, so the lane can take over
 * at any point, and the solution is the same. */
#pragma once

#include "solvers/lanes/guess.h"
#include "solvers/lanes/narrow.h"

/* Where many cells are open, most branches will have to be searched. Once the stack has a few,
 * that is faster in several lanes. Where few are open, the puzzle is nearly done, or its first
 * branches reach the limit. */
enum { MANY_OPEN = 48, SHARED_BRANCHES = 2 };

INLINE bool dive_should_share(const lane_state *own, const narrow *one) {
    return own->top - own->bottom >= SHARED_BRANCHES &&
           set_size(one->open[0]) + set_size(one->open[1]) + set_size(one->open[2]) >= MANY_OPEN;
}

INLINE void dive_read_lane(narrow *one, const boards *all, unsigned lane) {
    memset(one->places, 0, sizeof one->places);
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        UNROLLED
        for (unsigned band = 0; band < BANDS; band++) {
            narrow_digit(one, digit)[band] =
                LANE_WORDS(all->places, lane)[(band * DIGITS + digit) * LANES];
        }
    }
    vec places[GROUPS][GROUP];
    narrow_unpack(one, places);
    one->open = narrow_open(places);
}

/* Writes the board's words `stride` apart, in the order of `board`. */
INLINE void dive_write(narrow *one, uint32_t *words, unsigned stride) {
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            words[(band * DIGITS + digit) * stride] = narrow_digit(one, digit)[band];
        }
    }
}

/* Leaves a stalled board to its lane, whose next pass over the cells finds it stalled too. */
INLINE void dive_hand_over(search *s, unsigned lane, narrow *one) {
    dive_write(one, LANE_WORDS(s->boards.places, lane), LANES);
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        WORD(s->boards.open[band], lane) = WORD(one->open, band);
        WORD(s->boards.taken[band], lane) = 0;
    }
    s->fresh &= ~(1U << lane);
}

/* The lane must be fresh, and its job must have more guesses left than there are cells. The lane
 * gets the board back if that has stalled, or is the job's first solution. */
NOINLINE narrow_end dive(search *s, unsigned lane) {
    lane_state *own = &s->states[lane];
    narrow *one = &s->narrow;
    dive_read_lane(one, &s->boards, lane);
    for (;;) {
        const narrow_end end = narrow_settle(one, s->has_guessed >> lane & 1);
        if (end == NARROW_SOLVED && !own->job->found) {
            dive_write(one, LANE_WORDS(s->boards.places, lane), LANES);
        }
        if (end != NARROW_STALLED) {
            return end;
        }
        const vec pairs = vec_but(one->open, narrow_over_two(one));
        if (!vec_nonzero(pairs) || dive_should_share(own, one)) {
            dive_hand_over(s, lane, one);
            return NARROW_STALLED;
        }
        board *copy = &own->top->board;
        dive_write(one, (uint32_t *)copy->places, 1);
        const vec best = choose_in_quads(pairs, one->open);
        const pick chosen = choose_pick((uint32_t[]){best[0], best[1], best[2]}, copy);
        guess_split_words(narrow_digit(one, pick_first(chosen)),
                          narrow_digit(one, pick_second(chosen)), 1, copy, chosen);
        WORD(one->open, chosen.cell / 32) &= ~(1U << chosen.cell % 32);
        guess_push(s, lane, chosen);
        s->has_guessed |= 1U << lane;
    }
}
