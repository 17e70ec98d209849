/* Each lane of a vector holds one puzzle's candidates for a cell, and a filled cell has just one.
 * A class's techniques are applied to a puzzle until it is solved or stops changing. They only
 * remove candidates, and what one can remove stays removable, so their order does not change which
 * puzzles they solve. */
#include "common/techniques.h"

#include <string.h>

#ifdef WIDE_SETS
typedef uint32_t lane;
#define TECHNIQUES_RATE techniques_rate_32
#else
typedef uint16_t lane;
#define TECHNIQUES_RATE techniques_rate_16
#endif

typedef lane digits __attribute__((vector_size(32)));
enum { LANES = sizeof(digits) / sizeof(lane) };

/* Everything is inlined into a function for each instruction set. Macros stand where a function
 * would pass a vector, for which the two have different conventions. */
#define INLINE static inline __attribute__((always_inline))
#define WHERE_EMPTY(set) ((digits)((set) == 0))
#define WHERE_SINGLE(set) WHERE_EMPTY((set) & ((set)-1))

typedef struct boards {
    digits *restrict cells;
    digits removed; /* not empty in the lanes that have changed */
} boards;

/* A geometry whose sizes the compiler may know. */
typedef struct layout {
    const geometry *tables;
    unsigned box_width, box_height, side;
} layout;

INLINE void remove_digits(boards *self, unsigned cell, const digits *gone) {
    self->removed |= self->cells[cell] & *gone;
    self->cells[cell] &= ~*gone;
}

/* A filled cell's digit leaves the rest of its units. With `hidden`, a digit that has one place in
 * a unit also fills it. */
INLINE void apply_singles(boards *self, layout shape, bool hidden) {
    for (unsigned number = 0; number < UNIT_KINDS * shape.side; number++) {
        const uint16_t *unit = shape.tables->cells_of[number];
        digits filled = {0};
        digits once = {0};
        digits twice = {0};
        digits own[SBENCH_MAX_SIDE]; /* the digit of a filled cell */
        for (unsigned i = 0; i < shape.side; i++) {
            const digits here = self->cells[unit[i]];
            own[i] = here & WHERE_SINGLE(here);
            filled |= own[i];
            twice |= once & here;
            once |= here;
        }
        for (unsigned i = 0; i < shape.side; i++) {
            digits gone = filled ^ own[i];
            if (hidden) {
                gone |= twice & ~WHERE_EMPTY(self->cells[unit[i]] & ~twice);
            }
            remove_digits(self, unit[i], &gone);
        }
    }
}

/* Two cells with the same two candidates keep them from the rest of the unit. Two digits with the
 * same two places keep all other digits from those. */
INLINE void apply_pairs(boards *self, layout shape, const uint16_t *unit) {
    digits pairs[SBENCH_MAX_SIDE]; /* a cell's candidates if it has two or fewer */
    digits kept[SBENCH_MAX_SIDE];  /* the hidden pair that a cell has */
    digits once = {0};
    digits twice = {0};
    digits thrice = {0};
    for (unsigned i = 0; i < shape.side; i++) {
        const digits here = self->cells[unit[i]];
        pairs[i] = here & WHERE_SINGLE(here & (here - 1));
        kept[i] = (digits){0};
        thrice |= twice & here;
        twice |= once & here;
        once |= here;
    }
    digits naked = {0};
#pragma GCC unroll 9
    for (unsigned a = 0; a < shape.side; a++) {
        const digits rare = self->cells[unit[a]] & ~thrice;
#pragma GCC unroll 9
        for (unsigned b = 0; b < a; b++) {
            const digits shared = rare & self->cells[unit[b]];
            const digits hidden = shared & ~WHERE_SINGLE(shared);
            naked |= pairs[a] & (digits)(pairs[a] == pairs[b]);
            kept[a] |= hidden;
            kept[b] |= hidden;
        }
    }
    for (unsigned i = 0; i < shape.side; i++) {
        const digits in_naked_pair = WHERE_EMPTY(self->cells[unit[i]] & ~naked);
        const digits gone = (naked & ~in_naked_pair) | (~kept[i] & ~WHERE_EMPTY(kept[i]));
        remove_digits(self, unit[i], &gone);
    }
}

