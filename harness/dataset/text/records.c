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
        best = rank > best_rank ? i : best;
        best_rank = GREATER(rank, best_rank);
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
        const token *word = &line->items[i];
        if ((is == ROLE_COUNT || is == ROLE_SOLUTIONS) && alone && token_is_number(word) &&
            word->text[word->length] != '+') {
            return token_number(word);
        }
    }
    return NO_NUMBER;
}

/* A bare number may be an id, a rating or the clues. PUZZLE:N is a count only if the first record
 * shows it: by a solution after a small N, or by an N that is right and not the usual 1. */
static uint64_t unnamed_count(records *self, puzzle_sink *sink, const tokens *line,
                              const found_board *puzzle, const record *entry) {
    const token *next = &line->items[puzzle->end];
    const uint64_t count = puzzle->end < line->count ? token_number(next) : NO_NUMBER;
    const bool colons = count != NO_NUMBER && puzzle->first == 0 && next->text[-1] == ':' &&
                        !self->header.columns &&
                        line->count == puzzle->end + 1 + (entry->solution != NULL);
    if (colons && self->seen == 1) {
        self->colon_counts = (entry->solution && count <= 2) ||
                             (count != 1 && count != board_clues(sink->shape, entry->puzzle) &&
                              sink_count_solutions(sink, entry->puzzle, count + 1) == count);
    }
    return sink->counted || (colons && self->colon_counts) ? count : NO_NUMBER;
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
                    (before && (line_is_missing_value(before->text, before->length) ||
                                line_token_is_fragment(before, sink->shape)));
    return lacks_puzzle && line->delimiter != '|'
               ? "the line holds a solution, but its puzzle is missing or cut short"
               : NULL;
}

/* An id before cells that end in an empty field looks like cells with a trailing delimiter. */
static bool is_shifted(const puzzle_sink *sink, const tokens *line, const found_board *board) {
    const size_t cells = sink->shape.cells;
    return !board->first && board->end == cells && line->count > cells &&
           !line->items[cells].length && board->codes[0] &&
           verify_has_conflict(sink->shape, board->codes);
}

/* Accounts for the rules and boards that stand beside the `used` boards of the record. */
static void check_extras(const header *columns, puzzle_sink *sink, const tokens *line,
                         uint64_t number, size_t used) {
    const char *checked = line->line;
    for (EACH(word, line->items, line->count)) {
        const topic about = columns->delimiter ? columns->topics[word->field] : TOPIC_OTHER;
        if (word->length == GREATER(sink->shape.cells, 81) && !word->commented && !used--) {
            sink_warn(sink, number, "a board beside the puzzle is passed over");
        }
        if (word->text >= checked && (about || word->highest > 9)) {
            checked = strchrnul(word->text, columns->delimiter);
            variants_check(sink, number, about, word->text, (size_t)(checked - word->text));
        }
    }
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
    size_t used = 1;
    for (EACH(other, found->boards, found->count)) {
        const role is = header_role(&self->header, line, other->first);
        if (other != puzzle && (role_is_solution(is) || sink_is_full(sink, other->codes))) {
            if (used++ > 1 && !sink_check_solution(sink, number, entry->puzzle, entry->solution)) {
                return false;
            }
            entry->solution = other->codes;
        } else if (other != puzzle && !role_is_puzzle(named)) {
            return sink_damage(sink, number,
                               "the line holds two boards with blanks; give each puzzle its own "
                               "line, or name its column \"puzzle\" in a header");
        }
    }
    const char *problem = found->count == 1 ? find_missing_half(self, sink, line, puzzle) : NULL;
    const char *id = "the first field seems to be an id; name the columns in a header";
    if (problem || (!self->header.per_cell && is_shifted(sink, line, puzzle))) {
        return sink_damage(sink, number, "%s", problem ? problem : id);
    }
    check_extras(&self->header, sink, line, number, used);
    self->paired = entry->solution;
    entry->count = named_count(self, line);
    if (entry->count == NO_NUMBER) {
        entry->count = unnamed_count(self, sink, line, puzzle, entry);
    }
    return true;
}

line_pattern records_pattern(const records *self, const puzzle_sink *sink, const tokens *line,
                             const found_boards *found, const record *entry) {
    const found_board *last = &found->boards[found->count - 1];
    const token *first = &line->items[found->boards[0].first];
    const char *separator = first->text + first->length;
    line_pattern next = {.full = sink_is_full(sink, entry->puzzle),
                         .usable = self->seen > 1 && sink->symbols.zero == ZERO_BLANK &&
                                   first->length == sink->shape.cells &&
                                   found->count == 1U + (entry->solution != NULL) &&
                                   entry->puzzle == found->boards[0].codes};
    if (next.usable && entry->solution) {
        const size_t length = (size_t)(line->items[last->first].text - separator);
        next.usable = length < sizeof next.separator;
        memcpy(next.separator, separator, next.usable ? length : 0);
    }
    const bool matter = sink->counted || self->colon_counts || self->header.has_facts ||
                        (memchr(self->header.roles, ROLE_SOLUTIONS, self->header.columns) &&
                         header_role(&self->header, line, last->first) != ROLE_SOLUTIONS);
    next.extras = !matter && sink->shape.side >= 9;
    return next;
}
