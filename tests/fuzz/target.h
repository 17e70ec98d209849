/* What a fuzz target is. libFuzzer calls it with inputs of its own making, and replay.c with the
 * seeds and the findings. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns 0, or aborts. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it holds in a release build too. */
#define REQUIRE(condition) \
    ((condition)           \
         ? (void)0         \
         : (fprintf(stderr, "%s:%d: untrue: %s\n", __FILE__, __LINE__, #condition), abort()))
