#include "dataset/text/plain_and_csv.h"

#include "dataset/boards/line_kind.h"
#include "dataset/input/limits.h"
#include "dataset/text/detect.h"
#include "dataset/text/grids.h"
#include "dataset/text/records.h"

#include <string.h>

struct plain_parser {
    puzzle_sink *sink;
    detector detected;
    records records;
    grids grids;
    bool numbered;        /* a number stood on a line of its own before the first puzzle */
    uint64_t lone_number; /* the line of a number that no puzzle has followed yet, or 0 */
    line_pattern pattern;
    buffer open_record; /* lines of a table that a quoted field runs across */
    uint64_t open_line;
    tokens line;
};

plain_parser *plain_new(puzzle_sink *sink) {
    plain_parser *self = mem_alloc(1, sizeof *self);
    self->sink = sink;
    return self;
}

void plain_free(plain_parser *self) {
    if (self) {
        buffer_free(&self->detected.held);
        buffer_free(&self->open_record);
        free(self);
    }
}

static void take_record(plain_parser *self, found_boards *found, uint64_t number) {
    puzzle_sink *sink = self->sink;
    const tokens *line = &self->line;
    record entry;
    if (!records_read(&self->records, sink, line, number, found, &entry)) {
        self->grids.awaits_solution = false;
        return;
    }
    if (found->count == 1 && found->boards[0].first == 1 &&
        role_of_name(line->items[0].text, line->items[0].length) == ROLE_SOLUTION) {
        self->grids.announced = ROLE_SOLUTION;
    }
    if (!grids_take_announced(&self->grids, sink, number, entry.puzzle)) {
        self->grids.previous_index = sink_add_record(sink, entry);
        self->pattern = records_pattern(&self->records, sink, line, found, &entry);
        self->pattern.usable &= !self->detected.numbers;
    }
}

static void take_damage(plain_parser *self, uint64_t number, const errmsg *why) {
    grids_end(&self->grids, self->sink);
    self->grids.awaits_solution = false;
    sink_damage(self->sink, number, "%s", why->text);
}

static void take_title(plain_parser *self) {
    const tokens *line = &self->line;
    const role named = role_of_name(line->line, strlen(line->line));
    grids_end(&self->grids, self->sink);
    self->grids.announced = named ? named : self->grids.announced;
}

/* Handles a line that is not a valid row, in a file of grids. */
static void take_among_grids(plain_parser *self, const row *cells, uint64_t number) {
    const geometry shape = self->sink->shape;
    const bool padded_id = self->line.count == 1 && cells->count * 2 <= shape.side + 1 &&
                           token_is_number(self->line.items);
    const line_kind kind = padded_id ? LINE_NUMBER : line_classify(&self->line, shape);
    const bool begun = self->grids.rows && !self->grids.gap;
    /* A row of digits that has lost its leading zeros looks like a count. */
    const bool lost_zeros = self->detected.compact && cells->compact && self->sink->total
                                ? cells->count * 2 > shape.side + 1
                                : cells->count > 3 && !cells->compact && self->line.fields > 3;
    row remarked;
    if (kind == LINE_WORDS && (begun || shape.side >= 9) &&
        row_read_before_words(&remarked, &self->line, shape) &&
        !(symbols_used(remarked.codes, shape.side) & DOUBTFUL_BLANKS &
          ~self->sink->symbols.blanks)) {
        grids_row(&self->grids, self->sink, number, &remarked, NULL);
    } else if (kind == LINE_RULE) {
        grids_break(&self->grids, self->sink,
                    self->line.filled || strpbrk(self->line.line, "=+|") ? BREAK_RULE
                                                                         : BREAK_EMPTY);
    } else if (kind == LINE_CELLS || (kind == LINE_NUMBER && (begun || lost_zeros)) ||
               (cells->count == shape.side &&
                cells->strays <= (begun ? shape.side / 2 : shape.side >= 9) &&
                self->line.filled > 2)) {
        errmsg why;
        row_explain(cells, shape, &why);
        grids_row(&self->grids, self->sink, number, cells, &why);
    } else {
        self->lone_number = kind == LINE_NUMBER && self->sink->total ? number : 0;
        take_title(self);
    }
}

