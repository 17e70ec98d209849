#include "result/limits.h"

#include "base/memory.h"

/* The index of the quote that closes the string at `start`, or about `size` if none does. */
static size_t string_end(const char *text, size_t size, size_t start) {
    size_t i = start + 1;
    while (i < size && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return i;
}

bool limits_check(const char *text, size_t size, errmsg *error) {
    size_t depth = 0;
    size_t deepest = 0;
    size_t containers = 0;
    size_t commas = 0;
    size_t longest = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"') {
            const size_t end = string_end(text, size, i);
            longest = GREATER(longest, end - i - 1);
            i = end;
        } else if (text[i] == '[' || text[i] == '{') {
            containers++;
            depth++;
            deepest = GREATER(deepest, depth);
        } else {
            depth -= depth && (text[i] == ']' || text[i] == '}');
            commas += text[i] == ',';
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
