#include "result/limits.h"

#include "base/memory.h"

/* The index of the quote that closes the string at `start`, or about `size` if none does. */
static size_t string_end(const char *text, size_t size, size_t start) {
    size_t at = start + 1;
    while (at < size && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

bool limits_check(const char *text, size_t size, errmsg *error) {
    size_t depth = 0;
    size_t deepest = 0;
    size_t containers = 0;
    size_t commas = 0;
    size_t longest = 0;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') {
            const size_t end = string_end(text, size, at);
            longest = GREATER(longest, end - at - 1);
            at = end;
        } else if (text[at] == '[' || text[at] == '{') {
            containers++;
            depth++;
            deepest = GREATER(deepest, depth);
        } else {
            depth -= depth && (text[at] == ']' || text[at] == '}');
            commas += text[at] == ',';
        }
    }
    const struct {
        size_t found, most;
        const char *what;
    } totals[] = {
        {deepest, LIMIT_NESTING, "levels of nesting"},
        {containers, LIMIT_CONTAINERS, "objects and arrays"},
        {commas + 1, LIMIT_VALUES, "values"},
        {longest, LIMIT_STRING, "bytes in a string"},
    };
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        if (totals[i].found > totals[i].most) {
            return FAIL(error, "more than the limit of %zu %s", totals[i].most, totals[i].what);
        }
    }
    return true;
}
