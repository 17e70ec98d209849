#include "dataset/text/fast_path.h"

#include "sudoku/verify.h"

#include <string.h>

/* The other fields of a line must be too short for scan_damaged to take them for a board. */
enum { MAX_EXTRAS = 47 };

static bool is_separator(char symbol) {
    return symbol == ' ' || symbol == ',' || symbol == '\t' || symbol == ';' || symbol == ':' ||
           symbol == '"' || symbol == '|';
}

/* Whether the text has nothing that the general rules would stop at: a rounded number, an open
 * quote, a control character. */
static bool is_harmless(const char *at, const char *end, bool *quoted) {
    for (bool fraction = false; at < end; at++) {
        if (*at == '+' || (fraction && (*at | 0x20) == 'e') ||
            ((*at < ' ' || *at > '~') && *at != '\t')) {
            return false;
        }
        fraction = *at == '.' || (fraction && *at >= '0' && *at <= '9');
        *quoted ^= *at == '"';
    }
    return true;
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
    if (!newline || *line == ':') {
        return NULL;
    }
    const char *end = newline - (newline[-1] == '\r');
    for (const char *at = line; at + length <= end && *at != '#' && *at != '%' && *at != '/';
         at++) {
        if ((at == line || is_separator(at[-1])) &&
            (at + length == end || is_separator(at[length])) &&
            read_boards(pattern, shape, at, length, puzzle)) {
            bool quoted = false;
            const bool ok = is_harmless(line, at, &quoted) &&
                            is_harmless(at + length, end, &quoted) && !quoted &&
                            memchr(puzzle, 0, shape.cells);
            return ok ? newline + 1 : NULL;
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
            next = pattern->extras
                       ? read_among_extras(pattern, shape, line, size - *used, length, puzzle)
                       : NULL;
        }
        if (!next) {
            break;
        }
        *used = (size_t)(next - text);
    }
    return count;
}

size_t fast_path_grid(const char *text, size_t size, uint8_t puzzle[81]) {
    enum { SIDE = 9, ROW = 2 * SIDE - 1, LONGEST_END = 3 };
    if (size < (size_t)SIDE * (ROW + LONGEST_END)) {
        return 0;
    }
    char symbols[SIDE * SIDE];
    const char *at = text;
    int odd = 0;
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE - 1; column++) {
            symbols[row * SIDE + column] = at[2 * column];
            odd |= at[2 * column + 1] ^ ' ';
        }
        symbols[row * SIDE + SIDE - 1] = at[ROW - 1];
        at += ROW;
        at += *at == ' ';
        at += *at == '\r';
        if (odd || *at++ != '\n') {
            return 0;
        }
    }
    return board_from_text(geometry_of(3, 3), symbols, puzzle) ? (size_t)(at - text) : 0;
}
