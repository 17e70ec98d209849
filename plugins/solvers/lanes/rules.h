/* What follows for one digit from its own places, in all lanes at once and without a branch.
 *
 * A triad is the three cells that a box shares with a row or a column. */
#pragma once

#include "solvers/lanes/band.h"
#include "solvers/lanes/vector.h"

/* In octal, a digit is a triad. */
#define FIRST_BOX IN_EACH_ROW(0007U)
#define TRIAD_FIRSTS IN_EACH_ROW(0111U)
#define TRIAD_FRONTS IN_EACH_ROW(0333U)
#define TRIAD_LASTS IN_EACH_ROW(0444U)
#define ALL_STACKS (TRIAD_LASTS & FIRST_ROW)

/* A digit learns more if it sees what the digits before it found in the same pass, but then it has
 * to wait for them. Groups of three keep most of that gain, and the CPU can work on the three
 * digits of a group at once. */
enum { GROUP = 3, GROUPS = DIGITS / GROUP };

/* Turns each guard bit into its whole row.     1 000000000 - 0 000000001 = 0 111111111 */
INLINE vec rows_under(vec guards) {
    return guards - (guards >> 9);
}

/* A cell with no other candidate gets this digit, which is removed from the rest of the row.
 *
 *     sole               0 000100100     0 000000000
 *     GUARDS - sole      0 111011100     1 000000000     the guard survives over an empty row
 *     kept               0 000000100     0 111111111
 *
 * Of two such cells in a row only the first is kept. The other is left without a candidate, which
 * exposes the contradiction; this is also how equal givens are caught. Cells that are `taken` by
 * another digit go in the same step. */
INLINE vec rule_naked_singles(vec places, vec contested, vec taken) {
    const vec sole = vec_but(places, contested);
    const vec negated = GUARDS - sole;
    return vec_or_both(rows_under(negated & GUARDS) & vec_but(places, taken), sole, negated);
}

/* The places that are alone in their row. `*borrows` gains a guard bit if a row has none.
 *
 *     places             0 001001000     0 000010000
 *     & (places - 1)     0 001000000     0 000000000     drops each row's first place
 *     + ALL_CELLS        1 000111111     0 111111111     carries if any is left
 *
 * An empty row borrows from the next, where that can hide a single but never invent one. */
INLINE vec rule_hidden_singles(vec places, vec *borrows) {
    const vec less_one = places - IN_EACH_ROW(1);
    *borrows |= less_one;
    return vec_but(places, rows_under(((places & less_one) + ALL_CELLS) & GUARDS));
}

/* Each row takes the value of the next, and row 2 that of row 0. Bits 30 and 31 become garbage. */
INLINE vec next_row(vec v) {
    return v >> ROW_STRIDE | v << 2 * ROW_STRIDE;
}

INLINE vec previous_row(vec v) {
    return v << ROW_STRIDE | v >> 2 * ROW_STRIDE;
}

/* Rotates groups of three entries that lie `step` bits apart, so that each takes the value of the
 * one `turns` further on. `first` marks the first entry of every group. Leaves garbage in the
 * guard bits. */
INLINE vec next_entry(vec v, uint32_t first, unsigned step, unsigned turns) {
    const uint32_t from_above = turns == 1 ? first | first << step : first;
    return vec_select(v >> turns * step, v << (3 - turns) * step, ALL_CELLS & ~from_above);
}

/* Within a band a digit takes one triad of each row and of each box: a permutation in the 3x3
 * matrix of triads. The same goes for the columns and boxes of a stack. An entry can lie on a
 * permutation only if the 2x2 matrix that avoids its row and column has a full diagonal:
 *
 *     x . .
 *     . a b        x needs (a & d) | (b & c)
 *     . c d
 *
 * This covers pointing and claiming. */
INLINE vec permutation_support(vec a, vec b, vec c, vec d) {
    return vec_or_both(a & d, b, c);
}

/* Sets the last bit of each triad along a row that has any: adding 011 carries out of the other
 * two. The remaining bits are garbage, which `mask` must remove. */
INLINE vec occupied_triads(vec places, vec mask) {
    return vec_and_either(mask, places, (places & TRIAD_FRONTS) + TRIAD_FRONTS);
}

