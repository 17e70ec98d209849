#include "dataset/text/plain_and_csv.h"

#include "dataset/boards/line_kind.h"
#include "dataset/input/limits.h"
#include "dataset/text/detect.h"
#include "dataset/text/grids.h"
#include "dataset/text/numbering.h"
#include "dataset/text/pencilmark_parser.h"
#include "dataset/text/pencilmark_words.h"
#include "dataset/text/records.h"

#include <string.h>

struct plain_parser {
    puzzle_sink *sink;
    detector detected;
    pencilmark_evidence evidence;
    pencilmark_parser *pencilmarks; /* if set, it gets the lines, and the detection never ends */
    records records;
    grids grids;
    bool numbered;        /* a number stood on a line of its own before the first puzzle */
    uint64_t lone_number; /* the line of a number that no puzzle has followed yet, or 0 */
    uint64_t like_rows;   /* titles in succession that look like cells */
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
        strings_free(&self->detected.held);
        buffer_free(&self->open_record);
        free(self->pencilmarks);
        free(self);
    }
}

/* Notes what a title or a label says of the next board. */
static void announce(puzzle_sink *sink, const char *text, size_t length) {
    const role named = role_of_title(text, length);
    sink->announced = named ? named : sink->announced;
}

static void take_record(plain_parser *self, found_boards *found, uint64_t number) {
    puzzle_sink *sink = self->sink;
    const tokens *line = &self->line;
    record entry;
    self->like_rows = 0;
    if (!records_read(&self->records, sink, line, number, found, &entry)) {
        return;
    }
    if (found->count == 1 && sink_is_full(sink, entry.puzzle) && !self->records.header.strict) {
        announce(sink, line->line, (size_t)(line->items[found->boards[0].first].text - line->line));
    }
    if (sink_add_record(sink, entry) != NO_INDEX) {
        self->pattern = records_pattern(&self->records, sink, line, found, &entry);
        self->pattern.usable &= !self->detected.numbers;
    }
}

/* Checks the words of a title or a row for rules. Those like "variant: diagonal" are data. */
static void check_rules(plain_parser *self, uint64_t number) {
    const token *key = self->line.items;
    const bool keyed =
        self->line.filled > 1 && strcspn(key->text, ":=,;\t") < (size_t)(key[1].text - key->text);
    const topic about =
        keyed ? variants_topic(key->text, key->length, role_of_name(key->text, key->length))
              : TOPIC_OTHER;
    const char *value = about ? key[1].text : self->line.line;
    variants_check(self->sink, number, about, value, strlen(value));
}

static void take_damage(plain_parser *self, uint64_t number, const errmsg *why) {
    grids_end(&self->grids, self->sink);
    check_rules(self, number);
    const char *cause = self->sink->hint ? NULL : line_suggest_cause(&self->line);
    sink_damage(self->sink, number, "%s%s", why->text, cause ? cause : "");
}

static void take_title(plain_parser *self, uint64_t number) {
    puzzle_sink *sink = self->sink;
    const tokens *line = &self->line;
    grids_end(&self->grids, sink);
    announce(sink, line->line, strlen(line->line));
    check_rules(self, number);
    const size_t numerals = SUM(word, line->items, line->count, word->numerals);
    const size_t symbols = SUM(word, line->items, line->count, word->length);
    const bool like_row = symbols == sink->shape.side || (symbols > 3 && numerals * 2 >= symbols);
    self->like_rows = like_row ? self->like_rows + 1 : 0;
    if (self->like_rows == MIN_SIDE || line_is_missing_value(line->line, strlen(line->line)) ||
        FIND(word, line->items, line->count, word->length == GREATER(sink->shape.cells, 81))) {
        sink_warn(sink, number,
                  "this looks like part of a board, or a lost one, but is passed over");
    }
}

static void take_row(plain_parser *self, const row *cells, uint64_t number) {
    const tokens *line = &self->line;
    self->like_rows = 0;
    grids_row(&self->grids, self->sink, number, cells, NULL);
    if (cells->labelled && self->grids.rows == 1) {
        announce(self->sink, line->items[0].text, line->items[0].length);
    }
    if (cells->labelled || cells->remarked || line->items[line->count - 1].commented) {
        check_rules(self, number);
    }
}

