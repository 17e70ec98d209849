/* The hunt for a solver's faults. One worker for each size meets fresh puzzles of each kind in
 * turn, at several limits, and between them batches of scrambled earlier ones, so that what it
 * carries from one puzzle or call to the next has its chance to show. */
#include "run/explain.h"

#include "os/clock.h"
#include "sudoku/edge_cases.h"

#include <string.h>

enum { SMALL_BATCH = 40, MOST_BATCH = 600, MOST_SLOW = 2 };

#define BATCHES "batches of scrambles"
#define SEQUENCES "state between calls"

static uint32_t draw(ground *self, uint32_t bound) {
    return rng_below(&self->maker.random, bound);
}

/* Runs what is in `asked`, and returns how it went. */
static entry_status ask(ground *self, const char *check) {
    const size_t cells = self->at->shape.cells;
    finding first;
    test_case_run(self->at, &self->asked, &first);
    const entry_status kind = first.kind;
    if (first.aborted) {
        self->aborted = !FAIL(self->error, "%s", first.found.reason);
    } else if (kind == STATUS_UNSUPPORTED) {
        self->counts = false;
        strings_add(&self->all->warnings,
                    "it prints solutions and no counts, so only limit 1 was tried");
    } else if (kind == STATUS_OK) {
        hunt_entry(self->all, check)->checked += self->asked.count;
        memcpy(self->before.puzzles, self->asked.puzzles + (self->asked.count - 1) * cells, cells);
        self->before.known[0] = self->asked.known[self->asked.count - 1];
    } else if (kind != STATUS_TIMEOUT || self->asked.count <= SMALL_BATCH) {
        /* A large batch may well take longer than one puzzle's timeout. */
        ground_note(self, check, &first);
    }
    self->before.count = kind == STATUS_OK;
    return kind;
}

/* Limits beside the true count, and ones that overflow a small integer. */
static uint64_t odd_limit(ground *self, uint64_t count) {
    const uint64_t limits[] = {3,     GREATER(count, 2) - 1, GREATER(count, 1), count + 1, 256,
                               65536, PLAN_MAX_LIMIT};
    const uint64_t limit = limits[draw(self, COUNT_OF(limits))];
    return count < PROBE_MOST_COUNTED ? limit : LESSER(limit, PROBE_MOST_COUNTED);
}

/* The classic exercise leaves open what a program does with a puzzle that has no solution. */
static bool needs_solvable(const strategy *subject) {
    return strategy_is_program(subject) && subject->invocation.layout == LAYOUT_COURSE;
}

static void try_fresh(ground *self, puzzle_kind kind) {
    const size_t cells = self->at->shape.cells;
    uint8_t puzzle[MAX_CELLS];
    test_puzzles_make(&self->maker, kind, puzzle);
    const uint64_t count = reference_count(self->maker.solver, puzzle, PROBE_MOST_COUNTED, NULL);
    if (count == REFERENCE_UNDECIDED || (!count && needs_solvable(self->all->subject))) {
        return;
    }
    const uint64_t limits[] = {1, 2, odd_limit(self, count)};
    const uint64_t start = clock_now();
    entry_status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < (self->counts ? COUNT_OF(limits) : 1); i++) {
        self->asked = (probe){self->asked.puzzles, self->asked.known, 1, limits[i], false};
        memcpy(self->asked.puzzles, puzzle, cells);
        self->asked.known[0] = count;
        status = ask(self, test_puzzles_name(kind));
    }
    self->slow[kind] += status == STATUS_TIMEOUT;
    if (status == STATUS_OK && (self->at->program || clock_now() - start < 10 * MILLISECOND)) {
        const size_t place =
            self->stocked < GROUND_STOCK ? self->stocked++ : draw(self, GROUND_STOCK);
        memcpy(self->stock + place * cells, puzzle, cells);
        self->stock_counts[place] = count;
    }
}

/* Every size up to SMALL_BATCH in turn, with a large one now and then. Some puzzles repeat. */
static void try_batch(ground *self, uint64_t number, bool apart) {
    const size_t cells = self->at->shape.cells;
    const bool large = number % 8 == 7 && !self->slow[PUZZLE_KINDS];
    const uint32_t count =
        large ? 1 + draw(self, MOST_BATCH) : 2 + (uint32_t)(number % (SMALL_BATCH - 1));
    self->asked = (probe){self->asked.puzzles, self->asked.known, count,
                          self->counts ? 1 + draw(self, 3) : 1, apart};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *puzzle = self->asked.puzzles + i * cells;
        const uint32_t place = draw(self, (uint32_t)self->stocked);
        scramble change;
        scramble_draw(&change, self->at->shape, &self->maker.random);
        scramble_apply(&change, self->stock + place * cells, puzzle);
        self->asked.known[i] = self->stock_counts[place];
        if (i && draw(self, 8) == 0) {
            memcpy(puzzle, puzzle - cells, cells);
            self->asked.known[i] = self->asked.known[i - 1];
        }
    }
    self->slow[PUZZLE_KINDS] += ask(self, apart ? SEQUENCES : BATCHES) == STATUS_TIMEOUT;
}

