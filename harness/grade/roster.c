#include "grade/roster.h"

#include "base/encoding.h"
#include "base/path.h"
#include "base/text.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ",;\t|: "
#define DIGITS "0123456789"

enum { NAME, FIRST, ID, COLUMNS, MOST_ROWS_ABOVE_HEADER = 100 };
static const char *const titles[COLUMNS] = {"name", "first", "id"};

/* One pass over the file, with one separator. */
typedef struct reading {
    roster *found;
    errmsg *error;
    bool failed;
    bool has_header;
    size_t columns[COLUMNS]; /* where each title stands, or SIZE_MAX */
    strings cells;           /* of the row under way */
    size_t row;
    int last_end; /* the character that ended the row before */
    char separator;
} reading;

static void take_cell(void *bytes, size_t size, void *context) {
    reading *self = context;
    AUTO_FREE char *raw = mem_slice(size ? bytes : "", size);
    AUTO(buffer) plain = {0};
    text_substitute(&plain, raw,
                    (const char *[]){"\u00A0", " ", "\u3000", " ", "\uFEFF", "", NULL});
    buffer_text(&plain, "");
    const char *text = text_trim(plain.data);
    if (*text || self->separator != ' ') { /* Columns may be aligned with many spaces. */
        strings_add(&self->cells, text);
    }
}

static bool take_header(reading *self) {
    const char *repeated = NULL;
    for (int column = 0; column < COLUMNS; column++) {
        self->columns[column] = SIZE_MAX;
        for (size_t i = 0; i < self->cells.count; i++) {
            if (strcasecmp(self->cells.items[i], titles[column]) == 0) {
                repeated = self->columns[column] == SIZE_MAX ? repeated : titles[column];
                self->columns[column] = i;
            }
        }
    }
    self->has_header = self->columns[NAME] != SIZE_MAX &&
                       (self->columns[FIRST] != SIZE_MAX || self->columns[ID] != SIZE_MAX);
    return !self->has_header || !repeated ||
           FAIL(self->error, "two columns are called %s", repeated);
}

static const char *cell_of(const reading *self, int column) {
    return self->columns[column] < self->cells.count ? self->cells.items[self->columns[column]]
                                                     : "";
}

/* A cell without what spreadsheets put around a whole number: ="12", '12, 12.0 and 12,00. */
static char *bare_number(const char *cell) {
    char *number = mem_text(cell + strspn(cell, "=\"'"));
    number[strcspn(number, "\"")] = '\0';
    char *point = number + strcspn(number, ".,");
    const size_t zeros = *point ? strspn(point + 1, "0") : 0;
    if (zeros && zeros <= 2 && !point[1 + zeros]) {
        *point = '\0';
    }
    return number;
}

static bool is_scientific(const char *number) {
    const size_t mantissa = strspn(number, DIGITS ".,");
    return mantissa && toupper((unsigned char)number[mantissa]) == 'E' &&
           (number[mantissa + 1] == '+' || strcspn(number, ".,") < mantissa);
}

static bool digit_of_id(const char *id, unsigned *digit, errmsg *error) {
    enum { EXACT_DIGITS = 15 }; /* A spreadsheet turns further digits of a number into zeros. */
    AUTO_FREE char *number = bare_number(id);
    const size_t length = strlen(number);
    if (is_scientific(number) || (length > EXACT_DIGITS + 1 && strspn(id, DIGITS) == length &&
                                  strspn(number + EXACT_DIGITS, "0") == length - EXACT_DIGITS)) {
        return FAIL(error,
                    "a spreadsheet has rounded the id to %s, which loses its last digits; "
                    "format the column as text, and enter the ids again",
                    id);
    }
    const char *end = number + length - LESSER(length, 2);
    if (!length || strspn(end, DIGITS) != strlen(end) || (end > number && strchr(".,", end[-1]))) {
        return FAIL(error, "the id \"%s\" is no whole number, nor does it end in two digits", id);
    }
    *digit = ((unsigned)(end[0] - '0') + (end[1] ? (unsigned)(end[1] - '0') : 0)) % 9 + 1;
    return true;
}

static bool read_digit(const reading *self, unsigned *digit) {
    const char *first = cell_of(self, FIRST);
    if (!*first) {
        return *cell_of(self, ID) ? digit_of_id(cell_of(self, ID), digit, self->error)
                                  : FAIL(self->error, "there is no top-left digit and no id");
    }
    AUTO_FREE char *number = bare_number(first);
    *digit = (unsigned)(*number - '0');
    return (strlen(number) == 1 && *digit >= 1 && *digit <= 9) ||
           FAIL(self->error, "first is the top-left digit, from 1 to 9, and not \"%s\"", first);
}

