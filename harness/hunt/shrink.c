#include "hunt/shrink.h"

#include "sudoku/pencilmarks.h"

#include <string.h>

static void copy_case(test_case *to, const test_case *from) {
    test_case_move(to, 0, from, 0, from->count);
    to->count = from->count;
    to->limit = from->limit;
    to->apart = from->apart;
}

static bool has_time(const shrinking *self) {
    return !self->solver->over && strategy_now(self->solver->setup.strategy) <= self->stop_at;
}

static test_case *start_try(shrinking *self) {
    copy_case(&self->next, self->best);
    return &self->next;
}

static bool differ_only_in_numbers(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, "0123456789");
        other += strspn(other, "0123456789");
        if (*one != *other || !*one) {
            return *one == *other;
        }
    }
}

/* Making a puzzle solvable or unsolvable changes the question, so then the reason must stay too. */
static bool is_same_fault(const shrinking *self, const fault *again) {
    const bool same_question = !self->next.known[again->index].solutions ==
                               !self->best->known[self->found->index].solutions;
    return same_question || again->kind == FAULT_TIMEOUT ||
           differ_only_in_numbers(again->found.reason, self->found->found.reason);
}

/* Keeps the changed copy if it still fails. */
static bool end_try(shrinking *self) {
    if (!has_time(self)) {
        return false;
    }
    if (self->solver->setup.strategy->traits.keeps_state) {
        checker_stop(self->solver);
    }
    const fault *again = &test_case_run(&self->next, self->solver)->fault;
    if (again->kind != self->found->kind || again->lost != self->found->lost ||
        !again->has_puzzle || !is_same_fault(self, again)) {
        return false;
    }
    copy_case(self->best, &self->next);
    *self->found = *again;
    return true;
}

static bool try_without(shrinking *self, uint32_t from, uint32_t count) {
    if (count == 0 || count == self->best->count || !has_time(self)) {
        return false;
    }
    test_case *next = start_try(self);
    test_case_move(next, from, next, from + count, next->count - from - count);
    next->count -= count;
    return end_try(self);
}

static void drop_puzzles(shrinking *self) {
    try_without(self, self->found->index + 1, self->best->count - self->found->index - 1);
    try_without(self, 0, self->found->index);
    for (uint32_t passing = 0; self->best->count - passing > 1;) { /* Bisect for the fewest. */
        const uint32_t middle = passing + (self->best->count - passing) / 2;
        passing = try_without(self, middle, self->best->count - middle) ? passing : middle;
    }
    for (uint32_t size = (self->best->count + 1) / 2; size > 0; size /= 2) {
        for (uint32_t from = 0; from + size <= self->best->count;) {
            from += try_without(self, from, size) ? 0 : size;
        }
    }
}

static void lower_limit(shrinking *self) {
    const uint64_t least = strategy_least_limit(self->solver->setup.strategy);
    for (uint64_t limit = least; limit <= 3 && limit < self->best->limit; limit++) {
        start_try(self)->limit = limit;
        end_try(self);
    }
}

/* Tries the case with some bytes of one puzzle replaced. */
static void try_change(shrinking *self, uint32_t index, size_t from, const void *bytes,
                       size_t length) {
    test_case *next = start_try(self);
    uint8_t *puzzle = test_case_puzzle(next, index);
    if (memcmp(puzzle + from, bytes, length) == 0) {
        return;
    }
    memcpy(puzzle + from, bytes, length);
    /* A huge limit was safe only while the puzzle had few solutions. */
    const known_count known = next->known[index] =
        judge_ask_reference(self->counter, puzzle, LESSER(next->limit, TEST_CASE_MOST_COUNTED));
    if (!known.undecided && known_suffices(known, next->limit) &&
        !(self->stays_unsolvable && known.solutions)) {
        end_try(self);
    }
}

/* Moves cells of one puzzle to their values in a board, in runs that halve in length. */
static void approach(shrinking *self, uint32_t index, const uint8_t *board) {
    const geometry shape = self->solver->setup.shape;
    const size_t cell_size = geometry_puzzle_size(shape) / shape.cells;
    uint8_t masks[PENCILMARK_SIZE];
    const uint8_t *goal = board;
    if (shape.pencilmarks) {
        pencilmarks_from_givens(board, masks);
        goal = masks;
    }
    for (uint32_t size = shape.cells; size > 0; size /= 2) {
        for (uint32_t from = 0; from < shape.cells && has_time(self); from += size) {
            try_change(self, index, from * cell_size, goal + from * cell_size,
                       LESSER(size, shape.cells - from) * cell_size);
        }
    }
}

static void put_candidates_back(shrinking *self, uint32_t index) {
    for (uint32_t choice = 0; choice < PENCILMARK_LENGTH && has_time(self); choice++) {
        const uint32_t cell = choice / 9;
        const uint32_t before = pencilmarks_get(test_case_puzzle(self->best, index), cell);
        const uint16_t mask = (uint16_t)(before | 1U << choice % 9);
        try_change(self, index, cell * sizeof mask, &mask, sizeof mask);
    }
}

/* Few clues are quick to read, and few blanks are quick to trace. */
static void simplify(shrinking *self, uint32_t index) {
    const geometry shape = self->solver->setup.shape;
    const uint8_t *puzzle = test_case_puzzle(self->best, index);
    uint8_t goal[MAX_CELLS] = {0};
    /* A puzzle that was meant to have no solution has one if no wrong clue was found for it. */
    self->stays_unsolvable &= !self->best->known[index].solutions;
    /* Opened up as it is, such a puzzle soon gets too hard to show unsolvable. Filled in from the
     * wrong answer, it has a short proof, which the opening up then keeps. */
    if (shape.pencilmarks && self->stays_unsolvable && self->found->has_grid &&
        verify_grid(shape, self->found->grid)) {
        approach(self, index, self->found->grid);
    }
    /* A clue that was needed at first may be spare once later ones are gone. */
    for (uint32_t before = UINT32_MAX; board_clues(shape, puzzle) < before;) {
        before = board_clues(shape, puzzle);
        approach(self, index, goal);
    }
    if (board_clues(shape, puzzle) > geometry_line_length(shape) / 2 &&
        reference_count(self->counter, puzzle, 1, goal) == 1) {
        approach(self, index, goal);
    } else if (shape.pencilmarks) {
        put_candidates_back(self, index);
    }
}

bool shrink_run(shrinking self) {
    const fault *found = self.found;
    self.next = test_case_new(self.solver->setup.shape, self.best->count);
    self.solver->reproducing = found->kind;
    self.solver->occasion = "met while another fault was being shrunk";
    self.stop_at = UINT64_MAX;
    start_try(&self);
    const bool repeats = end_try(&self);
    if (repeats) {
        self.solver->grace_ns = CHECKER_GRACE_NS;
        self.stop_at = strategy_now(self.solver->setup.strategy) + self.enough_ns;
        drop_puzzles(&self);
        lower_limit(&self);
    }
    /* A puzzle with fewer clues may be slow in its own right, which would not be the same hang. */
    if (repeats && found->kind != FAULT_TIMEOUT) {
        simplify(&self, found->index);
        lower_limit(&self);
    }
    self.solver->reproducing = FAULT_NONE;
    self.solver->occasion = NULL;
    test_case_free(&self.next);
    return repeats;
}
