/* A *choice* is a digit in a cell. A *rule* is a set of choices of which exactly one must be taken:
 * those of a cell, or those of a digit in a row, column or box. The search keeps a tally of each
 * rule's remaining choices, takes forced ones, and otherwise branches on the rule with the lowest
 * tally for its weight. A rule gains weight whenever it runs empty, which draws the search to the
 * contradiction of an unsolvable sparse puzzle instead of letting it wander the open cells. */
#include "sudoku/reference.h"

#include "base/memory.h"
#include "sudoku/pencilmarks.h"

#include <string.h>

enum {
    MAX_RULES = 4 * MAX_CELLS,
    MAX_CHOICES = MAX_CELLS * MAX_SIDE,
    MET = 64,       /* added to the tally of a rule that has its choice */
    TAKEN = 0x8000, /* marks a trail entry as a choice taken, not one struck out */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    MAX_WORK = 300000, /* instrumented, the usual amount takes so long that it looks like a hang */
#else
    MAX_WORK = 300000000, /* in choices struck out and rules scanned */
#endif
    PENCILMARK_WORK = MAX_WORK / 1000, /* what each pencilmark puzzle adds to the allowance */
};

struct reference {
    geometry shape;
    uint16_t rules_of[MAX_CHOICES][4];
    uint16_t choices_of[MAX_RULES][MAX_SIDE];

    uint8_t tally[MAX_RULES];
    uint32_t weight[MAX_RULES];
    bool struck[MAX_CHOICES];
    uint8_t board[MAX_CELLS];
    uint16_t trail[MAX_CHOICES + MAX_CELLS]; /* what to undo */
    uint32_t trail_length;
    uint16_t tight[2 * MAX_RULES + 1]; /* rules whose tally fell to one or to none */
    uint32_t tight_count;

    uint64_t limit;
    uint64_t found;
    uint64_t work;
    uint64_t max_work;
    uint8_t *solution;
};

reference *reference_new(geometry shape) {
    reference *solver = mem_alloc(1, sizeof *solver);
    solver->shape = shape;
    solver->max_work = MAX_WORK;
    const uint32_t side = shape.side;
    for (uint32_t choice = 0; choice < shape.cells * side; choice++) {
        const uint32_t cell = choice / side;
        const uint32_t digit = choice % side;
        const uint32_t rules[4] = {cell, cell / side * side + digit, cell % side * side + digit,
                                   geometry_box(shape, cell / side, cell % side) * side + digit};
        for (uint32_t kind = 0; kind < 4; kind++) {
            const uint32_t rule = kind * shape.cells + rules[kind];
            solver->rules_of[choice][kind] = (uint16_t)rule;
            solver->choices_of[rule][solver->tally[rule]++] = (uint16_t)choice;
        }
    }
    return solver;
}

void reference_free(reference *solver) {
    free(solver);
}

static inline void strike(reference *solver, uint16_t choice) {
    uint32_t tight_count = solver->tight_count;
    solver->struck[choice] = true;
    solver->trail[solver->trail_length++] = choice;
    for (int kind = 0; kind < 4; kind++) {
        const uint16_t rule = solver->rules_of[choice][kind];
        solver->tight[tight_count] = rule;
        tight_count += --solver->tally[rule] <= 1;
    }
    solver->tight_count = tight_count;
}

static void take(reference *solver, uint16_t choice) {
    const uint32_t side = solver->shape.side;
    const uint16_t *rules = solver->rules_of[choice];
    solver->board[rules[0]] = (uint8_t)(choice - rules[0] * side + 1);
    solver->trail[solver->trail_length++] = choice | TAKEN;
    for (int kind = 0; kind < 4; kind++) {
        solver->tally[rules[kind]] += MET;
    }
    for (int kind = 0; kind < 4; kind++) {
        uint16_t alternatives[MAX_SIDE] = {0};
        uint32_t count = 0;
        for (uint32_t i = 0; i < side; i++) {
            alternatives[count] = solver->choices_of[rules[kind]][i];
            count += !solver->struck[alternatives[count]];
        }
        for (uint32_t i = 0; i < count; i++) {
            strike(solver, alternatives[i]);
        }
    }
    solver->work += side;
}

static void undo(reference *solver, uint32_t trail_length) {
    solver->tight_count = 0;
    solver->work += solver->trail_length - trail_length;
    while (solver->trail_length > trail_length) {
        const uint16_t entry = solver->trail[--solver->trail_length];
        const uint16_t choice = entry & (TAKEN - 1);
        const uint8_t change = entry & TAKEN ? (uint8_t)-MET : 1;
        solver->struck[choice] = false;
        for (int kind = 0; kind < 4; kind++) {
            solver->tally[solver->rules_of[choice][kind]] += change;
        }
    }
}

