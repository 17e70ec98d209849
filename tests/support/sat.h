/* For tests that need the sat plugin, which a build without CaDiCaL leaves out. */
#pragma once

#include <criterion/criterion.h>
#include <unistd.h>

#define SAT_PLUGIN BUILD_DIR "/plugins/sat.so"

static inline bool sat_is_built(void) {
    return access(SAT_PLUGIN, F_OK) == 0;
}

static inline void sat_require(void) {
    if (!sat_is_built()) {
        cr_skip_test("this build has no sat plugin");
    }
}