/* Handles a line that is not a valid row, in a file of grids. */
static void take_among_grids(plain_parser *self, const row *cells, uint64_t number) {
    const geometry shape = self->sink->shape;
    const line_kind kind = cells->may_be_title ? LINE_WORDS : line_classify(&self->line, shape);
    const bool begun = self->grids.rows % shape.side && !self->grids.gap;
    const bool too_long =
        LESSER(self->line.filled, scan_single_cells(&self->line, shape).cells) > shape.side;
    if (kind == LINE_RULE) {
        const bool drawn = self->line.filled || strpbrk(self->line.line, "=+|");
        grids_break(&self->grids, self->sink, drawn ? BREAK_RULE : BREAK_EMPTY);
    } else if (kind == LINE_CELLS || (kind == LINE_NUMBER && begun) || too_long ||
               (cells->count == shape.side && !cells->may_be_title &&
                cells->strays <= (begun ? shape.side / 2 : shape.side >= 9) &&
                self->line.filled > 2)) {
        errmsg why;
        row_explain(cells, shape, &why);
        grids_row(&self->grids, self->sink, number, cells, &why);
    } else {
        self->lone_number = kind == LINE_NUMBER && self->sink->total ? number : 0;
        take_title(self, number);
    }
}

/* Handles a line that holds no puzzle, in a file of one-line puzzles. */
static void take_among_records(plain_parser *self, uint64_t number) {
    const geometry shape = self->sink->shape;
    const tokens *line = &self->line;
    records *table = &self->records;
    const line_kind kind = line_classify(line, shape);
    const bool has_fragment = line_has_fragment(line, shape);
    if (kind == LINE_RULE ||
        (kind == LINE_WORDS && !has_fragment && header_read(&table->header, line))) {
        grids_break(&self->grids, self->sink, line->filled ? BREAK_RULE : BREAK_EMPTY);
        return;
    }
    const bool tabular =
        table->header.strict
            ? table->seen || line->fields == table->header.columns
            : table->fields > 1 && line->fields == table->fields && line->filled > 1;
    const bool count = kind == LINE_NUMBER && (!table->seen || self->numbered);
    if (tabular || has_fragment || line_lacks_board(line, kind, shape) ||
        (kind != LINE_WORDS && !count) || tokens_sheet_error(line->line) ||
        (*line->line == '#' && !line_is_comment(line->line))) {
        errmsg why;
        scan_explain(line, shape, &why);
        take_damage(self, number, &why);
        return;
    }
    self->numbered |= count;
    self->lone_number = count && table->seen ? number : 0;
    take_title(self, number);
}

/* Cuts the line into tokens, less its numbering. False if it is the heading of a grid's columns.
 * Unless rows are numbered too, only a table's "0,1,2" is taken for names rather than cells. */
static bool split(plain_parser *self, const char *text) {
    tokens *line = &self->line;
    const unsigned numbers = self->detected.numbers;
    const uint32_t side = self->sink->shape.side;
    header_split(&self->records.header, text, line);
    const bool table = side <= 9 && line->fields == side && *text == '0';
    if (self->detected.has_grids && !self->grids.rows && (numbers || table) &&
        line->filled == side && numbering_heads_columns(line)) {
        return false;
    }
    if (numbers & NUMBERS_BEFORE) {
        header_split(&self->records.header, numbering_skip(line, &(uint64_t){0}), line);
    }
    token *last = line->items + line->count - (line->count > 0);
    if (numbers & NUMBERS_AFTER && last->length <= 2) {
        last->highest = CODE_STRAY;
        last->numerals = 0;
    }
    return true;
}

