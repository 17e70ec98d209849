#include "worker/function.h"

#include "base/memory.h"
#include "protocol/batch_memory.h"

#include <string.h>

enum { CELLS = 81, SLOT = 96, ENDING = sizeof "\r\n" };

/* A pencilmark puzzle has a character for each digit of each cell. */
enum { DIGITS = 9, PENCILMARK_LENGTH = CELLS * DIGITS, PENCILMARK_SLOT = 768 };

static size_t puzzle_slot(const function_solver *self) {
    return self->pencilmarks ? PENCILMARK_SLOT : SLOT;
}

static void write_givens(const uint8_t *restrict board, char *restrict text) {
    for (size_t cell = 0; cell < CELLS; cell++) {
        text[cell] = (char)(board[cell] ? '0' + board[cell] : '.');
    }
    memset(text + CELLS, 0, SLOT - CELLS);
}

static void write_candidates(const uint16_t *masks, char *restrict text) {
    for (size_t cell = 0; cell < CELLS; cell++) {
        for (size_t digit = 0; digit < DIGITS; digit++) {
            text[cell * DIGITS + digit] = (char)(masks[cell] >> digit & 1 ? '1' + digit : '.');
        }
    }
    memset(text + PENCILMARK_LENGTH, 0, PENCILMARK_SLOT - PENCILMARK_LENGTH);
}

void function_reserve(function_solver *self, uint32_t capacity) {
    /* One slot more, for solvers that read whole vectors. */
    self->puzzles = mem_resize(self->puzzles, capacity + 1, puzzle_slot(self));
    self->solutions = mem_resize(self->solutions, capacity + 1, SLOT);
}

void function_prepare(const function_solver *self, const sbench_solve_batch *batch) {
    memset(self->solutions, BATCH_POISON, (size_t)batch->count * SLOT);
    for (size_t i = 0; i < batch->count; i++) {
        char *text = self->puzzles + i * puzzle_slot(self);
        if (self->pencilmarks) {
            write_candidates((const uint16_t *)(const void *)batch->puzzles + i * CELLS, text);
        } else {
            write_givens(batch->puzzles + i * CELLS, text);
        }
        /* Some solvers copy the 81 characters there, and then read them as a string. */
        self->solutions[i * SLOT + CELLS] = '\0';
    }
}

void function_solve(const function_solver *self, const sbench_solve_batch *batch) {
    const size_t slot = puzzle_slot(self);
    for (size_t i = 0; i < batch->count; i++) {
        size_t guesses = 0;
        batch->counts[i] = self->call(self->puzzles + i * slot, batch->limit, self->flags,
                                      self->solutions + i * SLOT, &guesses);
        batch->counters[0] += guesses;
    }
}

bool function_collect(const function_solver *self, const sbench_solve_batch *batch) {
    bool within = true;
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *restrict text = (const uint8_t *)self->solutions + i * SLOT;
        uint8_t *restrict board = batch->solutions + i * CELLS;
        for (size_t cell = 0; cell < CELLS; cell++) {
            const uint8_t digit = (uint8_t)(text[cell] - '0');
            const uint8_t other = text[cell] == '.' ? 0 : UINT8_MAX;
            board[cell] = text[cell] == BATCH_POISON ? BATCH_POISON : digit <= 9 ? digit : other;
        }
        within &= batch_memory_is_poison(text + CELLS + ENDING, SLOT - CELLS - ENDING);
    }
    return within;
}
