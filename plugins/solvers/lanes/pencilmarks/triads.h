/* Counting the digits of each triad, in all lanes at once.
 *
 * The rules of rules.h look at one digit at a time. That is enough where there are givens, but a
 * pencilmark puzzle may have no cell with fewer than six candidates. What is known then often comes
 * from a count: a triad has three cells, so it holds exactly three digits. */
#pragma once

#include "solvers/lanes/round.h"

typedef struct at_least {
    vec three;
    vec four;
} at_least;

INLINE at_least triads_count(const vec sets[DIGITS]) {
    const tally first = tally_of(sets[0], sets[1], sets[2]);
    const tally second = tally_of(sets[3], sets[4], sets[5]);
    const tally third = tally_of(sets[6], sets[7], sets[8]);
    const tally low = tally_of(first.ones, second.ones, third.ones);
    const tally high = tally_of(first.twos, second.twos, third.twos);
    return (at_least){.three = vec_majority(low.ones, low.twos, high.ones) | high.twos,
                      .four = vec_or_both(high.twos, low.twos, high.ones)};
}

/* For each triad, whether either of the other two of its group is in the set. A digit takes exactly
 * one triad of a group, which is laid out as for next_entry. */
INLINE vec triads_beside(vec set, uint32_t first, unsigned step) {
    return next_entry(set, first, step, 1) | next_entry(set, first, step, 2);
}

/* Replaces the triads where each digit has a place by those that it must leave, and returns their
 * union.
 *
 * If only three digits can go in a triad, they all do, and leave the rest of its group. If three
 * digits must go in a triad, the others leave it. A triad for which either count is impossible is
 * emptied, so that the next round finds the board dead. */
INLINE vec triads_to_leave(vec triads[DIGITS], uint32_t first, unsigned step) {
    vec forced[DIGITS];
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        forced[digit] = triads[digit] & ~triads_beside(triads[digit], first, step);
    }
    const at_least can = triads_count(triads);
    const at_least must = triads_count(forced);
    const vec impossible = ~can.three | must.four;
    vec any = {0};
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        const vec settled_elsewhere = triads_beside(triads[digit] & ~can.four, first, step);
        triads[digit] &= vec_any(must.three & ~forced[digit], impossible, settled_elsewhere);
        any |= triads[digit];
    }
    return any;
}

/* Applies that to the triads along rows and along columns, with one bit for each as in rule_bands
 * and rule_stacks. Returns the lanes that lost a candidate. */
NOINLINE lane_set triads_apply(boards *all) {
    enum { ONE = ROW_STRIDE, TWO = 2 * ROW_STRIDE };
    const vec lasts = vec_all(TRIAD_LASTS);
    vec across[DIGITS];
    vec down[DIGITS];
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        const vec top = all->places[0][digit];
        const vec middle = all->places[1][digit];
        const vec bottom = all->places[2][digit];
        across[digit] =
            vec_any(occupied_triads(top, lasts) >> 2, occupied_triads(middle, lasts) >> 1,
                    occupied_triads(bottom, lasts));
        down[digit] = vec_any(vec_any(top, top >> ONE, top >> TWO) & FIRST_ROW,
                              vec_any(middle << ONE, middle, middle >> ONE) & SECOND_ROW,
                              vec_any(bottom << TWO, bottom << ONE, bottom) & THIRD_ROW);
    }
    const vec any = triads_to_leave(across, FIRST_BOX, 3) | triads_to_leave(down, TRIAD_FIRSTS, 1);
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        UNROLLED
        for (unsigned band = 0; band < BANDS; band++) {
            const vec firsts = across[digit] >> band & TRIAD_FIRSTS;
            const vec columns = down[digit] >> band * ROW_STRIDE & FIRST_ROW;
            all->places[band][digit] &=
                ~(((firsts << 3) - firsts) | vec_any(columns, columns << ONE, columns << TWO));
        }
    }
    return vec_nonzero(any);
}
