/* Counting in all cells at once, with one word for each binary digit of the counts. */
#pragma once

#include "solvers/lanes/vector.h"

/* A cell's bit of `ones` is the lowest of its count.
 *
 *     a, b, c     0011, 0101, 0001
 *     ones        0111
 *     twos        0001                 the cells count 0, 1, 1 and 3 */
typedef struct tally {
    vec ones;
    vec twos;
} tally;

INLINE tally tally_of(vec a, vec b, vec c) {
    return (tally){.ones = vec_parity(a, b, c), .twos = vec_majority(a, b, c)};
}
