/* Learns from a file's first puzzle which key holds its puzzles. A record that lacks a puzzle
 * under that key can then be reported, whatever the key is called. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct puzzle_key {
    uint64_t key; /* a hash of the name and its depth, or 0 */
    struct empty_key {
        uint64_t key, line;
    } early[16]; /* keys that held no puzzle, from before the first puzzle */
    size_t early_count;
} puzzle_key;

/* Notes a puzzle. For the first, returns the line where its key held none before, else 0. */
uint64_t puzzle_key_note_present(puzzle_key *self, const char *name, size_t depth);

/* Notes a key with an empty value or a fragment of a board. True if it is the puzzles' key. */
bool puzzle_key_note_absent(puzzle_key *self, const char *name, size_t depth, uint64_t line);
