#include "run/slower_puzzles.h"

#include "os/clock.h"
#include "run/replay.h"

#include <string.h>

enum { MOST_NAMED = 5, RETIMINGS = 7 };

static double loss(suspect one) {
    return one.new_ns - one.old_ns;
}

void slower_puzzles_offer(suspects *self, suspect candidate) {
    size_t place = self->count;
    while (place > 0 && loss(candidate) > loss(self->worst[place - 1])) {
        place--;
    }
    if (loss(candidate) > 0 && place < MOST_SUSPECTS) {
        self->count = LESSER(self->count + 1, MOST_SUSPECTS);
        memmove(&self->worst[place + 1], &self->worst[place],
                (self->count - 1 - place) * sizeof candidate);
        self->worst[place] = candidate;
    }
}

static suspect timed_at(trial *const *sides, uint64_t position, uint32_t i) {
    return (suspect){position + i, 1, (double)sides[OLD]->runner->memory.times[i],
                     (double)sides[NEW]->runner->memory.times[i]};
}

static void take_apart(suspect slice, trial *const *sides, uint64_t enough_ns, suspects *puzzles) {
    uint32_t count = trial_time_each(sides[NEW], slice.position, slice.count, enough_ns);
    count = count ? trial_time_each(sides[OLD], slice.position, count, enough_ns) : 0;
    for (uint32_t i = 0; i < count; i++) {
        slower_puzzles_offer(puzzles, timed_at(sides, slice.position, i));
    }
}

/* One timing of one puzzle is mostly noise; the best of several is not. */
static suspect time_again(suspect puzzle, trial *const *sides, uint64_t enough_ns) {
    const uint64_t end = clock_now() + enough_ns;
    for (int i = 0; i < RETIMINGS && clock_now() < end; i++) {
        if (!trial_time_each(sides[i % SIDES], puzzle.position, 1, enough_ns) ||
            !trial_time_each(sides[!(i % SIDES)], puzzle.position, 1, enough_ns)) {
            break;
        }
        const suspect again = timed_at(sides, puzzle.position, 0);
        puzzle.old_ns = fmin(puzzle.old_ns, again.old_ns);
        puzzle.new_ns = fmin(puzzle.new_ns, again.new_ns);
    }
    return puzzle;
}

static void name(suspect puzzle, trial *const *sides, result_comparison *comparison) {
    const trial *newer = sides[NEW];
    const uint64_t line =
        newer->puzzles->data.lines[workload_index(newer->puzzles, newer->items, puzzle.position)];
    for (size_t i = 0; i < comparison->slower_puzzle_count; i++) {
        if (comparison->slower_puzzles[i].line == line) {
            return;
        }
    }
    uint8_t board[MAX_CELLS];
    char text[MAX_CELLS + 1];
    workload_fill(newer->puzzles, newer->items, puzzle.position, 1, board);
    board_to_text(newer->shape, board, text);
    *APPEND(comparison->slower_puzzles, comparison->slower_puzzle_count) = (result_slower_puzzle){
        .puzzle = mem_text(text),
        .line = line,
        .old_ns = puzzle.old_ns,
        .new_ns = puzzle.new_ns,
        .replay = replay_command(newer->strategy, &newer->settings, newer->shape, board),
        .old_replay = replay_command(sides[OLD]->strategy, &newer->settings, newer->shape, board),
    };
}

void slower_puzzles_name(const suspects *slices, trial *const *sides,
                         result_comparison *comparison) {
    const settings *run = &sides[NEW]->settings;
    const uint64_t enough_ns = run->time_ns / 20;
    const uint64_t end = clock_now() + enough_ns;
    suspects puzzles = {0};
    for (size_t i = 0; i < slices->count && clock_now() < end; i++) {
        take_apart(slices->worst[i], sides, enough_ns, &puzzles);
    }
    suspects certain = {0};
    for (size_t i = 0; i < puzzles.count; i++) {
        const suspect puzzle = time_again(puzzles.worst[i], sides, enough_ns / MOST_SUSPECTS);
        if (puzzle.new_ns > puzzle.old_ns * (1 + run->threshold)) {
            slower_puzzles_offer(&certain, puzzle);
        }
    }
    for (size_t i = 0; i < certain.count && comparison->slower_puzzle_count < MOST_NAMED; i++) {
        name(certain.worst[i], sides, comparison);
    }
}
