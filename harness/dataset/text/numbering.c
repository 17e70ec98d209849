#include "dataset/text/numbering.h"

#include "dataset/boards/roles.h"
#include "dataset/boards/scan.h"
#include "sudoku/verify.h"

#include <string.h>

const char *numbering_skip(const tokens *line, uint64_t *number) {
    const uint32_t at =
        line->count > 2 && role_of_name(line->items[0].text, line->items[0].length) == ROLE_ROW;
    token label = line->items[at];
    const uint32_t dot =
        line->count && label.length > 1 && label.length <= 3 && label.text[label.length - 1] == '.';
    label.length -= dot;
    *number = line->count >= at + 2 ? token_number(&label) : NO_NUMBER;
    if (*number == NO_NUMBER) {
        return line->line;
    }
    const char *rest = label.text + label.length + dot;
    rest += strspn(rest, "\" ");
    return rest + (*rest && *rest == line->delimiter && *rest != '|');
}

bool numbering_heads_columns(const tokens *line) {
    uint32_t seen = 0;
    uint32_t first = 0;
    for (const token *word = line->items; word < line->items + line->count; word++) {
        const uint8_t code = symbols_cell(word->text, word->length);
        first = seen ? first : code;
        if (word->length && code != first + seen++) {
            return false;
        }
    }
    return seen >= MIN_SIDE && (first <= 1 || first == symbol_code('A'));
}

unsigned numbering_ends(const tokens *line) {
    const geometry shape = geometry_of(3, 3);
    const token_run run = scan_single_cells(line, shape);
    if (run.cells != shape.cells + 1 && run.cells != shape.cells + 2) {
        return 0;
    }
    uint8_t values[MAX_CELLS];
    for (size_t i = 0; i < run.cells; i++) {
        const token *word = &line->items[run.first + i];
        const uint8_t code = symbols_cell(word->text, word->length);
        values[i] = code <= shape.side ? code : 0;
    }
    const bool two = run.cells == shape.cells + 2;
    const bool rated = run.end == line->count && token_is_number(&line->items[run.end - 1]);
    const bool shifted =
        run.first == 0 && token_is_number(line->items) && !verify_has_conflict(shape, values + 1);
    const bool unshifted = !verify_has_conflict(shape, values);
    if (!shifted) {
        return unshifted && rated && !two ? NUMBERS_AFTER : 0;
    }
    return two && rated ? NUMBERS_BEFORE | NUMBERS_AFTER
           : unshifted  ? NUMBERS_EITHER
                        : NUMBERS_BEFORE;
}
