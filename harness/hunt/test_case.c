#include "hunt/test_case.h"

#include <string.h>

test_case test_case_new(geometry shape, uint32_t capacity) {
    return (test_case){.puzzle_size = geometry_puzzle_size(shape),
                       .puzzles = mem_alloc(capacity, geometry_puzzle_size(shape)),
                       .known = mem_alloc(capacity, sizeof(known_count))};
}

void test_case_free(test_case *self) {
    free(self->puzzles);
    free(self->known);
}

void test_case_move(test_case *to, uint32_t place, const test_case *from, uint32_t first,
                    uint32_t count) {
    memmove(test_case_puzzle(to, place), test_case_puzzle(from, first),
            (size_t)count * to->puzzle_size);
    memmove(to->known + place, from->known + first, count * sizeof *to->known);
}

const call_report *test_case_run(const test_case *self, checker *solver) {
    if (!solver->over) {
        memcpy(solver->memory->puzzles, self->puzzles, (size_t)self->count * self->puzzle_size);
    }
    const call_request call = {
        .count = self->count, .step = self->apart ? 1 : self->count, .limit = self->limit};
    return checker_call(solver, call, &(answer_key){.known = self->known, .count = self->count});
}
