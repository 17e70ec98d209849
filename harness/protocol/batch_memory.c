#include "protocol/batch_memory.h"

#include "base/memory.h"

#include <string.h>

static size_t numbers_size(uint32_t capacity) {
    return ((size_t)capacity * sizeof(uint64_t) + 63) / 64 * 64;
}

static size_t boards_offset(uint32_t capacity) {
    return 2 * numbers_size(capacity) + 4 * (size_t)BATCH_MARGIN;
}

size_t batch_memory_input_size(batch_size size) {
    return (size_t)size.capacity * size.puzzle_size + BATCH_MARGIN;
}

size_t batch_memory_output_size(batch_size size) {
    return boards_offset(size.capacity) + (size_t)size.capacity * size.board_size + BATCH_MARGIN;
}

batch_memory batch_memory_lay_out(batch_size size, uint8_t *input, uint8_t *output) {
    uint64_t *progress = (void *)output;
    uint64_t *times = progress + BATCH_MARGIN / sizeof *progress;
    uint64_t *counts = times + (numbers_size(size.capacity) + BATCH_MARGIN) / sizeof *times;
    uint8_t *boards = output + boards_offset(size.capacity);
    return (batch_memory){size.puzzle_size, size.board_size, input, progress, times,
                          counts,           boards};
}

batch_memory batch_memory_new(batch_size size) {
    return batch_memory_lay_out(size, mem_alloc(batch_memory_input_size(size), 1),
                                mem_alloc(batch_memory_output_size(size), 1));
}

void batch_memory_free(batch_memory *self) {
    free(self->puzzles);
    free((void *)self->progress);
}

static void poison(void *answers, size_t size) {
    memset((uint8_t *)answers - BATCH_MARGIN, BATCH_POISON, size + 2 * (size_t)BATCH_MARGIN);
}

void batch_memory_poison(const batch_memory *self, uint32_t count) {
    *self->progress = 0;
    poison(self->counts, count * sizeof *self->counts);
    poison(self->boards, (size_t)count * self->board_size);
}

void batch_memory_copy_answers(const batch_memory *to, const batch_memory *from, uint32_t count,
                               uint32_t steps) {
    *to->progress = *from->progress;
    memcpy(to->times, from->times, steps * sizeof *to->times);
    memcpy(to->counts, from->counts, count * sizeof *to->counts);
    memcpy(to->boards, from->boards, (size_t)count * to->board_size);
}

bool batch_memory_is_poison(const void *bytes, size_t size) {
    uint8_t changed = 0;
    for (size_t i = 0; i < size; i++) {
        changed |= ((const uint8_t *)bytes)[i] ^ BATCH_POISON;
    }
    return !changed;
}

static bool margins_intact(const void *answers, size_t size) {
    const uint8_t *start = answers;
    return batch_memory_is_poison(start - BATCH_MARGIN, BATCH_MARGIN) &&
           batch_memory_is_poison(start + size, BATCH_MARGIN);
}

bool batch_memory_margins_intact(const batch_memory *self, uint32_t count) {
    return margins_intact(self->counts, count * sizeof *self->counts) &&
           margins_intact(self->boards, (size_t)count * self->board_size);
}
