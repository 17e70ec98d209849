/* Decides whether the boards of one object or list are a puzzle and its solution, or puzzles. */
#pragma once

#include "dataset/boards/puzzle_sink.h"

typedef struct member {
    uint64_t line;
    role role;
    uint8_t board[MAX_CELLS];
} member;

typedef struct members {
    member held[3];
    uint32_t count;
    bool many;          /* too many for a record, so each is passed on as it comes */
    bool damaged;       /* damage has been reported */
    uint64_t solutions; /* or NO_NUMBER */
} members;

/* Where puzzles and solutions come in separate lists, the first list waits here for the second. */
typedef struct backlog {
    buffer entries; /* each is a board, and then the uint64_t index that the sink gave it */
    size_t matched;
    bool of_solutions;
    bool overflowed;
} backlog;

/* `listed` says that the container is a collection, not a record. */
void members_add(members *self, puzzle_sink *sink, backlog *unpaired, const member *next,
                 bool listed);

/* Whether the boards so far are more than one puzzle with its solution. */
bool members_are_several(const members *self, const puzzle_sink *sink);

void members_close(members *self, puzzle_sink *sink, backlog *unpaired);
