/* Rows with nothing but drawn lines between them are a *block*. A missing row shows only at the end
 * of its block, so the block's grids are held back until then. */
#include "dataset/text/pencilmark_parser.h"

#include "base/text.h"
#include "dataset/boards/line_kind.h"
#include "dataset/boards/variants.h"
#include "dataset/text/pencilmark_words.h"

enum {
    SIDE = 9,
    MOST_HELD = (8 << 20) / PENCILMARK_SIZE,
    LEAST_PIECE = 41, /* a word with so many digits and dots is no id */
};

struct pencilmark_parser {
    puzzle_sink *sink;
    uint64_t rows; /* of the block */
    uint64_t block_line;
    uint64_t rows_at_gap; /* at the block's last empty line */
    uint64_t gap_step;    /* the rows between its empty lines, or 0 */
    uint64_t grid_line;
    bool damaged;        /* the present grid has a row that was reported */
    bool may_be_heading; /* the block's only row is 1 to 9 */
    uint16_t grid[PENCILMARK_CELLS];

    bool numbered;        /* a number stood on a line of its own before the first puzzle */
    uint64_t lone_number; /* the line of a number that no puzzle has followed yet, or 0 */
    tokens line;
};

pencilmark_parser *pencilmark_parser_new(puzzle_sink *sink) {
    pencilmark_parser *self = mem_alloc(1, sizeof *self);
    self->sink = sink;
    sink->shape = geometry_of_pencilmarks();
    return self;
}

static void end_block(pencilmark_parser *self) {
    puzzle_sink *sink = self->sink;
    if (self->rows % SIDE) {
        sink->count = sink->ready;
    }
    if (self->rows % SIDE && self->rows < SIDE) {
        sink_damage(sink, self->block_line, "the candidate grid has %ju rows, not 9",
                    (uintmax_t)self->rows);
    } else if (self->rows % SIDE) {
        sink_damage(sink, self->block_line,
                    "the %ju rows of candidates from here on do not make whole grids of 9",
                    (uintmax_t)self->rows);
    }
    sink_release(sink);
    self->rows = self->rows_at_gap = self->gap_step = 0;
}

/* Within a grid, empty lines may stand between all bands, or between all rows. */
static void take_gap(pencilmark_parser *self) {
    const uint64_t step = self->rows - self->rows_at_gap;
    const bool regular = (step == 1 || step == 3) && (!self->gap_step || step == self->gap_step);
    if (self->rows % SIDE == 0 || (step && !regular)) {
        end_block(self);
    } else if (step) {
        self->gap_step = step;
        self->rows_at_gap = self->rows;
    }
}

static bool check_cells(puzzle_sink *sink, const candidate_cells *cells, uint32_t wanted,
                        uint64_t number) {
    if (cells->strays) {
        AUTO_FREE char *raw =
            mem_slice(cells->first_stray.text, LESSER(cells->first_stray.length, 20));
        AUTO_FREE char *shown = text_clean(raw);
        return sink_damage(sink, number,
                           "cell %u is '%s', which is no list of candidates; write each possible "
                           "digit once, as in 149",
                           cells->first_stray_index + 1, shown);
    }
    return cells->count == wanted ||
           sink_damage(sink, number, "the %s has %u lists of candidates, not %u",
                       wanted == SIDE ? "row" : "line", cells->count, wanted);
}

static bool counts_up(const candidate_cells *cells) {
    uint32_t cell = 0;
    while (cell < SIDE && cells->masks[cell] == pencilmarks_bit(cell + 1)) {
        cell++;
    }
    return cell == SIDE && !cells->labelled;
}

static void take_row(pencilmark_parser *self, const candidate_cells *cells, uint64_t number) {
    puzzle_sink *sink = self->sink;
    if (self->rows == 1 && self->may_be_heading && cells->labelled) {
        self->rows = self->rows_at_gap = self->gap_step = 0;
    }
    self->may_be_heading = counts_up(cells);
    self->block_line = self->rows ? self->block_line : number;
    const uint64_t row = self->rows++ % SIDE;
    if (row == 0) {
        self->grid_line = number;
        self->damaged = false;
    }
    self->damaged = self->damaged || !check_cells(sink, cells, SIDE, number);
    memcpy(self->grid + row * SIDE, cells->masks, SIDE * sizeof *self->grid);
    if (row == SIDE - 1 && !self->damaged) {
        sink_hold(sink, self->grid_line, (const uint8_t *)self->grid, false);
    }
    if (sink->count - sink->ready > MOST_HELD) {
        sink_release(sink);
    }
}

static bool read_long_form(puzzle_sink *sink, pencilmark_word word, uint64_t number,
                           uint8_t *puzzle) {
    if (word.length != PENCILMARK_LENGTH) {
        return sink_damage(
            sink, number, "the pencilmark puzzle has %zu characters, not 729%s", word.length,
            word.length == PENCILMARK_CELLS ? "; a file cannot hold puzzles of givens too" : "");
    }
    const size_t at = pencilmarks_from_text(word.text, puzzle);
    if (at == PENCILMARK_LENGTH) {
        return true;
    }
    AUTO_FREE char *shown = text_clean((char[]){word.text[at], '\0'});
    return sink_damage(sink, number,
                       "character %zu is '%s', but its place is for a dot or the candidate %zu of "
                       "row %zu, column %zu",
                       at + 1, shown, at % SIDE + 1, at / PENCILMARK_CELLS + 1,
                       at / SIDE % SIDE + 1);
}

