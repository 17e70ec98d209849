#include "dataset/boards/tokens.h"

#include "base/encoding.h"
#include "base/text.h"

#include <string.h>

/* The kind of each separator plus 1, and 0 for other characters. Kinds go in `gap` of a token. */
static const uint8_t separators[256] = {
    [' '] = 1,  ['\n'] = 1, ['\r'] = 1, ['\f'] = 1, ['\v'] = 1,         ['"'] = 10,
    ['\''] = 1, ['`'] = 1,  [','] = 2,  ['\t'] = 3, [';'] = 4,          ['|'] = 5,
    ['!'] = 5,  ['+'] = 5,  ['/'] = 6,  ['\\'] = 6, ['&'] = 6,          [':'] = 7,
    ['='] = 7,  ['('] = 8,  [')'] = 8,  ['['] = 8,  [']'] = 8,          ['{'] = 8,
    ['}'] = 8,  ['<'] = 8,  ['>'] = 8,  ['#'] = 9,  ['\0'] = GAP_KINDS,
};

/* Returns the ASCII for a character, or NULL. It is never longer than the UTF-8 it replaces. */
static const char *look_alike(uint32_t point) {
    static const struct replacement {
        uint32_t first, last;
        const char *ascii;
    } ranges[] = {
        {0xA0, 0xA0, " "},      {0xB7, 0xB7, "."},     {0x2000, 0x200A, " "},
        {0x200B, 0x200F, ""},   {0x2010, 0x2015, "-"}, {0x2018, 0x2019, "'"},
        {0x201C, 0x201D, "\""}, {0x2022, 0x2022, "."}, {0x2026, 0x2026, "..."},
        {0x202F, 0x202F, " "},  {0x2212, 0x2212, "-"}, {0x2502, 0x2503, "|"},
        {0x2506, 0x2507, "|"},  {0x250A, 0x250B, "|"}, {0x2551, 0x2551, "|"},
        {0x2500, 0x257F, "="},  {0x25A1, 0x25A1, "."}, {0x3000, 0x3000, " "},
        {0xFEFF, 0xFEFF, ""},
    };
    const struct replacement *found =
        FIND(range, ranges, COUNT_OF(ranges), point >= range->first && point <= range->last);
    return found ? found->ascii : NULL;
}

size_t tokens_simplify(char *line) {
    enum { WIDE_FIRST = 0xFF01, WIDE_LAST = 0xFF5E };
    size_t end = strlen(line);
    while (end && line[end - 1] == CTRL_Z) {
        line[--end] = '\0';
    }
    uint8_t bits = 0;
    for (size_t i = 0; i < end; i++) {
        bits |= (uint8_t)line[i];
    }
    if (bits < 0x80) {
        return end;
    }
    char *out = line;
    char last[4] = ""; /* box lines repeat a character, which is then decoded only once */
    uint32_t point = 0;
    for (size_t i = 0, length = 0; i < end;) {
        if ((uint8_t)line[i] < 0x80) {
            *out++ = line[i++];
            continue;
        }
        if (length < 2 || strncmp(line + i, last, length) != 0) {
            length = text_next_character(line + i, &point);
            point = length == 1 ? (uint8_t)line[i] : point; /* what is not UTF-8 is Latin-1 */
            memcpy(last, line + i, length);
        }
        const char wide[2] = {(char)(point - WIDE_FIRST + '!')};
        const char *ascii = point >= WIDE_FIRST && point <= WIDE_LAST ? wide : look_alike(point);
        const size_t written = ascii && strlen(ascii) <= length ? strlen(ascii) : length;
        memmove(out, ascii ? ascii : line + i, written);
        out += written;
        i += length;
    }
    *out = '\0';
    return (size_t)(out - line);
}

