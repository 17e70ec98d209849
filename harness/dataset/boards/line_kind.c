#include "dataset/boards/line_kind.h"

#include "base/text.h"
#include "dataset/boards/scan.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

/* HoDoKu's lists note a solving step as ":0604:1:..." with a position in mid-game. */
static bool is_solving_step(const char *text) {
    return text[0] == ':' && strspn(text + 1, DIGITS) == 4 && text[5] && strchr(":-", text[5]) &&
           strchr(text, '+');
}

/* What a spreadsheet shows for a cell that it cannot compute: #N/A, #DIV/0!, #NAME? and so on. */
static bool is_sheet_error(const char *text) {
    const size_t length = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const bool marked = length > 3 && (text[length] == '!' || text[length] == '?');
    return (marked || text_starts(text, "#N/A")) && strchr(",;\t\"", text[length + marked]);
}

bool line_has_sheet_error(const char *text) {
    const char *mark = strchr(text, '#');
    return mark && is_sheet_error(mark);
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
        return !is_sheet_error(text) && !is_id(text);
    }
    return *text == '%' || text_starts(text, "//") || is_solving_step(text);
}

/* A date is three numbers with the same mark between them. The first or the last is the year. */
static bool is_date(const char *text) {
    size_t lengths[3];
    char marks[3];
    for (size_t i = 0; i < 3; i++) {
        lengths[i] = strspn(text, DIGITS);
        marks[i] = text[lengths[i]];
        if (!lengths[i] || (i < 2 && (!marks[i] || !strchr("-./", marks[i])))) {
            return false;
        }
        text += lengths[i] + (i < 2);
    }
    return marks[0] == marks[1] && lengths[1] == 2 && lengths[0] * lengths[2] == 8 &&
           strchr(" \tT,;:\")", marks[2]);
}

/* Whether the line is like "50", "12.", "(3)", "9 9" or "9x9". */
static bool is_number(const tokens *line) {
    const char *text = line->line;
    size_t numbers = 0;
    while (*(text += strspn(text, " \t,;:\"()[]=xX*"))) {
        const size_t digits = strspn(text, DIGITS);
        if (!digits || digits > 8 || (digits > 3 && *text == '0') || ++numbers > 3) {
            return false;
        }
        text += digits;
        text += digits <= 3 && text[0] == '.' && strchr(" \t", text[1]);
    }
    return numbers;
}

line_kind line_classify(const tokens *line, geometry shape) {
    if (line->filled == 1 && line->items[0].length == shape.side &&
        scan_has_odd_blanks(line->items)) {
        return LINE_CELLS;
    }
    size_t symbols = 0;
    size_t numerals = 0;
    size_t digits = 0;
    size_t foreign = 0;
    for (EACH(word, line->items, line->count)) {
        for (uint32_t i = 0; !word->commented && i < word->length; i++) {
            const uint8_t code = symbol_code(word->text[i]);
            symbols += code_fits(code, shape.side);
            digits += code <= 9;
            numerals += code <= 9 || code == CODE_DOT;
            foreign += code > 9 && !code_fits(code, shape.side) && (word->text[i] & 0xC0) != 0x80;
        }
    }
    const char *text = line->line + strspn(line->line, " \t\"");
    if (!text[strspn(text, " \t-=+*_~|!:.,;'\"`/\\<>[](){}")]) {
        const bool dotted = strchr(text, '.') && !strpbrk(text, "-=");
        return dotted ? LINE_CELLS : LINE_RULE;
    }
    if (is_number(line)) {
        return LINE_NUMBER;
    }
    const bool framed = strchr("-=*_~", *text) && text[1] == *text && strchr(text, ' ') &&
                        line->filled <= 3 && digits <= 4 && !strchr(text, '|');
    const bool lettered = symbols > numerals && shape.side > 9 && symbols * 3 < shape.side * 2;
    const bool named = line->filled >= 2 && line->filled <= 3 && line->items[0].length > 1 &&
                       line->items[0].highest > shape.side &&
                       strcspn(text, DIGITS) > line->items[0].length &&
                       token_is_number(&line->items[1]);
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

bool line_has_missing_value(const tokens *line, line_kind kind) {
    if (!line->delimiter || !token_is_number(line->items)) {
        return false;
    }
    bool gap = line_has_sheet_error(line->line);
    for (const token *word = line->items + 1; word < line->items + line->count; word++) {
        gap |= word->length
                   ? symbols_cell(word->text, word->length) == CODE_EMPTY
                   : kind == LINE_NUMBER && word + 1 < line->items + line->count && word[1].length;
    }
    return gap;
}

bool line_is_sparse_board(const tokens *line, geometry shape) {
    const size_t digits =
        SUM(word, line->items, line->count, word->length == 1 && isdigit((uint8_t)*word->text));
    return line->fields * 2 > shape.cells && digits >= shape.side;
}

bool line_is_framed_number(const tokens *line) {
    const token *words = line->items;
    return line->count == 3 && !line->delimiter && token_is_number(&words[1]) &&
           strspn(words[0].text, "-*_") == words[0].length && words[2].length == words[0].length &&
           memcmp(words[0].text, words[2].text, words[0].length) == 0;
}
