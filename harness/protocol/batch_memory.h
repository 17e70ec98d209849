/* The memory that parent and worker share: puzzles in one read-only block, answers in another.
 *
 *     progress | times | margin | counts | margin | margin | boards | margin
 *
 * Before a call the parent poisons the answers and the margins beside them. Poison left in an
 * answer shows that none was written; poison missing from a margin shows a stray write.
 *
 * A plugin's thread or child may go on writing after the call, so the parent judges a copy. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BATCH_MARGIN = 128, BATCH_POISON = 0xEE };
#define BATCH_NO_COUNT UINT64_C(0xEEEEEEEEEEEEEEEE)

typedef struct batch_size {
    uint32_t capacity;    /* boards */
    uint32_t puzzle_size; /* bytes of each puzzle; 0 for a generator, which gets none */
    uint32_t board_size;  /* bytes of each answer */
    bool pencilmarks;     /* a solver's puzzles, or a generator's boards, are masks of candidates */
} batch_size;

typedef struct batch_memory {
    uint32_t puzzle_size;
    uint32_t board_size;
    uint8_t *puzzles;
    volatile uint64_t *progress; /* boards finished in this call */
    uint64_t *times;             /* of each step, in nanoseconds */
    uint64_t *counts;
    uint8_t *boards; /* solutions, or what a generator made */
} batch_memory;

size_t batch_memory_input_size(batch_size size);
size_t batch_memory_output_size(batch_size size);
batch_memory batch_memory_lay_out(batch_size size, uint8_t *input, uint8_t *output);

/* Both blocks in private memory, for a strategy that runs in no worker. */
batch_memory batch_memory_new(batch_size size);
void batch_memory_free(batch_memory *self);

static inline uint8_t *batch_memory_puzzle(const batch_memory *self, size_t index) {
    return self->puzzles + index * self->puzzle_size;
}

static inline uint8_t *batch_memory_board(const batch_memory *self, size_t index) {
    return self->boards + index * self->board_size;
}

void batch_memory_poison(const batch_memory *self, uint32_t count);

/* Copies the answers to a call of `count` boards in `steps` steps, but not the margins. */
void batch_memory_copy_answers(const batch_memory *to, const batch_memory *from, uint32_t count,
                               uint32_t steps);

bool batch_memory_margins_intact(const batch_memory *self, uint32_t count);
bool batch_memory_is_poison(const void *bytes, size_t size);
