#include "run/shrink.h"

#include "os/clock.h"

#include <string.h>

typedef struct shrinking {
    runner *at;
    reference *solver;
    probe *best;
    finding *first;
    probe next; /* a copy to change and try */
    uint64_t stop_at;
} shrinking;

static void copy_probe(probe *to, const probe *from, size_t cells) {
    *to = (probe){to->puzzles, to->known, from->count, from->limit, from->apart};
    memcpy(to->puzzles, from->puzzles, from->count * cells);
    memcpy(to->known, from->known, from->count * sizeof *from->known);
}

static probe *start_try(shrinking *self) {
    copy_probe(&self->next, self->best, self->at->shape.cells);
    return &self->next;
}

/* Keeps the changed copy if it still fails. */
static bool end_try(shrinking *self) {
    finding again;
    if (clock_now() > self->stop_at) {
        return false;
    }
    if (!self->at->program) {
        runner_stop(self->at);
    }
    test_case_run(self->at, &self->next, &again);
    if (again.aborted || again.kind != self->first->kind) {
        return false;
    }
    copy_probe(self->best, &self->next, self->at->shape.cells);
    *self->first = again;
    return true;
}

static bool try_without(shrinking *self, uint32_t from, uint32_t count) {
    const size_t cells = self->at->shape.cells;
    probe *next = start_try(self);
    const size_t after = next->count - from - count;
    memmove(next->puzzles + from * cells, next->puzzles + (from + count) * cells, after * cells);
    memmove(next->known + from, next->known + from + count, after * sizeof *next->known);
    next->count -= count;
    return next->count && end_try(self);
}

static void drop_puzzles(shrinking *self) {
    try_without(self, self->first->index + 1, self->best->count - self->first->index - 1);
    try_without(self, 0, self->first->index);
    for (uint32_t size = (self->best->count + 1) / 2; size > 0; size /= 2) {
        for (uint32_t from = 0; from + size <= self->best->count && self->best->count > size;) {
            from += try_without(self, from, size) ? 0 : size;
        }
    }
}

static void lower_limit(shrinking *self) {
    for (uint64_t limit = 1; limit <= 3 && limit < self->best->limit; limit++) {
        start_try(self)->limit = limit;
        end_try(self);
    }
}

/* Moves cells of one puzzle to their values in `goal`, in runs that halve in length. */
static void approach(shrinking *self, uint32_t index, const uint8_t *goal) {
    const uint32_t cells = self->at->shape.cells;
    for (uint32_t size = cells; size > 0; size /= 2) {
        for (uint32_t from = 0; from < cells && clock_now() < self->stop_at; from += size) {
            probe *next = start_try(self);
            uint8_t *puzzle = next->puzzles + (size_t)index * cells;
            const size_t length = LESSER(size, cells - from);
            if (memcmp(puzzle + from, goal + from, length) != 0) {
                memcpy(puzzle + from, goal + from, length);
                /* A huge limit was safe only while the puzzle had few solutions. */
                const uint64_t most = LESSER(next->limit, PROBE_MOST_COUNTED);
                next->known[index] = reference_count(self->solver, puzzle, most, NULL);
                if (next->known[index] < most ||
                    (next->known[index] == most && most == next->limit)) {
                    end_try(self);
                }
            }
        }
    }
}

/* Few clues are quick to read, and few blanks quick to trace. */
static void simplify(shrinking *self, uint32_t index) {
    const geometry shape = self->at->shape;
    const uint8_t *puzzle = self->best->puzzles + (size_t)index * shape.cells;
    uint8_t goal[MAX_CELLS] = {0};
    approach(self, index, goal);
    if (board_clues(shape, puzzle) > shape.cells / 2 &&
        reference_count(self->solver, puzzle, 1, goal) == 1) {
        approach(self, index, goal);
    }
}

bool shrink_failure(runner *at, reference *solver, probe *asked, finding *first,
                    uint64_t enough_ns) {
    shrinking self = {at,
                      solver,
                      asked,
                      first,
                      {.puzzles = mem_alloc(asked->count, at->shape.cells),
                       .known = mem_alloc(asked->count, sizeof *asked->known)},
                      clock_now() + enough_ns};
    start_try(&self);
    const bool repeats = end_try(&self);
    if (repeats) {
        drop_puzzles(&self);
        lower_limit(&self);
        simplify(&self, first->index);
        lower_limit(&self);
    }
    free(self.next.puzzles);
    free(self.next.known);
    return repeats;
}
