/* Which cell a stalled lane guesses on. */
#pragma once

#include "solvers/lanes/round.h"

enum { SCORE_BITS = 5 };

/* Given one bit of each triad's tally, adds it up over the seven triads that make up a cell's
 * peers: three of its box, two more of its row, and those of its column in the other bands. */
INLINE void add_over_peers(vec triads, vec above, vec below, vec sum[3]) {
    const tally box = tally_of(triads, next_row(triads), previous_row(triads));
    const tally row =
        tally_of(next_entry(triads, FIRST_BOX, 3, 1), next_entry(triads, FIRST_BOX, 3, 2), above);
    const tally low = tally_of(box.ones, row.ones, below);
    const tally high = tally_of(box.twos, row.twos, low.twos);
    sum[0] = low.ones;
    sum[1] = high.ones;
    sum[2] = high.twos;
}

/* For each cell of a band, how many open cells it sees. */
INLINE void count_open_peers(vec open, tally above, tally below, vec score[SCORE_BITS]) {
    const tally triads =
        tally_of(open, next_entry(open, TRIAD_FIRSTS, 1, 1), next_entry(open, TRIAD_FIRSTS, 1, 2));
    vec ones[3];
    vec twos[3];
    add_over_peers(triads.ones, above.ones, below.ones, ones);
    add_over_peers(triads.twos, above.twos, below.twos, twos);

    const tally fours = tally_of(ones[2], twos[1], ones[1] & twos[0]);
    score[0] = ones[0];
    score[1] = ones[1] ^ twos[0];
    score[2] = fours.ones;
    score[3] = twos[2] ^ fours.twos;
    score[4] = twos[2] & fours.twos;
}

/* Keeps the preferred cells of a choice, in those lanes where it has any. */
INLINE void prefer(vec choice[BANDS], vec top, vec middle, vec bottom) {
    const vec met = vec_or_both(vec_or_both(choice[0] & top, choice[1], middle), choice[2], bottom);
    choice[0] = vec_and_unless_zero(choice[0], top, met);
    choice[1] = vec_and_unless_zero(choice[1], middle, met);
    choice[2] = vec_and_unless_zero(choice[2], bottom, met);
}

/* The usual rule, for all lanes at once. Of the open cells with the fewest candidates, it leaves in
 * `choice` those that see the most open cells, where a guess has the most consequences. That saves
 * a third of the guesses on hard puzzles. */
INLINE void choose_by_peers(const boards *all, vec choice[BANDS]) {
    tally columns[BANDS];
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        const vec open = all->open[band];
        columns[band] = tally_of(open, next_row(open), previous_row(open));
        choice[band] = open;
    }
    prefer(choice, ~all->over_three[0], ~all->over_three[1], ~all->over_three[2]);
    prefer(choice, ~all->over_two[0], ~all->over_two[1], ~all->over_two[2]);

    vec score[BANDS][SCORE_BITS];
    UNROLLED
    for (unsigned band = 0; band < BANDS; band++) {
        count_open_peers(all->open[band], columns[(band + 1) % BANDS], columns[(band + 2) % BANDS],
                         score[band]);
    }
    UNROLLED
    for (unsigned bit = SCORE_BITS; bit-- > 0;) {
        prefer(choice, score[0][bit], score[1][bit], score[2][bit]);
    }
}

/* Each lane's first cell of a choice, and that cell's candidates. */
typedef struct picks {
    vec band;
    vec mark;       /* the cell's bit; 0 if no cell is open */
    vec candidates; /* rotated, so that the bit of digit 1 lies on the mark */
} picks;

INLINE picks choose_first(const boards *all, const vec choice[BANDS]) {
    const vec past_top = (vec)(choice[0] == 0);
    const vec past_middle = (vec)((choice[0] | choice[1]) == 0);
    const vec marks[BANDS] = {choice[0] & -choice[0], choice[1] & -choice[1] & past_top,
                              choice[2] & -choice[2] & past_middle};
    vec candidates = {0};
    UNROLLED
    for (unsigned digit = DIGITS; digit-- > 0;) {
        vec has = all->places[0][digit] & marks[0];
        has = vec_or_both(has, all->places[1][digit], marks[1]);
        has = vec_or_both(has, all->places[2][digit], marks[2]);
        candidates = (candidates << 1 | candidates >> 31) | has;
    }
    return (picks){.band = -(past_top + past_middle),
                   .mark = vec_any(marks[0], marks[1], marks[2]),
                   .candidates = candidates};
}

INLINE pick choose_of_lane(const picks *all, unsigned lane) {
    const unsigned bit = set_first(WORD(all->mark, lane) | 1U << 31);
    const uint32_t rotated = WORD(all->candidates, lane);
    return (pick){.cell = 32 * WORD(all->band, lane) + bit,
                  .candidates = rotated >> bit | rotated << (-bit & 31)};
}

/* Of a board's `choice`, the cells that see the most open cells, where a guess has the most
 * consequences. That saves a third of the guesses on hard puzzles. Each quad holds a board, with a
 * band in each of its first three lanes. */
INLINE vec choose_in_quads(vec choice, vec open) {
    const tally columns = tally_of(open, next_row(open), previous_row(open));
    const tally above = {vec_turn(columns.ones), vec_turn(columns.twos)};
    const tally below = {vec_turn(above.ones), vec_turn(above.twos)};
    vec score[SCORE_BITS];
    count_open_peers(open, above, below, score);
    UNROLLED
    for (unsigned bit = SCORE_BITS; bit-- > 0;) {
        choice = vec_and_unless_zero(choice, score[bit], vec_any_of_three(choice & score[bit]));
    }
    return choice;
}

/* The cells that stalled lanes choose from: one quad for each, from the lowest lane up. */
typedef struct choices {
    vec cells[LANES / QUADS];
    vec open[LANES / QUADS];
} choices;

/* Sets quad i to a lane's open cells with two candidates, or else three, or else more. */
INLINE void choose_fewest(choices *to, size_t i, const boards *all, size_t lane) {
    const uint32_t *open = LANE_WORDS(all->open, lane);
    const uint32_t *over_two = LANE_WORDS(all->over_two, lane);
    const uint32_t *over_three = LANE_WORDS(all->over_three, lane);
    uint32_t *cells = QUAD_WORDS(to->cells, i);
    UNROLLED
    for (size_t band = 0; band < BANDS; band++) {
        QUAD_WORDS(to->open, i)[band] = open[band * LANES];
        cells[band] = open[band * LANES] & ~over_two[band * LANES];
    }
    if (__builtin_expect(!(cells[0] | cells[1] | cells[2]), false)) {
        for (size_t band = 0; band < BANDS; band++) {
            cells[band] = open[band * LANES] & ~over_three[band * LANES];
        }
        if (!(cells[0] | cells[1] | cells[2])) {
            memcpy(cells, QUAD_WORDS(to->open, i), BANDS * sizeof *cells);
        }
    }
}

/* The first of a board's cells, and its candidates. NO_CELL if there is none. */
INLINE pick choose_pick(const uint32_t cells[BANDS], const board *position) {
    const uint64_t upper = cells[0] | (uint64_t)cells[1] << 32;
    const unsigned cell =
        upper ? (unsigned)__builtin_ctzll(upper) : 64 + set_first(cells[2] | 1U << 31);
    return (pick){.cell = cell,
                  .candidates = bytes_candidates(position->places[cell / 32], cell % 32)};
}
