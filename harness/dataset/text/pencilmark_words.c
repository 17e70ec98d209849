#include "dataset/text/pencilmark_words.h"

#include "base/text.h"

#include <ctype.h>

#define SPACES " \f\v\"'"
#define DELIMITERS ",;\t|:"

enum { SIDE = 9, LEAST_LISTS = 3, SMALLEST_BOARD = MIN_SIDE * MIN_SIDE };

pencilmark_word pencilmark_word_next(pencilmark_word word) {
    const char *text = word.text + word.length;
    size_t delimiters = 0;
    for (; *text && strchr(SPACES DELIMITERS, *text); text++) {
        delimiters += strchr(DELIMITERS, *text) != NULL;
    }
    const bool ended = !*text || (word.length && (*text == '#' || text_starts(text, "//")));
    return (pencilmark_word){ended ? NULL : text, strcspn(text, SPACES DELIMITERS), delimiters > 1};
}

static bool is_label(pencilmark_word word) {
    const char first = (char)tolower((uint8_t)*word.text);
    return word.length == 1 ? first >= 'a' && first <= 'j'
                            : word.length == 2 && first == 'r' && isdigit((uint8_t)word.text[1]);
}

/* A digit that comes twice is a sign of two cells run together. */
static bool read_cell(pencilmark_word word, uint32_t *mask, bool *is_list) {
    const size_t start = word.length == 2 && *word.text == 'u';
    bool rising = true;
    for (size_t i = start; i < word.length; i++) {
        const uint32_t digit = (uint32_t)(word.text[i] - '0');
        if (digit < 1 || digit > SIDE || *mask & pencilmarks_bit(digit)) {
            return word.length == 1 && *word.text == '!';
        }
        rising &= pencilmarks_bit(digit) > *mask;
        *mask |= pencilmarks_bit(digit);
    }
    *is_list = rising && word.length > 1;
    return rising || word.length < SIDE; /* Nine digits in another order are a row of a grid. */
}

void candidate_cells_read(candidate_cells *self, const char *line) {
    pencilmark_word word = pencilmark_word_next((pencilmark_word){.text = line});
    *self = (candidate_cells){.labelled = word.text && is_label(word)};
    word = self->labelled ? pencilmark_word_next(word) : word;
    for (; word.text; word = pencilmark_word_next(word)) {
        if (self->labelled && self->count == SIDE && is_label(word)) {
            continue;
        }
        uint32_t mask = 0;
        bool is_list = false;
        if (read_cell(word, &mask, &is_list)) {
            self->lists += is_list;
        } else if (!self->strays++) {
            self->first_stray = word;
            self->first_stray_index = self->count;
        }
        if (self->count < PENCILMARK_CELLS) {
            self->masks[self->count] = (uint16_t)mask;
        }
        self->has_empty_field |= word.after_empty_field;
        self->count++;
    }
    self->has_empty_field |= word.after_empty_field;
}

/* In a line of 729 characters, two digits differ by their distance, modulo 9. That holds for nearly
 * all neighbours even if characters were lost or added, and for few in any board of givens. */
static bool is_in_step(pencilmark_word word) {
    size_t digits = 0;
    size_t breaks = 0;
    size_t phase = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (word.text[i] >= '1' && word.text[i] <= '9') {
            const size_t now = (i + (size_t)('9' - word.text[i])) % SIDE;
            breaks += digits++ && now != phase;
            phase = now;
        }
    }
    return digits >= 40 && breaks * 16 <= digits;
}

static bool has_long_form(const char *line) {
    pencilmark_word word = {.text = line};
    uint8_t puzzle[PENCILMARK_SIZE];
    while ((word = pencilmark_word_next(word)).text) {
        if ((word.length >= 100 && is_in_step(word)) ||
            (word.length == PENCILMARK_LENGTH &&
             board_from_text(geometry_of_pencilmarks(), word.text, puzzle))) {
            return true;
        }
    }
    return false;
}

/* One row of the 729 characters is as long as a puzzle, whose givens would then conflict. */
static bool is_ninth_of_long_form(const char *line) {
    size_t length = 0;
    size_t digits = 0;
    for (; *line; line++) {
        const bool in_place = *line == (char)('1' + length % SIDE);
        if (!in_place && !strchr(".0 |", *line)) {
            return false;
        }
        digits += in_place;
        length += *line != ' ' && *line != '|';
    }
    return length == PENCILMARK_CELLS && digits > SIDE;
}

static bool is_near(uint32_t count, uint32_t wanted) {
    return count + wanted / SIDE >= wanted && count <= wanted + wanted / SIDE;
}

bool pencilmark_evidence_add(pencilmark_evidence *self, puzzle_sink *sink, const char *line,
                             uint64_t number) {
    if (has_long_form(line)) {
        return true;
    }
    candidate_cells cells;
    candidate_cells_read(&cells, line);
    if (cells.count == SIDE && !cells.strays && !cells.has_empty_field) {
        self->rows++;
        self->lists += cells.lists;
    } else if (cells.count > cells.strays) {
        *self = (pencilmark_evidence){0};
    }
    const bool is_whole = cells.count == PENCILMARK_CELLS && !cells.strays && cells.lists;
    /* A table's row may have a puzzle of givens among numbers such as 17 and 25. */
    const bool is_close = cells.lists >= LEAST_LISTS && cells.strays <= 1 &&
                          cells.first_stray.length < SMALLEST_BOARD &&
                          (is_near(cells.count, SIDE) || is_near(cells.count, PENCILMARK_CELLS));
    if (((is_whole || is_close) && !cells.has_empty_field) || (self->rows == SIDE && self->lists)) {
        return true;
    }
    if (is_ninth_of_long_form(line)) {
        sink_warn(sink, number,
                  "this looks like one row of a pencilmark puzzle, but is read as a puzzle of "
                  "givens; write all 729 characters on one line");
    }
    return false;
}
