/* A small seeded random source (SplitMix64) that gives the same numbers on every platform. */
#pragma once

#include <stdint.h>

typedef struct prng {
    uint64_t state;
} prng;

static inline uint64_t prng_next(prng *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* The stream for board `index` of a seed. With a stream for each board, a generator can seek. */
static inline prng prng_for(uint64_t seed, uint64_t index) {
    prng random = {seed};
    random.state = prng_next(&random) ^ index;
    random.state = prng_next(&random);
    return random;
}

/* A number below `bound`. Its bias, bound / 2^32, is far too small to matter here. */
static inline uint32_t prng_below(prng *random, uint32_t bound) {
    return (uint32_t)(((prng_next(random) >> 32) * bound) >> 32);
}

/* Puts `items` in random order (Fisher and Yates). */
static inline void prng_shuffle(prng *random, uint16_t *items, uint32_t count) {
    for (; count > 1; count--) {
        const uint32_t pick = prng_below(random, count);
        const uint16_t picked = items[pick];
        items[pick] = items[count - 1];
        items[count - 1] = picked;
    }
}