static bool is_piece(pencilmark_word word) {
    return word.length >= LEAST_PIECE &&
           SUM(symbol, word.text, word.length,
               *symbol == '.' || (*symbol >= '0' && *symbol <= '9')) >= LEAST_PIECE;
}

/* The longest word that may be a puzzle or a part of one. Its text is NULL if there is none. */
static pencilmark_word find_long_form(const char *text) {
    pencilmark_word longest = {0};
    for (pencilmark_word word = {.text = text}; (word = pencilmark_word_next(word)).text;) {
        longest = word.length > longest.length && is_piece(word) ? word : longest;
    }
    return longest;
}

/* Beside the puzzle, a word of 81 digits is its solution, and short words are passed over. */
static void take_long_form(pencilmark_parser *self, const char *text, pencilmark_word found,
                           uint64_t number) {
    puzzle_sink *sink = self->sink;
    uint8_t puzzle[PENCILMARK_SIZE];
    uint8_t solution[PENCILMARK_CELLS];
    record entry = {.line = number, .puzzle = puzzle, .count = NO_NUMBER};
    if (!read_long_form(sink, found, number, puzzle)) {
        return;
    }
    for (pencilmark_word word = {.text = text}; (word = pencilmark_word_next(word)).text;) {
        if (word.text == found.text || !is_piece(word)) {
            continue;
        }
        if (entry.solution || word.length != PENCILMARK_CELLS ||
            !board_from_text(geometry_of(3, 3), word.text, solution)) {
            sink_damage(
                sink, number,
                "the %zu characters beside the pencilmark puzzle are not its solution of 81 "
                "digits; give each puzzle its own line",
                word.length);
            return;
        }
        entry.solution = solution;
    }
    if (sink->counted) {
        const pencilmark_word next = pencilmark_word_next(found);
        if (!next.text || next.length > SIDE || strspn(next.text, "0123456789") != next.length) {
            sink_damage(sink, number, "no count of solutions follows the puzzle");
            return;
        }
        entry.count = strtoull(next.text, NULL, 10);
    }
    const char *after = found.text + found.length;
    variants_check(sink, number, TOPIC_OTHER, text, (size_t)(found.text - text));
    variants_check_text(sink, number, after);
    sink_add_record(sink, entry);
}

/* Returns false if the line is too much like cells to be a title or a number. */
static bool take_title(pencilmark_parser *self, line_kind kind, const candidate_cells *cells,
                       uint64_t number) {
    puzzle_sink *sink = self->sink;
    const tokens *line = &self->line;
    const bool is_count =
        kind == LINE_NUMBER && (!sink->total || self->numbered) && self->rows % SIDE == 0;
    if ((kind != LINE_WORDS && !is_count) || cells->count - cells->strays > SIDE / 2 ||
        line_has_fragment(line, geometry_of(3, 3)) || tokens_sheet_error(line->line) ||
        line_is_missing_value(line->line, strlen(line->line))) {
        return false;
    }
    end_block(self);
    const role named = role_of_title(line->line, strlen(line->line));
    sink->announced = role_is_solution(named) ? named : sink->announced;
    self->numbered |= is_count;
    self->lone_number = is_count && sink->total ? number : 0;
    variants_check_text(sink, number, line->line);
    return true;
}

void pencilmark_parser_line(pencilmark_parser *self, const char *text, uint64_t number) {
    puzzle_sink *sink = self->sink;
    if (!text[strspn(text, " \t\f\v,;\"")]) {
        take_gap(self);
        return;
    }
    self->lone_number = 0;
    const pencilmark_word found = find_long_form(text);
    if (found.text) {
        end_block(self);
        take_long_form(self, text, found, number);
        return;
    }
    candidate_cells cells;
    candidate_cells_read(&cells, text);
    if (cells.count != SIDE || cells.strays) {
        tokens_split(&self->line, text, tokens_delimiter(text));
        const line_kind kind = line_classify(&self->line, geometry_of(3, 3));
        if (kind == LINE_RULE || take_title(self, kind, &cells, number)) {
            return;
        }
    }
    if (cells.count > 2 * SIDE) {
        end_block(self);
        if (check_cells(sink, &cells, PENCILMARK_CELLS, number)) {
            sink_add_record(sink, (record){number, (const uint8_t *)cells.masks, NULL, NO_NUMBER});
        }
    } else if (cells.count > SIDE / 2 || self->rows % SIDE) {
        take_row(self, &cells, number);
    } else {
        end_block(self);
        sink_damage(sink, number,
                    "the line holds neither a pencilmark puzzle of 729 characters nor a row of 9 "
                    "lists of candidates");
    }
}

void pencilmark_parser_pause(pencilmark_parser *self) {
    if (self->rows % SIDE == 0) {
        sink_release(self->sink);
    }
}

void pencilmark_parser_finish(pencilmark_parser *self) {
    end_block(self);
    if (self->lone_number) {
        sink_damage(self->sink, self->lone_number,
                    "the file ends with a number, which may be a puzzle that is cut short");
    }
}
