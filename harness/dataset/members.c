#include "dataset/members.h"

#include <string.h>

enum { MAX_BACKLOG_BYTES = 15 << 20 };

void backlog_clear(backlog *self) {
    if (self->boards.length) {
        buffer_cut(&self->boards, 0);
    }
    if (self->indices.length) {
        buffer_cut(&self->indices, 0);
    }
    self->matched = 0;
    self->overflowed = false;
}

static bool is_solution(const member *board) {
    return board->role == ROLE_SOLUTION || board->role == ROLE_SOLUTIONS;
}

static bool is_puzzle(const member *board) {
    return board->role == ROLE_PUZZLE || board->role == ROLE_BOARD;
}

/* The nth solution on its own belongs to the nth puzzle on its own. */
static void pass_on(harvest *out, backlog *waiting, const member *next, uint64_t count) {
    const size_t cells = out->shape.cells;
    const uint8_t *other = NULL;
    if (!waiting->boards.length) {
        waiting->of_solutions = is_solution(next);
    }
    if (waiting->of_solutions == is_solution(next)) {
        waiting->overflowed |= waiting->boards.length > MAX_BACKLOG_BYTES;
        buffer_add(&waiting->boards, next->board, waiting->overflowed ? 0 : cells);
    } else if (waiting->matched < waiting->boards.length) {
        other = (const uint8_t *)waiting->boards.data + waiting->matched;
        waiting->matched += cells;
    }
    uint64_t index = NO_INDEX;
    if (!is_solution(next)) {
        index = harvest_record(out, (record){next->line, next->board, other, count});
        if (!waiting->of_solutions && !waiting->overflowed) {
            buffer_add(&waiting->indices, &index, sizeof index);
        }
    } else if (other) {
        memcpy(&index, waiting->indices.data + (waiting->matched / cells - 1) * sizeof index,
               sizeof index);
        harvest_late_solution(out, next->line, index, other, next->board);
    }
}

void members_add(members *self, harvest *out, backlog *waiting, const member *next, bool listed) {
    if (!self->many && !listed && self->count < COUNT_OF(self->held)) {
        self->held[self->count++] = *next;
        return;
    }
    self->many = true;
    for (uint32_t i = 0; i < self->count; i++) {
        pass_on(out, waiting, &self->held[i], NO_COUNT);
    }
    self->count = 0;
    pass_on(out, waiting, next, NO_COUNT);
}

bool members_are_several(const members *self, const harvest *out) {
    return self->many || self->count > 2 ||
           (self->count == 2 &&
            harvest_is_full(out, self->held[0].board) == harvest_is_full(out, self->held[1].board));
}

void members_close(members *self, harvest *out, backlog *waiting) {
    const member *puzzle = NULL;
    const member *solution = NULL;
    uint32_t puzzles = 0;
    uint32_t solutions = 0;
    for (const member *board = self->held; board < self->held + self->count; board++) {
        if (is_solution(board) || (!is_puzzle(board) && harvest_is_full(out, board->board))) {
            solution = board;
            solutions++;
        } else {
            puzzle = board;
            puzzles++;
        }
    }
    if (self->spoiled && self->count == 1 && (solution || is_puzzle(puzzle))) {
        return; /* the other half of a damaged record */
    }
    if (puzzles == 1 && solutions == 1) {
        harvest_record(out,
                       (record){puzzle->line, puzzle->board, solution->board, self->solutions});
        return;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        pass_on(out, waiting, &self->held[i], self->count == 1 ? self->solutions : NO_COUNT);
    }
}
