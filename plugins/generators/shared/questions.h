/* Counting the solutions of many 9x9 puzzles in one call to the lanes engine. */
#ifndef PLUGINS_SHARED_QUESTIONS_H
#define PLUGINS_SHARED_QUESTIONS_H

#include "solvers/lanes/engine.h"

enum { QUESTION_SIDE = 9, QUESTION_CELLS = 81, MAX_QUESTIONS = 729 };

typedef struct questions {
    lanes_engine *engine;
    uint32_t count;
    uint64_t answers[MAX_QUESTIONS];
    uint8_t puzzles[MAX_QUESTIONS * QUESTION_CELLS];
    uint8_t solutions[MAX_QUESTIONS * QUESTION_CELLS];
} questions;

/* NULL when memory runs out. */
questions *questions_open(void);
void questions_close(questions *list);

/* Appends a copy of the puzzle, and returns it for the caller to change. */
uint8_t *questions_add(questions *list, const uint8_t *puzzle);

/* Sets each answer to min(solutions, limit), empties the list and returns how long it was. Puzzles
 * and answers stay readable until the next is added. */
uint32_t questions_ask(questions *list, uint64_t limit);

static inline const uint8_t *questions_puzzle(const questions *list, uint32_t index) {
    return list->puzzles + index * QUESTION_CELLS;
}

#endif