char tokens_delimiter(const char *line) {
    uint32_t counts[';' + 1] = {0};
    bool quoted = false;
    for (const char *at = line; (at = strpbrk(at, "\t;,\"")); at++) {
        quoted ^= *at == '"';
        counts[(uint8_t)*at] += !quoted;
    }
    uint8_t best = counts[';'] > counts['\t'] ? ';' : '\t';
    best = counts[','] > counts[best] ? ',' : best;
    return (char)(counts[best] ? best : strchr(line, '|') ? '|' : '\0');
}

static void add(tokens *self, token *next) {
    self->overflowed |= self->count == MAX_TOKENS;
    if (!self->overflowed) {
        next->field = (uint16_t)(self->fields - 1);
        self->items[self->count++] = *next;
        self->filled += next->length > 0;
    }
    *next = (token){.commented = next->commented};
}

size_t tokens_sheet_error(const char *text) {
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ/¡¿ÄÉÖÜАДЕЗИКЛМНОПСТУЧЫЯ0";
    const bool coded = text_starts(text, "Err:5");
    const size_t length = *text == '#' ? 1 + strspn(text + 1, capitals) : strnlen(text, 7);
    const bool marked = *text == '#' && length > 3 && (text[length] == '!' || text[length] == '?');
    const bool known = marked || coded || text_starts(text, "#N/") || text_starts(text, "#Н/") ||
                       (length == 3 && text_starts(text, "#NV"));
    return known && strchr(",;\t\"| ", text[length + marked]) ? length + marked : 0;
}

/* The plus of a number such as 5.0e+00 belongs to it. */
static const char *read_word(const char *at, token *word) {
    uint32_t numerals = 0;
    uint8_t highest = 0;
    for (; !separators[(uint8_t)*at] || (*at == '+' && (at[-1] | 0x20) == 'e' && at[1] == '0');
         at++) {
        const uint8_t code = symbol_code(*at);
        const bool blank = code >= CODE_DOT && code < CODE_STRAY;
        numerals += (uint32_t)((code <= 9) | blank);
        highest = code > highest && !blank ? code : highest;
    }
    word->length = (uint32_t)(at - word->text);
    word->numerals = numerals;
    word->highest = highest;
    return at;
}

void tokens_split(tokens *self, const char *line, char delimiter) {
    self->line = line;
    self->delimiter = delimiter;
    self->fields = 1;
    self->count = self->filled = 0;
    self->overflowed = false;
    const char *first = line + strspn(line, " ");
    const bool framed =
        delimiter == '|' && *first == '|' && (first[1] == ' ' || strlen(strrchr(line, '|')) != 2);
    token next = {0};
    bool quoted = false;
    bool vacant = true;
    for (const char *at = line; !self->overflowed;) {
        while (*at == ' ') {
            at++;
        }
        const uint32_t error = *at == '#' || *at == 'E' ? (uint32_t)tokens_sheet_error(at) : 0;
        if (error || !separators[(uint8_t)*at]) {
            next.text = at;
            next.length = error;
            next.highest = CODE_STRAY;
            at = error ? at + error : read_word(at, &next);
            add(self, &next);
            vacant = false;
            continue;
        }
        const bool ends_field = *at ? *at == delimiter && !quoted : self->fields > 1;
        if (ends_field && vacant && !(framed && (!*at || self->fields == 1))) {
            next.text = at;
            add(self, &next);
        }
        if (!*at) {
            break;
        }
        self->fields += ends_field;
        vacant |= ends_field || *at == ':'; /* the first cell of "7: ,,3" is empty too */
        quoted ^= *at == '"';
        next.commented |= (*at == '#' && at > line) || (at[0] == '/' && at[1] == '/');
        next.gap = (uint8_t)GREATER(next.gap, separators[(uint8_t)*at] - 1);
        at++;
    }
}

bool token_is_number(const token *word) {
    return word->length && word->length <= 9 && strspn(word->text, "0123456789") >= word->length;
}

uint64_t token_number(const token *word) {
    return token_is_number(word) ? strtoull(word->text, NULL, 10) : NO_NUMBER;
}
