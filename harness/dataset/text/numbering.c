#include "dataset/text/numbering.h"

#include "dataset/boards/roles.h"
#include "dataset/boards/scan.h"
#include "dataset/text/rows.h"
#include "sudoku/verify.h"

#include <string.h>

/* Reads a label such as "7", "7." or "Row 7" before other tokens. Returns its tokens, or 0. */
static uint32_t read_label(const tokens *line, uint64_t *number) {
    const uint32_t at =
        line->count > 2 && role_of_name(line->items[0].text, line->items[0].length) == ROLE_ROW;
    if (line->count < at + 2) {
        return 0;
    }
    token word = line->items[at];
    word.length -= word.length > 1 && word.length <= 3 && word.text[word.length - 1] == '.';
    return token_number(&word, number) ? at + 1 : 0;
}

bool numbering_heads_columns(const tokens *line, uint32_t side) {
    uint32_t seen = 0;
    uint32_t first = 0;
    for (uint32_t i = 0; line->filled == side && i < line->count; i++) {
        const token *word = &line->items[i];
        if (word->length) {
            const uint8_t code = symbols_cell(word->text, word->length);
            first = seen ? first : code;
            if (code != first + seen++) {
                return false;
            }
        }
    }
    return seen && (first <= 1 || first == symbol_code('A'));
}

/* Without a heading, a numbered 8x8 grid could be a 9x9 one whose first column counts up. */
static bool may_be_numbered(const numbered_run *run, uint32_t side) {
    geometry wider;
    return side == 9 || run->headed || !geometry_for_side(side + 1, &wider);
}

static void extend(numbered_run *run, uint64_t number, const row *cells, bool valid) {
    if (!run->rows || number != run->next || (!valid && run->damaged_rows)) {
        *run = (numbered_run){.headed = run->headed};
        if (number > 1) {
            return;
        }
    }
    run->rows++;
    run->damaged_rows += !valid;
    run->has_blank |= valid && memchr(cells->codes, CODE_EMPTY, cells->count - 1);
    run->next = number + 1;
}

uint32_t numbering_count_row(numbering_evidence *self, const tokens *line, geometry shape) {
    uint64_t number = 0;
    const uint32_t label = read_label(line, &number);
    uint32_t whole = 0;
    for (uint32_t side = MIN_SIDE; side <= MAX_SIDE; side++) {
        numbered_run *run = &self->runs[side];
        geometry tried = shape;
        row cells;
        if (shape.side ? side != shape.side : !geometry_for_side(side, &tried)) {
            continue;
        }
        run->headed |= numbering_heads_columns(line, side);
        if (!label || !(shape.side || may_be_numbered(run, side))) {
            continue;
        }
        const bool valid = row_read_after(&cells, line, label, tried);
        if (valid || (cells.count + 1 >= side && cells.count <= side + 1)) {
            extend(run, number, &cells, valid);
            whole = run->rows == side ? side : whole;
        }
    }
    return whole;
}

bool numbering_count_line(numbering_evidence *self, const tokens *line) {
    enum { SIDE = 9, CELLS = 81 };
    const token_run run = scan_single_cells(line);
    const uint32_t count = run.cells;
    if (count != CELLS + 1 && count != CELLS + 2) {
        return false;
    }
    uint8_t values[CELLS + 2];
    for (size_t i = 0; i < count; i++) {
        const token *word = &line->items[run.first + i];
        const uint8_t code = symbols_cell(word->text, word->length);
        values[i] = code <= SIDE ? code : 0;
    }
    const token *last = &line->items[run.end - 1];
    const bool rated = run.end == line->count && token_is_number(last);
    const bool shifted = run.first == 0 && token_is_number(line->items) &&
                         !verify_has_conflict(geometry_of(3, 3), values + 1);
    const bool unshifted = !verify_has_conflict(geometry_of(3, 3), values);
    if (!shifted && !(unshifted && rated && count == CELLS + 1)) {
        return false;
    }
    const bool both = count == CELLS + 2 && rated;
    if (both || shifted != unshifted) {
        const unsigned ends =
            (shifted ? NUMBERS_BEFORE : 0) | (both || unshifted ? NUMBERS_AFTER : 0);
        self->votes = ends == self->ends ? self->votes + 1 : 1;
        self->ends = ends;
    }
    self->long_lines++;
    self->open_ended = !last->length;
    return true;
}

/* A single long line is taken as damaged, unless its last cell may be a trailing delimiter. */
unsigned numbering_ends(const numbering_evidence *self) {
    return self->long_lines > 1 || self->open_ended ? self->ends : 0;
}

const char *numbering_skip(const tokens *line) {
    uint64_t number = 0;
    const uint32_t label = read_label(line, &number);
    if (!label) {
        return line->line;
    }
    const char *rest = line->items[label - 1].text + line->items[label - 1].length;
    rest += strspn(rest, "\" ");
    return rest + (*rest && *rest == line->delimiter && *rest != '|');
}

void numbering_hide_last(tokens *line) {
    token *last = line->count ? &line->items[line->count - 1] : NULL;
    if (last && last->length <= 2) {
        last->highest = CODE_STRAY;
        last->numerals = 0;
    }
}
