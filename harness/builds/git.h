/* The git repository that a config lies in. Nothing here writes to it, though git itself fills
 * a partial clone with the objects that are read. */
#pragma once

#include "result/range.h"

/* These return a text to free, or NULL. `folder` is anywhere in the repository. */
char *git_top(const char *folder, errmsg *error);
char *git_commit_of(const char *folder, const char *reference, errmsg *error);

/* The commit that is checked out, or NULL outside a repository. */
char *git_head(const char *folder, bool *dirty);

/* The newest commit that both descend from, or NULL. */
char *git_merge_base(const char *top, const char *one, const char *other);
strings git_parents(const char *top, const char *commit);
bool git_is_shallow(const char *top);

/* The caller frees its members. */
range_commit git_describe(const char *top, const char *commit);

/* Adds what `git rev-list WORDS` prints to `listing`, however long that is. */
bool git_list(const char *top, const char *words, buffer *listing, errmsg *error);

/* The paths of the tracked INI files, from the top of the repository that `top` names. */
strings git_configs(const char *top);

/* Makes the new folder `checkout` a repository of its own with this commit checked out, and with
 * those of its submodules that the user has. */
bool git_check_out(const char *top, const char *commit, const char *checkout, errmsg *error);

/* Runs a shell command there. */
bool git_run_in(const char *checkout, const char *command, errmsg *error);
