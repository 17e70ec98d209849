/* A stalled lane puts a cell's lowest candidate in it, and saves the board without that candidate.
 *
 * The digit leaves the cell's peers at once. A round would do that too, but the other digits would
 * then learn of it only in the next one. */
#pragma once

#include "solvers/lanes/state.h"
#include "solvers/lanes/weighted.h"

#define ROW_OF(bit) (FIRST_ROW << (bit) / ROW_STRIDE * ROW_STRIDE)
#define COLUMN_OF(bit) (IN_EACH_ROW(1U) << (bit) % ROW_STRIDE)
#define BOX_OF(bit) (FIRST_BOX << (bit) % ROW_STRIDE / 3 * 3)
#define PEERS_IN(band, cell)                                                                    \
    ((cell) / 32 == (band) ? (ROW_OF((cell) % 32) | BOX_OF((cell) % 32)) & ~(1U << (cell) % 32) \
                           : COLUMN_OF((cell) % 32))
#define PEERS_1(cell) \
    { PEERS_IN(0, cell), PEERS_IN(1, cell), PEERS_IN(2, cell) }
#define PEERS_4(cell) PEERS_1(cell), PEERS_1((cell) + 1), PEERS_1((cell) + 2), PEERS_1((cell) + 3)
#define PEERS_16(cell) PEERS_4(cell), PEERS_4((cell) + 4), PEERS_4((cell) + 8), PEERS_4((cell) + 12)

/* The other cells of a cell's row, column and box. */
static const uint32_t peers_of[CELL_NAMES][BANDS] = {PEERS_16(0),  PEERS_16(16), PEERS_16(32),
                                                     PEERS_16(48), PEERS_16(64), PEERS_16(80)};

/* Places the cell's lowest candidate on the lane's board, and removes it from the copy. If the
 * cell has just two candidates, the second is placed on the copy. */
INLINE void guess_split(boards *all, unsigned lane, board *copy, pick chosen) {
    const unsigned band = chosen.cell / 32;
    const uint32_t mark = 1U << chosen.cell % 32;
    const uint32_t rest = chosen.candidates & (chosen.candidates - 1);
    const unsigned first = set_first(chosen.candidates);
    const unsigned second = set_first(rest);
    const uint32_t if_pair = -(uint32_t)((rest & (rest - 1)) == 0);

    copy->places[band][first] &= ~mark;
    UNROLLED
    for (unsigned i = 0; i < BANDS; i++) {
        const uint32_t peers = peers_of[chosen.cell][i];
        WORD(all->places[i][first], lane) &= ~peers;
        copy->places[i][second] &= ~(peers & if_pair);
    }
    WORD(all->places[band][second], lane) &= ~mark;
    WORD(all->open[band], lane) &= ~mark; /* the guess itself is no sign of progress */
}

INLINE void guess(search *s, unsigned lane, const picks *usual) {
    lane_state *own = &s->states[lane];
    job *task = own->job;
    branch *other = own->top;
    state_save(s, lane, &other->board);
    const pick chosen = __builtin_expect(task->weighted, false)
                            ? lanes_weighted_choose(&other->board, task->weights)
                            : choose_of_lane(usual, lane);
    if (chosen.cell == CONTRADICTION) {
        WORD(s->boards.places[0][0], lane) = 0; /* the next pass finds it dead */
        return;
    }
    if (chosen.cell == NO_CELL) {
        return; /* the next pass finds it solved or dead */
    }
    own->top++;
    other->cell = own->last_cell = chosen.cell;
    guess_split(&s->boards, lane, &other->board, chosen);

    s->guesses++;
    if (--task->guesses_left == 0) {
        s->over_budget |= 1U << lane;
    }
}

NOINLINE void guess_all(search *s, lane_set stalled) {
    vec choice[BANDS];
    choose_by_peers(&s->boards, choice);
    const picks usual = choose_first(&s->boards, choice);
    s->has_guessed |= stalled;
    for (; stalled; stalled &= stalled - 1) {
        guess(s, set_first(stalled), &usual);
    }
}
