#include "dataset/text/rows.h"

#include "base/memory.h"

#include <ctype.h>

typedef struct span {
    const token *first, *end;
} span;

static void add_cell(row *self, geometry shape, uint8_t code, const char *text, uint32_t length) {
    if (!code_fits(code, shape.side) && !self->strays++) {
        self->stray = text;
        self->stray_length = length;
        self->stray_cell = self->count;
    }
    if (self->count < MAX_SIDE) {
        self->codes[self->count] = code;
    }
    self->count++;
}

static void add_characters(row *self, geometry shape, const token *word) {
    for (uint32_t i = 0, bytes = 1; i < word->length; i += bytes) {
        for (bytes = 1; i + bytes < word->length && (word->text[i + bytes] & 0xC0) == 0x80;) {
            bytes++;
        }
        add_cell(self, shape, bytes == 1 ? symbol_code(word->text[i]) : CODE_STRAY, word->text + i,
                 bytes);
    }
}

static bool is_valid(const row *self, geometry shape) {
    return self->count == shape.side && !self->strays && !self->uneven;
}

/* Each field is a cell, and an empty one a blank. The last may be followed by a delimiter. */
static bool read_fields(row *self, span words, char delimiter, geometry shape) {
    *self = (row){0};
    if (delimiter == '|' && !words.first->length && !words.end[-1].length) {
        words.first++;
        words.end--;
    }
    self->fields = (uint32_t)(words.end - words.first);
    words.end -= self->fields == shape.side + 1 && !words.end[-1].length;
    for (const token *word = words.first; word < words.end; word++) {
        add_cell(self, shape, symbols_cell(word->text, word->length), word->text, word->length);
        /* Neither "1 2 | 3 |" nor "[1, 2, 3]," ends in a blank. */
        self->uneven |= (word > words.first && word->field == word[-1].field) ||
                        (word + 1 == words.end && !word->length && word->gap == GAP_BRACKET &&
                         word[-1].length && !word->text[0]);
    }
    return is_valid(self, shape);
}

/* Each token is a cell, or a group of cells. Empty fields are margins, or lie between boxes. */
static bool read_groups(row *self, span words, uint32_t filled, geometry shape) {
    uint32_t singles = 0;
    uint32_t width = 0;
    for (const token *word = words.first; word < words.end; word++) {
        singles +=
            word->length == 1 || (word->length == 2 && (shape.side > 9 || *word->text == '-'));
    }
    const bool spaced = filled == shape.side || (singles * 2 > filled && filled * 2 > shape.side);
    *self = (row){.compact = filled == 1};
    for (const token *word = words.first; word < words.end; word++) {
        if (!word->length) {
            self->uneven |= self->count % shape.box_width && self->count % shape.box_height;
            continue;
        }
        self->stack = !self->stack && word->gap == GAP_BAR ? self->count : self->stack;
        if (spaced) {
            add_cell(self, shape, symbols_cell(word->text, word->length), word->text, word->length);
        } else {
            add_characters(self, shape, word);
            self->uneven |= width && word->length != width;
            width = word->length;
        }
    }
    return is_valid(self, shape);
}

static bool read_span(row *self, span words, char delimiter, geometry shape) {
    uint32_t filled = 0;
    for (const token *word = words.first; word < words.end; word++) {
        filled += word->length > 0;
    }
    const bool grouped = read_groups(self, words, filled, shape);
    /* Try fields before groups, because ",3.0,,,7.0,,,1.0," has nine characters too. */
    if ((grouped && filled == shape.side) || filled == words.end - words.first ||
        words.end - words.first < 2) {
        return grouped;
    }
    row fields;
    const bool valid = read_fields(&fields, words, delimiter, shape);
    if (valid || (!grouped && delimiter != '|' && (!fields.strays || fields.count == shape.side) &&
                  fields.count > self->count + 1)) {
        *self = fields;
    }
    return valid || grouped;
}

/* Reads the cells beside a remark or a label. */
static bool read_part(row *self, span words, char delimiter, geometry shape) {
    row part;
    if (!read_span(&part, words, delimiter, shape)) {
        return false;
    }
    *self = part;
    self->has_empty_fields = part.fields;
    self->fields = 0;
    return true;
}

static span without_comment(const tokens *line) {
    span words = {line->items, line->items + line->count};
    while (words.end > words.first && words.end[-1].commented) {
        words.end--;
    }
    return words;
}

static bool starts_remark(const token *word, geometry shape) {
    return word->length > (word->field >= shape.side ? 1 : 2) && word->highest > shape.side &&
           isalpha((uint8_t)*word->text) && symbols_cell(word->text, word->length) == CODE_STRAY;
}

/* A label is a word before cells that stand apart. "Puzzle 123456789" is a title, and so are
 * "Puzzle 1,,,,,,,," and "Puzzle,1,,,,,,,,", which a spreadsheet has padded. */
static bool starts_with_label(const tokens *line, geometry shape) {
    const token *label = line->items;
    if (line->count < 3 || !isalpha((uint8_t)*label->text) || label->highest <= shape.side) {
        return false;
    }
    const bool padded = line->filled <= shape.side / 2 && line->fields > shape.side / 2;
    return !padded || (label[1].field && (label->length <= 2 || line->filled > 2));
}

bool row_read(row *self, const tokens *line, geometry shape) {
    span words = without_comment(line);
    if (read_span(self, words, line->delimiter, shape)) {
        return true;
    }
    /* A remark is words after cells that stand apart. */
    span before = {words.first, words.first};
    while (before.end < words.end && !starts_remark(before.end, shape)) {
        before.end++;
    }
    if (before.end < words.end && before.end - before.first > 2 &&
        read_part(self, before, line->delimiter, shape)) {
        return true;
    }
    self->labelled = ++words.first < words.end && starts_with_label(line, shape) &&
                     read_part(self, words, line->delimiter, shape);
    return self->labelled;
}

bool row_read_after(row *self, const tokens *line, uint32_t skipped, geometry shape) {
    span words = without_comment(line);
    words.first = LESSER(words.first + skipped, words.end);
    return read_span(self, words, line->delimiter, shape);
}

bool row_read_before_words(row *self, const tokens *line, geometry shape) {
    const token *end = line->items + line->count;
    for (const token *next = line->items + 1; next < end && next <= line->items + shape.side;
         next++) {
        const bool apart =
            next->gap == GAP_BRACKET || (next->length > 1 && next->highest > shape.side);
        if (apart && read_part(self, (span){line->items, next}, line->delimiter, shape)) {
            return true;
        }
    }
    return false;
}

bool row_read_plain(row *self, const char *text, size_t length, geometry shape) {
    const size_t step = length == shape.side ? 1 : 2;
    if (shape.side > 9 || (step == 2 && (length + 1) / 2 != shape.side)) {
        return false;
    }
    *self = (row){.count = shape.side, .compact = step == 1};
    bool valid = length != 2 * shape.side || text[length - 1] == ' ';
    for (size_t i = 0; i < shape.side; i++) {
        const uint8_t code = symbol_code(text[i * step]);
        valid &= (code <= shape.side) | (code == CODE_DOT);
        valid &= step == 1 || i == 0 || text[2 * i - 1] == ' ';
        self->codes[i] = code;
    }
    return valid;
}

void row_explain(const row *self, geometry shape, errmsg *why) {
    if (self->strays) {
        symbols_explain_stray(shape, self->stray_cell, self->stray, self->stray_length, why);
    } else if (self->count != shape.side) {
        error_set(why, "the row has %u cells, not %u", self->count, shape.side);
    } else {
        error_set(why, "the row's cells stand in uneven groups");
    }
}
