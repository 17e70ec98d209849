/* Seeded random numbers that are the same on every platform, drawn by hashing a counter. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t key;
    uint64_t drawn;
} rng;

/* Independent streams of one seed. */
rng rng_stream(uint64_t seed, uint64_t stream);
uint64_t rng_next(rng *random);
uint32_t rng_below(rng *random, uint32_t bound);
double rng_unit(rng *random); /* from 0 up to, but not including, 1 */

/* Fills `order` with 0 to count - 1, shuffled. */
void rng_permutation(rng *random, uint32_t *order, size_t count);
