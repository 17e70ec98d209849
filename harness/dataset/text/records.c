#include "dataset/text/records.h"

#include "dataset/boards/line_kind.h"
#include "sudoku/verify.h"

#include <string.h>

/* The puzzle is the board that the header names, else the first with blanks, else the first. */
static uint32_t choose_puzzle(const records *self, const puzzle_sink *sink, const tokens *line,
                              const found_boards *found) {
    uint32_t best = 0;
    int best_rank = -1;
    for (uint32_t i = 0; found->count > 1 && i < found->count; i++) {
        const role is = header_role(&self->header, line, found->boards[i].first);
        const int named = is == ROLE_PUZZLE ? 3 : is == ROLE_BOARD ? 2 : is == ROLE_NONE;
        const int rank = 2 * named + !sink_is_full(sink, found->boards[i].codes);
        if (rank > best_rank) {
            best_rank = rank;
            best = i;
        }
    }
    return best;
}

static uint64_t named_count(const records *self, const tokens *line) {
    for (uint32_t i = 0; self->header.columns && i < line->count; i++) {
        const role is = header_role(&self->header, line, i);
        const bool alone =
            !self->header.delimiter ||
            ((i == 0 || line->items[i - 1].field != line->items[i].field) &&
             (i + 1 == line->count || line->items[i + 1].field != line->items[i].field));
        uint64_t count = 0;
        if ((is == ROLE_COUNT || is == ROLE_SOLUTIONS) && alone &&
            token_number(&line->items[i], &count) &&
            line->items[i].text[line->items[i].length] != '+') {
            return count;
        }
    }
    return NO_COUNT;
}

/* A bare number may be an id, a rating or the clues. PUZZLE:N is a count only if the first record
 * shows it: by a solution after a small N, or by an N that is right and not the usual 1. */
static uint64_t unnamed_count(records *self, puzzle_sink *sink, const tokens *line,
                              const found_board *puzzle, const record *entry) {
    const token *next = &line->items[puzzle->end];
    uint64_t count = 0;
    if (puzzle->end == line->count || !token_number(next, &count)) {
        return NO_COUNT;
    }
    const bool colons = puzzle->first == 0 && next->text[-1] == ':' && !self->header.columns &&
                        line->count == puzzle->end + 1 + (entry->solution != NULL);
    if (colons && self->seen == 1) {
        self->colon_counts = (entry->solution && count <= 2) ||
                             (count != 1 && count != board_clues(sink->shape, entry->puzzle) &&
                              sink_count_solutions(sink, entry->puzzle, count + 1) == count);
    }
    return sink->counted || (colons && self->colon_counts) ? count : NO_COUNT;
}

/* Returns a message if the only board of a line is half of a puzzle and solution, else NULL. */
static const char *find_missing_half(const records *self, const puzzle_sink *sink,
                                     const tokens *line, const found_board *board) {
    const role named = header_role(&self->header, line, board->first);
    const token *before = board->first ? &line->items[board->first - 1] : NULL;
    const token *after = board->end < line->count ? &line->items[board->end] : NULL;
    if (!sink_is_full(sink, board->codes)) {
        return self->paired && after && line_token_is_fragment(after, sink->shape)
                   ? "the solution is cut short"
                   : NULL;
    }
    const bool lacks_puzzle =
        named ? role_is_solution(named) &&
                    memchr(self->header.roles, ROLE_PUZZLE, self->header.columns)
              : (self->paired && line->count > 1) ||
                    (before && (symbols_cell(before->text, before->length) == CODE_EMPTY ||
                                line_token_is_fragment(before, sink->shape) ||
                                line_has_sheet_error(line->line)));
    return lacks_puzzle && line->delimiter != '|'
               ? "the line holds a solution, but its puzzle is missing or cut short"
               : NULL;
}

/* An id before cells that end in an empty field looks like cells with a trailing delimiter. */
static bool is_shifted(const puzzle_sink *sink, const tokens *line, const found_board *board) {
    const size_t cells = sink->shape.cells;
    if (board->first || board->end != cells || line->count == cells || line->items[cells].length) {
        return false;
    }
    uint8_t shifted[MAX_CELLS] = {0};
    memcpy(shifted, board->codes + 1, cells - 1);
    return board->codes[0] && verify_has_conflict(sink->shape, board->codes) &&
           !verify_has_conflict(sink->shape, shifted);
}

bool records_read(records *self, puzzle_sink *sink, const tokens *line, uint64_t number,
                  found_boards *found, record *entry) {
    if (!self->seen++) {
        self->fields = line->delimiter == '|' ? 1 : line->fields;
    }
    /* With a cell missing, a rating beside the cells would pass for one. */
    if (self->header.per_cell && self->header.delimiter && line->fields > 1 &&
        line->fields < self->header.columns) {
        return sink_damage(sink, number, "the line has %u fields, but the header has %u",
                           line->fields, self->header.columns);
    }
    for (uint32_t i = 0; i < found->count; i++) {
        errmsg why;
        if (!symbols_resolve(&sink->symbols, sink->shape, found->boards[i].codes, &why)) {
            return sink_damage(sink, number, "%s", why.text);
        }
    }
    const found_board *puzzle = &found->boards[choose_puzzle(self, sink, line, found)];
    const role named = header_role(&self->header, line, puzzle->first);
    *entry = (record){.line = number, .puzzle = puzzle->codes};
    for (EACH(other, found->boards, found->count)) {
        const role is = header_role(&self->header, line, other->first);
        if (other == puzzle) {
            continue;
        }
        if (role_is_solution(is) || sink_is_full(sink, other->codes)) {
            if (entry->solution &&
                !sink_check_solution(sink, number, entry->puzzle, entry->solution)) {
                return false;
            }
            entry->solution = other->codes;
        } else if (!role_is_puzzle(named)) {
            return sink_damage(
                sink, number,
                "the line holds two boards with blanks; give each puzzle its own line, "
                "or name its column \"puzzle\" in a header");
        }
    }
    const char *problem = found->count == 1 ? find_missing_half(self, sink, line, puzzle) : NULL;
    if (!problem && !self->header.per_cell && is_shifted(sink, line, puzzle)) {
        problem =
            "the first field seems to be an id rather than a cell; name the columns in a header";
    }
    if (problem) {
        return sink_damage(sink, number, "%s", problem);
    }
    self->paired = entry->solution;
    entry->count = named_count(self, line);
    if (entry->count == NO_COUNT) {
        entry->count = unnamed_count(self, sink, line, puzzle, entry);
    }
    return true;
}

line_pattern records_pattern(const records *self, const puzzle_sink *sink, const tokens *line,
                             const found_boards *found, const record *entry) {
    const found_board *last = &found->boards[found->count - 1];
    const token *first = &line->items[found->boards[0].first];
    const char *separator = first->text + first->length;
    line_pattern next = {.usable = sink->symbols.zero == ZERO_BLANK &&
                                   first->length == sink->shape.cells &&
                                   found->count == 1U + (entry->solution != NULL) &&
                                   entry->puzzle == found->boards[0].codes};
    if (next.usable && entry->solution) {
        const size_t length = (size_t)(line->items[last->first].text - separator);
        next.usable = length < sizeof next.separator;
        memcpy(next.separator, separator, next.usable ? length : 0);
    }
    const bool may_count = sink->counted || self->colon_counts || self->header.has_count ||
                           (memchr(self->header.roles, ROLE_SOLUTIONS, self->header.columns) &&
                            header_role(&self->header, line, last->first) != ROLE_SOLUTIONS);
    next.extras = !may_count && sink->shape.side >= 9;
    return next;
}
