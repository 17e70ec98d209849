#include "dataset/boards/puzzle_sink.h"

#include "base/parse.h"
#include "base/text.h"
#include "sudoku/pencilmarks.h"
#include "sudoku/verify.h"

#include <inttypes.h>
#include <math.h>

static bool read_layout(puzzle_sink *self, const char *text, errmsg *error) {
    /* These are in the order of READ_LAYOUTS. */
    enum { DETECT, LINE, COURSE, GRID, CSV, HEX, COUNTS, SOLVED, PENCILMARKS };
    AUTO_FREE char *words = mem_text(text);
    for (char *rest = words; rest;) {
        int64_t word = DETECT;
        if (!parse_choice(text_trim(strsep(&rest, ",+")), READ_LAYOUTS, &word, error)) {
            return FAIL_WITHIN(error, "unknown layout");
        }
        if (word >= LINE && word <= CSV) {
            self->preference = word == LINE || word == CSV ? PREFER_LINES : PREFER_GRIDS;
        }
        self->symbols.zero = word == HEX ? ZERO_VALUE : self->symbols.zero;
        self->counted |= word == COUNTS;
        self->solved |= word == SOLVED;
        self->pencilmarks |= word == PENCILMARKS;
    }
    return !self->pencilmarks || !self->shape.side || self->shape.side == 9 ||
           FAIL(error, "pencilmark puzzles are 9x9, so their box is 3x3");
}

bool sink_start(puzzle_sink *self, const char *name, const read_options *options, errmsg *error) {
    *self = (puzzle_sink){.name = mem_text(name), .options = *options, .box_chosen = options->box};
    return (!options->box || geometry_parse(options->box, &self->shape, error)) &&
           (!options->layout || read_layout(self, options->layout, error));
}

void sink_free(puzzle_sink *self) {
    reference_free(self->solver);
    free(self->boards);
    free(self->queue);
    free(self->name);
    strings_free(&self->warned);
}

bool sink_report(puzzle_sink *self, severity level, uint64_t line, const char *format, ...) {
    const bool warning = level == SINK_WARNING;
    if (self->failed || (warning && strings_contain(&self->warned, format))) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *what = mem_vformat(format, arguments);
    va_end(arguments);
    const char *hint = level == SINK_DAMAGE && self->hint ? self->hint : "";
    error_set(&self->error, "%s:%" PRIu64 ": %s%s", self->name, line, what, hint);
    if (warning) {
        strings_add(&self->warned, format);
    } else {
        self->awaits_solution = false;
        self->announced = ROLE_NONE;
        self->failed = level == SINK_FAILURE || !self->options.skip;
    }
    read_listener *listener = warning ? self->options.warn : self->options.skip;
    if (listener && !self->failed) {
        listener(self->options.context, self->error.text);
    }
    return false;
}

bool sink_check_solution(puzzle_sink *self, uint64_t line, const uint8_t *puzzle,
                         const uint8_t *solution) {
    flaw found;
    if (verify_solution(self->shape, puzzle, solution) ||
        !verify_find_flaw(self->shape, puzzle, solution, &found)) {
        return true;
    }
    const bool guessed = !self->box_chosen && self->shape.box_width != self->shape.box_height;
    return sink_damage(self, line, "the file's solution does not solve its puzzle: %s%s",
                       found.reason, guessed ? "; if the boxes have another shape, set box" : "");
}

void sink_late_solution(puzzle_sink *self, uint64_t line, uint64_t index, const uint8_t *puzzle,
                        const uint8_t *solution) {
    if (!sink_check_solution(self, line, puzzle, solution) || index == NO_INDEX) {
        return;
    }
    if (index >= self->delivered) {
        self->queue[self->taken + (index - self->delivered)].solved = true;
    } else if (self->output.solved && self->delivered - index <= self->output.count) {
        self->output.solved[self->output.count - (self->delivered - index)] = true;
    }
}

uint64_t sink_count_solutions(puzzle_sink *self, const uint8_t *puzzle, uint64_t limit) {
    self->solver = self->solver ? self->solver : reference_new(self->shape);
    return reference_count(self->solver, puzzle, limit, NULL);
}

/* Programs stop counting at a limit, so 2, 10, 100 and so on may mean "at least". */
static bool check_count(puzzle_sink *self, record entry) {
    const bool capped =
        entry.count == 2 || (entry.count > 1 && fmod(log10((double)entry.count), 1) == 0);
    const uint64_t found = sink_count_solutions(self, entry.puzzle, entry.count + !capped);
    if (found == entry.count || found == REFERENCE_UNDECIDED) {
        return true;
    }
    return sink_damage(self, entry.line,
                       "the file's count of solutions is %" PRIu64
                       ", but the puzzle has %s%" PRIu64,
                       entry.count, found > entry.count ? "at least " : "", found);
}

uint64_t sink_add_record(puzzle_sink *self, record entry) {
    /* Some tables give a board of blanks as the solution of a puzzle that has none. */
    const bool solved =
        entry.solution && board_clues(geometry_of_grids(self->shape), entry.solution);
    if ((solved && !sink_check_solution(self, entry.line, entry.puzzle, entry.solution)) ||
        (entry.count != NO_NUMBER && !check_count(self, entry))) {
        return NO_INDEX;
    }
    const uint64_t index = sink_hold(self, entry.line, entry.puzzle, solved);
    sink_release(self);
    return index;
}

/* Small boards side by side, or a board with row and column numbers, can look like one board of a
 * rare size. Such a board lacks the high values of that size, and its givens conflict. */
