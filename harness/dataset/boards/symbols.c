#include "dataset/boards/symbols.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SYMBOL(character, code) [character] = ((code) + 1)
#define DIGIT(value) SYMBOL('0' + (value), value)
#define LETTER(value) SYMBOL('A' - 10 + (value), value), SYMBOL('a' - 10 + (value), value)

/* clang-format off */
const uint8_t symbol_table[256] = {
    DIGIT(0), DIGIT(1), DIGIT(2), DIGIT(3), DIGIT(4), DIGIT(5), DIGIT(6), DIGIT(7), DIGIT(8),
    DIGIT(9), LETTER(10), LETTER(11), LETTER(12), LETTER(13), LETTER(14), LETTER(15), LETTER(16),
    LETTER(17), LETTER(18), LETTER(19), LETTER(20), LETTER(21), LETTER(22), LETTER(23), LETTER(24),
    LETTER(25), SYMBOL('.', CODE_DOT), SYMBOL('-', CODE_DASH), SYMBOL('_', CODE_UNDERSCORE),
    SYMBOL('*', CODE_STAR), SYMBOL('x', CODE_CROSS), SYMBOL('X', CODE_CROSS),
    SYMBOL('?', CODE_QUERY),
};
/* clang-format on */

#define DIGITS (CODE_BIT(CODE_DOT) - CODE_BIT(1))
#define BLANKS (CODE_BIT(CODE_STRAY) - CODE_BIT(CODE_DOT))

uint8_t symbols_cell(const char *text, size_t length) {
    static const struct {
        const char *text;
        uint8_t code;
    } words[] = {{"-1", CODE_MINUS_ONE}, {"..", CODE_DOT},     {"__", CODE_UNDERSCORE},
                 {"--", CODE_DASH},      {"null", CODE_EMPTY}, {"none", CODE_EMPTY},
                 {"nan", CODE_EMPTY},    {"na", CODE_EMPTY}};
    if (length > 2 && memcmp(text + length - 2, ".0", 2) == 0 &&
        isdigit((uint8_t)text[length - 3])) {
        length -= 2; /* a table with gaps turns its integers into floats */
    }
    length -= length == 2 && isdigit((uint8_t)text[0]) && text[1] == '.';
    if (length <= 1) {
        return length ? symbol_code(*text) : CODE_EMPTY;
    }
    if (length == 2 && isdigit((uint8_t)text[0]) && isdigit((uint8_t)text[1])) {
        const int value = (text[0] - '0') * 10 + text[1] - '0';
        return (uint8_t)(value <= MAX_SIDE ? value : CODE_STRAY);
    }
    for (size_t i = 0; length <= 4 && i < COUNT_OF(words); i++) {
        if (strlen(words[i].text) == length && strncasecmp(text, words[i].text, length) == 0) {
            return words[i].code;
        }
    }
    return CODE_STRAY;
}

code_set symbols_used(const uint8_t *codes, size_t count) {
    code_set used = 0;
    for (size_t i = 0; i < count; i++) {
        used |= CODE_BIT(codes[i]);
    }
    return used;
}

bool symbols_are_cells(alphabet *self, const uint8_t *codes, size_t count) {
    const code_set used = symbols_used(codes, count);
    if (used & DIGITS) {
        self->blanks |= used & BLANKS;
        return true;
    }
    return used & CODE_BIT(0) || !(used & DOUBTFUL_BLANKS & ~self->blanks);
}

bool symbols_repeat(const uint8_t *codes, size_t count) {
    code_set seen = 0;
    for (size_t i = 0; i < count; i++) {
        if (seen & DIGITS & CODE_BIT(codes[i])) {
            return true;
        }
        seen |= CODE_BIT(codes[i]);
    }
    return false;
}

void symbols_explain_stray(geometry shape, size_t cell, const char *text, size_t length,
                           errmsg *error) {
    AUTO_FREE char *raw = mem_slice(text, LESSER(length, 20));
    AUTO_FREE char *shown = text_clean(raw);
    const bool candidates = length > 1 && shape.side <= 9 && !raw[strspn(raw, "123456789")];
    error_set(error, "cell %zu is '%s', which is neither a blank nor a digit of a %ux%u board%s",
              cell + 1, shown, shape.side, shape.side,
              candidates ? "; lists of candidates are not read" : "");
}

static size_t occurrences(geometry shape, const uint8_t *codes, uint8_t code) {
    return SUM(cell, codes, shape.cells, *cell == code);
}

/* If 0 is a value, the highest symbol is unused, and the board is full or has another blank. */
static bool counts_from_zero(geometry shape, const uint8_t *codes, code_set used) {
    return shape.side > 9 && used & CODE_BIT(0) && !(used & CODE_BIT(shape.side)) &&
           (used & BLANKS || (shape.side == 16 && occurrences(shape, codes, 0) == 16));
}

/* One x among dots is a typo, not a second way to write a blank. */
static bool check_blanks(geometry shape, const uint8_t *codes, code_set blanks, errmsg *error) {
    static const char *const names[] = {"'.'", "-1", "empty", "'-'", "'_'", "'*'", "'x'", "'?'"};
    const code_set usual = CODE_BIT(0) | CODE_BIT(CODE_DOT);
    if (!(blanks & (blanks - 1)) || (blanks == usual && shape.side <= 9)) {
        return true;
    }
    size_t rarest = 0;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < shape.cells; i++) {
        const size_t count =
            blanks & CODE_BIT(codes[i]) ? occurrences(shape, codes, codes[i]) : SIZE_MAX;
        if (count < fewest) {
            fewest = count;
            rarest = i;
        }
    }
    return FAIL(error, "cell %zu is %s, but the puzzle writes its blanks in another way%s",
                rarest + 1, codes[rarest] ? names[codes[rarest] - CODE_DOT] : "'0'",
                blanks & 1 && shape.side > 9 ? "; if 0 is a value, set the layout to hex" : "");
}

bool symbols_resolve(alphabet *self, geometry shape, uint8_t *board, errmsg *error) {
    const code_set used = symbols_used(board, shape.cells);
    const zero_meaning zero = self->zero                             ? self->zero
                              : counts_from_zero(shape, board, used) ? ZERO_VALUE
                                                                     : ZERO_BLANK;
    const uint8_t shift = zero == ZERO_VALUE;
    const uint32_t highest = shape.side - shift;
    if (used & ~BLANKS & ~(CODE_BIT(highest + 1) - 1)) {
        size_t cell = 0;
        while (code_fits(board[cell], highest)) {
            cell++;
        }
        return FAIL(error, "cell %zu is neither a blank nor a value from %d to %u", cell + 1,
                    1 - shift, highest);
    }
    if (!check_blanks(shape, board, used & (BLANKS | !shift), error)) {
        return false;
    }
    self->zero = zero;
    for (size_t i = 0; i < shape.cells; i++) {
        board[i] = board[i] < CODE_DOT ? (uint8_t)(board[i] + shift) : 0;
    }
    return true;
}
