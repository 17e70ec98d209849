#include "builds/commit_line.h"

#include "base/text.h"
#include "builds/git.h"

#include <string.h>

/* Each row has a commit's hash, and then those of its parents. */
static bool list(strings *rows, const char *top, const char *words, errmsg *error) {
    AUTO_FREE char *all = mem_format("--parents --max-count=%d %s", COMMIT_LINE_MOST + 1, words);
    AUTO(buffer) listing = {0};
    if (!git_list(top, all, &listing, error)) {
        return false;
    }
    *rows = text_split(listing.data, "\n");
    return rows->count <= COMMIT_LINE_MOST ||
           FAIL(error, "the range has more than the limit of %d commits", COMMIT_LINE_MOST);
}

static int by_hash(const void *left, const void *right) {
    const char *one = *(char *const *)left;
    return strncmp(one, *(char *const *)right, strcspn(one, " "));
}

static const char *row_of(const strings *sorted, const char *commit) {
    char *const *found =
        bsearch(&commit, sorted->items, sorted->count, sizeof *sorted->items, by_hash);
    return found ? *found : NULL;
}

static void reverse(strings *line) {
    for (size_t i = 0; i < line->count / 2; i++) {
        char *newer = line->items[i];
        line->items[i] = line->items[line->count - 1 - i];
        line->items[line->count - 1 - i] = newer;
    }
}

bool commit_line_between(strings *line, const char *top, const char *first, const char *last,
                         errmsg *error) {
    AUTO_FREE char *words = mem_format("--ancestry-path %s..%s", first, last);
    AUTO(strings) rows = {0};
    if (!list(&rows, top, words, error)) {
        return false;
    }
    strings_add(&rows, first);
    qsort(rows.items, rows.count, sizeof *rows.items, by_hash);
    for (const char *row = row_of(&rows, last); row;) {
        AUTO(strings) hashes = text_split(row, " ");
        strings_add(line, hashes.items[0]);
        char **parent = FIND(one, hashes.items + 1, hashes.count - 1, row_of(&rows, *one));
        row = parent ? row_of(&rows, *parent) : NULL;
    }
    reverse(line);
    return (line->count && text_same(line->items[0], first)) ||
           FAIL(error, "%.12s does not descend from %.12s", last, first);
}

bool commit_line_of_branch(strings *line, const char *top, const char *tip, const strings *known,
                           errmsg *error) {
    AUTO(buffer) words = {0};
    buffer_format(&words, "--first-parent %s", tip);
    for (EACH(commit, known->items, known->count)) {
        buffer_format(&words, " ^%s", *commit);
    }
    AUTO(strings) rows = {0};
    if (!list(&rows, top, words.data, error)) {
        return false;
    }
    for (size_t i = 0; i < rows.count; i++) {
        AUTO(strings) hashes = text_split(rows.items[i], " ");
        strings_add(line, hashes.items[0]);
        if (i + 1 == rows.count && hashes.count > 1) {
            strings_add(line, hashes.items[1]);
        }
    }
    reverse(line);
    return true;
}
