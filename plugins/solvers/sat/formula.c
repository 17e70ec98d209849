/* There is a variable for each candidate of each open cell. Every cell must have exactly one digit,
 * and every digit exactly one place in each unit. "Exactly one" is a clause of all the variables,
 * and a clause against each pair of them. A solution is counted, ruled out by a clause of its own,
 * and the search goes on with all that it has learned. */
#include "solvers/sat/formula.h"

#include <ccadical.h>
#include <stdlib.h>

enum { SATISFIABLE = 10 };

static const struct {
    const char *name;
    int value;
} settings[] = {
    {"quiet", 1},
    /* Restart rarely, and steer towards the largest partial solution so far. */
    {"stabilizeonly", 1},
    /* Most candidates are wrong, so that is the better first guess. */
    {"phase", 0},
    /* These cost more than they save on such formulas. */
    {"inprocessing", 0},
    {"chrono", 0},
};

struct formula {
    const geometry *shape;
    bool check_proof;
    CCaDiCaL *solver; /* NULL if the givens conflict */
    uint64_t found;
    uint8_t givens[SBENCH_MAX_CELLS];                     /* the cells that have one candidate */
    digit_set used[MAX_UNITS];                            /* by those */
    int variables[SBENCH_MAX_CELLS][SBENCH_MAX_SIDE + 1]; /* by digit; 0 if it is no candidate */
};

formula *formula_open(const geometry *shape, bool check_proof) {
    formula *self = calloc(1, sizeof *self);
    if (self) {
        self->shape = shape;
        self->check_proof = check_proof;
    }
    return self;
}

static void release_solver(formula *self) {
    if (self->solver) {
        ccadical_release(self->solver);
        self->solver = NULL;
    }
}

void formula_close(formula *self) {
    if (self) {
        release_solver(self);
        free(self);
    }
}

/* False if two givens conflict. */
static bool number_variables(formula *self, const digit_set *candidates) {
    const geometry *shape = self->shape;
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        const bool given = digits_count(candidates[cell]) == 1;
        self->givens[cell] = given ? digits_lowest(candidates[cell]) : 0;
    }
    if (!geometry_used_digits(shape, self->givens, self->used)) {
        return false;
    }
    int count = 0;
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        /* This is empty for a given, since its own units have used its digit. */
        const digit_set open = candidates[cell] & geometry_candidates(shape, self->used, cell);
        for (unsigned digit = 1; digit <= shape->side; digit++) {
            self->variables[cell][digit] = open & digits_of(digit) ? ++count : 0;
        }
    }
    return true;
}

static void add_not_both(const formula *self, int first, int second) {
    ccadical_add(self->solver, -first);
    ccadical_add(self->solver, -second);
    ccadical_add(self->solver, 0);
}

/* Without any variable this is the empty clause, which leaves no solution. */
static void add_at_least_one(const formula *self, const int *variables, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        ccadical_add(self->solver, variables[i]);
    }
    ccadical_add(self->solver, 0);
}

static void add_one_digit(const formula *self, unsigned cell) {
    int variables[SBENCH_MAX_SIDE] = {0};
    unsigned count = 0;
    for (unsigned digit = 1; digit <= self->shape->side; digit++) {
        const int variable = self->variables[cell][digit];
        if (variable) {
            for (unsigned i = 0; i < count; i++) {
                add_not_both(self, variables[i], variable);
            }
            variables[count++] = variable;
        }
    }
    add_at_least_one(self, variables, count);
}

static bool share_line(const geometry *shape, unsigned first, unsigned second) {
    return shape->units_of[first][UNIT_ROW] == shape->units_of[second][UNIT_ROW] ||
           shape->units_of[first][UNIT_COLUMN] == shape->units_of[second][UNIT_COLUMN];
}

static void add_one_place(const formula *self, unsigned unit, unsigned digit) {
    const geometry *shape = self->shape;
    const bool is_box = unit >= UNIT_BOX * shape->side;
    int variables[SBENCH_MAX_SIDE] = {0};
    unsigned cells[SBENCH_MAX_SIDE];
    unsigned count = 0;
    for (unsigned place = 0; place < shape->side; place++) {
        const unsigned cell = shape->cells_of[unit][place];
        const int variable = self->variables[cell][digit];
        if (variable) {
            for (unsigned i = 0; i < count; i++) {
                /* A pair of a box that lies in one line has its clause from that line. */
                if (!is_box || !share_line(shape, cells[i], cell)) {
                    add_not_both(self, variables[i], variable);
                }
            }
            cells[count] = cell;
            variables[count++] = variable;
        }
    }
    add_at_least_one(self, variables, count);
}

static void add_rules(const formula *self) {
    const geometry *shape = self->shape;
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        if (!self->givens[cell]) {
            add_one_digit(self, cell);
        }
    }
    for (unsigned unit = 0; unit < shape->units; unit++) {
        for (unsigned digit = 1; digit <= shape->side; digit++) {
            if (!(self->used[unit] & digits_of(digit))) {
                add_one_place(self, unit, digit);
            }
        }
    }
}

static void read_solution(const formula *self, uint8_t *grid) {
    for (unsigned cell = 0; cell < self->shape->cells; cell++) {
        grid[cell] = self->givens[cell];
        for (uint8_t digit = 1; !grid[cell] && digit <= self->shape->side; digit++) {
            const int variable = self->variables[cell][digit];
            grid[cell] = variable && ccadical_val(self->solver, variable) > 0 ? digit : 0;
        }
    }
}

static void rule_out(const formula *self, const uint8_t *grid) {
    for (unsigned cell = 0; cell < self->shape->cells; cell++) {
        if (!self->givens[cell]) {
            ccadical_add(self->solver, -self->variables[cell][grid[cell]]);
        }
    }
    ccadical_add(self->solver, 0);
}

void formula_load(formula *self, const digit_set *candidates) {
    release_solver(self);
    self->found = 0;
    if (!number_variables(self, candidates)) {
        return;
    }
    self->solver = ccadical_init();
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        ccadical_set_option(self->solver, settings[i].name, settings[i].value);
    }
    ccadical_set_option(self->solver, "check", self->check_proof);
    add_rules(self);
}

uint64_t formula_count(formula *self, uint64_t limit, uint8_t *solution) {
    uint8_t later[SBENCH_MAX_CELLS];
    while (self->solver && self->found < limit && ccadical_solve(self->solver) == SATISFIABLE) {
        uint8_t *grid = self->found++ == 0 ? solution : later;
        read_solution(self, grid);
        rule_out(self, grid);
    }
    return self->found;
}
