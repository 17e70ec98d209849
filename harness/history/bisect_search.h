/* The logic of a bisection, apart from git and from measuring. It searches a line of commits, which
 * it knows by their places alone. The commit at place 0 is the good one. */
#pragma once

#include "result/range.h"

enum { BISECT_MOST_REPEATS = 2 };

typedef struct bisect_search {
    double threshold;
    void *context;

    /* Compares two commits, on the budget doubled `repeat` times. The same question may come
     * again, and should then get the same answer. False ends the search. */
    bool (*read)(void *context, reading_purpose purpose, size_t old, size_t newer, unsigned repeat,
                 range_reading *found);
} bisect_search;

typedef struct bisect_finding {
    range_outcome outcome; /* RANGE_UNFINISHED if the search was ended */
    size_t before;         /* the change lies after this commit, */
    size_t after;          /* and no later than this one */
} bisect_finding;

/* Whether the new commit is wrong or slower, and the old one is not wrong. */
bool bisect_is_regression(const range_reading *reading);

/* Whether it takes a larger budget to say if the new commit is slower. */
bool bisect_is_open(const range_reading *reading, double threshold);

/* Finds the first commit that is slower or wrong. `whole` is the regression from 0 to `last`. */
bisect_finding bisect_find(const bisect_search *self, size_t last, range_reading whole);

/* The same where nothing is known of `last`. The outcome may then be RANGE_NO_CHANGE. */
bisect_finding bisect_find_if_any(const bisect_search *self, size_t last);