static bool check_name(const char *name, errmsg *error) {
    for (const char *at = name; *at;) {
        uint32_t character = 0;
        at += text_next_character(at, &character);
        if (character == 0xFFFD) {
            return FAIL(error, "the name is not in UTF-8; save the roster as \"CSV UTF-8\"");
        }
    }
    return (*name || FAIL(error, "there is no name")) &&
           (strlen(name) <= ROSTER_MOST_NAME_BYTES ||
            FAIL(error, "the name is longer than the limit of %d bytes", ROSTER_MOST_NAME_BYTES));
}

static bool take_student(reading *self) {
    roster *found = self->found;
    const char *name = cell_of(self, NAME);
    unsigned digit = 0;
    if (!check_name(name, self->error)) {
        return false;
    }
    if (!read_digit(self, &digit)) {
        return FAIL_WITHIN(self->error, "%s", name);
    }
    const roster_entry *twin = FIND(one, found->entries, found->count, !strcmp(one->name, name));
    if (twin && twin->first != digit) {
        return FAIL(self->error,
                    "%s is repeated from row %zu, with another top-left digit; give "
                    "each student a name of their own",
                    name, twin->row);
    }
    if (twin) {
        strings_adopt(&found->warnings,
                      mem_format("%s is repeated in rows %zu and %zu of the roster, and is graded "
                                 "once.",
                                 name, twin->row, self->row));
    } else if (found->count == ROSTER_MOST_STUDENTS) {
        return FAIL(self->error, "more than the limit of %d students", ROSTER_MOST_STUDENTS);
    } else {
        *APPEND(found->entries, found->count) = (roster_entry){mem_text(name), digit, self->row};
    }
    return true;
}

/* Such a row is empty, repeats the header, or has only what we do not read. */
static bool names_nobody(const reading *self) {
    const char *name = cell_of(self, NAME);
    const int other = self->columns[FIRST] == SIZE_MAX ? ID : FIRST;
    return (!*name && !*cell_of(self, FIRST) && !*cell_of(self, ID)) ||
           (!strcasecmp(name, titles[NAME]) && !strcasecmp(cell_of(self, other), titles[other]));
}

static void take_row(int end, void *context) {
    reading *self = context;
    self->row += self->cells.count || end != '\n' || self->last_end != '\r';
    self->last_end = end;
    if (!self->failed && !self->has_header && self->row <= MOST_ROWS_ABOVE_HEADER) {
        self->failed = !take_header(self) && !FAIL_WITHIN(self->error, "row %zu", self->row);
    } else if (!self->failed && self->has_header && !names_nobody(self)) {
        self->failed = !take_student(self) && !FAIL_WITHIN(self->error, "row %zu", self->row);
    }
    strings_free(&self->cells);
    self->cells = (strings){0};
}

static void read_rows(reading *self, const buffer *text) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL); /* Unless it is strict, a quote within a cell is text. */
    csv_set_delim(&parser, (unsigned char)self->separator);
    csv_parse(&parser, text->data, text->length, take_cell, take_row, self);
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_cell, take_row, self) != 0 && !self->failed) {
        self->failed = !FAIL(self->error, "row %zu: a quote is not closed", self->row + 1);
    }
    csv_free(&parser);
    strings_free(&self->cells);
}

/* The separator is the one that makes a header of some row. */
static bool read_text(roster *self, const buffer *text, errmsg *error) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        reading pass = {.found = self, .error = error, .separator = *separator};
        read_rows(&pass, text);
        if (pass.has_header) {
            return !pass.failed && (self->count || FAIL(error, "no student follows the header"));
        }
    }
    return FAIL(error, "no row is a header with a name column and a first or id column");
}

bool roster_load(roster *self, const char *path, errmsg *error) {
    AUTO(buffer) bytes = {0};
    AUTO(buffer) text = {0};
    if (!path_read(path, ROSTER_MOST_BYTES, &bytes, error)) {
        return false;
    }
    const char *start = buffer_string(&bytes);
    if (text_starts(start, "PK\x03\x04") || text_starts(start, "\xD0\xCF\x11\xE0")) {
        return FAIL(error, "%s is a workbook; save it as \"CSV UTF-8\"", path);
    }
    const encoding coding = encoding_detect(start, bytes.length);
    encoding_decode(coding, start + coding.mark, bytes.length - coding.mark, &text);
    buffer_cut(&text, text.length - (text.length && text.data[text.length - 1] == CTRL_Z));
    return read_text(self, &text, error) || FAIL_WITHIN(error, "%s", path);
}

void roster_free(roster *self) {
    for (EACH(one, self->entries, self->count)) {
        free(one->name);
    }
    free(self->entries);
    strings_free(&self->warnings);
}
