/* What the name of a column, a JSON key, an XML tag or a title says about its value. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum role {
    ROLE_NONE,
    ROLE_PUZZLE, /* must be a puzzle */
    ROLE_BOARD,  /* a puzzle if it is a board, but a title or a number is no error */
    ROLE_SOLUTION,
    ROLE_SOLUTIONS, /* a solution if it is a board, their count if it is a number */
    ROLE_COUNT,
    ROLE_STATE, /* a player's progress */
    ROLE_RULES, /* says which kind of Sudoku this is */
    ROLE_ROW,
} role;

static inline bool role_is_puzzle(role is) {
    return is == ROLE_PUZZLE || is == ROLE_BOARD;
}

static inline bool role_is_solution(role is) {
    return is == ROLE_SOLUTION || is == ROLE_SOLUTIONS;
}

/* Only the letters of a name matter, in either case. */
role role_of_name(const char *name, size_t length);

/* The same for a title or a label, but "solution" among other words gives ROLE_SOLUTIONS. */
role role_of_title(const char *title, size_t length);

/* Whether the name is that of ratings or the like, so that a list of them is never a board. */
bool role_is_statistic(const char *name);
