/* Solving pencilmark puzzles, compiled once for each instruction set.
 *
 * Most puzzles take a few guesses once the triads are counted, so each first gets one lane and a
 * small budget. The others are of two kinds that cannot be told apart in advance. Some rest on a
 * counting argument, which the relaxation finds at once and a plain search hardly ever. On the rest
 * the relaxation sees nothing, and is only slow. So two searches take turns on such a puzzle, each
 * with all lanes, and the first to end gives the answer. */
#include "solvers/lanes/guess.h"
#include "solvers/lanes/pencilmarks/choose.h"
#include "solvers/lanes/pencilmarks/kernel.h"
#include "solvers/lanes/pencilmarks/relaxation.h"
#include "solvers/lanes/pencilmarks/tree.h"
#include "solvers/lanes/pencilmarks/triads.h"

enum {
    FIRST_ROUNDS = 500,     /* of a puzzle in one lane */
    ROUNDS_TO_IMPROVE = 64, /* plain rounds that take as long as one relaxation_improve */
    EVEN_TURNS = 64,        /* after each so many, the plain search's turn grows by as much */
    LONGEST_PLAIN_TURN = 8, /* in those of the relaxation */
    LEAST_IMPROVEMENTS = 2, /* before a guess */
    MOST_IMPROVEMENTS = 4,  /* while each removes a candidate */
};

#define UNANSWERED UINT64_MAX

typedef struct workspace {
    tree plain;
    tree relaxed;
    relaxation relaxation;
    lane_set restarted;           /* of `relaxed`: has another board than its shares are for */
    unsigned improvements[LANES]; /* since each lane's last guess */
} workspace;

INLINE void guess_plainly(tree *self, lane_set stalled) {
    vec choice[BANDS];
    choose_by_peers(&self->boards, choice);
    const picks usual = choose_first(&self->boards, choice);
    for (; stalled; stalled &= stalled - 1) {
        const unsigned lane = set_first(stalled);
        const pick chosen = choose_of_lane(&usual, lane);
        if (chosen.cell != NO_CELL) {
            guess_split(&self->boards, lane, tree_branch(self, lane), chosen);
        }
    }
}

/* In a long search, counting the triads costs more rounds than it saves. */
NOINLINE void plain_round(tree *self, bool counts_triads) {
    lane_set stalled = tree_begin_round(self);
    if (stalled && counts_triads) {
        stalled &= ~triads_apply(&self->boards);
    }
    if (stalled) {
        self->has_guessed |= counts_triads ? 0 : stalled;
        guess_plainly(self, stalled);
    }
    tree_end_round(self);
}

static void guess_candidate(tree *self, unsigned lane, unsigned candidate) {
    const unsigned chosen = candidate / BOARD_CELLS;
    const unsigned band = candidate % BOARD_CELLS / BAND_CELLS;
    const uint32_t mark = 1U << band_bit(candidate % BAND_CELLS);
    tree_branch(self, lane)->places[band][chosen] &= ~mark;
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        WORD(self->boards.places[band][digit], lane) &= digit == chosen ? UINT32_MAX : ~mark;
    }
}

static void improve_and_guess(workspace *work) {
    tree *self = &work->relaxed;
    const lane_set pruned = relaxation_improve(&work->relaxation, &self->boards, work->restarted);
    vec best = relaxation_choose(&work->relaxation, &self->boards);
    for (lane_set left = self->busy; left; left &= left - 1) {
        const unsigned lane = set_first(left);
        unsigned *done = &work->improvements[lane];
        *done = work->restarted >> lane & 1 ? 1 : *done + 1;
        if (*done >= (pruned >> lane & 1 ? MOST_IMPROVEMENTS : LEAST_IMPROVEMENTS) &&
            WORD(best, lane) != NO_CANDIDATE) {
            guess_candidate(self, lane, WORD(best, lane));
            *done = 0;
        }
    }
    work->restarted = 0;
}

static bool is_answered(const tree *self, const tree_puzzle *puzzle) {
    return !self->busy || puzzle->found == self->limit;
}

