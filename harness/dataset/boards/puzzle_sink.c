#include "dataset/boards/puzzle_sink.h"

#include "base/parse.h"
#include "base/text.h"
#include "sudoku/verify.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* In the order of READ_LAYOUTS. */
static const struct {
    layout_preference preference;
    bool hex, counted;
} layouts[] = {
    {.preference = PREFER_NEITHER},
    {.preference = PREFER_LINES},
    {.preference = PREFER_GRIDS},
    {.preference = PREFER_GRIDS},
    {.preference = PREFER_LINES},
    {.hex = true},
    {.counted = true},
};

static bool read_layout(puzzle_sink *self, const char *text, errmsg *error) {
    char *words = mem_text(text);
    bool ok = true;
    for (char *rest = words; ok && rest;) {
        int64_t index = 0;
        ok = parse_choice(text_trim(strsep(&rest, ",+")), READ_LAYOUTS, &index, error) ||
             FAIL_WITHIN(error, "unknown layout");
        self->preference = layouts[index].preference ? layouts[index].preference : self->preference;
        self->symbols.zero = layouts[index].hex ? ZERO_VALUE : self->symbols.zero;
        self->counted |= layouts[index].counted;
    }
    free(words);
    return ok;
}

bool sink_start(puzzle_sink *self, const char *name, const read_options *options, errmsg *error) {
    *self = (puzzle_sink){.name = mem_text(name),
                          .skip = options->skip,
                          .context = options->context,
                          .box_chosen = options->box};
    return (!options->box || geometry_parse(options->box, &self->shape, error)) &&
           (!options->layout || read_layout(self, options->layout, error));
}

void sink_free(puzzle_sink *self) {
    if (self->solver) {
        reference_free(self->solver);
    }
    free(self->boards);
    free(self->lines);
    free(self->solved);
    free(self->name);
}

__attribute__((format(printf, 4, 0))) static void
report(puzzle_sink *self, bool fatal, uint64_t line, const char *format, va_list arguments) {
    if (self->failed) {
        return;
    }
    vsnprintf(self->error.text, sizeof self->error.text, format, arguments);
    if (self->hint) {
        error_set(&self->error, "%s; %s", self->error.text, self->hint);
    }
    error_prefix(&self->error, "%s:%" PRIu64, self->name, line);
    self->failed = fatal;
    if (!fatal) {
        self->skip(self->context, self->error.text);
    }
}

void sink_fail(puzzle_sink *self, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(self, true, line, format, arguments);
    va_end(arguments);
}

void sink_damage(puzzle_sink *self, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(self, !self->skip, line, format, arguments);
    va_end(arguments);
}

bool sink_resolve(puzzle_sink *self, uint64_t line, uint8_t *board) {
    errmsg why;
    const bool ok = symbols_resolve(&self->symbols, self->shape, board, &why);
    if (!ok) {
        sink_damage(self, line, "%s", why.text);
    }
    return ok;
}

bool sink_check_solution(puzzle_sink *self, uint64_t line, const uint8_t *puzzle,
                         const uint8_t *solution) {
    flaw found;
    if (verify_solution(self->shape, puzzle, solution) ||
        !verify_find_flaw(self->shape, puzzle, solution, &found)) {
        return true;
    }
    const bool guessed = !self->box_chosen && self->shape.box_width != self->shape.box_height;
    sink_damage(self, line, "the file's solution does not solve its puzzle: %s%s", found.reason,
                guessed ? "; if the boxes have another shape, set box" : "");
    return false;
}

static void mark_solved(puzzle_sink *self, uint64_t index) {
    if (index == NO_INDEX) {
        return;
    }
    if (index >= self->delivered) {
        self->solved[self->taken + (index - self->delivered)] = true;
    } else if (self->caller_solved && index >= self->caller_start) {
        self->caller_solved[index - self->caller_start] = true;
    }
}

void sink_late_solution(puzzle_sink *self, uint64_t line, uint64_t index, const uint8_t *puzzle,
                        const uint8_t *solution) {
    if (sink_check_solution(self, line, puzzle, solution)) {
        mark_solved(self, index);
    }
}

uint64_t sink_count_solutions(puzzle_sink *self, const uint8_t *puzzle, uint64_t limit) {
    self->solver = self->solver ? self->solver : reference_new(self->shape);
    return reference_count(self->solver, puzzle, limit, NULL);
}

