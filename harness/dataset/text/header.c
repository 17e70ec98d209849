#include "dataset/text/header.h"

#include <ctype.h>
#include <string.h>

static uint32_t column_of(char delimiter, const tokens *line, uint32_t index) {
    return delimiter ? line->items[index].field : index;
}

bool header_read(header *self, const tokens *line) {
    header fresh = {.delimiter = line->delimiter};
    uint32_t numbered = 0;
    uint32_t named = 0;
    uint32_t numbers = 0;
    uint32_t counting = 0; /* columns that are named by their own number */
    bool sure = false;
    for (uint32_t first = 0, end = 1; first < line->count; first = end++) {
        const uint32_t column = column_of(line->delimiter, line, first);
        while (end < line->count && column_of(line->delimiter, line, end) == column) {
            end++;
        }
        const char *name = line->items[first].text;
        const size_t length =
            (size_t)(line->items[end - 1].text - name) + line->items[end - 1].length;
        const bool letters = FIND(at, name, length, isalpha((uint8_t)*at) || (uint8_t)*at >= 0x80);
        fresh.numbered[column] = FIND(at, name, length, isdigit((uint8_t)*at));
        const role is = fresh.numbered[column] ? ROLE_NONE : role_of_name(name, length);
        fresh.roles[column] = (uint8_t)is;
        fresh.topics[column] = variants_topic(name, length, is);
        fresh.has_facts |=
            is == ROLE_COUNT || (fresh.topics[column] && fresh.topics[column] != TOPIC_SYMMETRY);
        fresh.columns = column + 1;
        numbered += fresh.numbered[column] && letters && length <= 12;
        const uint64_t value = token_number(&line->items[first]);
        counting += value + 1 >= column && value <= column + 1;
        numbers += fresh.numbered[column] && (!letters || length > 32);
        named += is != ROLE_NONE && is != ROLE_RULES;
        sure |= is == ROLE_PUZZLE;
    }
    const bool counts_up = counting > MAX_SIDE + 1 && counting == numbers;
    fresh.per_cell = numbered >= MIN_SIDE * MIN_SIDE || counts_up;
    /* Without a delimiter, "Puzzle of the day" would pass for four columns. */
    const bool table = line->delimiter ? named && line->fields > 1 : named >= 2;
    const bool single = line->filled == 1 && sure && islower((uint8_t)*line->line);
    if ((numbers && !counts_up) || !(table || single || fresh.per_cell)) {
        return false;
    }
    fresh.strict = single || (line->delimiter && (sure || named >= 2 || fresh.per_cell));
    *self = fresh;
    return true;
}

void header_split(const header *self, const char *text, tokens *line) {
    const bool known = self->delimiter && strchr(text, self->delimiter);
    tokens_split(line, text, (char)(known ? self->delimiter : tokens_delimiter(text)));
    for (uint32_t i = 0; self->per_cell && line->fields >= self->columns && i < line->count; i++) {
        token *word = &line->items[i];
        if (!self->numbered[word->field]) {
            word->highest = CODE_STRAY;
            word->numerals = 0;
        }
    }
}

bool header_leaves_open(const header *self, const char *text) {
    bool open = false;
    for (const char *at = text; self->strict && (at = strchr(at, '"')); at++) {
        open = !open && (at == text || at[-1] == self->delimiter || at[-1] == '"');
    }
    return open;
}

role header_role(const header *self, const tokens *line, uint32_t index) {
    const uint32_t column = column_of(self->delimiter, line, index);
    const bool aligned =
        self->delimiter ? line->delimiter == self->delimiter : line->count == self->columns;
    return aligned && column < self->columns ? (role)self->roles[column] : ROLE_NONE;
}
