#include "dataset/plain.h"

#include "dataset/bounds.h"
#include "dataset/grids.h"
#include "dataset/records.h"
#include "dataset/survey.h"
#include "dataset/titles.h"

#include <string.h>

struct plain {
    harvest *out;
    bool surveyed;
    survey survey;
    records records;
    grids grids;
    bool numbered;        /* a number stood on a line of its own before the first puzzle */
    uint64_t lone_number; /* the line of one that no puzzle has followed yet, or 0 */
    pace pace;
    buffer open_record; /* lines of a table that a quoted field runs across */
    uint64_t open_line;
    tokens line;
};

plain *plain_new(harvest *out) {
    plain *self = mem_alloc(1, sizeof *self);
    self->out = out;
    return self;
}

void plain_free(plain *self) {
    if (self) {
        buffer_free(&self->survey.held);
        buffer_free(&self->open_record);
        free(self);
    }
}

static void take_record(plain *self, sightings *found, uint64_t number) {
    harvest *out = self->out;
    const tokens *line = &self->line;
    record entry;
    if (!records_read(&self->records, out, line, number, found, &entry)) {
        self->grids.awaits_solution = false;
        return;
    }
    if (found->count == 1 && found->boards[0].first == 1 &&
        name_role(line->items[0].text, line->items[0].length) == ROLE_SOLUTION) {
        self->grids.announced = ROLE_SOLUTION;
    }
    if (!grids_absorb(&self->grids, out, number, entry.puzzle)) {
        self->grids.previous_index = harvest_record(out, entry);
        self->pace = records_pace(&self->records, out, line, found, &entry);
        self->pace.steady &= !self->survey.numbers;
    }
}

static void take_damage(plain *self, uint64_t number, const errmsg *why) {
    grids_end(&self->grids, self->out);
    self->grids.awaits_solution = false;
    harvest_damage(self->out, number, "%s", why->text);
}

static void take_title(plain *self) {
    const tokens *line = &self->line;
    const role named = name_role(line->line, strlen(line->line));
    grids_end(&self->grids, self->out);
    self->grids.announced = named ? named : self->grids.announced;
}

/* In a file of grids, a line that is not a sound row. */
static void take_among_grids(plain *self, const row *cells, uint64_t number) {
    const geometry shape = self->out->shape;
    uint64_t value = 0;
    const bool padded_id = self->line.count == 1 && cells->count * 2 <= shape.side + 1 &&
                           token_number(self->line.items, &value);
    const line_kind kind = padded_id ? LINE_NUMBER : title_kind(&self->line, shape);
    const bool begun = self->grids.rows && !self->grids.gap;
    /* A row of digits that has lost its leading zeros looks like a count. */
    const bool shrunk = self->survey.compact && cells->compact && self->out->total
                            ? cells->count * 2 > shape.side + 1
                            : cells->count > 3 && !cells->compact && self->line.fields > 3;
    row remarked;
    if (kind == LINE_WORDS && (begun || shape.side >= 9) &&
        row_read_before_words(&remarked, &self->line, shape) &&
        !(symbols_used(remarked.codes, shape.side) & DOUBTFUL_BLANKS &
          ~self->out->symbols.blanks)) {
        grids_row(&self->grids, self->out, number, &remarked, NULL);
    } else if (kind == LINE_RULE) {
        grids_break(&self->grids, self->out,
                    self->line.filled || strpbrk(self->line.line, "=+|") ? BREAK_RULE
                                                                         : BREAK_EMPTY);
    } else if (kind == LINE_CELLS || (kind == LINE_NUMBER && (begun || shrunk)) ||
               (cells->count == shape.side &&
                cells->strays <= (begun ? shape.side / 2 : shape.side >= 9) &&
                self->line.filled > 2)) {
        errmsg why;
        row_explain(cells, shape, &why);
        grids_row(&self->grids, self->out, number, cells, &why);
    } else {
        self->lone_number = kind == LINE_NUMBER && self->out->total ? number : 0;
        take_title(self);
    }
}

