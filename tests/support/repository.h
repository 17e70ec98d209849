/* A scratch git repository in repo/, for tests of gates. */
#pragma once

#include "support/versions.h"

#include <unistd.h>

/* Cuts git and the build cache off from the user's own, and returns the scratch folder. */
static inline const char *isolate_git(void) {
    const char *here = scratch_keep(getcwd(NULL, 0), free);
    setenv("XDG_CACHE_HOME", scratch_text("%s/cache", here), 1);
    setenv("GIT_CEILING_DIRECTORIES", here, 1);
    setenv("GIT_CONFIG_GLOBAL", scratch_text("%s/gitconfig", here), 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    unsetenv("GIT_DIR"); /* these three are set if a git hook runs the tests */
    unsetenv("GIT_INDEX_FILE");
    unsetenv("GIT_WORK_TREE");
    write_file("gitconfig", "[user]\nname = Test\nemail = test@example.org\n");
    return here;
}