/* The permutation rule for the three bands. One bit says whether a triad is occupied, so their
 * matrices interleave in one word.
 *
 *     box       2   1   0
 *     band    210 210 210      in each row
 *
 * Multiplying by 7 then spreads a verdict over its triad. narrow.h passes three digits for the
 * three bands. Each step is a long chain, so it is done for all `count` digits before the next:
 * the CPU looks too short a way ahead to overlap whole digits. */
INLINE void rule_bands(vec places[][BANDS], unsigned count) {
    const vec lasts = vec_all(TRIAD_LASTS);
    vec matrices[GROUP];
    vec left[GROUP];
    vec right[GROUP];
    vec support[GROUP];
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        matrices[i] = vec_any(occupied_triads(places[i][0], lasts) >> 2,
                              occupied_triads(places[i][1], lasts) >> 1,
                              occupied_triads(places[i][2], lasts));
    }
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        left[i] = next_entry(matrices[i], FIRST_BOX, 3, 1);
        right[i] = next_entry(matrices[i], FIRST_BOX, 3, 2);
    }
    /* This is permutation_support, with the result for x in the row of a and b. */
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        support[i] = vec_and_either(left[i], right[i] >> ROW_STRIDE, right[i] << 2 * ROW_STRIDE) |
                     vec_and_either(right[i], left[i] >> ROW_STRIDE, left[i] << 2 * ROW_STRIDE);
    }
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        support[i] = next_row(support[i]);
    }
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        UNROLLED
        for (unsigned i = 0; i < count; i++) {
            places[i][band] &= vec_times_short(support[i] >> band & TRIAD_FIRSTS, 7);
        }
    }
}

/* Row i of the result has the columns in which word i has a place. */
INLINE vec occupied_columns(const vec places[3]) {
    enum { ONE = ROW_STRIDE, TWO = 2 * ROW_STRIDE };
    const vec top = vec_any(places[0], places[0] >> ONE, places[0] >> TWO);
    const vec middle = vec_any(places[1] << ONE, places[1], places[1] >> ONE);
    const vec bottom = vec_any(places[2] << TWO, places[2] << ONE, places[2]);
    return vec_any(top & FIRST_ROW, middle & SECOND_ROW, bottom & THIRD_ROW);
}

/* Keeps the places in those columns that one row of `columns` has. Bits 30 and 31 must be 0. */
INLINE vec keep_columns(vec places, vec columns, unsigned row) {
    const vec kept = columns >> row * ROW_STRIDE;
    return places & vec_times(row == 2 ? kept : kept & FIRST_ROW, IN_EACH_ROW(1));
}

/* Subtracting 1 from each triad borrows if one is empty, which sets a bit of TRIAD_LASTS. */
INLINE void note_empty_triads(vec columns, vec *empty) {
    *empty = vec_or_but(*empty, columns - TRIAD_FIRSTS, columns);
}

/* The permutation rule for the stacks of a group. Each digit's band is folded into one row of a
 * word, so a word holds one row of each of nine matrices.
 *
 *     stack   222 111 000      in row i: the columns where digit i has a place in this band
 *
 * A stack without any permutation is emptied, and `*empty_stacks` gains a bit of TRIAD_LASTS. */
INLINE void rule_stacks(vec places[GROUP][BANDS], vec *empty_stacks) {
    vec columns[BANDS];
    vec left[BANDS];
    vec right[BANDS];
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        columns[band] =
            occupied_columns((vec[]){places[0][band], places[1][band], places[2][band]});
        left[band] = next_entry(columns[band], TRIAD_FIRSTS, 1, 1);
        right[band] = next_entry(columns[band], TRIAD_FIRSTS, 1, 2);
    }
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        const unsigned next = (band + 1) % BANDS;
        const unsigned last = (band + 2) % BANDS;
        const vec support = permutation_support(left[next], right[next], left[last], right[last]);
        if (band == 0) {
            note_empty_triads(columns[0] & support, empty_stacks);
        }
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            places[i][band] = keep_columns(places[i][band], support, i);
        }
    }
}
