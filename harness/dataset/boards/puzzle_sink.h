/* Where every layout delivers its puzzles and its complaints, and where the solutions and counts
 * that come with a puzzle are checked. */
#ifndef DATASET_BOARDS_PUZZLE_SINK_H
#define DATASET_BOARDS_PUZZLE_SINK_H

#include "base/buffer.h"
#include "dataset/boards/roles.h"
#include "dataset/boards/symbols.h"
#include "dataset/input/options.h"
#include "sudoku/reference.h"

#define NO_COUNT UINT64_MAX
#define NO_INDEX UINT64_MAX

/* What 16 cells on a line are, when nothing else tells. */
typedef enum layout_preference { PREFER_NEITHER, PREFER_LINES, PREFER_GRIDS } layout_preference;

typedef struct puzzle_sink {
    char *name;
    void (*skip)(void *context, const char *message);
    void *context;
    layout_preference preference;
    bool counted;    /* the number after a puzzle is its count of solutions */
    bool box_chosen; /* by the user, or by the first puzzle */
    geometry shape;  /* zero until it is known */
    alphabet symbols;
    reference *solver;

    /* A queue. Those from `ready` on may still be withdrawn. */
    uint8_t *boards;
    uint64_t *lines;
    bool *solved;
    size_t taken, ready, count, capacity;
    uint64_t total;
    uint64_t delivered; /* puzzles that the reader's caller has got */

    /* During a read, the caller's flags, or NULL, and the index of the first one's puzzle. */
    bool *caller_solved;
    uint64_t caller_start;

    const char *hint; /* a likely cause of all damage in this file, or NULL */
    bool failed;
    errmsg error;
} puzzle_sink;

/* One puzzle as a file has it, in values. */
typedef struct record {
    uint64_t line;
    const uint8_t *puzzle;
    const uint8_t *solution; /* or NULL */
    uint64_t count;          /* or NO_COUNT */
} record;

bool sink_start(puzzle_sink *self, const char *name, const read_options *options, errmsg *error);
void sink_free(puzzle_sink *self);

/* Ends the reading. Only the first failure is kept. */
PRINTF_LIKE(3) void sink_fail(puzzle_sink *self, uint64_t line, const char *format, ...);

/* A damaged puzzle: a failure, unless those are to be skipped. */
PRINTF_LIKE(3) void sink_damage(puzzle_sink *self, uint64_t line, const char *format, ...);

/* Turns codes into values; reports the damage if that fails. */
bool sink_resolve(puzzle_sink *self, uint64_t line, uint8_t *board);

/* Reports the damage unless the solution is the puzzle's. */
bool sink_check_solution(puzzle_sink *self, uint64_t line, const uint8_t *puzzle,
                         const uint8_t *solution);

/* The same for a solution that comes after its puzzle was added under `index`, or dropped. */
void sink_late_solution(puzzle_sink *self, uint64_t line, uint64_t index, const uint8_t *puzzle,
                        const uint8_t *solution);

/* min(solutions, limit), or REFERENCE_UNDECIDED. */
uint64_t sink_count_solutions(puzzle_sink *self, const uint8_t *puzzle, uint64_t limit);

/* Checks a record, and adds its puzzle for good. Returns its index in the file, or NO_INDEX. */
uint64_t sink_add_record(puzzle_sink *self, record entry);

/* Adds a puzzle that can be withdrawn, by lowering `count`, until sink_release. */
uint64_t sink_hold(puzzle_sink *self, uint64_t line, const uint8_t *puzzle);
void sink_release(puzzle_sink *self);

uint32_t sink_take(puzzle_sink *self, uint32_t most, uint8_t *puzzles, uint64_t *lines,
                   bool *solved);

static inline bool sink_is_full(const puzzle_sink *self, const uint8_t *board) {
    return board_clues(self->shape, board) == self->shape.cells;
}

#endif
