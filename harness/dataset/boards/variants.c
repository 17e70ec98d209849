#include "dataset/boards/variants.h"

#include <ctype.h>
#include <strings.h>

enum { FIRST_RULE = TOPIC_VARIANT + 1, X_SUDOKU = FIRST_RULE };

static const char rules[][16] = {
    "x-sudoku",  "sudoku-x",    "diagonal",   "anti-diagonal", "anti-knight",  "knight's-move",
    "anti-king", "king's-move", "killer",     "little-killer", "cage",         "jigsaw",
    "irregular", "regions",     "region-map", "thermo",        "arrow",        "kropki",
    "sandwich",  "windoku",     "hyper",      "hypersudoku",   "consecutive",  "non-consecutive",
    "whisper",   "renban",      "xv",         "palindrome",    "disjoint",     "greater-than",
    "odd-even",  "even-odd",    "samurai",    "inequality",    "extra-region",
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

/* For each first letter of a rule, a bit for each second. It keeps the fast path fast. */
static uint32_t openings[32];

__attribute__((constructor)) static void list_openings(void) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        openings[rules[i][0] & 31] |= rules[i][1] == '-' ? UINT32_MAX : 1U << (rules[i][1] & 31);
    }
}

topic variants_find(const char *text, size_t length) {
    for (const char *at = text; at + 1 < text + length; at++) {
        const bool opens =
            openings[*at & 31] >> (at[1] & 31) & 1 && *at >= 'A' && (at == text || starts_word(at));
        for (size_t i = 0; opens && i < COUNT_OF(rules); i++) {
            if (*rules[i] == (*at | 0x20) && spells(rules[i], at, text + length)) {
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
    return names_no_rule(key, length) ? TOPIC_SYMMETRY : variants_find(key, length);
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
    const topic rule = key >= FIRST_RULE ? key : is_x ? X_SUDOKU : variants_find(text, length);
    if (rule && key) {
        sink_fail(sink, line, "the data names the rule \"%s\", and only classic Sudoku is read",
                  rules[rule - FIRST_RULE]);
    } else if (rule) {
        sink_warn(sink, line, "the text mentions \"%s\", but classic rules are assumed",
                  rules[rule - FIRST_RULE]);
    } else if (key == TOPIC_VARIANT && isalpha((uint8_t)*text) && !is_off(text, length)) {
        sink_warn(sink, line, "the data names an unknown rule, but classic rules are assumed");
    }
}
