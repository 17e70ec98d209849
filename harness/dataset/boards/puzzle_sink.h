/* Every parser sends its puzzles and its errors here. The sink checks the solution and the count
 * of solutions that come with a puzzle, and queues the puzzle for the reader's caller. */
#pragma once

#include "base/buffer.h"
#include "dataset/boards/roles.h"
#include "dataset/boards/tokens.h"
#include "dataset/input/options.h"
#include "sudoku/reference.h"

#include <string.h>

#define NO_INDEX UINT64_MAX

/* Whether an ambiguous line of 16 cells is a 4x4 puzzle (lines) or a row of a 16x16 (grids). */
typedef enum layout_preference { PREFER_NEITHER, PREFER_LINES, PREFER_GRIDS } layout_preference;

typedef struct queued_puzzle {
    uint64_t line;
    bool solved;
} queued_puzzle;

/* The arrays of the reader's caller. They hold `count` puzzles, and have room for `room` more. */
typedef struct sink_output {
    uint8_t *puzzles;
    uint64_t *lines;
    bool *solved; /* or NULL */
    uint32_t count, room;
} sink_output;

typedef struct puzzle_sink {
    char *name;
    read_options options; /* its two texts are valid only during sink_start */
    layout_preference preference;
    bool counted;     /* the number after a puzzle is its count of solutions */
    bool solved;      /* a grid that solves the puzzle before it needs no title */
    bool pencilmarks; /* the user says that the file has such puzzles */
    bool box_chosen;  /* by the user, or by the first puzzle */
    geometry shape;   /* zero until it is known */
    alphabet symbols;
    reference *solver;

    /* The queue: delivered up to `taken`, released up to `ready`, and held up to `count`. */
    uint8_t *boards;
    queued_puzzle *queue;
    size_t taken, ready, count, capacity;
    uint64_t total;     /* puzzles found so far, those withdrawn included */
    uint64_t delivered; /* puzzles that have gone to an output */
    sink_output output; /* zero between reads */

    /* The last puzzle, and what a title or a label says of the next board. */
    uint8_t previous[MAX_CELLS];
    uint64_t previous_index;
    bool awaits_solution; /* it has blanks, and no solution or damage has followed */
    role announced;       /* ROLE_SOLUTIONS if the title only hints at a solution */

    strings warned;   /* the formats of the warnings given */
    const char *hint; /* a likely cause of all damage in this file, or NULL */
    bool failed;
    errmsg error;
} puzzle_sink;

/* A puzzle with what the file says about it. The boards hold values, not codes. */
typedef struct record {
    uint64_t line;
    const uint8_t *puzzle;
    const uint8_t *solution; /* or NULL */
    uint64_t count;          /* or NO_NUMBER */
} record;

bool sink_start(puzzle_sink *self, const char *name, const read_options *options, errmsg *error);
void sink_free(puzzle_sink *self);

/* sink_fail ends the reading, and only the first failure is kept. sink_damage reports a damaged
 * puzzle, which ends the reading unless the user has asked to skip those. sink_warn reports a
 * doubt, once for each format. All return false. */
typedef enum severity { SINK_WARNING, SINK_DAMAGE, SINK_FAILURE } severity;
PRINTF_LIKE(4)
bool sink_report(puzzle_sink *self, severity level, uint64_t line, const char *format, ...);
#define sink_fail(self, ...) sink_report(self, SINK_FAILURE, __VA_ARGS__)
#define sink_damage(self, ...) sink_report(self, SINK_DAMAGE, __VA_ARGS__)
#define sink_warn(self, ...) sink_report(self, SINK_WARNING, __VA_ARGS__)

/* Returns whether the solution solves the puzzle, and reports damage if it does not. */
bool sink_check_solution(puzzle_sink *self, uint64_t line, const uint8_t *puzzle,
                         const uint8_t *solution);

/* Checks a solution that comes after its puzzle, and marks the puzzle at `index` as solved. */
void sink_late_solution(puzzle_sink *self, uint64_t line, uint64_t index, const uint8_t *puzzle,
                        const uint8_t *solution);

/* Returns min(solutions, limit), or REFERENCE_UNDECIDED. */
uint64_t sink_count_solutions(puzzle_sink *self, const uint8_t *puzzle, uint64_t limit);

/* Checks a record and releases its puzzle. Returns what sink_hold does. */
uint64_t sink_add_record(puzzle_sink *self, record entry);

/* Queues a puzzle and returns its index in the file, or NO_INDEX if it turns out to be none. Until
 * sink_release, lowering `count` withdraws it. */
uint64_t sink_hold(puzzle_sink *self, uint64_t line, const uint8_t *puzzle, bool solved);
void sink_release(puzzle_sink *self);

/* Moves released puzzles, of which there must be one, to the output while it has room. */
void sink_deliver(puzzle_sink *self);

/* Counts puzzles, as full as the one before, just written to the output from consecutive lines. */
void sink_commit(puzzle_sink *self, uint32_t count, uint64_t first_line, bool solved);

static inline bool sink_is_full(const puzzle_sink *self, const uint8_t *board) {
    return !memchr(board, 0, self->shape.cells);
}
