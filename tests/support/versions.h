/* What the tests of compare and gate share. */
#pragma once

#include "support/results.h"

/* A small budget, and a threshold and a timeout that no noise reaches. */
#define ROUGH_RUN "[run]\ntime = 60ms\nthreshold = 90%%\ntimeout = 30s\n"

/* Of out/result.json, which must have just one. */
static inline json_t *only_comparison(void) {
    json_t *result = saved_result();
    cr_assert_eq(size_at(result, "comparisons"), 1, "%s", dump_json(result));
    return value_at(result, "comparisons.0");
}