static void take_line(plain_parser *self, const char *text, uint64_t number) {
    puzzle_sink *sink = self->sink;
    const geometry shape = sink->shape;
    tokens *line = &self->line;
    self->pattern.usable = false;
    if (!split(self, text)) {
        grids_end(&self->grids, sink);
        return;
    }
    /* A spreadsheet saves the empty row after a grid just like a row of blanks. */
    const bool after_grid = !line->filled && line->line == text && self->grids.just_ended;
    if (after_grid || !text[strspn(text, " \f\v\"")]) {
        grids_break(&self->grids, sink, BREAK_EMPTY);
        self->grids.just_ended = after_grid && line->count;
        return;
    }
    self->lone_number = line->filled ? 0 : self->lone_number;

    errmsg why;
    if (line->overflowed) {
        error_set(&why, "the line has more than the limit of %d words and fields", MAX_TOKENS);
        take_damage(self, number, &why);
        return;
    }
    row cells = {0};
    /* Among one-line 4x4 puzzles, four digits are a count. */
    const bool rows_possible =
        self->detected.has_grids ||
        (shape.side > 8 && !self->records.header.strict && strlen(text) < shape.cells);
    const bool valid = rows_possible && row_read(&cells, line, shape, &sink->symbols);
    const bool title = self->detected.has_grids ? cells.may_be_title && !self->grids.rows
                                                : cells.may_be_title || cells.remarked;
    if (valid && !title && symbols_are_cells(&sink->symbols, cells.codes, shape.side)) {
        take_row(self, &cells, number);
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
    for (size_t i = 0; i < seen->held.count && !self->sink->failed; i++) {
        take_line(self, seen->held.items[i], seen->lines[i]);
    }
}

/* Whether the file has pencilmark puzzles. The first line that shows so starts their parser. */
static bool find_pencilmarks(plain_parser *self, const char *text, uint64_t number) {
    puzzle_sink *sink = self->sink;
    if (self->pencilmarks || (sink->shape.side && sink->shape.side != 9) ||
        !(sink->pencilmarks || pencilmark_evidence_add(&self->evidence, sink, text, number))) {
        return self->pencilmarks;
    }
    if (!sink->options.takes_pencilmarks) {
        sink_fail(sink, number,
                  "this is a pencilmark puzzle, and only puzzles of givens will do here");
    }
    self->pencilmarks = pencilmark_parser_new(sink);
    const detector *seen = &self->detected;
    for (size_t i = 0; i < seen->held.count; i++) {
        pencilmark_parser_line(self->pencilmarks, seen->held.items[i], seen->lines[i]);
    }
    return true;
}

static void dispatch(plain_parser *self, const char *text, uint64_t number) {
    /* "#,puzzle" is a header, not a comment. */
    const bool comment = line_is_comment(text) && (*text != '#' || self->detected.done ||
                                                   !strchr(",;\t", text[1]) || !text[1]);
    if (comment && *text == ':') {
        sink_warn(self->sink, number, "HoDoKu's records of solving steps are passed over");
    } else if (comment) {
        variants_check_text(self->sink, number, text);
    } else if (self->detected.done) {
        take_line(self, text, number);
    } else if (find_pencilmarks(self, text, number)) {
        pencilmark_parser_line(self->pencilmarks, text, number);
    } else if ((*text || self->detected.held.count) &&
               detect_line(&self->detected, self->sink, &self->line, text, number)) {
        replay(self);
    }
}

static void read_line(plain_parser *self, char *text, size_t length, uint64_t number) {
    if (!length && self->detected.done && !self->open_record.length) {
        grids_break(&self->grids, self->sink, BREAK_EMPTY);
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
        buffer_cut(&self->open_record, 0);
    } else if (number - self->open_line > LIMIT_FIELD_LINES) {
        sink_fail(self->sink, self->open_line, "a quote is not closed within %d lines",
                  LIMIT_FIELD_LINES);
    }
}

void plain_pause(plain_parser *self) {
    if (self->pencilmarks) {
        pencilmark_parser_pause(self->pencilmarks);
        return;
    }
    /* Report a damaged first line at once if it is too long for a row: a person may be waiting. */
    const detector *seen = &self->detected;
    if (!seen->done && seen->damaged_shape.side > 6 && seen->held.count == 1 &&
        seen->bytes > 3 * (size_t)MAX_SIDE && !strchr(seen->held.items[0], ' ')) {
        replay(self);
    }
    if (!self->grids.rows) {
        sink_release(self->sink);
    }
}

static void finish(plain_parser *self) {
    if (self->pencilmarks) {
        pencilmark_parser_finish(self->pencilmarks);
    } else if (!self->detected.done) {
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

/* Reads a whole grid at once if the fast path can, and says whether it did. */
static bool read_fast_grid(plain_parser *self, source *input) {
    const geometry shape = self->sink->shape;
    if (!self->detected.has_grids || self->detected.numbers || self->open_record.length ||
        shape.cells > FAST_GRID_CELLS || self->grids.rows ||
        self->sink->symbols.zero != ZERO_BLANK) {
        return false;
    }
    uint8_t puzzle[FAST_GRID_CELLS];
    size_t size = 0;
    const char *text = source_peek(input, &size);
    const size_t used = fast_path_grid(shape, text, size, puzzle);
    if (used) {
        self->pattern.usable = false;
        self->lone_number = self->like_rows = 0;
        grids_whole(&self->grids, self->sink, input->line + 1, puzzle);
        source_pass(input, used, shape.side);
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
    uint8_t *puzzles = sink->output.puzzles + (size_t)sink->output.count * sink->shape.cells;
    size_t size = 0;
    size_t used = 0;
    const char *text = source_peek(input, &size);
    const uint32_t count =
        fast_path_lines(&self->pattern, sink->shape, text, size, sink->output.room, puzzles, &used);
    if (count) {
        sink_commit(sink, count, input->line + 1, *self->pattern.separator);
        source_pass(input, used, count);
    }
}