/* Rounds are cheap beside the relaxation, so it waits until all lanes have stalled. */
static void take_relaxed_turn(workspace *work, const tree_puzzle *puzzle) {
    tree *self = &work->relaxed;
    for (bool improved = false; !improved && !is_answered(self, puzzle);) {
        tree_share(self);
        work->restarted |= self->fresh;
        const lane_set stalled = tree_begin_round(self);
        improved = (stalled & ~triads_apply(&self->boards)) == self->busy;
        if (improved) {
            improve_and_guess(work);
        }
        tree_end_round(self);
    }
}

static void take_plain_turn(tree *self, const tree_puzzle *puzzle, uint64_t turn) {
    const uint64_t length = 1 + turn / EVEN_TURNS;
    const uint64_t rounds =
        ROUNDS_TO_IMPROVE * (length < LONGEST_PLAIN_TURN ? length : LONGEST_PLAIN_TURN);
    for (uint64_t i = 0; i < rounds && !is_answered(self, puzzle); i++) {
        tree_share(self);
        plain_round(self, false);
    }
}

static void solve_hard(workspace *work, const sbench_solve_batch *batch, size_t index,
                       const uint16_t *candidates) {
    tree_puzzle plain = {.solution = batch->solutions + index * BOARD_CELLS};
    tree_puzzle relaxed = plain;
    board start;
    tree_read(candidates + index * BOARD_CELLS, &start);
    tree_reset(&work->plain, batch->limit);
    tree_reset(&work->relaxed, batch->limit);
    tree_start(&work->plain, 0, &plain, &start);
    tree_start(&work->relaxed, 0, &relaxed, &start);
    uint64_t turn = 0;
    while (!is_answered(&work->plain, &plain) && !is_answered(&work->relaxed, &relaxed)) {
        take_plain_turn(&work->plain, &plain, turn++);
        take_relaxed_turn(work, &relaxed);
    }
    batch->counts[index] = plain.found > relaxed.found ? plain.found : relaxed.found;
    batch->counters[0] += work->plain.guesses + work->relaxed.guesses;
}

/* A puzzle that outlasts its budget is left UNANSWERED. */
static void solve_easy(tree *self, const sbench_solve_batch *batch, const uint16_t *candidates) {
    tree_puzzle puzzles[LANES];
    size_t indices[LANES];
    uint64_t deadlines[LANES];
    size_t next = 0;
    tree_reset(self, batch->limit);
    for (uint64_t round = 0; self->busy || next < batch->count; round++) {
        for (lane_set idle = ALL_LANES & ~self->busy; idle && next < batch->count;
             idle &= idle - 1) {
            const unsigned lane = set_first(idle);
            board start;
            tree_read(candidates + next * BOARD_CELLS, &start);
            puzzles[lane] = (tree_puzzle){.solution = batch->solutions + next * BOARD_CELLS};
            indices[lane] = next++;
            deadlines[lane] = round + FIRST_ROUNDS;
            tree_start(self, lane, &puzzles[lane], &start);
        }
        const lane_set working = self->busy;
        plain_round(self, true);
        for (lane_set left = working; left; left &= left - 1) {
            const unsigned lane = set_first(left);
            if (!(self->busy >> lane & 1)) {
                batch->counts[indices[lane]] = puzzles[lane].found;
            } else if (round == deadlines[lane]) {
                batch->counts[indices[lane]] = UNANSWERED;
                self->busy &= ~(1U << lane);
            }
        }
    }
    batch->counters[0] += self->guesses;
}

static void solve_pencilmarks(void *memory, const sbench_solve_batch *batch,
                              const uint16_t *candidates) {
    workspace *work = memory;
    solve_easy(&work->plain, batch, candidates);
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->counts[i] == UNANSWERED) {
            solve_hard(work, batch, i, candidates);
        }
    }
}

const pencilmark_kernel PENCILMARK_KERNEL = {.workspace_size = (sizeof(workspace) + 63) / 64 * 64,
                                             .solve = solve_pencilmarks};
