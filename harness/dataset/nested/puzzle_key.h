/* The name under which nested data keeps its puzzles, learnt from the first of them. It tells a
 * record that has lost its puzzle, whatever the file calls it. */
#ifndef DATASET_NESTED_PUZZLE_KEY_H
#define DATASET_NESTED_PUZZLE_KEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct puzzle_key {
    uint64_t key; /* a hash of the name and its depth, or 0 */
    struct {
        uint64_t key, line;
    } early[16]; /* vacancies from before the first puzzle */
    size_t early_count;
} puzzle_key;

/* A puzzle stands here. If it is the first, returns the line of an earlier vacancy, else 0. */
uint64_t puzzle_key_note_present(puzzle_key *self, const char *name, size_t depth);

/* Nothing, or only a piece of a board, stands here. Returns whether a puzzle should. */
bool puzzle_key_note_absent(puzzle_key *self, const char *name, size_t depth, uint64_t line);

#endif
