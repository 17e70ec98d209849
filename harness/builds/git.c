#include "builds/git.h"

#include "base/path.h"
#include "base/text.h"
#include "os/process/script.h"
#include "toolchain/cache.h"

#include <string.h>

enum { MOST_LISTED_BYTES = 64 << 20 };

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

char *git_merge_base(const char *top, const char *one, const char *other) {
    AUTO_FREE char *both = mem_format("%s %s", one, other);
    return ask(FORGET_REPOSITORY "git merge-base $1", top, both, IGNORE_ERROR);
}

strings git_parents(const char *top, const char *commit) {
    AUTO_FREE char *lines =
        ask(FORGET_REPOSITORY "git rev-parse \"$1^@\"", top, commit, IGNORE_ERROR);
    return text_split(lines, "\n");
}

bool git_is_shallow(const char *top) {
    AUTO_FREE char *answer =
        ask(FORGET_REPOSITORY "git rev-parse --is-shallow-repository", top, NULL, IGNORE_ERROR);
    return text_same(answer, "true");
}

range_commit git_describe(const char *top, const char *commit) {
    AUTO_FREE char *answer = ask(FORGET_REPOSITORY "git rev-list -1 --encoding=UTF-8 --date=short "
                                                   "--format='%cd%n%<(1000,trunc)%s' \"$1\" --",
                                 top, commit, IGNORE_ERROR);
    AUTO(strings) lines = text_split(answer, "\n"); /* the first names the commit */
    return (range_commit){.commit = mem_text(commit),
                          .subject = mem_text(lines.count > 2 ? lines.items[2] : ""),
                          .date = lines.count > 1 ? mem_text(lines.items[1]) : NULL};
}

bool git_list(const char *top, const char *words, buffer *listing, errmsg *error) {
    AUTO(cache_entry) scratch = {0};
    if (!cache_open_temporary(&scratch, error)) {
        return false;
    }
    AUTO_FREE char *path = path_join(scratch.folder, "commits");
    return (script_run(FORGET_REPOSITORY "git rev-list $1 -- >\"$2\"", top,
                       (const char *[]){words, path, NULL}, NULL, error) ||
            FAIL_WITHIN(error, "cannot list the commits: git")) &&
           path_read(path, MOST_LISTED_BYTES, listing, error);
}

strings git_configs(const char *top) {
    AUTO_FREE char *lines = ask(FORGET_REPOSITORY "git -c core.quotePath=false ls-files '*.ini'",
                                top, NULL, IGNORE_ERROR);
    return text_split(lines, "\n");
}

/* A shell function: copy_commit REPOSITORY COMMIT FOLDER.
 *
 * The commit's objects are piped over, since a fetch fails in the clones that CI makes: a partial
 * one, or another user's, whose safe.directory names the working tree alone. The rest is borrowed
 * through `alternates`: the history, which `git describe` needs with the tags, and Git LFS's files.
 * The remote is the user's, without its password, since the URL of a submodule or of LFS may be
 * relative to it. A submodule is copied too if the user's own has the commit. */
#define COPY_COMMIT                                                                               \
    "copy_commit() ("                                                                             \
    "  cd \"$1\" && from=$PWD && store=$(cd \"$(git rev-parse --git-common-dir)\" && pwd) &&"     \
    "  url=$(git config remote.origin.url || pwd) &&"                                             \
    "  case $url in /* | *:*) ;; *) url=$from/$url ;; esac &&"                                    \
    "  GIT_DEFAULT_HASH=$(git rev-parse --show-object-format) git init -q \"$3\" &&"              \
    "  git rev-list --objects --no-walk \"$2\" -- | git pack-objects -q --stdout |"               \
    "    git -C \"$3\" index-pack --stdin &&"                                                     \
    "  cd \"$3\" && printf '%s\\n' \"$store/objects\" >.git/objects/info/alternates &&"           \
    "  { test ! -e \"$store/shallow\" || cp \"$store/shallow\" .git; } &&"                        \
    "  git -C \"$from\" for-each-ref --format='update %(refname) %(objectname)' refs/tags |"      \
    "    git -c core.hooksPath=/dev/null update-ref --stdin &&"                                   \
    "  git remote add origin \"$(printf %s \"$url\" | sed -E 's,^(https?://)[^/]*@,\\1,')\" &&"   \
    "  git -C \"$from\" config --local --get-regexp '^(filter\\.lfs\\.|lfs\\.url$)' |"            \
    "    while read -r key value; do git config \"$key\" \"$value\"; done &&"                     \
    "  git -c core.hooksPath=/dev/null -c lfs.skipDownloadErrors=true -c submodule.recurse=false" \
    "    checkout -q --detach \"$2\" &&"                                                          \
    "  git -c core.quotePath=false ls-files --stage | grep ^160000 |"                             \
    "    while read -r mode commit stage path; do"                                                \
    "      test -e \"$from/$path/.git\" && git -C \"$from/$path\" cat-file -e \"$commit\" ||"     \
    "        continue;"                                                                           \
    "      copy_commit \"$from/$path\" \"$commit\" \"$3/$path\" </dev/null || exit;"              \
    "    done"                                                                                    \
    "); "

bool git_check_out(const char *top, const char *commit, const char *checkout, errmsg *error) {
    return script_run(FORGET_REPOSITORY COPY_COMMIT "copy_commit \"$@\"", NULL,
                      (const char *[]){top, commit, checkout, NULL}, NULL, error) ||
           FAIL_WITHIN(error, "cannot check out %.12s: git", commit);
}

/* One stream, since compilers and build tools differ in which one gets the cause of a failure. */
bool git_run_in(const char *checkout, const char *command, errmsg *error) {
    return script_run(FORGET_REPOSITORY "exec /bin/sh -c \"$1\" 2>&1", checkout,
                      (const char *[]){command, NULL}, NULL, error);
}
