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

INLINE unsigned pick_first(pick chosen) {
    return set_first(chosen.candidates);
}

INLINE unsigned pick_second(pick chosen) {
    return set_first(chosen.candidates & (chosen.candidates - 1));
}

/* Places the cell's lowest candidate on a board, and removes it from the copy. If the cell has just
 * two candidates, the second is placed on the copy. `first` and `second` are the board's words for
 * those two digits, with the bands `stride` apart. */
INLINE void guess_split_words(uint32_t *first, uint32_t *second, unsigned stride, board *copy,
                              pick chosen) {
    const unsigned band = chosen.cell / 32;
    const uint32_t mark = 1U << chosen.cell % 32;
    const uint32_t rest = chosen.candidates & (chosen.candidates - 1);
    const uint32_t if_pair = -(uint32_t)((rest & (rest - 1)) == 0);

    copy->places[band][pick_first(chosen)] &= ~mark;
    UNROLLED
    for (size_t i = 0; i < BANDS; i++) {
        const uint32_t peers = peers_of[chosen.cell][i];
        first[i * stride] &= ~peers;
        copy->places[i][pick_second(chosen)] &= ~(peers & if_pair);
    }
    second[band * stride] &= ~mark;
}

INLINE void guess_split(boards *all, unsigned lane, board *copy, pick chosen) {
    uint32_t *words = LANE_WORDS(all->places, lane);
    guess_split_words(words + pick_first(chosen) * LANES, words + pick_second(chosen) * LANES,
                      DIGITS * LANES, copy, chosen);
    /* The guess itself is no sign of progress. */
    LANE_WORDS(all->open, lane)[chosen.cell / 32 * LANES] &= ~(1U << chosen.cell % 32);
}

/* Makes the copy above the top of the lane's stack its next branch. */
INLINE void guess_push(search *s, unsigned lane, pick chosen) {
    lane_state *own = &s->states[lane];
    own->top++->cell = own->last_cell = chosen.cell;
    s->guesses++;
    if (--own->job->guesses_left == 0) {
        s->over_budget |= 1U << lane;
    }
}

/* The lane's board has been saved above the top of its stack. Its usual choice is in quad i. */
INLINE void guess(search *s, unsigned lane, size_t i) {
    lane_state *own = &s->states[lane];
    job *task = own->job;
    branch *other = own->top;
    const uint32_t *cells = QUAD_WORDS(s->choices.cells, i);
    const uint32_t *rank = QUAD_WORDS(s->choices.rank, i);
    const pick chosen = __builtin_expect(task->weighted, false)
                            ? lanes_weighted_choose(&other->board, task->weights)
                            : choose_pick(cells, rank, &other->board);
    if (chosen.cell == CONTRADICTION) {
        WORD(s->boards.places[0][0], lane) = 0; /* the next pass finds it dead */
        return;
    }
    if (chosen.cell == NO_CELL) {
        return; /* the next pass finds it solved or dead */
    }
    guess_split(&s->boards, lane, &other->board, chosen);
    guess_push(s, lane, chosen);
}

NOINLINE void guess_all(search *s, lane_set stalled) {
    choices *usual = &s->choices;
    size_t count = 0;
    for (lane_set left = stalled; left; left &= left - 1) {
        choose_fewest(usual, count++, &s->boards, set_first(left));
    }
    for (size_t i = 0; i * QUADS < count; i++) {
        const shortlist best = choose_in_quads(usual->cells[i], usual->open[i]);
        usual->cells[i] = best.cells;
        usual->rank[i] = best.rank;
    }
    /* The CPU saves the boards while it waits for the choices. */
    for (lane_set left = stalled; left; left &= left - 1) {
        state_save(s, set_first(left), &s->states[set_first(left)].top->board);
    }
    s->has_guessed |= stalled;
    for (size_t i = 0; stalled; stalled &= stalled - 1) {
        guess(s, set_first(stalled), i++);
    }
}
