/* The three jobs of the `sudoku` program. Each replaces its output file whole, or not at all, and
 * returns an exit code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define COURSE_GRIDS_FILE "sudoku.txt"
#define COURSE_PUZZLES_FILE "puzzles.txt"
#define COURSE_MAX_COUNT 1000000

typedef struct course_request {
    uint64_t count;
    const char *file;  /* or NULL */
    const char *first; /* the top-left digit, or NULL */
    const char *seed;  /* or NULL */
    bool unique;
} course_request;

int course_create(const course_request *asked);
int course_solve(const course_request *asked);
int course_dig(const course_request *asked);