/* Programs stop counting at a limit, so 2, 10, 100 and so on may mean "at least". */
static bool may_be_capped(uint64_t count) {
    uint64_t power = 10;
    while (power < count) {
        power *= 10;
    }
    return count == 2 || count == power;
}

static bool check_count(puzzle_sink *self, record entry) {
    const uint64_t found =
        sink_count_solutions(self, entry.puzzle, entry.count + !may_be_capped(entry.count));
    if (found == entry.count || found == REFERENCE_UNDECIDED) {
        return true;
    }
    sink_damage(self, entry.line,
                "the file's count of solutions is %" PRIu64 ", but the puzzle has %s%" PRIu64,
                entry.count, found > entry.count ? "at least " : "", found);
    return false;
}

uint64_t sink_add_record(puzzle_sink *self, record entry) {
    /* A table has to put something where a puzzle has no solution. */
    const bool solved = entry.solution && board_clues(self->shape, entry.solution);
    if ((solved && !sink_check_solution(self, entry.line, entry.puzzle, entry.solution)) ||
        (entry.count != NO_COUNT && !check_count(self, entry))) {
        return NO_INDEX;
    }
    const uint64_t index = sink_hold(self, entry.line, entry.puzzle);
    if (solved) {
        mark_solved(self, index);
    }
    sink_release(self);
    return index;
}

/* Smaller boards side by side, or with numbers round them, can add up to a rare size. Then its
 * high values are missing, and its givens conflict. */
static bool is_several_small_boards(const puzzle_sink *self, const uint8_t *puzzle) {
    const geometry shape = self->shape;
    const uint32_t shift = self->symbols.zero == ZERO_VALUE;
    const uint32_t low = shape.side > 9 ? GREATER(9, shape.side / 2) + shift : shape.side / 2;
    flaw conflict;
    bool suspect = shape.box_width != shape.box_height &&
                   board_clues(shape, puzzle) >= 2 * shape.side &&
                   verify_find_conflict(shape, puzzle, &conflict);
    for (size_t i = 0; suspect && i < shape.cells; i++) {
        suspect = puzzle[i] <= low;
    }
    return suspect;
}

uint64_t sink_hold(puzzle_sink *self, uint64_t line, const uint8_t *puzzle) {
    if (!self->box_chosen && is_several_small_boards(self, puzzle)) {
        sink_fail(self, line,
                  "this looks like smaller boards side by side, or with numbers round them; give "
                  "each puzzle its own lines, or set box if it is one %ux%u puzzle",
                  self->shape.side, self->shape.side);
    }
    if (self->failed) {
        return NO_INDEX;
    }
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        self->boards = mem_resize(self->boards, self->capacity, self->shape.cells);
        self->lines = mem_resize(self->lines, self->capacity, sizeof *self->lines);
        self->solved = mem_resize(self->solved, self->capacity, sizeof *self->solved);
    }
    memcpy(self->boards + self->count * self->shape.cells, puzzle, self->shape.cells);
    self->solved[self->count] = false;
    self->lines[self->count++] = line;
    self->box_chosen = true;
    self->total++;
    return self->delivered + (self->count - 1 - self->taken);
}

void sink_release(puzzle_sink *self) {
    self->ready = self->count;
}

uint32_t sink_take(puzzle_sink *self, uint32_t most, uint8_t *puzzles, uint64_t *lines,
                   bool *solved) {
    const size_t cells = self->shape.cells;
    const size_t count = LESSER(most, self->ready - self->taken);
    if (!count) {
        return 0;
    }
    memcpy(puzzles, self->boards + self->taken * cells, count * cells);
    memcpy(lines, self->lines + self->taken, count * sizeof *lines);
    if (solved) {
        memcpy(solved, self->solved + self->taken, count * sizeof *solved);
    }
    self->taken += count;
    self->delivered += count;
    if (self->taken == self->ready) {
        self->count -= self->ready;
        memmove(self->boards, self->boards + self->ready * cells, self->count * cells);
        memmove(self->lines, self->lines + self->ready, self->count * sizeof *lines);
        memmove(self->solved, self->solved + self->ready, self->count * sizeof *solved);
        self->taken = self->ready = 0;
    }
    return (uint32_t)count;
}
