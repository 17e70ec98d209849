/* Reading a puzzle file as a stream. All its puzzles have one geometry. */
#pragma once

#include "dataset/input/options.h"
#include "sudoku/geometry.h"

typedef struct reader reader;

/* `path` may be "-". This reads as far as the first puzzle, to learn the geometry. */
reader *reader_open(const char *path, const read_options *options, errmsg *error);
void reader_close(reader *self);

/* `AUTO_READER *name = ...;` calls reader_close on every way out of the block. */
#define AUTO_READER __attribute__((cleanup(reader_close_variable))) reader
static inline void reader_close_variable(reader **variable) {
    reader_close(*variable);
}

geometry reader_shape(const reader *self);
const char *reader_name(const reader *self); /* for messages */

/* Adds up to `most` puzzles, and the lines they start on, to arrays that hold the last *count that
 * were read. It adds none only at the end of the file. Once it has one, it does not wait for a pipe
 * to deliver more. On an error, the puzzles before the damaged one are still added.
 *
 * `solved` may be NULL. It is set where the file gives a solution, which has then been verified. A
 * solution that stands below its puzzle counts only while the puzzle is in the arrays. */
bool reader_append(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines, bool *solved,
                   uint32_t *count, errmsg *error);

static inline bool reader_read(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines,
                               bool *solved, uint32_t *count, errmsg *error) {
    *count = 0;
    return reader_append(self, most, puzzles, lines, solved, count, error);
}

/* Whether reader_read would have to wait for a pipe or a terminal. */
bool reader_would_wait(reader *self);
