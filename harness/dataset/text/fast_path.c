#include "dataset/text/fast_path.h"

#include "dataset/boards/variants.h"
#include "sudoku/verify.h"

#include <string.h>

/* The other fields of a line must be too short for scan_damaged to take them for a board. */
enum { MAX_EXTRAS = 47 };
#define WITHIN(symbol, low, high) ((symbol) >= (low) && (symbol) <= (high))

static bool is_separator(char symbol) {
    return symbol == ' ' || symbol == ',' || symbol == '\t' || symbol == ';' || symbol == ':' ||
           symbol == '"' || symbol == '|';
}

/* Whether the text has nothing that the general rules would stop at: a rounded number, an open
 * quote, a control character, the name of a rule. */
static bool is_harmless(const char *at, const char *end, bool *quoted) {
    const char *letter = NULL;
    for (char last = 0; at < end; at++) {
        if (WITHIN(*at, '0', '9') || (WITHIN(*at, 'a', 'z') && WITHIN(last, 'a', 'z'))) {
            continue; /* no name starts within a word */
        }
        if (*at == '+' || (last == '.' && (*at | 0x20) == 'e') ||
            ((*at < ' ' || *at > '~') && *at != '\t')) {
            return false;
        }
        letter = letter || *at < 'A' || !variants_at(at) ? letter : at;
        last = *at;
        *quoted ^= *at == '"';
    }
    return !letter || !variants_find(letter, (size_t)(end - letter), false);
}

static bool read_boards(const line_pattern *pattern, geometry shape, const char *at, size_t length,
                        uint8_t *puzzle) {
    if (!board_from_text(shape, at, puzzle) ||
        (shape.side > 9 && memchr(at, '0', length) && memchr(at, '.', length))) {
        return false;
    }
    uint8_t solution[MAX_CELLS];
    return length == shape.cells ||
           (memcmp(at + shape.cells, pattern->separator, length - 2 * shape.cells) == 0 &&
            board_from_text(shape, at + length - shape.cells, solution) &&
            verify_solution(shape, puzzle, solution));
}

/* Reads a line with other fields beside its boards. Returns the next line, or NULL. */
static const char *read_among_extras(const line_pattern *pattern, geometry shape, const char *line,
                                     size_t size, size_t length, uint8_t *puzzle) {
    const char *newline =
        memchr(line + length, '\n', size - length < MAX_EXTRAS ? size - length : MAX_EXTRAS);
    if (!pattern->extras || !newline || *line == ':') {
        return NULL;
    }
    const char *end = newline - (newline[-1] == '\r');
    for (const char *at = line; at + length <= end && *at != '#' && *at != '%' && *at != '/';
         at++) {
        if ((at == line || is_separator(at[-1])) &&
            (at + length == end || is_separator(at[length])) &&
            read_boards(pattern, shape, at, length, puzzle)) {
            bool open = false;
            const bool ok = is_harmless(line, at, &open) && is_harmless(at + length, end, &open);
            return ok && !open && !pattern->full ? newline + 1 : NULL;
        }
    }
    return NULL;
}

uint32_t fast_path_lines(const line_pattern *pattern, geometry shape, const char *text, size_t size,
                         uint32_t most, uint8_t *puzzles, size_t *used) {
    const size_t length =
        *pattern->separator ? 2 * shape.cells + strlen(pattern->separator) : shape.cells;
    uint32_t count = 0;
    for (*used = 0; pattern->usable && count < most && length < size - *used; count++) {
        const char *line = text + *used;
        uint8_t *puzzle = puzzles + (size_t)count * shape.cells;
        const char *next = line + length + (line[length] == '\r');
        if (*next++ != '\n' || !read_boards(pattern, shape, line, length, puzzle)) {
            next = read_among_extras(pattern, shape, line, size - *used, length, puzzle);
        }
        if (!next || !memchr(puzzle, 0, shape.cells) != pattern->full) {
            break;
        }
        *used = (size_t)(next - text);
    }
    return count;
}

/* `step` is 1 for cells that run together, and 2 for spaced ones. Bands may stand apart. */
static inline size_t read_grid(geometry shape, size_t step, const char *text, size_t size,
                               uint8_t *puzzle) {
    enum { LONGEST_END = 5 };
    const size_t side = shape.side;
    const size_t width = step * (side - 1) + 1;
    char symbols[FAST_GRID_CELLS];
    const char *at = text;
    int odd = size < side * (width + LONGEST_END);
    uint32_t bands = 1;
    for (size_t row = 0; row < side && !odd; row++) {
        if (*at <= '\r' && at[*at == '\r'] == '\n' && row == bands * shape.box_height) {
            bands++;
            at += 1 + (*at == '\r');
        }
        symbols[row * side + side - 1] = at[width - 1];
        for (size_t column = 0; column < side - 1; column++) {
            symbols[row * side + column] = at[step * column];
            odd |= step == 2 ? at[2 * column + 1] ^ ' ' : 0;
        }
        at += width;
        at += *at == ' ';
        at += *at == '\r';
        odd |= *at++ ^ '\n';
    }
    odd |= bands != 1 && bands != shape.box_width;
    return !odd && board_from_text(shape, symbols, puzzle) ? (size_t)(at - text) : 0;
}

size_t fast_path_grid(geometry shape, const char *text, size_t size, uint8_t *puzzle) {
    const size_t step = size > 1 && text[1] == ' ' ? 2 : 1;
    /* With constants, the compiler unrolls the commonest case. */
    return shape.side == 9 && step == 2
               ? read_grid((geometry){3, 3, 9, 81, false}, 2, text, size, puzzle)
               : read_grid(shape, step, text, size, puzzle);
}
