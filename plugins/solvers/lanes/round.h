/* One round of deduction for all lanes: a pass over the digits, and a pass over the cells.
 *
 * A lane's puzzle is its word of each `places` vector, and nothing else. The other fields only
 * carry results from one pass to the next, so any lane can be given a new puzzle between rounds. */
#pragma once

#include <stdbool.h>

#include "solvers/lanes/bytes.h"
#include "solvers/lanes/rules.h"
#include "solvers/lanes/tally.h"

typedef struct boards {
    vec places[BANDS][DIGITS]; /* the cells where a digit can still go */

    /* From the pass over the digits. */
    vec contested[BANDS]
                 [GROUPS];    /* cells with two candidates in a group, or one in a later group */
    vec alone[BANDS][DIGITS]; /* places that are the only one in their row */
    vec taken[BANDS];         /* the union of those over all digits */

    /* From the pass over the cells. */
    vec open[BANDS]; /* cells with two candidates or more */
    vec over_two[BANDS];
    vec over_three[BANDS];
} boards;

typedef struct outcome {
    lane_set solved;
    lane_set dead;
} outcome;

/* Gives each taken cell of a band to its digit, and counts every cell's candidates up to four. */
INLINE void round_band(boards *all, unsigned band, vec taken) {
    tally groups[GROUPS];
    UNROLLED
    for (unsigned group = 0; group < GROUPS; group++) {
        vec *places = &all->places[band][group * GROUP];
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            places[i] = vec_and_if(places[i], all->alone[band][group * GROUP + i], taken);
        }
        groups[group] = tally_of(places[0], places[1], places[2]);
    }
    /* The count is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos. */
    const tally low = tally_of(groups[0].ones, groups[1].ones, groups[2].ones);
    const tally high = tally_of(groups[0].twos, groups[1].twos, groups[2].twos);
    all->open[band] = vec_any(low.twos, high.ones, high.twos);
    all->over_two[band] = vec_majority(low.ones, low.twos, high.ones) | high.twos;
    all->over_three[band] = vec_or_both(high.twos, low.twos, high.ones);
}

/* The pass over the cells. `fresh` lanes have been refilled since the last pass over the digits.
 *
 * Returns the lanes that have stalled. Waiting until no candidate changes would cost more rounds
 * than it saves in guesses, so a lane has stalled when no cell was decided. A lane that has guessed
 * before has stalled even if one was. Cells at the same place in their bands count as one. */
NOINLINE lane_set round_cells(boards *all, lane_set fresh, lane_set has_guessed) {
    vec decided = {0};
    vec clashes = {0}; /* cells that two digits must take */
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        const vec open_before = all->open[band];
        const vec taken = vec_clear(all->taken[band], fresh);
        round_band(all, band, taken);
        decided |= open_before ^ all->open[band];
        clashes = vec_or_both(clashes, all->open[band], taken);
    }
    /* A clash is seldom the only fault of a board, so it is left for the next pass to find dead. */
    const lane_set clashing = vec_nonzero(clashes);
    all->places[0][0] &= (vec)(clashes == 0);
    const lane_set moving =
        (vec_nonzero(decided) & ~has_guessed) | vec_nonzero(decided & (decided - 1));
    return ~(moving | fresh | clashing);
}

/* This is kept out of the pass over the cells, so that it sees the guesses made since. It also
 * finds the open cells of `fresh` lanes, for that pass to compare with. */
INLINE void round_contested(boards *all, lane_set fresh) {
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        vec later = {0};
        vec open = {0};
        UNROLLED
        for (unsigned group = GROUPS; group-- > 0;) {
            const vec *in = &all->places[band][group * GROUP];
            const vec twice = vec_majority(in[0], in[1], in[2]);
            const vec any = vec_any(in[0], in[1], in[2]);
            all->contested[band][group] = later | twice;
            open |= vec_or_both(twice, later, any);
            later |= any;
        }
        all->open[band] = vec_clear(all->open[band], fresh) | vec_clear(open, ~fresh);
    }
}

/* What the groups so far have found in one pass over the digits. */
typedef struct findings {
    vec covered[BANDS]; /* cells with a candidate */
    vec taken[BANDS];
    vec borrows;      /* has a guard bit if a digit has no place in some row */
    vec empty_stacks; /* has a bit of TRIAD_LASTS if a digit has no place in some stack */
} findings;

INLINE void round_group(boards *all, unsigned group, findings *found) {
    vec places[GROUP][BANDS];
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        const vec *before = &all->places[band][group * GROUP];
        const vec contested = found->covered[band] | all->contested[band][group];
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            places[i][band] = rule_naked_singles(before[i], contested, found->taken[band]);
        }
    }
    rule_bands(places, GROUP);
    rule_stacks(places, &found->empty_stacks);
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        vec alone[GROUP];
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            alone[i] = rule_hidden_singles(places[i][band], &found->borrows);
            all->places[band][group * GROUP + i] = places[i][band];
            all->alone[band][group * GROUP + i] = alone[i];
        }
        found->covered[band] |= vec_any(places[0][band], places[1][band], places[2][band]);
        found->taken[band] |= vec_any(alone[0], alone[1], alone[2]);
    }
}

/* Applies every rule to every digit. `fresh` lanes have been refilled since the last pass over the
 * cells.
 *
 * A board is solved as soon as all its cells are taken, without a further round to check it. A
 * digit takes at most one cell in a row, so each has then taken nine and has no other place. The
 * stack rule came last, and unless it reports an empty stack it leaves a place in every box and
 * column. Nine cells that meet nine rows, nine columns and nine boxes are a valid placement. */
NOINLINE outcome round_digits(boards *all, lane_set fresh) {
    findings found = {0};
    round_contested(all, fresh);
    /* Unrolled, this is a quarter slower: the code outgrows the cache of decoded instructions. */
    ROLLED
    for (unsigned group = 0; group < GROUPS; group++) {
        round_group(all, group, &found);
    }
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        all->taken[band] = found.taken[band];
    }
    const vec no_candidate = (found.covered[0] & found.covered[1] & found.covered[2]) ^ ALL_CELLS;
    const vec untaken = (found.taken[0] & found.taken[1] & found.taken[2]) ^ ALL_CELLS;
    const vec no_place =
        vec_or_both(found.empty_stacks & TRIAD_LASTS, found.borrows, vec_all(GUARDS));
    const lane_set dead = vec_nonzero(no_candidate | no_place);
    return (outcome){.solved = ~(vec_nonzero(untaken) | dead), .dead = dead};
}

/* The digits of solved lanes in binary, for bytes_write. */
INLINE void round_planes(const boards *all, vec planes[BANDS][PLANES]) {
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        const vec *in = all->places[band]; /* in[0] is digit 1 */
        planes[band][0] = vec_any(vec_any(in[0], in[2], in[4]), in[6], in[8]);
        planes[band][1] = vec_any(in[1], in[2], in[5] | in[6]);
        planes[band][2] = vec_any(in[3], in[4], in[5] | in[6]);
        planes[band][3] = in[7] | in[8];
    }
}