/* A segment is where a line crosses a box. A digit that its line or its box has nowhere else leaves
 * the rest of the other. The `count` lines are the rows of a band or the columns of a stack:
 *
 *     S S S | l l l | l l l      S: a segment
 *     b b b | . . . | . . .      l: the rest of its line
 *     b b b | . . . | . . .      b: the rest of its box                                        */
INLINE void apply_locked_candidates(boards *self, layout shape, unsigned first, unsigned count) {
    enum { MOST = SBENCH_MAX_SIDE / 2 };
    const uint16_t(*lines)[SBENCH_MAX_SIDE] = shape.tables->cells_of + first;
    const unsigned length = shape.side / count; /* the lines cross `count` boxes */
    digits segments[MOST][MOST];
    for (unsigned line = 0; line < count; line++) {
        for (unsigned box = 0; box < count; box++) {
            digits all = {0};
            for (unsigned i = 0; i < length; i++) {
                all |= self->cells[lines[line][box * length + i]];
            }
            segments[line][box] = all;
        }
    }
    digits locked[MOST][MOST];
    for (unsigned line = 0; line < count; line++) {
        for (unsigned box = 0; box < count; box++) {
            digits in_line = {0};
            digits in_box = {0};
            for (unsigned other = 1; other < count; other++) {
                in_line |= segments[line][(box + other) % count];
                in_box |= segments[(line + other) % count][box];
            }
            locked[line][box] = segments[line][box] & ~(in_line & in_box);
        }
    }
    for (unsigned line = 0; line < count; line++) {
        for (unsigned box = 0; box < count; box++) {
            digits gone = {0};
            for (unsigned other = 1; other < count; other++) {
                gone |= locked[line][(box + other) % count] | locked[(line + other) % count][box];
            }
            for (unsigned i = 0; i < length; i++) {
                remove_digits(self, lines[line][box * length + i], &gone);
            }
        }
    }
}

INLINE void apply_intermediate(boards *self, layout shape) {
    for (unsigned row = 0; row < shape.side; row += shape.box_height) {
        apply_locked_candidates(self, shape, row, shape.box_height);
    }
    for (unsigned column = 0; column < shape.side; column += shape.box_width) {
        apply_locked_candidates(self, shape, shape.side + column, shape.box_width);
    }
    for (unsigned unit = 0; unit < UNIT_KINDS * shape.side; unit++) {
        apply_pairs(self, shape, shape.tables->cells_of[unit]);
    }
}

/* The puzzles on which one class of techniques is at work. A puzzle that it cannot solve moves on
 * to the next stage, and another takes its lane, so that no lane waits for the slowest. */
typedef struct stage {
    digits cells[SBENCH_MAX_CELLS];
    digits
        filled; /* the number of filled cells before the next pass; only the first stage uses it */
    difficulty *ratings[LANES];
    unsigned busy, stalled; /* a bit for each lane; the other lanes are free */
} stage;

enum { STAGES = DIFFICULTY_EXPERT, ALL_LANES = (1 << LANES) - 1 };

/* Applies each technique of the class once. */
INLINE void advance(stage *self, layout shape, difficulty level) {
    boards work = {.cells = self->cells};
    if (level == DIFFICULTY_SIMPLE) {
        apply_singles(&work, shape, false);
    } else {
        if (level == DIFFICULTY_INTERMEDIATE) {
            apply_intermediate(&work, shape);
            apply_singles(&work, shape, true); /* Singles cost less, so they get two turns. */
        }
        apply_singles(&work, shape, true);
    }
    digits filled = {0};
    for (unsigned cell = 0; cell < shape.side * shape.side; cell++) {
        filled -= WHERE_SINGLE(work.cells[cell]);
    }
    /* Naked singles follow from filled cells alone, so they end with a pass that fills none. */
    const digits progress = level == DIFFICULTY_SIMPLE ? filled ^ self->filled : work.removed;
    self->filled = filled;
    unsigned unsolved = 0;
    unsigned changed = 0;
    for (unsigned i = 0; i < LANES; i++) {
        unsolved |= (unsigned)(filled[i] != shape.side * shape.side) << i;
        changed |= (unsigned)(progress[i] != 0) << i;
    }
    self->stalled |= self->busy & unsolved & ~changed;
    self->busy &= unsolved & changed;
}

