#include "dataset/boards/line_kind.h"

#include "base/text.h"
#include "dataset/boards/scan.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#define DIGITS "0123456789"

/* HoDoKu's lists note a solving step as ":0604:1:..." with a position in mid-game. */
static bool is_solving_step(const char *text) {
    return text[0] == ':' && strspn(text + 1, DIGITS) == 4 && text[5] && strchr(":-", text[5]) &&
           strchr(text, '+');
}

/* Whether the text is an id such as "#12", followed by something as long as a board. */
static bool is_id(const char *text) {
    const size_t digits = strspn(text + 1, DIGITS);
    const char *rest = text + 1 + digits;
    const size_t gap = strspn(rest, " \t,;:\"");
    return digits && digits <= 7 && gap && strspn(rest + gap, DIGITS "._*") >= 16;
}

bool line_is_comment(const char *text) {
    text += strspn(text, " \t\"");
    if (*text == '#') {
        return !tokens_sheet_error(text) && !is_id(text);
    }
    return *text == '%' || text_starts(text, "//") || is_solving_step(text);
}

static bool is_date(const char *text) {
    static const char *const forms[] = {"%Y-%m-%d", "%Y.%m.%d", "%Y/%m/%d",
                                        "%d-%d-%Y", "%d.%d.%Y", "%d/%d/%Y"};
    return FIND(form, forms, COUNT_OF(forms),
                strptime(text, *form, &(struct tm){0}) == text + 10) &&
           strchr(" \tT,;:\")", text[10]);
}

/* Whether the line is like "50", "12.", "(3)", "9 9" or "9x9". */
static bool is_number(const tokens *line, geometry shape) {
    const char *text = line->line;
    size_t numbers = 0;
    while (*(text += strspn(text, " \t,;:\"()[]=xX*"))) {
        const size_t digits = strspn(text, DIGITS);
        if (!digits || digits > 8 || (digits > GREATER(3, (shape.side + 1) / 2) && *text == '0') ||
            ++numbers > 3) {
            return false;
        }
        text += digits;
        text += digits <= 3 && text[0] == '.' && strchr(" \t", text[1]);
    }
    return numbers;
}

line_kind line_classify(const tokens *line, geometry shape) {
    const token *first = line->items;
    if (line->filled == 1 && first->length == shape.side && scan_has_odd_blanks(first)) {
        return LINE_CELLS;
    }
    size_t symbols = 0;
    size_t numerals = 0;
    size_t foreign = 0;
    for (EACH(word, line->items, line->count)) {
        for (uint32_t i = 0; !word->commented && i < word->length; i++) {
            const uint8_t code = symbol_code(word->text[i]);
            symbols += code_fits(code, shape.side);
            numerals += code <= 9 || code == CODE_DOT;
            foreign += code > 9 && !code_fits(code, shape.side) && (word->text[i] & 0xC0) != 0x80;
        }
    }
    const char *text = line->line + strspn(line->line, " \t\"");
    if (!text[strspn(text, " \t-=+*_~|!:.,;'\"`/\\<>[](){}")]) {
        const bool dotted = strchr(text, '.') && !strpbrk(text, "-=");
        return dotted ? LINE_CELLS : LINE_RULE;
    }
    if (is_number(line, shape)) {
        return LINE_NUMBER;
    }
    const bool framed = strchr("-=*_~", *text) && text[1] == *text && strchr(text, ' ') &&
                        line->filled <= 3 && numerals <= 4 && !strchr(text, '|');
    const bool lettered = symbols > numerals && shape.side > 9 && symbols * 3 < shape.side * 2;
    const bool named = line->filled <= 3 && first->length > 1 && first->highest > shape.side &&
                       strcspn(text, DIGITS) > first->length;
    if (is_date(text) || named || framed || lettered || !numerals) {
        return LINE_WORDS;
    }
    return !foreign || (foreign <= 2 && numerals > 2 * foreign && symbols * 3 >= shape.side * 2)
               ? LINE_CELLS
               : LINE_WORDS;
}

bool line_token_is_fragment(const token *word, geometry shape) {
    const bool number = strspn(word->text, DIGITS) >= word->length && *word->text != '0';
    return word->length >= (number ? 15 : 9) && scan_is_cells(word, shape) &&
           strcspn(word->text, DIGITS) < word->length && !is_date(word->text);
}

bool line_has_fragment(const tokens *line, geometry shape) {
    return FIND(word, line->items, line->count, line_token_is_fragment(word, shape));
}

bool line_is_missing_value(const char *text, size_t length) {
    return symbols_cell(text, length) == CODE_EMPTY || tokens_sheet_error(text) ||
           (length == 3 && strncasecmp(text, "n/a", 3) == 0);
}

bool line_lacks_board(const tokens *line, line_kind kind, geometry shape) {
    const token *last = line->items + line->count - 1;
    const size_t digits =
        SUM(word, line->items, line->count, word->length == 1 && isdigit((uint8_t)*word->text));
    return (line->fields * 2 > shape.cells && digits >= shape.side) ||
           (line->delimiter && token_is_number(line->items) &&
            FIND(word, line->items, line->count,
                 word->length ? line_is_missing_value(word->text, word->length)
                              : kind == LINE_NUMBER && word < last && word[1].length));
}

const char *line_suggest_cause(const tokens *line) {
    const char *text = line->line + strspn(line->line, " ");
    const size_t numerals = SUM(word, line->items, line->count, word->numerals);
    const size_t high =
        SUM(word, line->items, line->count, word->length == 2 && token_number(word) > MAX_SIDE);
    const token *only = line->filled == 1 ? line->items : &(token){0};
    if ((line->filled > MAX_SIDE && high > 1) || only->length > 27 * 27 ||
        (only->length == 36 && only->highest > 9)) {
        return LINE_TOO_LARGE;
    }
    if (text_starts(text, "- ") && (line->filled <= 3 || strchr(text, '['))) {
        return "; if this is YAML, convert it to JSON";
    }
    if (!text[strspn(text, " |123456789")] && strstr(line->line, "  ") && numerals % 9) {
        return "; if spaces stand for blanks, write . or 0 instead";
    }
    const bool rows = line->filled > 1 && numerals % 9 < 2 && numerals > 10 && numerals < 81;
    return rows && !FIND(word, line->items, line->count, word->length == 2 || word->highest > 9)
               ? "; if these are boards side by side, give each its own lines"
               : NULL;
}
