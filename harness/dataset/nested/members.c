#include "dataset/nested/members.h"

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
static void add_unpaired(puzzle_sink *sink, backlog *unpaired, const member *next, uint64_t count) {
    const size_t cells = sink->shape.cells;
    const uint8_t *other = NULL;
    if (!unpaired->boards.length) {
        unpaired->of_solutions = is_solution(next);
    }
    if (unpaired->of_solutions == is_solution(next)) {
        unpaired->overflowed |= unpaired->boards.length > MAX_BACKLOG_BYTES;
        buffer_add(&unpaired->boards, next->board, unpaired->overflowed ? 0 : cells);
    } else if (unpaired->matched < unpaired->boards.length) {
        other = (const uint8_t *)unpaired->boards.data + unpaired->matched;
        unpaired->matched += cells;
    }
    uint64_t index = NO_INDEX;
    if (!is_solution(next)) {
        index = sink_add_record(sink, (record){next->line, next->board, other, count});
        if (!unpaired->of_solutions && !unpaired->overflowed) {
            buffer_add(&unpaired->indices, &index, sizeof index);
        }
    } else if (other) {
        memcpy(&index, unpaired->indices.data + (unpaired->matched / cells - 1) * sizeof index,
               sizeof index);
        sink_late_solution(sink, next->line, index, other, next->board);
    }
}

void members_add(members *self, puzzle_sink *sink, backlog *unpaired, const member *next,
                 bool listed) {
    if (!self->many && !listed && self->count < COUNT_OF(self->held)) {
        self->held[self->count++] = *next;
        return;
    }
    self->many = true;
    for (uint32_t i = 0; i < self->count; i++) {
        add_unpaired(sink, unpaired, &self->held[i], NO_COUNT);
    }
    self->count = 0;
    add_unpaired(sink, unpaired, next, NO_COUNT);
}

bool members_are_several(const members *self, const puzzle_sink *sink) {
    return self->many || self->count > 2 ||
           (self->count == 2 &&
            sink_is_full(sink, self->held[0].board) == sink_is_full(sink, self->held[1].board));
}

void members_close(members *self, puzzle_sink *sink, backlog *unpaired) {
    const member *puzzle = NULL;
    const member *solution = NULL;
    uint32_t puzzles = 0;
    uint32_t solutions = 0;
    for (const member *board = self->held; board < self->held + self->count; board++) {
        if (is_solution(board) || (!is_puzzle(board) && sink_is_full(sink, board->board))) {
            solution = board;
            solutions++;
        } else {
            puzzle = board;
            puzzles++;
        }
    }
    if (self->damaged && self->count == 1 && (solution || is_puzzle(puzzle))) {
        return; /* the other half of a damaged record */
    }
    if (puzzles == 1 && solutions == 1) {
        sink_add_record(sink,
                        (record){puzzle->line, puzzle->board, solution->board, self->solutions});
        return;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        add_unpaired(sink, unpaired, &self->held[i], self->count == 1 ? self->solutions : NO_COUNT);
    }
}