static bool is_open(const ground *self, const char *check) {
    return !self->aborted && hunt_failure_count(self->all) < HUNT_MOST_FAILURES &&
           !result_entry_failed(hunt_entry(self->all, check));
}

static bool owes_edge_case(const ground *self) {
    return test_puzzles_exist(self->at->shape, PUZZLE_EDGE_CASE) &&
           self->maker.made[PUZZLE_EDGE_CASE] < edge_case_count &&
           is_open(self, test_puzzles_name(PUZZLE_EDGE_CASE));
}

static void try_edge_case(ground *self) {
    const uint64_t start = clock_now();
    try_fresh(self, PUZZLE_EDGE_CASE);
    self->edge_ns += clock_now() - start;
}

/* A kind that has been too slow is set aside, or it would eat the budget. The known edge cases are
 * each owed a turn however slow they are, so they get up to half the time. */
static void take_turn(ground *self) {
    const uint64_t start = clock_now();
    while (owes_edge_case(self) && 2 * self->edge_ns < self->spent_ns + (clock_now() - start) &&
           self->turns) {
        try_edge_case(self);
    }
    for (int kind = 0; kind < PUZZLE_EDGE_CASE; kind++) {
        if (test_puzzles_exist(self->at->shape, (puzzle_kind)kind) &&
            self->slow[kind] < MOST_SLOW && is_open(self, test_puzzles_name((puzzle_kind)kind))) {
            try_fresh(self, (puzzle_kind)kind);
        }
    }
    const bool can_batch = self->stocked && self->slow[PUZZLE_KINDS] < 2 * MOST_SLOW;
    if (can_batch && is_open(self, BATCHES)) {
        try_batch(self, self->turns, false);
    }
    if (can_batch && !self->at->program && is_open(self, SEQUENCES)) {
        try_batch(self, self->turns % 4, true);
    }
    self->turns++;
    self->spent_ns += clock_now() - start;
}

static bool ground_open(ground *self, hunt *all, geometry shape, errmsg *error) {
    *self = (ground){
        .all = all,
        .at = runner_new(all->subject, shape, &all->settings, MOST_BATCH, error),
        .maker = {shape,
                  reference_new(shape),
                  rng_stream(all->settings.seed, shape.cells + shape.box_width),
                  {0}},
        .stock = mem_alloc(GROUND_STOCK, shape.cells),
        .asked = {.puzzles = mem_alloc(MOST_BATCH, shape.cells),
                  .known = mem_alloc(MOST_BATCH, sizeof(uint64_t))},
        .before = {.puzzles = mem_alloc(1, shape.cells), .known = mem_alloc(1, sizeof(uint64_t))},
        .counts = true,
        .error = error,
    };
    return self->at != NULL;
}

static void ground_close(ground *self) {
    runner_free(self->at);
    reference_free(self->maker.solver);
    free(self->stock);
    free(self->asked.puzzles);
    free(self->asked.known);
    free(self->before.puzzles);
    free(self->before.known);
}

/* The first size gets two thirds of the time. */
static ground *next_ground(ground *grounds, size_t count) {
    ground *next = grounds;
    uint64_t least = grounds->spent_ns / GREATER(2 * (count - 1), 1);
    for (size_t i = 1; i < count; i++) {
        if (grounds[i].spent_ns < least) {
            least = grounds[i].spent_ns;
            next = &grounds[i];
        }
    }
    return next;
}

bool hunt_solver(hunt *self, const geometry *shapes, size_t count, errmsg *error) {
    ground *grounds = mem_alloc(count, sizeof *grounds);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok &= ground_open(&grounds[i], self, shapes[i], error);
    }
    if (needs_solvable(self->subject)) {
        strings_add(&self->warnings, "in the course layout, only solvable puzzles are tried");
    }
    const uint64_t start = clock_now();
    double end = 1;
    for (double share = 0; ok && share < end && hunt_failure_count(self) < HUNT_MOST_FAILURES;) {
        ground *next = next_ground(grounds, count);
        take_turn(next);
        ok = !next->aborted;
        share = (double)(clock_now() - start) / (double)self->settings.time_ns;
        /* Once something is wrong, a little more is enough to find what else is. */
        end = hunt_failure_count(self) ? fmin(end, share + 0.05) : end;
        progress_show(&self->watcher, fmin(share, 1));
    }
    for (size_t i = 0; i < count; i++) {
        while (ok && !hunt_failure_count(self) && owes_edge_case(&grounds[i])) {
            try_edge_case(&grounds[i]);
            ok = !grounds[i].aborted;
        }
        ground_close(&grounds[i]);
    }
    free(grounds);
    return ok;
}