/* Handles a line that holds no puzzle, in a file of one-line puzzles. */
static void take_among_records(plain_parser *self, uint64_t number) {
    const geometry shape = self->sink->shape;
    const tokens *line = &self->line;
    records *table = &self->records;
    const line_kind kind = line_classify(line, shape);
    if (kind == LINE_RULE) {
        grids_break(&self->grids, self->sink, line->filled ? BREAK_RULE : BREAK_EMPTY);
        return;
    }
    const bool has_fragment = line_has_fragment(line, shape);
    if (kind == LINE_WORDS && !has_fragment && header_read(&table->header, line)) {
        take_title(self);
        return;
    }
    const bool tabular =
        table->header.strict
            ? table->seen || line->fields == table->header.columns
            : table->fields > 1 && line->fields == table->fields && line->filled > 1;
    const bool count = kind == LINE_NUMBER && (!table->seen || self->numbered);
    if (tabular || has_fragment || line_has_missing_value(line, kind) ||
        line_is_sparse_board(line, shape) || (kind != LINE_WORDS && !count) ||
        (*line->line == '#' && !line_is_comment(line->line))) {
        errmsg why;
        scan_explain(line, shape, &why);
        take_damage(self, number, &why);
        return;
    }
    self->numbered |= count;
    self->lone_number = count && table->seen ? number : 0;
    take_title(self);
}

/* Unless rows are numbered too, only a table's "0,1,2" is taken for names rather than cells. */
static bool heads_columns(const plain_parser *self) {
    const tokens *line = &self->line;
    const uint32_t side = self->sink->shape.side;
    const bool table = side <= 9 && line->fields == side && *line->line == '0';
    return self->detected.has_grids && !self->grids.rows && (self->detected.numbers || table) &&
           numbering_heads_columns(line, side);
}

/* Cuts the line into tokens, less its numbering. False if it is the heading of a grid's columns. */
static bool split(plain_parser *self, const char *text) {
    tokens *line = &self->line;
    header_split(&self->records.header, text, line);
    if (heads_columns(self)) {
        return false;
    }
    if (self->detected.numbers & NUMBERS_BEFORE) {
        header_split(&self->records.header, numbering_skip(line), line);
    }
    if (self->detected.numbers & NUMBERS_AFTER) {
        numbering_hide_last(line);
    }
    return true;
}

static void take_line(plain_parser *self, const char *text, uint64_t number) {
    puzzle_sink *sink = self->sink;
    const geometry shape = sink->shape;
    tokens *line = &self->line;
    self->pattern.usable = false;
    if (!split(self, text)) {
        take_title(self);
        return;
    }
    if (!line->count && !text[strspn(text, " \f\v\"")]) {
        grids_break(&self->grids, sink, BREAK_EMPTY);
        return;
    }
    self->lone_number = line->filled ? 0 : self->lone_number;

    row cells = {0};
    errmsg why;
    if (line->overflowed) {
        error_set(&why, "the line has more than the limit of %d words and fields", MAX_TOKENS);
        take_damage(self, number, &why);
        return;
    }
    /* Among one-line 4x4 puzzles, four digits are a count. */
    const bool rows_possible =
        self->detected.has_grids || (shape.side > 8 && !self->records.header.strict);
    /* A spreadsheet saves the empty row after a grid just like a row of blanks. */
    if (!line->filled && line->line == text && !self->grids.rows && self->grids.just_ended) {
        self->grids.gap += BREAK_EMPTY;
        sink_release(sink);
        return;
    }
    const bool valid = rows_possible && row_read(&cells, line, shape);
    if (valid && !self->grids.rows && line_is_framed_number(line) &&
        !(sink->symbols.blanks & CODE_BIT(symbol_code(*line->items[0].text)))) {
        take_title(self);
        return;
    }
    if (valid && symbols_are_cells(&sink->symbols, cells.codes, shape.side)) {
        grids_row(&self->grids, sink, number, &cells, NULL);
        return;
    }
    found_boards found;
    scan_boards(line, shape, &sink->symbols, &found);
    const bool row_sized = self->detected.has_grids && !found.count && cells.count < 2 * shape.side;
    if (!row_sized && scan_damaged(line, shape, &found, &why)) {
        if (!header_read(&self->records.header, line)) {
            take_damage(self, number, &why);
        }
    } else if (found.count) {
        grids_end(&self->grids, sink);
        take_record(self, &found, number);
    } else if (self->detected.has_grids) {
        take_among_grids(self, &cells, number);
    } else {
        take_among_records(self, number);
    }
}

static void replay(plain_parser *self) {
    detector *seen = &self->detected;
    detect_conclude(seen, self->sink);
    const char *text = seen->held.data;
    for (uint32_t i = 0; i < seen->line_count && !self->sink->failed; i++) {
        if (strcmp(text, "#") != 0) {
            take_line(self, text, seen->first_line + i);
        }
        text += strlen(text) + 1;
    }
    buffer_free(&seen->held);
}

static void dispatch(plain_parser *self, const char *text, uint64_t number) {
    /* "#,puzzle" is a header, not a comment. */
    const bool comment = line_is_comment(text) && (*text != '#' || self->detected.done ||
                                                   !strchr(",;\t", text[1]) || !text[1]);
    if (self->detected.done) {
        if (!comment) {
            take_line(self, text, number);
        }
    } else if ((self->detected.line_count || (*text && !comment)) &&
               detect_line(&self->detected, self->sink, &self->line, comment ? "#" : text,
                           number)) {
        replay(self);
    }
}

