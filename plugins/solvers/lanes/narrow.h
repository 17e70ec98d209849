/* The rounds of a single board, spread over the lanes: a quad holds the three bands of one digit.
 *
 *                quad 0                           quad 1
 *     group 0  [ digit 1: band 0, 1, 2, unused  | digit 2 ]   [ digit 3 | unused ]
 *     group 1  [ digit 4                        | digit 5 ]   [ digit 6 | unused ]
 *     group 2  [ digit 7                        | digit 8 ]   [ digit 9 | unused ]
 *
 * That is six vectors with AVX2, three with AVX-512 and nine otherwise, where round.h works on 27.
 * The rules and their order are the same as there, and so is the board after each round. */
#pragma once

#include "solvers/lanes/round.h"

enum { GROUP_VECS = (GROUP + QUADS - 1) / QUADS };

/* Unused lanes hold 0. */
typedef struct narrow {
    vec places[GROUPS][GROUP_VECS];
    vec open; /* in every quad, the cells with two candidates or more */
} narrow;

/* A digit's words, one for each band. */
INLINE uint32_t *narrow_digit(narrow *one, unsigned digit) {
    return QUAD_WORDS(one->places, digit + digit / GROUP * (GROUP_VECS * QUADS - GROUP));
}

/* `bits` in those lanes of a group's vector that are in use. */
INLINE vec narrow_used(unsigned i, uint32_t bits) {
    return (vec)(LANE_NUMBERS % 4 < BANDS) & (vec)(LANE_NUMBERS / 4 + i * QUADS < GROUP) & bits;
}

INLINE vec narrow_union(const vec group[GROUP]) {
    return vec_any(group[0], group[1], group[2]);
}

INLINE vec in_any_quad(vec v) {
    return v | vec_other_quads(v);
}

/* The cells that two digits of a group have; each is set in at least one quad. */
INLINE vec narrow_twice(const vec group[GROUP]) {
    const vec any = narrow_union(group);
    return vec_or_both(vec_majority(group[0], group[1], group[2]), any, vec_other_quads(any));
}

/* While a board is worked on, each group is padded to three vectors. The compiler knows that the
 * padding is 0, and leaves out all work on it. */
INLINE void narrow_unpack(const narrow *one, vec places[GROUPS][GROUP]) {
    UNROLLED
    for (unsigned group = 0; group < GROUPS; group++) {
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            places[group][i] = i < GROUP_VECS ? one->places[group][i] : (vec){0};
        }
    }
}

/* In every quad, the cells with two candidates or more. */
INLINE vec narrow_open(vec places[GROUPS][GROUP]) {
    vec any[GROUPS];
    vec twice = {0};
    UNROLLED
    for (unsigned group = 0; group < GROUPS; group++) {
        any[group] = narrow_union(places[group]);
        twice |= vec_majority(places[group][0], places[group][1], places[group][2]);
    }
    return in_any_quad(twice | narrow_twice(any));
}

/* In every quad, the cells with three candidates or more. */
INLINE vec narrow_over_two(const narrow *one) {
    vec own[3] = {0}; /* own[n] has the cells with more than n candidates in the same quad */
    UNROLLED
    for (unsigned i = 0; i < GROUPS * GROUP_VECS; i++) {
        const vec places = one->places[i / GROUP_VECS][i % GROUP_VECS];
        own[2] = vec_or_both(own[2], own[1], places);
        own[1] = vec_or_both(own[1], own[0], places);
        own[0] |= places;
    }
    vec sum[3] = {own[0], own[1], own[2]};
    UNROLLED
    for (unsigned distance = 1; distance != QUADS; distance++) {
        const vec over_none = vec_later_quad(own[0], distance);
        const vec over_one = vec_later_quad(own[1], distance);
        sum[2] |= vec_later_quad(own[2], distance) | (sum[1] & over_none) | (sum[0] & over_one);
        sum[1] |= vec_or_both(over_one, sum[0], over_none);
        sum[0] |= over_none;
    }
    return sum[2];
}