static uint16_t first_choice(const reference *solver, uint32_t rule) {
    const uint16_t *choice = solver->choices_of[rule];
    while (solver->struck[*choice]) {
        choice++;
    }
    return *choice;
}

/* Takes every forced choice. False on a contradiction. */
static bool propagate(reference *solver) {
    while (solver->tight_count) {
        const uint16_t rule = solver->tight[--solver->tight_count];
        if (solver->tally[rule] == 0) {
            solver->weight[rule]++;
            return false;
        }
        if (solver->tally[rule] == 1) {
            take(solver, first_choice(solver, rule));
        }
    }
    return true;
}

/* The open rule to branch on, or MAX_RULES if all are met. */
static uint32_t pick_rule(reference *solver) {
    uint32_t best = MAX_RULES;
    uint64_t best_cost = 1;
    uint64_t best_weight = 0;
    for (uint32_t rule = 0; rule < 4 * solver->shape.cells; rule++) {
        const uint64_t tally = solver->tally[rule];
        const uint64_t weight = tally < MET ? solver->weight[rule] + 1U : 0;
        if (weight * best_cost > best_weight * (tally - 1) * tally) {
            best = rule;
            best_cost = (tally - 1) * tally;
            best_weight = weight;
        }
    }
    solver->work += solver->shape.cells;
    return best;
}

/* Each level takes a choice and descends, then strikes that choice out and picks again. */
static void search(reference *solver) {
    while (solver->found < solver->limit && solver->work < solver->max_work && propagate(solver)) {
        const uint32_t rule = pick_rule(solver);
        if (rule == MAX_RULES) {
            if (solver->found++ == 0 && solver->solution) {
                memcpy(solver->solution, solver->board, solver->shape.cells);
            }
            return;
        }
        const uint16_t choice = first_choice(solver, rule);
        const uint32_t before = solver->trail_length;
        take(solver, choice);
        search(solver);
        undo(solver, before);
        strike(solver, choice);
    }
}

/* False if two of them conflict. */
static bool take_givens(reference *solver, const uint8_t *puzzle) {
    for (uint32_t cell = 0; cell < solver->shape.cells; cell++) {
        if (puzzle[cell]) {
            const uint16_t choice = (uint16_t)(cell * solver->shape.side + puzzle[cell] - 1);
            if (solver->struck[choice]) {
                return false;
            }
            take(solver, choice);
        }
    }
    return true;
}

static void strike_ruled_out(reference *solver, const uint8_t *puzzle) {
    const uint32_t side = solver->shape.side;
    for (uint32_t choice = 0; choice < solver->shape.cells * side; choice++) {
        if (!(pencilmarks_get(puzzle, choice / side) >> choice % side & 1)) {
            strike(solver, (uint16_t)choice);
        }
    }
}

/* There are whole sets of pencilmark puzzles that each take a second and are then decided. So these
 * share one allowance: a puzzle spends from it, and adds a little to it. */
static uint64_t next_allowance(const reference *solver, bool undecided) {
    if (solver->shape.pencilmarks) {
        const uint64_t left = solver->max_work - LESSER(solver->work, solver->max_work);
        return LESSER(left + PENCILMARK_WORK, MAX_WORK);
    }
    return undecided ? GREATER(solver->max_work / 2, MAX_WORK / 100) : solver->max_work;
}

uint64_t reference_count(reference *solver, const uint8_t *puzzle, uint64_t limit,
                         uint8_t *solution) {
    const geometry shape = solver->shape;
    memset(solver->tally, (int)shape.side, (size_t)4 * shape.cells);
    memset(solver->weight, 0, (size_t)4 * shape.cells * sizeof solver->weight[0]);
    memset(solver->struck, 0, (size_t)shape.cells * shape.side);
    solver->trail_length = solver->tight_count = 0;
    solver->found = solver->work = 0;
    solver->limit = limit;
    solver->solution = solution;

    if (shape.pencilmarks) {
        strike_ruled_out(solver, puzzle);
    } else if (!take_givens(solver, puzzle)) {
        return 0;
    }
    search(solver);
    const bool undecided = solver->found < limit && solver->work >= solver->max_work;
    solver->max_work = next_allowance(solver, undecided);
    return undecided ? REFERENCE_UNDECIDED : solver->found;
}

uint64_t reference_bound(reference *solver, const uint8_t *puzzle, uint64_t limit) {
    const uint64_t count = reference_count(solver, puzzle, limit, NULL);
    return count == REFERENCE_UNDECIDED ? REFERENCE_AT_LEAST + solver->found : count;
}