/* In a file of one-line puzzles, a line without one. */
static void take_among_records(plain *self, uint64_t number) {
    const geometry shape = self->out->shape;
    const tokens *line = &self->line;
    records *table = &self->records;
    const line_kind kind = title_kind(line, shape);
    if (kind == LINE_RULE) {
        grids_break(&self->grids, self->out, line->filled ? BREAK_RULE : BREAK_EMPTY);
        return;
    }
    const bool hidden = title_hides_cells(line, shape);
    if (kind == LINE_WORDS && !hidden && header_read(&table->header, line)) {
        take_title(self);
        return;
    }
    const bool tabular =
        table->header.strict
            ? table->seen || line->fields == table->header.columns
            : table->fields > 1 && line->fields == table->fields && line->filled > 1;
    const bool count = kind == LINE_NUMBER && (!table->seen || self->numbered);
    if (tabular || hidden || title_has_gap(line, kind) || title_is_sparse_board(line, shape) ||
        (kind != LINE_WORDS && !count) || (*line->line == '#' && !title_is_comment(line->line))) {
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
static bool heads_columns(const plain *self) {
    const tokens *line = &self->line;
    const uint32_t side = self->out->shape.side;
    const bool table = side <= 9 && line->fields == side && *line->line == '0';
    return self->survey.gridded && !self->grids.rows && (self->survey.numbers || table) &&
           numbering_heads_columns(line, side);
}

/* Returns false for the heading of a grid's columns. */
static bool split(plain *self, const char *text) {
    tokens *line = &self->line;
    header_split(&self->records.header, text, line);
    if (heads_columns(self)) {
        return false;
    }
    if (self->survey.numbers & NUMBERS_BEFORE) {
        header_split(&self->records.header, numbering_skip(line), line);
    }
    if (self->survey.numbers & NUMBERS_AFTER) {
        numbering_hide_last(line);
    }
    return true;
}

static void take_line(plain *self, const char *text, uint64_t number) {
    harvest *out = self->out;
    const geometry shape = out->shape;
    tokens *line = &self->line;
    self->pace.steady = false;
    if (!split(self, text)) {
        take_title(self);
        return;
    }
    if (!line->count && !text[strspn(text, " \f\v\"")]) {
        grids_break(&self->grids, out, BREAK_EMPTY);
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
        self->survey.gridded || (shape.side > 8 && !self->records.header.strict);
    /* A spreadsheet saves the empty row after a grid just like a row of blanks. */
    if (!line->filled && line->line == text && !self->grids.rows && self->grids.just_ended) {
        self->grids.gap += BREAK_EMPTY;
        harvest_release(out);
        return;
    }
    const bool sound = rows_possible && row_read(&cells, line, shape);
    if (sound && !self->grids.rows && title_is_framed_number(line) &&
        !(out->symbols.blanks & CODE_BIT(symbol_code(*line->items[0].text)))) {
        take_title(self);
        return;
    }
    if (sound && symbols_are_cells(&out->symbols, cells.codes, shape.side)) {
        grids_row(&self->grids, out, number, &cells, NULL);
        return;
    }
    sightings found;
    scan_boards(line, shape, &out->symbols, &found);
    const bool row_sized = self->survey.gridded && !found.count && cells.count < 2 * shape.side;
    if (!row_sized && scan_wreck(line, shape, &found, &why)) {
        if (!header_read(&self->records.header, line)) {
            take_damage(self, number, &why);
        }
    } else if (found.count) {
        grids_end(&self->grids, out);
        take_record(self, &found, number);
    } else if (self->survey.gridded) {
        take_among_grids(self, &cells, number);
    } else {
        take_among_records(self, number);
    }
}

static void replay(plain *self) {
    survey *seen = &self->survey;
    self->surveyed = true;
    const char *text = seen->held.data;
    for (uint32_t i = 0; i < seen->line_count && !self->out->failed; i++) {
        if (strcmp(text, "#") != 0) {
            take_line(self, text, seen->first_line + i);
        }
        text += strlen(text) + 1;
    }
    buffer_free(&seen->held);
}

static void dispatch(plain *self, const char *text, uint64_t number) {
    /* "#,puzzle" is a header, not a comment. */
    const bool comment = title_is_comment(text) &&
                         (*text != '#' || self->surveyed || !strchr(",;\t", text[1]) || !text[1]);
    if (self->surveyed) {
        if (!comment) {
            take_line(self, text, number);
        }
    } else if ((self->survey.line_count || (*text && !comment)) &&
               survey_line(&self->survey, self->out, &self->line, comment ? "#" : text, number)) {
        replay(self);
    }
}

void plain_line(plain *self, char *text, size_t length, uint64_t number) {
    if (!length && self->surveyed && !self->open_record.length) {
        grids_break(&self->grids, self->out, BREAK_EMPTY);
        return;
    }
    row cells;
    if (self->survey.gridded && !self->survey.numbers && !self->open_record.length &&
        row_read_plain(&cells, text, length, self->out->shape)) {
        self->pace.steady = false;
        self->lone_number = 0;
        grids_row(&self->grids, self->out, number, &cells, NULL);
        return;
    }
    tokens_simplify(text);
    const header *columns = self->surveyed ? &self->records.header : &self->survey.header;
    if (!self->open_record.length &&
        (!header_leaves_open(columns, text) || title_is_comment(text))) {
        dispatch(self, text, number);
        return;
    }
    self->pace.steady = false;
    self->open_line = self->open_record.length ? self->open_line : number;
    buffer_join(&self->open_record, " ", text);
    if (!header_leaves_open(columns, self->open_record.data)) {
        dispatch(self, self->open_record.data, self->open_line);
        for (uint64_t joined = self->open_line + 1; joined <= number; joined++) {
            dispatch(self, "#", joined);
        }
        buffer_cut(&self->open_record, 0);
    } else if (number - self->open_line > LIMIT_FIELD_LINES) {
        harvest_fail(self->out, self->open_line, "a quote is not closed within %d lines",
                     LIMIT_FIELD_LINES);
    }
}

void plain_pause(plain *self) {
    /* Whoever typed a damaged line is waiting to hear of it. Rows are no longer than 25 cells. */
    if (!self->surveyed && self->survey.wreck.side > 6 && self->survey.line_count == 1 &&
        !strchr(self->survey.held.data, ' ') &&
        strlen(self->survey.held.data) > 3 * (size_t)MAX_SIDE) {
        survey_conclude(&self->survey, self->out);
        replay(self);
    }
    if (!self->grids.rows) {
        harvest_release(self->out);
    }
}

void plain_end(plain *self) {
    if (!self->surveyed) {
        survey_conclude(&self->survey, self->out);
        replay(self);
    }
    grids_end(&self->grids, self->out);
    if (self->open_record.length) {
        harvest_fail(self->out, self->open_line, "a quote is not closed");
    }
    if (self->lone_number) {
        harvest_damage(self->out, self->lone_number,
                       "the file ends with a number, which may be a puzzle that is cut short");
    }
}

uint32_t plain_sprint(plain *self, const char *text, size_t size, uint32_t most, uint8_t *puzzles,
                      bool *solved, size_t *used) {
    const geometry shape = self->out->shape;
    const uint32_t count = sprint_lines(&self->pace, shape, text, size, most, puzzles, used);
    if (count) {
        grids_absorb(&self->grids, self->out, 0, puzzles + (size_t)(count - 1) * shape.cells);
        self->out->total += count;
        self->out->delivered += count;
        self->grids.previous_index = self->out->delivered - 1;
        if (solved) {
            memset(solved, *self->pace.joint != 0, count * sizeof *solved);
        }
    }
    return count;
}

size_t plain_sprint_grid(plain *self, const char *text, size_t size, uint64_t number) {
    uint8_t puzzle[81];
    const bool ready = self->survey.gridded && !self->survey.numbers &&
                       self->out->shape.side == 9 && !self->grids.rows &&
                       !self->open_record.length && self->out->symbols.zero == ZERO_BLANK;
    const size_t used = ready ? sprint_course(text, size, puzzle) : 0;
    if (used) {
        self->pace.steady = false;
        self->lone_number = 0;
        grids_whole(&self->grids, self->out, number, puzzle);
    }
    return used;
}
