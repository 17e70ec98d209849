/* Lines of commits: hashes, oldest first, in which each is a parent of the next. */
#pragma once

#include "base/buffer.h"

enum { COMMIT_LINE_MOST = 100000 };

/* The line from one commit to a descendant, with both. It keeps to first parents where it can, so
 * a merged branch counts as its merge. */
bool commit_line_between(strings *line, const char *top, const char *first, const char *last,
                         errmsg *error);

/* The line of a merged branch, from the commit on which it started to its tip. `known` has commits
 * that are no part of it, nor are their ancestors. A branch with nothing of its own has no line. */
bool commit_line_of_branch(strings *line, const char *top, const char *tip, const strings *known,
                           errmsg *error);
