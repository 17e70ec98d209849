/* Judging the answers of a solver's call. */
#include "check/checker_parts.h"

#include <string.h>

static void note_solved(const checker *self, uint32_t index, uint32_t count) {
    uint32_t place = checker_place(self, index);
    for (; self->key.solved && count; place = 0) {
        const uint32_t part = LESSER(count, self->key.count - place);
        memset(self->key.solved + place, true, part);
        count -= part;
    }
}

/* How many of the first answers are valid solutions at limit 1. That is the usual case, and it
 * needs neither reasons nor the reference solver. */
static uint32_t count_plain_solutions(const checker *self) {
    const batch_memory memory = *self->memory;
    const geometry shape = self->setup.shape;
    const uint32_t most =
        self->runner->call.limit == 1 && !self->last.bad_output_line ? self->report.answered : 0;
    uint32_t count = 0;
    while (count < most && memory.counts[count] == 1 &&
           verify_solution(shape, batch_memory_puzzle(&memory, count),
                           batch_memory_board(&memory, count))) {
        count++;
    }
    return count;
}

static known_count work_out_count(checker *self, const answer *given) {
    const known_count known =
        judge_ask_reference(checker_reference(self), given->puzzle, given->limit);
    /* The arbiter cannot vouch for itself, and in `solve` no other solver needs its answer. */
    if (self->setup.purpose == CHECK_TO_USE && arbiter_is(self->setup.strategy)) {
        return known;
    }
    return arbiter_ask(&self->arbiter, self->setup.shape, given->puzzle, given->limit, known);
}

/* Rules on a count that goes against known = unique, once the reference solver has had its say.
 * If the key is what is wrong, answers have been accepted by it, so the run cannot go on. */
static ruling settle_dispute(checker *self, answer given, uint32_t place, fault *found) {
    known_count *vouched = &self->key.known[place];
    const uint64_t start = strategy_now(self->setup.strategy);
    const answer question = {.puzzle = given.puzzle, .limit = 2};
    const known_count known = vouched->undecided ? *vouched : work_out_count(self, &question);
    self->reference_ns += strategy_now(self->setup.strategy) - start;
    if (known.solutions > 1 || (known.exact && !known.solutions)) {
        OUTCOME_SET(&self->end, OUTCOME_ABORTED,
                    "the dataset %s has known = unique, but its puzzle at line %ju has %s",
                    self->setup.entry->dataset, (uintmax_t)self->key.lines[place],
                    known.solutions ? "several solutions" : "no solution");
        self->over = true;
        return RULING_UNVERIFIED;
    }
    if (!known.undecided) {
        *vouched = known;
        return judge_count(&given, known, &found->found);
    }
    vouched->undecided = found->refuted = true;
    flaw_set(&found->found, "counted %ju solutions, but the dataset has known = unique",
             (uintmax_t)given.count);
    return RULING_WRONG;
}

static ruling rule_on_count(checker *self, answer given, fault *found) {
    const answer_key *key = &self->key;
    const uint32_t place = checker_place(self, found->index);
    if (self->setup.purpose == CHECK_TO_USE) {
        if (given.count) {
            return RULING_RIGHT;
        }
        given.limit = 1;
    }
    if (key->known[place].vouched && given.count != 1) {
        return checker_aborted(self) ? RULING_UNVERIFIED
                                     : settle_dispute(self, given, place, found);
    }
    if (!known_suffices(key->known[place], given.limit) && !checker_interrupted(self)) {
        const uint64_t start = strategy_now(self->setup.strategy);
        key->known[place] = work_out_count(self, &given);
        self->reference_ns += strategy_now(self->setup.strategy) - start;
    }
    const bool solved = key->solved && key->solved[place];
    const known_count known = arbiter_admit(self->setup.strategy, key->known[place], solved);
    const ruling verdict = judge_count(&given, known, &found->found);
    if (verdict == RULING_UNVERIFIED && !given.count && solved) {
        flaw_set(&found->found, ANSWER_REFUTED);
        found->refuted = true;
        return RULING_WRONG;
    }
    if (verdict == RULING_UNVERIFIED && !given.count && key->denied) {
        key->denied[place]++;
    }
    return verdict;
}

/* Returns whether the answer is free of faults. `found` is room for one. */
static bool check_answer(checker *self, uint32_t index, fault *found) {
    const uint64_t limit = self->runner->call.limit;
    const bool has_grid = limit == 1 || !self->setup.strategy->traits.counts_only;
    const answer given = {batch_memory_puzzle(self->memory, index),
                          has_grid ? batch_memory_board(self->memory, index) : NULL,
                          self->memory->counts[index], limit};
    found->index = index;
    found->kind = FAULT_WRONG_ANSWER;
    ruling verdict = judge_grid(self->setup.shape, &given, &found->found);
    if (verdict < RULING_GAVE_UP && given.count && has_grid) {
        note_solved(self, index, 1);
    }
    if (verdict == RULING_UNVERIFIED) {
        verdict = rule_on_count(self, given, found);
    }
    if (verdict != RULING_WRONG) {
        found->kind = verdict == RULING_GAVE_UP ? FAULT_GAVE_UP : FAULT_NONE;
    }
    if (record_ruling(self, found)) {
        *found = (fault){0};
        return false;
    }
    self->report.verified += verdict == RULING_RIGHT;
    self->setup.entry->unverified += verdict == RULING_UNVERIFIED && !checker_aborted(self);
    return true;
}

/* An answer that came after the timeout, but before the deadline ended the worker, is late too. */
static void find_late_answers(checker *self) {
    const uint64_t timeout_ns = self->setup.settings.timeout_ns;
    if (self->runner->call.step > 1 || !timeout_ns || self->report.ns <= timeout_ns) {
        return;
    }
    for (uint32_t i = 0; i < self->report.answered; i++) {
        if (self->memory->times[i] > timeout_ns) {
            fault late = checker_describe_loss(self, NULL, i);
            record_fault(self, &late);
        }
    }
}

void check_answers(checker *self) {
    self->report.verified = count_plain_solutions(self);
    note_solved(self, 0, self->report.verified);
    fault found = {0};
    for (uint32_t i = self->report.verified; i < self->report.answered; i++) {
        if (!check_answer(self, i, &found) && self->setup.purpose == CHECK_TO_USE) {
            break;
        }
    }
    find_late_answers(self);
}
