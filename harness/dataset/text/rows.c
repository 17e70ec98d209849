#include "dataset/text/rows.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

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
        const char *at = word->text + i;
        bytes = (uint8_t)*at < 0x80 ? 1 : (uint32_t)text_next_character(at, &(uint32_t){0});
        add_cell(self, shape, symbol_code(*at), at, bytes);
    }
}

static bool is_valid(const row *self, geometry shape) {
    return self->count == shape.side && !self->strays && !self->uneven;
}

/* Each field is a cell, and an empty one a blank. The last may be followed by a delimiter. */
static bool read_fields(row *self, span words, geometry shape) {
    *self = (row){0};
    words.end -= words.end - words.first == shape.side + 1 && !words.end[-1].length;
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
static bool read_groups(row *self, span words, size_t filled, geometry shape) {
    const size_t singles =
        SUM(word, words.first, words.end - words.first,
            word->length == 1 || (word->length == 2 && (shape.side > 9 || *word->text == '-')));
    uint32_t width = 0;
    const bool spaced = filled == shape.side || (singles * 2 > filled && filled * 2 > shape.side);
    *self = (row){0};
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

static bool read_span(row *self, span words, const tokens *line, geometry shape) {
    const size_t count = (size_t)(words.end - words.first);
    const size_t filled = SUM(word, words.first, count, word->length > 0);
    const bool grouped = read_groups(self, words, filled, shape);
    /* Try fields before groups, because ",3.0,,,7.0,,,1.0," has nine characters too. */
    if ((grouped && filled == shape.side) || filled == count || count < 2) {
        return grouped;
    }
    row fields;
    const bool valid = read_fields(&fields, words, shape);
    fields.fields = line->fields;
    const bool longer = line->delimiter != '|' && !fields.strays && fields.count > self->count + 1;
    if (valid || (!grouped && (longer || (fields.count == shape.side && !fields.uneven)))) {
        *self = fields;
    }
    return valid || grouped;
}

/* A remark has a word and holds no row. It starts with a bracket, a dash, what is no cell, or a
 * digit that is spaced unlike the cells before it. */
static bool is_remark(span row_words, const token *end, geometry shape) {
    const token *first = row_words.end;
    const token *last = first - 1;
    const bool even = last > row_words.first && last->length <= 2 &&
                      first->text - last->text == last->text - last[-1].text;
    const bool count = !even && shape.side <= 9 && first + 1 < end && first[1].highest > 9 &&
                       first[1].text == first->text + 2;
    const uint8_t code = symbols_cell(first->text, first->length);
    if (code_fits(code, shape.side) && code != CODE_DASH && first->gap != GAP_BRACKET && !count) {
        return false;
    }
    bool has_word = false;
    size_t cells = 0;
    for (const token *word = first; word < end; word++) {
        has_word |= word->highest > shape.side && word->length > word->numerals + 1 &&
                    symbols_cell(word->text, word->length) == CODE_STRAY;
        cells += word->length == 1 || word->numerals % shape.side == 0 ? word->numerals : 0;
    }
    return has_word && cells < shape.side;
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

static bool is_framed_number(const tokens *line) {
    const token *words = line->items;
    return line->count == 3 && !line->delimiter && token_is_number(&words[1]) &&
           strspn(words[0].text, "-*_") == words[0].length && *words[0].text == *words[2].text;
}

static bool may_be_title(const row *self, geometry shape, const alphabet *symbols) {
    return shape.side < 9 ||
           symbols_used(self->codes, shape.side) & DOUBTFUL_BLANKS & ~symbols->blanks;
}

bool row_read(row *self, const tokens *line, geometry shape, const alphabet *symbols) {
    span words = {line->items, line->items + line->count};
    while (words.end > words.first && words.end[-1].commented) {
        words.end--;
    }
    if (read_span(self, words, line, shape)) {
        self->may_be_title = is_framed_number(line) && may_be_title(self, shape, symbols);
        return true;
    }
    const token *last = words.first + LESSER(words.end - words.first, 2 * MAX_SIDE);
    for (uint32_t label = 0; label <= starts_with_label(line, shape); label++) {
        for (span cells = {words.first + label, words.first + label + 1}; cells.end <= last;
             cells.end++) {
            row part;
            if ((cells.end < words.end ? is_remark(cells, words.end, shape) : label) &&
                read_span(&part, cells, line, shape)) {
                *self = part;
                self->labelled = label;
                self->remarked = cells.end < words.end;
                self->may_be_title =
                    cells.end - cells.first <= 2 && may_be_title(self, shape, symbols);
                return true;
            }
        }
    }
    return false;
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