/* Returns a free lane, which is now busy with the puzzle of this rating, or LANES. */
INLINE unsigned take_lane(stage *self, difficulty *rating) {
    const unsigned free = (unsigned)__builtin_ctz(~(self->busy | self->stalled));
    if (free < LANES) {
        self->busy |= 1U << free;
        self->ratings[free] = rating;
    }
    return free;
}

/* Rates stalled puzzles a class higher, as far as the next stage, if any, has lanes for them. */
INLINE void pass_on(stage *self, stage *next, size_t cells) {
    const size_t copied = next ? cells : 0;
    for (; self->stalled; self->stalled &= self->stalled - 1) {
        const unsigned from = (unsigned)__builtin_ctz(self->stalled);
        const unsigned to = next ? take_lane(next, self->ratings[from]) : 0;
        if (to == LANES) {
            return;
        }
#pragma GCC unroll 9
        for (size_t cell = 0; cell < copied; cell++) {
            next->cells[cell][to] = self->cells[cell][from];
        }
        ++*self->ratings[from];
    }
}

/* The last stage that is full, or else the first that has work. STAGES if none has. */
INLINE difficulty choose_stage(const stage *stages) {
    unsigned chosen = STAGES;
    for (unsigned level = 0; level < STAGES; level++) {
        if (stages[level].busy == ALL_LANES || (stages[level].busy && chosen == STAGES)) {
            chosen = level;
        }
    }
    return (difficulty)chosen;
}

INLINE void rate_all(layout shape, const uint8_t *puzzles, size_t count, difficulty *ratings) {
    const size_t cells = (size_t)shape.side * shape.side;
    lane set_of[SBENCH_MAX_SIDE + 1] = {(lane)shape.tables->all_digits};
    for (unsigned digit = 1; digit <= shape.side; digit++) {
        set_of[digit] = (lane)digits_of(digit);
    }
    stage stages[STAGES];
    for (stage *each = stages; each < stages + STAGES; each++) {
        memset(each->cells, 0, cells * sizeof(digits));
        each->filled = (digits){0};
        each->busy = each->stalled = 0;
    }
    for (size_t next = 0;;) {
        for (unsigned level = STAGES; level--;) {
            pass_on(&stages[level], level + 1 < STAGES ? &stages[level + 1] : NULL, cells);
        }
        for (unsigned to = 0; next < count && (to = take_lane(stages, &ratings[next])) < LANES;
             next++) {
            ratings[next] = DIFFICULTY_SIMPLE;
            const uint8_t *puzzle = puzzles + next * cells;
#pragma GCC unroll 9
            for (size_t cell = 0; cell < cells; cell++) {
                stages->cells[cell][to] = set_of[puzzle[cell]];
            }
            unsigned givens = 0;
            for (size_t cell = 0; cell < cells; cell++) {
                givens += puzzle[cell] != 0;
            }
            stages->filled[to] = (lane)givens;
        }
        const difficulty level = choose_stage(stages);
        if (level == DIFFICULTY_EXPERT) {
            return;
        }
        advance(&stages[level], shape, level);
    }
}

INLINE void rate(const geometry *shape, const uint8_t *puzzles, size_t count, difficulty *ratings) {
    if (sizeof(lane) == 2 && shape->side == 9) {
        rate_all((layout){shape, 3, 3, 9}, puzzles, count, ratings);
    } else {
        rate_all((layout){shape, shape->box_width, shape->box_height, shape->side}, puzzles, count,
                 ratings);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void rate_avx2(const geometry *shape, const uint8_t *puzzles,
                                                      size_t count, difficulty *ratings) {
    rate(shape, puzzles, count, ratings);
}
#endif

void TECHNIQUES_RATE(const geometry *shape, const uint8_t *puzzles, size_t count,
                     difficulty *ratings) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        rate_avx2(shape, puzzles, count, ratings);
        return;
    }
#endif
    rate(shape, puzzles, count, ratings);
}