static bool expects_bare_rows(const plain_parser *self) {
    return self->detected.has_grids && !self->detected.numbers && !self->open_record.length;
}

static void read_line(plain_parser *self, char *text, size_t length, uint64_t number) {
    if (!length && self->detected.done && !self->open_record.length) {
        grids_break(&self->grids, self->sink, BREAK_EMPTY);
        return;
    }
    row cells;
    if (expects_bare_rows(self) && row_read_plain(&cells, text, length, self->sink->shape)) {
        self->pattern.usable = false;
        self->lone_number = 0;
        grids_row(&self->grids, self->sink, number, &cells, NULL);
        return;
    }
    tokens_simplify(text);
    const header *columns = self->detected.done ? &self->records.header : &self->detected.header;
    if (!self->open_record.length &&
        (!header_leaves_open(columns, text) || line_is_comment(text))) {
        dispatch(self, text, number);
        return;
    }
    self->pattern.usable = false;
    self->open_line = self->open_record.length ? self->open_line : number;
    buffer_join(&self->open_record, " ", text);
    if (!header_leaves_open(columns, self->open_record.data)) {
        dispatch(self, self->open_record.data, self->open_line);
        for (uint64_t joined = self->open_line + 1; joined <= number; joined++) {
            dispatch(self, "#", joined);
        }
        buffer_cut(&self->open_record, 0);
    } else if (number - self->open_line > LIMIT_FIELD_LINES) {
        sink_fail(self->sink, self->open_line, "a quote is not closed within %d lines",
                  LIMIT_FIELD_LINES);
    }
}

void plain_pause(plain_parser *self) {
    /* Report a damaged first line at once if it is too long for a row: a person may be waiting. */
    if (!self->detected.done && self->detected.damaged_shape.side > 6 &&
        self->detected.line_count == 1 && !strchr(self->detected.held.data, ' ') &&
        strlen(self->detected.held.data) > 3 * (size_t)MAX_SIDE) {
        replay(self);
    }
    if (!self->grids.rows) {
        sink_release(self->sink);
    }
}

static void finish(plain_parser *self) {
    if (!self->detected.done) {
        replay(self);
    }
    grids_end(&self->grids, self->sink);
    if (self->open_record.length) {
        sink_fail(self->sink, self->open_line, "a quote is not closed");
    }
    if (self->lone_number) {
        sink_damage(self->sink, self->lone_number,
                    "the file ends with a number, which may be a puzzle that is cut short");
    }
}

/* Reads a whole 9x9 grid at once if the fast path can, and says whether it did. */
static bool read_fast_grid(plain_parser *self, source *input) {
    if (!expects_bare_rows(self) || self->sink->shape.side != 9 || self->grids.rows ||
        self->sink->symbols.zero != ZERO_BLANK) {
        return false;
    }
    uint8_t puzzle[81];
    size_t size = 0;
    const char *text = source_peek(input, &size);
    const size_t used = fast_path_grid(text, size, puzzle);
    if (used) {
        self->pattern.usable = false;
        self->lone_number = 0;
        grids_whole(&self->grids, self->sink, input->line + 1, puzzle);
        source_pass(input, used, 9);
    }
    return used;
}

source_status plain_parse(plain_parser *self, source *input) {
    if (read_fast_grid(self, input)) {
        return SOURCE_DATA;
    }
    char *text = NULL;
    size_t length = 0;
    errmsg why;
    const source_status got = source_line(input, &text, &length, &why);
    if (got == SOURCE_DATA) {
        read_line(self, text, length, input->line);
    } else if (got == SOURCE_END) {
        finish(self);
    } else if (got == SOURCE_FAILED) {
        sink_fail(self->sink, input->line + 1, "%s", why.text);
    }
    return got;
}

void plain_fast_lines(plain_parser *self, source *input) {
    puzzle_sink *sink = self->sink;
    const size_t cells = sink->shape.cells;
    uint8_t *puzzles = sink->output.puzzles + sink->output.count * cells;
    size_t size = 0;
    size_t used = 0;
    const char *text = source_peek(input, &size);
    const uint32_t count =
        fast_path_lines(&self->pattern, sink->shape, text, size, sink->output.room, puzzles, &used);
    if (count) {
        sink->total += count;
        sink_commit(sink, count, input->line + 1, *self->pattern.separator);
        source_pass(input, used, count);
        /* A solution may follow the last of them. */
        grids_take_announced(&self->grids, sink, 0, puzzles + (count - 1) * cells);
        self->grids.previous_index = sink->delivered - 1;
    }
}
