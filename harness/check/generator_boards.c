/* Judging the boards of a generator's call. The first pass has every claim checked. Later passes
 * use the same seed, so they must repeat it board for board. */
#include "check/checker_parts.h"

#include "check/claims.h"

_Static_assert(PLAN_MAX_COUNT < BOARD_SET_CAPACITY, "a generator's pass must fit a board set");

/* For a board that the reference solver cannot count. Whether it is minimal stays unverified. */
static ruling ask_arbiter(checker *self, const uint8_t *board, uint64_t *solutions, flaw *found) {
    const sbench_instance *claims = &self->instance->declared;
    const known_count known =
        arbiter_ask(&self->arbiter, self->setup.shape, board, 2, (known_count){.undecided = true});
    *solutions = known.undecided ? REFERENCE_UNDECIDED : known.solutions;
    const ruling verdict = claims_check_count(claims, *solutions, found);
    return verdict == RULING_RIGHT && claims->claims & SBENCH_CLAIM_MINIMAL ? RULING_UNVERIFIED
                                                                            : verdict;
}

static ruling check_solutions(checker *self, const uint8_t *board, flaw *found) {
    const uint64_t start = strategy_now(self->setup.strategy);
    uint64_t solutions = 0;
    ruling verdict = claims_check_solutions(self->setup.shape, &self->instance->declared, board,
                                            checker_reference(self), &solutions, found);
    if (solutions == REFERENCE_UNDECIDED) {
        verdict = ask_arbiter(self, board, &solutions, found);
    }
    self->made.unique += solutions == 1;
    self->reference_ns += strategy_now(self->setup.strategy) - start;
    return verdict;
}

static ruling check_new_board(checker *self, const uint8_t *board, flaw *found) {
    const geometry shape = self->setup.shape;
    const sbench_instance *claims = &self->instance->declared;
    board_log *made = &self->made;
    const uint32_t twin = board_set_add(&made->boards, shape, board);
    if (!claims_check_board(shape, claims, board, found)) {
        return RULING_WRONG;
    }
    if (twin && claims->claims & SBENCH_CLAIM_DISTINCT) {
        flaw_set(found, "board %zu repeats board %u", made->boards.count, twin);
        return RULING_WRONG;
    }
    const bool full = claims->claims & SBENCH_CLAIM_FULL;
    const uint32_t clues = full ? shape.cells : board_clues(shape, board);
    made->min_clues = made->boards.count == 1 ? clues : LESSER(made->min_clues, clues);
    made->max_clues = GREATER(made->max_clues, clues);
    return full ? RULING_RIGHT : check_solutions(self, board, found);
}

static ruling check_board(checker *self, uint64_t number, const uint8_t *board, flaw *found) {
    const geometry shape = self->setup.shape;
    if (self->setup.purpose == CHECK_TO_USE) {
        return claims_check_board(shape, &self->instance->declared, board, found) ? RULING_RIGHT
                                                                                  : RULING_WRONG;
    }
    if (number == self->made.boards.count) {
        return check_new_board(self, board, found);
    }
    if (!board_set_matches(&self->made.boards, number, shape, board)) {
        flaw_set(found, "made another board than before from the same seed");
        return RULING_WRONG;
    }
    return RULING_RIGHT;
}

void check_boards(checker *self) {
    const strategy *generator = self->setup.strategy;
    const uint64_t first = generator->traits.keeps_state ? self->runner->call.first : 0;
    if (!generator->traits.keeps_state) { /* It may seed itself, so each call is a first pass. */
        board_set_free(&self->made.boards);
        self->made = (board_log){0};
    }
    const bool printed = generator->backend->runner->locate != NULL;
    fault found = {0};
    for (uint32_t i = 0; i < self->report.answered; i++) {
        const ruling verdict =
            check_board(self, first + i, batch_memory_board(self->memory, i), &found.found);
        found.index = i;
        found.kind = verdict == RULING_WRONG ? FAULT_WRONG_ANSWER : FAULT_NONE;
        if ((found.kind || printed) && record_ruling(self, &found)) {
            return;
        }
        self->report.verified += verdict == RULING_RIGHT;
        self->setup.entry->unverified += verdict == RULING_UNVERIFIED;
        if (self->setup.purpose != CHECK_TO_USE && checker_interrupted(self)) {
            return;
        }
    }
}

/* Most generators write in order, so the first board that is unwritten takes the blame. The whole
 * step counts as covered, since a lower bound must not charge one board with the time of all. */
void check_lost_boards(checker *self) {
    const call_request *call = &self->runner->call;
    uint32_t index = self->report.answered;
    while (index + 1 < call->count &&
           !batch_memory_is_poison(batch_memory_board(self->memory, index),
                                   self->memory->board_size)) {
        index++;
    }
    fault loss = checker_describe_loss(self, &self->last, index);
    record_fault(self, &loss);
    self->report.covered = LESSER(self->report.answered + call->step, call->count);
}
