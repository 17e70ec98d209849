#include "worker/function.h"

#include "base/memory.h"
#include "protocol/batch_memory.h"

#include <string.h>

enum { CELLS = 81, SLOT = 96, ENDING = sizeof "\r\n" };

void function_reserve(function_solver *self, uint32_t capacity) {
    /* One slot more, for solvers that read whole vectors. */
    self->puzzles = mem_resize(self->puzzles, capacity + 1, SLOT);
    self->solutions = mem_resize(self->solutions, capacity + 1, SLOT);
}

void function_prepare(const function_solver *self, const sbench_solve_batch *batch) {
    memset(self->solutions, BATCH_POISON, (size_t)batch->count * SLOT);
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *restrict board = batch->puzzles + i * CELLS;
        char *restrict text = self->puzzles + i * SLOT;
        for (size_t cell = 0; cell < CELLS; cell++) {
            text[cell] = (char)(board[cell] ? '0' + board[cell] : '.');
        }
        memset(text + CELLS, 0, SLOT - CELLS);
        /* Some solvers copy the 81 characters there, and then read them as a string. */
        self->solutions[i * SLOT + CELLS] = '\0';
    }
}

void function_solve(const function_solver *self, const sbench_solve_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        size_t guesses = 0;
        batch->counts[i] = self->call(self->puzzles + i * SLOT, batch->limit, self->flags,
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
