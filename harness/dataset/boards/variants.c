#include "dataset/boards/variants.h"

#include <ctype.h>

enum { FIRST_RULE = TOPIC_VARIANT + 1, X_SUDOKU = FIRST_RULE, DATA_ONLY = 4 };

/* The last DATA_ONLY names are everyday words too, so they count only in data. */
static const char rules[][16] = {
    "x-sudoku",  "sudoku-x",    "diagonal",   "anti-diagonal", "anti-knight",  "knight's-move",
    "anti-king", "king's-move", "killer",     "little-killer", "cage",         "jigsaw",
    "irregular", "regions",     "region-map", "thermo",        "arrow",        "kropki",
    "sandwich",  "windoku",     "hyper",      "hypersudoku",   "consecutive",  "non-consecutive",
    "whisper",   "renban",      "xv",         "palindrome",    "disjoint",     "greater-than",
    "odd-even",  "even-odd",    "samurai",    "inequality",    "extra-region", "knight-move",
    "knight",    "king",        "is-x",       "fortress",
};

/* "isDiagonal" is two words, and the "7.CAGE." of a 16x16 board is none. */
static bool starts_word(const char *at) {
    return at[-1] >= 'a' ? *at < 'a' || at[-1] > 'z' : !isalnum((uint8_t)at[-1]) && at[-1] != '.';
}

/* Whether the name stands here, in any case and with or without its marks. A short one must be a
 * whole word or its plural, but a long one may start a word, as in "killercage". */
static bool spells(const char *name, const char *at, const char *end) {
    for (const char *next = name; *next; next++) {
        if (at < end && (*next == '-' ? strchr("-_ ", *at) != NULL : (*at | 0x20) == *next)) {
            at++;
        } else if (*next >= 'a') {
            return false;
        }
    }
    at += at < end && (*at | 0x20) == 's';
    return at == end || strlen(name) > 5 || !isalpha((uint8_t)*at) || starts_word(at);
}

/* "Diagonal symmetry" and "Sudoku X-Wing" are about classic puzzles. */
static bool names_no_rule(const char *text, size_t length) {
    return memmem(text, length, "ymmetr", 6) || memmem(text, length, "-Wing", 5);
}

uint64_t variants_openings[32][32];

__attribute__((constructor)) static void list_openings(void) {
    for (size_t i = 0; i < COUNT_OF(rules) * 32; i++) {
        const char *name = rules[i / 32];
        const bool opens = name[1] == '-' || (size_t)(name[1] & 31) == i % 32;
        variants_openings[*name & 31][i % 32] |= (uint64_t)opens << i / 32;
    }
}

topic variants_find(const char *text, size_t length, bool data) {
    for (const char *at = text; at + 1 < text + length; at++) {
        for (uint64_t left = variants_at(at); left; left &= left - 1) {
            const size_t i = (size_t)__builtin_ctzll(left);
            if ((at == text || starts_word(at)) && (data || i < COUNT_OF(rules) - DATA_ONLY) &&
                *at >= 'A' && spells(rules[i], at, text + length)) {
                return names_no_rule(text, length) ? TOPIC_OTHER : (topic)(FIRST_RULE + i);
            }
        }
    }
    return TOPIC_OTHER;
}

topic variants_topic(const char *key, size_t length, role is) {
    if (is != ROLE_NONE) {
        const bool variant =
            memmem(key, length, "ariant", 6) || memmem(key, length, "onstraint", 9);
        return is != ROLE_RULES ? TOPIC_OTHER : variant ? TOPIC_VARIANT : TOPIC_KIND;
    }
    return names_no_rule(key, length) ? TOPIC_SYMMETRY : variants_find(key, length, true);
}

static bool is_off(const char *text, size_t length) {
    static const char *const words[] = {"false",    "no",      "off",     "classic",
                                        "standard", "normal",  "regular", "sudoku",
                                        "rows",     "columns", "boxes",   "blocks"};
    length = LESSER(length, strcspn(text, " ,;\""));
    const uint8_t code = symbols_cell(text, length);
    return code == 0 || code == CODE_EMPTY || code == CODE_DASH ||
           FIND(word, words, COUNT_OF(words), strncasecmp(text, *word, length) == 0);
}

void variants_check(puzzle_sink *sink, uint64_t line, topic key, const char *text, size_t length) {
    if (key == TOPIC_SYMMETRY || (key >= FIRST_RULE && is_off(text, length))) {
        return;
    }
    const bool is_x = key && length == 1 && (*text | 0x20) == 'x';
    const topic rule = key >= FIRST_RULE ? key : is_x ? X_SUDOKU : variants_find(text, length, key);
    if (rule && key) {
        sink_fail(sink, line, "the data names the rule \"%s\", and only classic Sudoku is read",
                  rules[rule - FIRST_RULE]);
    } else if (rule) {
        sink_warn(sink, line, "the text mentions \"%s\", but classic rules are assumed",
                  rules[rule - FIRST_RULE]);
    } else if (key == TOPIC_VARIANT && (isalpha((uint8_t)*text) || length <= 2) &&
               !is_off(text, length)) {
        sink_warn(sink, line, "the data names an unknown rule, but classic rules are assumed");
    }
}
