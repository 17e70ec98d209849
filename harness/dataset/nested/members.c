#include "dataset/nested/members.h"

#include <string.h>

enum { MAX_BACKLOG_BYTES = 15 << 20 };

/* The nth solution that stands without a puzzle belongs to the nth puzzle that stands alone. */
static void add_unpaired(puzzle_sink *sink, backlog *unpaired, const member *next, uint64_t count) {
    const size_t cells = sink->shape.cells;
    const size_t entry_size = cells + sizeof(uint64_t);
    const bool is_solution = role_is_solution(next->role);
    buffer *entries = &unpaired->entries;
    unpaired->of_solutions = entries->length ? unpaired->of_solutions : is_solution;
    const uint8_t *other = NULL;
    if (unpaired->of_solutions != is_solution && unpaired->matched < entries->length) {
        other = (const uint8_t *)entries->data + unpaired->matched;
        unpaired->matched += entry_size;
    }
    uint64_t index = NO_INDEX;
    if (!is_solution) {
        index = sink_add_record(sink, (record){next->line, next->board, other, count});
    } else if (other) {
        memcpy(&index, other + cells, sizeof index);
        sink_late_solution(sink, next->line, index, other, next->board);
    }
    if (unpaired->of_solutions == is_solution && !unpaired->overflowed) {
        buffer_add(entries, next->board, cells);
        buffer_add(entries, &index, sizeof index);
        unpaired->overflowed = entries->length > MAX_BACKLOG_BYTES / cells * entry_size;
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
        add_unpaired(sink, unpaired, &self->held[i], NO_NUMBER);
    }
    self->count = 0;
    add_unpaired(sink, unpaired, next, NO_NUMBER);
}

bool members_are_several(const members *self, const puzzle_sink *sink) {
    return self->many || self->count > 2 ||
           (self->count == 2 &&
            sink_is_full(sink, self->held[0].board) == sink_is_full(sink, self->held[1].board));
}

void members_close(members *self, puzzle_sink *sink, backlog *unpaired) {
    const member *puzzle = NULL;
    const member *solution = NULL;
    for (EACH(board, self->held, self->count)) {
        if (role_is_solution(board->role) ||
            (!role_is_puzzle(board->role) && sink_is_full(sink, board->board))) {
            solution = board;
        } else {
            puzzle = board;
        }
    }
    if (self->damaged && self->count == 1 && (solution || role_is_puzzle(puzzle->role))) {
        return; /* it is the puzzle or the solution of a damaged record */
    }
    if (self->count == 2 && puzzle && solution) {
        sink_add_record(sink,
                        (record){puzzle->line, puzzle->board, solution->board, self->solutions});
        return;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        add_unpaired(sink, unpaired, &self->held[i],
                     self->count == 1 ? self->solutions : NO_NUMBER);
    }
}
