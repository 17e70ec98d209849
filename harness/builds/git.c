#include "builds/git.h"

#include "os/script.h"

#include <string.h>

/* Inside a git hook, these variables would aim every command at the user's own index and tree. */
#define FORGET_REPOSITORY "unset $(git rev-parse --local-env-vars | grep -v CONFIG); "

static char *ask(const char *script, const char *folder, const char *word, errmsg *error) {
    buffer answer = {0};
    const bool ok = script_run(script, folder, (const char *[]){word, NULL}, &answer, error);
    return ok ? buffer_take(&answer) : NULL;
}

char *git_top(const char *folder, errmsg *error) {
    char *top = ask(FORGET_REPOSITORY "git rev-parse --show-toplevel", folder, NULL, error);
    if (!top) {
        error_prefix(error, "cannot find the git repository of the config: git");
    }
    return top;
}

char *git_commit_of(const char *folder, const char *reference, errmsg *error) {
    char *commit =
        ask(FORGET_REPOSITORY "git rev-parse --quiet --verify --end-of-options \"$1^{commit}\"",
            folder, reference, error);
    if (!commit) {
        error_set(error, "git knows no commit \"%s\" in %s; a shallow clone must fetch it first",
                  reference, folder);
    }
    return commit;
}

char *git_head(const char *folder, bool *dirty) {
    char *answer = ask(FORGET_REPOSITORY "git rev-parse --verify HEAD && git --no-optional-locks "
                                         "status --porcelain -uno | head -n 1",
                       folder, NULL, IGNORE_ERROR);
    char *changes = answer ? strchr(answer, '\n') : NULL;
    *dirty = changes != NULL;
    if (changes) {
        *changes = '\0';
    }
    return answer;
}

/* The objects are piped over, since a fetch fails in the clones that CI makes: a partial one, or
 * another user's, whose safe.directory names the working tree alone. */
bool git_check_out(const char *top, const char *commit, const char *checkout, errmsg *error) {
    return script_run(FORGET_REPOSITORY
                      "GIT_DEFAULT_HASH=$(git -C \"$1\" rev-parse --show-object-format) "
                      "git init -q \"$3\" && cd \"$3\" && echo \"$2\" >.git/shallow && "
                      "git -C \"$1\" rev-list --objects --no-walk \"$2\" -- | "
                      "git -C \"$1\" pack-objects -q --stdout | git index-pack --stdin && "
                      "git -c core.hooksPath=/dev/null checkout -q --detach \"$2\"",
                      NULL, (const char *[]){top, commit, checkout, NULL}, NULL, error) ||
           FAIL_WITHIN(error, "cannot check out %.12s: git", commit);
}

/* One stream, since compilers and build tools differ in which one gets the cause of a failure. */
bool git_run_in(const char *checkout, const char *command, errmsg *error) {
    return script_run(FORGET_REPOSITORY "exec /bin/sh -c \"$1\" 2>&1", checkout,
                      (const char *[]){command, NULL}, NULL, error);
}
