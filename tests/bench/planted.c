/* A solver with singles and a search, for explain.sh. Load it with `function = planted`.
 *
 * PLANT names the function that gets STEPS more steps of work: 1 for place, 2 for find_hidden and 3
 * for choose_cell. With INLINED they are all inlined into the search, and else none is. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef PLANT
#define PLANT 0
#define STEPS 0
#endif

#ifdef INLINED
#define PART static inline __attribute__((always_inline))
#else
#define PART static __attribute__((noinline))
#endif

/* The steps are data, so that the compiler makes the same code of all the rest. */
static const volatile int planted_steps[4] = {[PLANT] = STEPS};

/* A chain of multiplications that the function's result waits for. It is a macro, so that its time
 * belongs to that function. */
#define WORK(part, value)                          \
    do {                                           \
        const int steps = planted_steps[part];     \
        unsigned chain = (unsigned)(value);        \
        for (int step = 0; step < steps; step++) { \
            __asm__ volatile("" : "+r"(chain));    \
            chain *= 0x9E3779B1U;                  \
        }                                          \
        unsigned zero = 0;                         \
        __asm__ volatile("" : "+r"(zero));         \
        (value) += (int)(chain & zero);            \
    } while (0)

typedef struct board {
    uint16_t candidates[81]; /* 0 once the cell is filled */
    char digits[81];
} board;

typedef struct state {
    size_t found;
    size_t limit;
    char *solution;
} state;

static int cell_of(int unit, int index) {
    return unit < 9    ? unit * 9 + index
           : unit < 18 ? index * 9 + unit - 9
                       : (unit - 18) / 3 * 27 + unit % 3 * 3 + index / 3 * 9 + index % 3;
}

PART void place(board *grid, int cell, unsigned bit) {
    WORK(1, cell);
    const int units[] = {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3};
    for (int u = 0; u < 3; u++) {
        for (int i = 0; i < 9; i++) {
            grid->candidates[cell_of(units[u], i)] &= (uint16_t)~bit;
        }
    }
    grid->candidates[cell] = 0;
    grid->digits[cell] = (char)('1' + __builtin_ctz(bit));
}

/* A cell that is the only place for a digit in some unit, or -1. */
PART int find_hidden(const board *grid, unsigned *bit) {
    int unit = 0;
    WORK(2, unit);
    for (; unit < 27; unit++) {
        unsigned once = 0;
        unsigned twice = 0;
        for (int i = 0; i < 9; i++) {
            twice |= once & grid->candidates[cell_of(unit, i)];
            once |= grid->candidates[cell_of(unit, i)];
        }
        const unsigned only = once & ~twice;
        for (int i = 0; only && i < 9; i++) {
            if (grid->candidates[cell_of(unit, i)] & only & -only) {
                *bit = only & -only;
                return cell_of(unit, i);
            }
        }
    }
    return -1;
}

/* The open cell with the fewest candidates, or -1. */
PART int choose_cell(const board *grid) {
    int best = -1;
    int fewest = 10;
    WORK(3, fewest);
    for (int cell = 0; cell < 81 && fewest > 1; cell++) {
        int count = grid->digits[cell] == '.' ? 0 : 10;
        for (unsigned left = grid->candidates[cell]; left; left &= left - 1) {
            count++;
        }
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void search(state *self, const board *grid) {
    int cell = choose_cell(grid);
    if (cell < 0) {
        if (!self->found++) {
            memcpy(self->solution, grid->digits, 81);
        }
        return;
    }
    unsigned choices = grid->candidates[cell];
    if (choices & (choices - 1)) {
        const int hidden = find_hidden(grid, &choices);
        cell = hidden < 0 ? cell : hidden;
    }
    for (; choices && self->found < self->limit; choices &= choices - 1) {
        board next = *grid;
        place(&next, cell, choices & -choices);
        search(self, &next);
    }
}

size_t planted(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses);

size_t planted(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses) {
    (void)flags;
    *guesses = 0;
    board grid;
    for (int cell = 0; cell < 81; cell++) {
        grid.candidates[cell] = 511;
        grid.digits[cell] = '.';
    }
    for (int cell = 0; cell < 81; cell++) {
        const unsigned bit = puzzle[cell] == '.' ? 0 : 1U << (puzzle[cell] - '1');
        if (bit & ~(unsigned)grid.candidates[cell]) {
            return 0;
        }
        if (bit) {
            place(&grid, cell, bit);
        }
    }
    state self = {.limit = limit};
    self.solution = solution;
    search(&self, &grid);
    return self.found;
}