/* As rule_stacks. Here the rows of a matrix lie in three lanes. */
INLINE void narrow_stacks(vec places[GROUP], vec *empty_stacks) {
    const vec matrices = occupied_columns(places);
    const vec left = vec_turn(next_entry(matrices, TRIAD_FIRSTS, 1, 1));
    const vec right = vec_turn(next_entry(matrices, TRIAD_FIRSTS, 1, 2));
    const vec support = permutation_support(left, right, vec_turn(left), vec_turn(right));
    UNROLLED
    for (unsigned i = 0; i < GROUP_VECS; i++) {
        places[i] = keep_columns(places[i], support, i);
    }
    note_empty_triads(matrices & support, empty_stacks);
}

/* The rules up to hidden singles, for one group. */
INLINE void narrow_group(vec places[GROUPS][GROUP], unsigned group, vec taken, vec *empty_stacks) {
    vec *own = places[group];
    const vec outside =
        narrow_union(places[(group + 1) % GROUPS]) | narrow_union(places[(group + 2) % GROUPS]);
    const vec elsewhere = outside | vec_other_quads(outside | narrow_union(own));
    const vec before[GROUP] = {own[0], own[1], own[2]};
    UNROLLED
    for (unsigned i = 0; i < GROUP_VECS; i++) {
        const vec contested = vec_any(elsewhere, before[(i + 1) % GROUP], before[(i + 2) % GROUP]);
        own[i] = rule_naked_singles(own[i], contested, taken);
    }
    rule_bands(&places[group], 1);
    narrow_stacks(own, empty_stacks);
}

typedef enum narrow_end { NARROW_STALLED, NARROW_SOLVED, NARROW_DEAD } narrow_end;

/* Runs rounds until the board is solved or dead, or has stalled as in round_cells. */
NOINLINE narrow_end narrow_settle(narrow *one, bool has_guessed) {
    vec places[GROUPS][GROUP];
    narrow_unpack(one, places);
    for (;;) {
        vec alone[GROUPS][GROUP_VECS];
        vec taken_by[GROUP] = {0}; /* the union of `alone` over the groups */
        vec borrows[GROUP] = {0};
        vec taken = {0};
        vec empty_stacks = {0};
        UNROLLED
        for (unsigned group = 0; group < GROUPS; group++) {
            narrow_group(places, group, taken, &empty_stacks);
            UNROLLED
            for (unsigned i = 0; i < GROUP_VECS; i++) {
                alone[group][i] = rule_hidden_singles(places[group][i], &borrows[i]);
                taken_by[i] |= alone[group][i];
            }
            taken = in_any_quad(narrow_union(taken_by));
        }

        const vec covered = in_any_quad(
            vec_any(narrow_union(places[0]), narrow_union(places[1]), narrow_union(places[2])));
        const vec open = vec_but(narrow_open(places), taken);
        vec faults = vec_or_but(narrow_twice(taken_by), narrow_used(0, ALL_CELLS), covered);
        vec stacks = {0};
        UNROLLED
        for (unsigned i = 0; i < GROUP_VECS; i++) {
            faults = vec_or_both(faults, borrows[i], narrow_used(i, GUARDS));
            stacks |= narrow_used(i, ALL_STACKS << i * ROW_STRIDE);
            UNROLLED
            for (unsigned group = 0; group < GROUPS; group++) {
                places[group][i] = vec_and_if(places[group][i], alone[group][i], taken);
                one->places[group][i] = places[group][i];
            }
        }
        if (vec_nonzero(vec_or_both(faults, empty_stacks, stacks))) {
            return NARROW_DEAD;
        }
        if (!vec_nonzero(vec_but(narrow_used(0, ALL_CELLS), taken))) {
            return NARROW_SOLVED;
        }
        const vec changed = open ^ one->open;
        const uint32_t decided = vec_any_of_three(changed)[0];
        one->open = open;
        if (!(decided & (decided - has_guessed))) {
            return NARROW_STALLED;
        }
    }
}
