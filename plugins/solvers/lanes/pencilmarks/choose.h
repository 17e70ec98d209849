/* The rule of ../choose.h for all lanes at once, as the plain search uses it. */
#pragma once

#include "solvers/lanes/choose.h"

/* Keeps the preferred cells of a choice, in those lanes where it has any. */
INLINE void prefer(vec choice[BANDS], vec top, vec middle, vec bottom) {
    const vec met = vec_or_both(vec_or_both(choice[0] & top, choice[1], middle), choice[2], bottom);
    choice[0] = vec_and_unless_zero(choice[0], top, met);
    choice[1] = vec_and_unless_zero(choice[1], middle, met);
    choice[2] = vec_and_unless_zero(choice[2], bottom, met);
}

/* Of the open cells with the fewest candidates, leaves in `choice` those that see the most open
 * cells. */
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
