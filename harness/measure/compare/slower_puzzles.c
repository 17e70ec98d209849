#include "measure/compare/slower_puzzles.h"

#include "exec/replay.h"

#include <string.h>

enum { MOST_NAMED = 5, RETIMINGS = 7 };

static double extra_ns(slowdown one) {
    return one.new_ns - one.old_ns;
}

void slower_puzzles_offer(slowdowns *self, slowdown candidate) {
    size_t place = self->count;
    while (place > 0 && extra_ns(candidate) > extra_ns(self->worst[place - 1])) {
        place--;
    }
    if (extra_ns(candidate) > 0 && place < MOST_SLOWDOWNS) {
        self->count = LESSER(self->count + 1, MOST_SLOWDOWNS);
        memmove(&self->worst[place + 1], &self->worst[place],
                (self->count - 1 - place) * sizeof candidate);
        self->worst[place] = candidate;
    }
}

static slowdown timed_at(trial *const *sides, uint64_t position, uint32_t i) {
    return (slowdown){position + i, 1, (double)sides[OLD]->checker->memory->times[i],
                      (double)sides[NEW]->checker->memory->times[i]};
}

static void time_puzzles_of(slowdown slice, trial *const *sides, uint64_t enough_ns,
                            slowdowns *puzzles) {
    uint32_t count = trial_time_each(sides[NEW], slice.position, slice.count, enough_ns);
    count = count ? trial_time_each(sides[OLD], slice.position, count, enough_ns) : 0;
    for (uint32_t i = 0; i < count; i++) {
        slower_puzzles_offer(puzzles, timed_at(sides, slice.position, i));
    }
}

/* One timing of one puzzle is mostly noise; the best of several is not. */
static slowdown time_again(slowdown puzzle, trial *const *sides, uint64_t enough_ns) {
    const uint64_t end = trial_clock(sides[NEW]) + enough_ns;
    for (int i = 0; i < RETIMINGS && trial_clock(sides[NEW]) < end; i++) {
        if (!trial_time_each(sides[i % SIDES], puzzle.position, 1, enough_ns) ||
            !trial_time_each(sides[!(i % SIDES)], puzzle.position, 1, enough_ns)) {
            break;
        }
        const slowdown again = timed_at(sides, puzzle.position, 0);
        puzzle.old_ns = fmin(puzzle.old_ns, again.old_ns);
        puzzle.new_ns = fmin(puzzle.new_ns, again.new_ns);
    }
    return puzzle;
}

static void name(slowdown puzzle, trial *const *sides, result_comparison *comparison) {
    const trial *newer = sides[NEW];
    const uint64_t line = newer->key.lines[puzzle.position % newer->setup.items];
    if (FIND(named, comparison->slower_puzzles, comparison->slower_puzzle_count,
             named->line == line)) {
        return;
    }
    uint8_t board[MAX_CELLS];
    char text[MAX_LINE + 1];
    workload_fill(newer->setup.puzzles, newer->setup.items, puzzle.position, 1, board);
    board_to_text(newer->setup.shape, board, text);
    *APPEND(comparison->slower_puzzles, comparison->slower_puzzle_count) = (result_slower_puzzle){
        .puzzle = mem_text(text),
        .line = line,
        .old_ns = puzzle.old_ns,
        .new_ns = puzzle.new_ns,
        .replay = replay_command(newer->setup.strategy, &newer->setup.settings, newer->setup.shape,
                                 board, 1),
        .old_replay = replay_command(sides[OLD]->setup.strategy, &newer->setup.settings,
                                     newer->setup.shape, board, 1),
    };
}

void slower_puzzles_name(const slowdowns *slices, trial *const *sides,
                         result_comparison *comparison) {
    const settings *run = &sides[NEW]->setup.settings;
    const uint64_t enough_ns = run->time_ns / 20;
    const uint64_t end = trial_clock(sides[NEW]) + enough_ns;
    slowdowns puzzles = {0};
    for (size_t i = 0; i < slices->count && trial_clock(sides[NEW]) < end; i++) {
        time_puzzles_of(slices->worst[i], sides, enough_ns, &puzzles);
    }
    slowdowns certain = {0};
    for (size_t i = 0; i < puzzles.count; i++) {
        const slowdown puzzle = time_again(puzzles.worst[i], sides, enough_ns / MOST_SLOWDOWNS);
        if (puzzle.new_ns > puzzle.old_ns * (1 + run->threshold)) {
            slower_puzzles_offer(&certain, puzzle);
        }
    }
    for (size_t i = 0; i < certain.count && comparison->slower_puzzle_count < MOST_NAMED; i++) {
        name(certain.worst[i], sides, comparison);
    }
}
