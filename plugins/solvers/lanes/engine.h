/* The lanes solver as a library, for its plugin and for generators that test puzzles in bulk.
 *
 * It solves 9x9 puzzles only. Every vector lane works on a puzzle of its own, so it is fastest on
 * batches of a few dozen puzzles or more. */
#pragma once

#include <stdbool.h>

#include <sbench/plugin.h>

/* The instruction sets that the solver is compiled for, best first. */
typedef enum lanes_variant { LANES_AUTO, LANES_AVX512, LANES_AVX2, LANES_PORTABLE } lanes_variant;

typedef struct lanes_engine lanes_engine;

/* Whether this CPU can run the variant. True for LANES_AUTO and LANES_PORTABLE everywhere. */
bool lanes_supports(lanes_variant variant);

/* NULL when out of memory, or when the CPU cannot run the variant. */
lanes_engine *lanes_open(lanes_variant variant);

/* The variant that was chosen, which is never LANES_AUTO. */
lanes_variant lanes_variant_of(const lanes_engine *engine);

/* "avx512", "avx2" or "portable"; a constant. */
const char *lanes_variant_name(const lanes_engine *engine);

/* Answers a batch as sbench/plugin.h prescribes, and adds its guesses to counters[0]. Nothing is
 * read behind the last board, so the batch needs no padding.
 *
 * Which of several solutions is written depends on the puzzle alone: not on the limit, the variant
 * or the rest of the batch. The number of guesses can depend on all three. */
void lanes_solve(lanes_engine *engine, const sbench_solve_batch *batch);

/* Accepts NULL. */
void lanes_close(lanes_engine *engine);
