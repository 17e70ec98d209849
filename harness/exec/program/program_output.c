#include "exec/program/program_output.h"

#include "base/text.h"
#include "exec/backend/counts_only.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { NO_VALUE = UINT8_MAX, QUOTED = 40 };

typedef struct span {
    const char *at;
    size_t length;
} span;

static bool is_gap(char c) {
    return c == ' ' || c == '\t' || c == ',' || c == '|' || c == '\r';
}

static span trimmed(span line) {
    while (line.length && is_gap(line.at[line.length - 1])) {
        line.length--;
    }
    while (line.length && is_gap(*line.at)) {
        line = (span){line.at + 1, line.length - 1};
    }
    return line;
}

static bool is_word(span line, const char *word) {
    return line.length == strlen(word) && strncasecmp(line.at, word, line.length) == 0;
}

static bool is_decoration(span line) {
    size_t i = 0;
    while (i < line.length && (line.at[i] == '-' || line.at[i] == '+' || is_gap(line.at[i]))) {
        i++;
    }
    return i == line.length || is_word(line, "puzzle"); /* the header of the csv layout */
}

static uint8_t value_of(char symbol) {
    if (symbol >= '0' && symbol <= '9') {
        return (uint8_t)(symbol - '0');
    }
    const int letter = toupper((unsigned char)symbol);
    return letter >= 'A' && letter <= 'P' ? (uint8_t)(letter - 'A' + 10)
           : symbol == '.'                ? 0
                                          : NO_VALUE;
}

/* Returns the number of cells, or 0 if the line holds anything else. */
static size_t read_cells(span line, geometry shape, uint8_t *cells) {
    const bool spaced = shape.side > 9 && line.length != shape.side && line.length != shape.cells;
    size_t count = 0;
    for (size_t i = 0; i < line.length; i++) {
        if (is_gap(line.at[i])) {
            continue;
        }
        unsigned value = value_of(line.at[i]);
        if (spaced && value < 10 && i + 1 < line.length && isdigit((unsigned char)line.at[i + 1])) {
            value = 10 * value + value_of(line.at[++i]);
        }
        if (value == NO_VALUE || (value > 9 && shape.side <= 9) || count == shape.cells) {
            return 0;
        }
        cells[count++] = (uint8_t)value;
    }
    return count;
}

static bool read_count(span line, uint64_t *count) {
    *count = 0;
    for (size_t i = 0; i < line.length; i++) {
        if (!isdigit((unsigned char)line.at[i]) || i == 15) {
            return false;
        }
        *count = 10 * *count + (uint64_t)(line.at[i] - '0');
    }
    return true;
}

/* `filled` counts the cells of the answer under way. False if the line fits nowhere. */
static bool take_line(program_output *self, span line, uint32_t number, uint32_t *filled) {
    const geometry shape = self->shape;
    uint64_t count = 0;
    if (*filled == 0) {
        self->places[self->answers] = (printed_at){number, false};
        /* A row without gaps is a number too, but one beyond the limit. */
        if ((self->limit && is_word(line, "unsolvable")) ||
            (self->limit > 1 && read_count(line, &count) &&
             (count <= self->limit || line.length != shape.side))) {
            self->counts[self->answers++] = count;
            return true;
        }
    }
    uint8_t cells[MAX_CELLS];
    const size_t found = read_cells(line, shape, cells);
    if (found != shape.side && (found != shape.cells || *filled)) {
        return false;
    }
    memcpy(self->boards + (size_t)self->answers * shape.cells + *filled, cells, found);
    self->places[self->answers].by_rows = found == shape.side;
    self->gave_grids = self->limit > 1;
    *filled = *filled + found == shape.cells ? 0 : *filled + (uint32_t)found;
    if (*filled == 0) {
        self->counts[self->answers++] = 1;
    }
    return true;
}

/* Characters that look like others, or like nothing. */
static const char *name_of(uint32_t character) {
    static const struct {
        uint32_t character;
        const char *name;
    } names[] = {
        {0x0000, "NUL"},
        {'\t', "tab"},
        {'\r', "carriage return"},
        {0x001B, "escape"},
        {0x00A0, "no-break space"},
        {0x2009, "thin space"},
        {0x200B, "zero-width space"},
        {0x202F, "narrow no-break space"},
        {0x3000, "ideographic space"},
        {0xFEFF, "byte order mark"},
    };
    const __typeof__(*names) *found =
        FIND(one, names, COUNT_OF(names), one->character == character);
    return found ? found->name : NULL;
}

char *program_output_quote(const char *line, size_t length) {
    enum { LONGEST_CHARACTER = 4, REPLACEMENT = 0xFFFD };
    buffer text = {0};
    AUTO(buffer) named = {0};
    buffer_char(&text, '"');
    size_t at = 0;
    while (at < length && text.length <= QUOTED) {
        char bytes[LONGEST_CHARACTER + 1] = "";
        memcpy(bytes, line + at, LESSER(length - at, LONGEST_CHARACTER));
        uint32_t character = 0;
        at += *bytes ? text_next_character(bytes, &character) : 1;
        if (character >= ' ' && character <= '~') {
            buffer_char(&text, *bytes);
        } else if (character == REPLACEMENT) {
            buffer_format(&text, "<0x%02X>", (unsigned char)*bytes);
        } else {
            buffer_format(&text, "<U+%04X>", character);
        }
        if (!named.length && name_of(character)) {
            buffer_format(&named, " (U+%04X: %s)", character, name_of(character));
        }
    }
    buffer_format(&text, "%s\"%s", at < length ? "..." : "", buffer_string(&named));
    return buffer_take(&text);
}

static void reject_line(program_output *self, span line, bool within_grid) {
    AUTO_FREE char *text = program_output_quote(line.at, line.length);
    if (self->answers == self->wanted) {
        flaw_set(&self->found, "surplus output after %s %u, the last one asked for: %s",
                 self->limit ? "answer" : "board", self->wanted, text);
    } else if (self->limit == 1 && !within_grid && (is_word(line, "0") || is_word(line, "1"))) {
        flaw_set(&self->found, "expected a grid or \"unsolvable\", not %s; " FLAW_COUNTS_ONLY,
                 text);
    } else {
        flaw_set(&self->found, "expected %s, not %s",
                 within_grid       ? "the next row of a grid"
                 : self->limit > 1 ? "a number of solutions"
                 : self->limit     ? "a grid or \"unsolvable\""
                                   : "a board",
                 text);
    }
}

void program_output_feed(program_output *self, const char *text, size_t size) {
    const size_t mark = strlen(BYTE_ORDER_MARK);
    size_t at = !self->lines && size >= mark && !memcmp(text, BYTE_ORDER_MARK, mark) ? mark : 0;
    while (at < size && !self->flaw_line) {
        const char *end = memchr(text + at, '\n', size - at);
        const size_t length = end ? (size_t)(end - text) - at : size - at;
        const span line = trimmed((span){text + at, length});
        at += length + 1;
        self->lines++;
        if (!is_decoration(line) &&
            (self->answers == self->wanted || !take_line(self, line, self->lines, &self->filled))) {
            reject_line(self, line, self->filled != 0);
            self->flaw_line = self->lines;
        }
    }
}

void program_output_read(program_output *self, const char *text, size_t size) {
    program_output_feed(self, text, size);
    if (!self->flaw_line && self->answers < self->wanted) {
        flaw_set(&self->found, "the output is short: it ends after %u of %u %s", self->answers,
                 self->wanted, self->limit ? "answers" : "boards");
        self->flaw_line = self->lines + 1;
    }
}