static bool is_several_small_boards(const puzzle_sink *self, const uint8_t *puzzle) {
    const geometry shape = self->shape;
    const uint32_t shift = self->symbols.zero == ZERO_VALUE;
    const uint32_t low = shape.side > 9 ? GREATER(9, shape.side / 2) + shift : shape.side / 2;
    return shape.box_width != shape.box_height && board_clues(shape, puzzle) >= 2 * shape.side &&
           symbols_used(puzzle, shape.cells) < CODE_BIT(low + 1) &&
           verify_has_conflict(shape, puzzle);
}

/* In a puzzle no given equals its neighbour. In a map of regions many of the last cells do. */
static bool is_map(geometry shape, const uint8_t *board) {
    const uint8_t *last = board + shape.cells - 16;
    return SUM(cell, last, 15, (cell[0] != 0) & (cell[0] == cell[1])) >= 5;
}

/* Whether the board belongs to the puzzle before it, in which case it has been dealt with. */
static bool take_companion(puzzle_sink *self, uint64_t line, const uint8_t *board, bool full) {
    const role announced = self->announced;
    self->announced = ROLE_NONE;
    if (announced == ROLE_STATE && self->total) {
        sink_warn(self, line, "the state of a saved game is passed over");
        return true;
    }
    const uint8_t *puzzle = full ? self->previous : board;
    const bool pair = self->total && full == self->awaits_solution &&
                      verify_solution(self->shape, puzzle, full ? board : self->previous);
    const bool hinted = announced == ROLE_SOLUTIONS;
    if (self->awaits_solution &&
        (announced == ROLE_SOLUTION || (pair && (hinted || self->solved)))) {
        self->awaits_solution = false;
        sink_late_solution(self, line, self->previous_index, self->previous, board);
        return true;
    }
    if (pair && board_clues(self->shape, puzzle)) {
        sink_warn(self, line, "a full grid solves the puzzle %s it, but is read as a puzzle too%s",
                  full ? "before" : "after",
                  full ? "; if it is none, set the layout to solved" : "");
    } else if (hinted && full && self->awaits_solution) {
        sink_warn(self, line, "this grid is read as a puzzle, as it does not solve the one before");
    } else if (is_map(self->shape, board)) {
        sink_warn(self, line, "this looks like a jigsaw's map of regions, but is read as a puzzle");
    }
    return false;
}

uint64_t sink_hold(puzzle_sink *self, uint64_t line, const uint8_t *puzzle, bool solved) {
    if (!self->box_chosen && is_several_small_boards(self, puzzle)) {
        sink_fail(self, line,
                  "this looks like smaller boards side by side, or with numbers round them; give "
                  "each puzzle its own lines, or set box if it is one %ux%u puzzle",
                  self->shape.side, self->shape.side);
    }
    const size_t size = geometry_puzzle_size(self->shape);
    uint8_t givens[PENCILMARK_CELLS];
    const uint8_t *board = puzzle;
    if (self->shape.pencilmarks) {
        pencilmarks_to_givens(puzzle, givens);
        board = givens;
    }
    const bool full = sink_is_full(self, board);
    if (self->shape.pencilmarks && !full) {
        self->announced = ROLE_NONE; /* Only its solution can belong to a pencilmark puzzle. */
    } else if (!self->failed && take_companion(self, line, board, full)) {
        return NO_INDEX;
    }
    if (self->failed) {
        return NO_INDEX;
    }
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        self->boards = mem_resize(self->boards, self->capacity, size);
        self->queue = mem_resize(self->queue, self->capacity, sizeof *self->queue);
    }
    memcpy(self->boards + self->count * size, puzzle, size);
    self->queue[self->count++] = (queued_puzzle){line, solved};
    self->box_chosen = true;
    self->total++;
    memcpy(self->previous, puzzle, size);
    self->awaits_solution = !full;
    self->previous_index = self->delivered + (self->count - 1 - self->taken);
    return self->previous_index;
}

void sink_release(puzzle_sink *self) {
    self->ready = self->count;
}

static void commit(puzzle_sink *self, uint32_t count, uint64_t first_line, bool solved) {
    sink_output *output = &self->output;
    for (size_t i = 0; i < count; i++) {
        output->lines[output->count + i] = first_line + i;
    }
    if (output->solved) {
        memset(output->solved + output->count, solved, count * sizeof solved);
    }
    output->count += count;
    output->room -= count;
    self->delivered += count;
}

void sink_commit(puzzle_sink *self, uint32_t count, uint64_t first_line, bool solved) {
    const size_t cells = self->shape.cells;
    commit(self, count, first_line, solved);
    self->total += count;
    self->previous_index = self->delivered - 1;
    memcpy(self->previous, self->output.puzzles + (self->output.count - 1) * cells, cells);
}

void sink_deliver(puzzle_sink *self) {
    const size_t size = geometry_puzzle_size(self->shape);
    for (; self->taken < self->ready && self->output.room; self->taken++) {
        memcpy(self->output.puzzles + self->output.count * size, self->boards + self->taken * size,
               size);
        commit(self, 1, self->queue[self->taken].line, self->queue[self->taken].solved);
    }
    if (self->taken == self->ready) {
        self->count -= self->ready;
        memmove(self->boards, self->boards + self->ready * size, self->count * size);
        memmove(self->queue, self->queue + self->ready, self->count * sizeof *self->queue);
        self->taken = self->ready = 0;
    }
}
