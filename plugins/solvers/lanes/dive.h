/* The start of a search in a batch that is too small to fill the lanes.
 *
 * A dive takes one lane's board from guess to guess with the rounds of narrow.h, until it is
 * solved or dead. It makes the guesses that the lane would have made, so the lane can take over
 * at any point, and the solution is the same. */
#pragma once

#include "solvers/lanes/guess.h"
#include "solvers/lanes/narrow.h"

/* If a board stalls with many cells open, most branches will have to be searched, which is faster
 * in several lanes. With few, the puzzle is nearly done, or its first branches reach the limit. */
enum { MANY_OPEN = 48 };

INLINE bool dive_should_share(const narrow *one) {
    return set_size(one->open[0]) + set_size(one->open[1]) + set_size(one->open[2]) >= MANY_OPEN;
}

/* The vectors are put together in registers: loading one right after storing its words is slow. */
INLINE void dive_read_lane(narrow *one, const boards *all, unsigned lane) {
    const uint32_t *words = LANE_WORDS(all->places, lane);
    vec places[GROUPS][GROUP] = {0};
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        const unsigned group = digit / GROUP;
        const unsigned i = digit % GROUP / QUADS;
        UNROLLED
        for (unsigned band = 0; band < BANDS; band++) {
            places[group][i][digit % GROUP % QUADS * 4 + band] =
                words[(band * DIGITS + digit) * LANES];
        }
        one->places[group][i] = places[group][i];
    }
    one->open = narrow_open(places);
}

/* As round_planes, for one lane. */
INLINE void dive_planes(narrow *one, unsigned lane, vec planes[BANDS][PLANES]) {
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned plane = 0; plane < PLANES; plane++) {
            uint32_t cells = 0;
            UNROLLED
            for (unsigned digit = 0; digit < DIGITS; digit++) {
                cells |= (digit + 1) >> plane & 1 ? narrow_digit(one, digit)[band] : 0;
            }
            WORD(planes[band][plane], lane) = cells;
        }
    }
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

/* The lane must be fresh, and its job must have more guesses left than there are cells. The lane
 * gets the board back if that has stalled. */
NOINLINE narrow_end dive(search *s, unsigned lane) {
    lane_state *own = &s->states[lane];
    narrow *one = &s->narrow;
    dive_read_lane(one, &s->boards, lane);
    for (;;) {
        const narrow_end end = narrow_settle(one, s->has_guessed >> lane & 1);
        if (end != NARROW_STALLED) {
            return end;
        }
        const vec pairs = vec_but(one->open, narrow_over_two(one));
        if (!vec_nonzero(pairs) || dive_should_share(one)) {
            dive_write(one, LANE_WORDS(s->boards.places, lane), LANES);
            return NARROW_STALLED;
        }
        board *copy = &own->top->board;
        dive_write(one, (uint32_t *)copy->places, 1);
        const shortlist best = choose_in_quads(pairs, one->open);
        const pick chosen =
            choose_pick(QUAD_WORDS(&best.cells, 0), QUAD_WORDS(&best.rank, 0), copy);
        guess_split_words(narrow_digit(one, pick_first(chosen)),
                          narrow_digit(one, pick_second(chosen)), 1, copy, chosen);
        WORD(one->open, chosen.cell / 32) &= ~(1U << chosen.cell % 32);
        guess_push(s, lane, chosen);
        s->has_guessed |= 1U << lane;
    }
}
