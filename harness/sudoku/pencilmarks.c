#include "sudoku/pencilmarks.h"

#include "base/memory.h"

enum { SIDE = 9, BOX = 3 };

_Static_assert((int)PENCILMARK_SIZE <= MAX_CELLS,
               "room for any board must hold a pencilmark puzzle");

void pencilmarks_from_givens(const uint8_t *board, uint8_t *puzzle) {
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        pencilmarks_set(puzzle, cell, board[cell] ? pencilmarks_bit(board[cell]) : ALL_CANDIDATES);
    }
}

void pencilmarks_to_givens(const uint8_t *puzzle, uint8_t *board) {
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        const uint32_t mask = pencilmarks_get(puzzle, cell);
        board[cell] = (uint8_t)(mask & (mask - 1) ? 0 : __builtin_ffs((int)mask));
    }
}

bool pencilmarks_allow(const uint8_t *puzzle, const uint8_t *grid) {
    bool allowed = true;
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        const uint32_t bit = pencilmarks_bit(LESSER(grid[cell], SIDE + 1U)) & ALL_CANDIDATES;
        allowed &= (pencilmarks_get(puzzle, cell) & bit) != 0;
    }
    return allowed;
}

uint32_t pencilmarks_clues(const uint8_t *puzzle) {
    uint32_t clues = 0;
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        clues += (uint32_t)__builtin_popcount(~pencilmarks_get(puzzle, cell) & ALL_CANDIDATES);
    }
    return clues;
}

size_t pencilmarks_digits(uint32_t candidates, char text[10]) {
    size_t count = 0;
    for (uint32_t digit = 1; digit <= SIDE; digit++) {
        if (candidates & pencilmarks_bit(digit)) {
            text[count++] = (char)('0' + digit);
        }
    }
    text[count] = '\0';
    return count;
}

void pencilmarks_to_text(const uint8_t *puzzle, char *text) {
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        const uint32_t mask = pencilmarks_get(puzzle, cell);
        for (uint32_t bit = 0; bit < SIDE; bit++) {
            *text++ = (char)(mask >> bit & 1 ? '1' + bit : '.');
        }
    }
    *text = '\0';
}

size_t pencilmarks_from_text(const char *text, uint8_t *puzzle) {
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        uint32_t mask = 0;
        uint32_t misplaced = 0;
        for (uint32_t bit = 0; bit < SIDE; bit++) {
            const char symbol = text[cell * SIDE + bit];
            const bool possible = symbol == (char)('1' + bit);
            mask |= (uint32_t)possible << bit;
            misplaced |= (uint32_t)(!possible & (symbol != '.') & (symbol != '0')) << bit;
        }
        if (misplaced) {
            return cell * SIDE + (size_t)__builtin_ctz(misplaced);
        }
        pencilmarks_set(puzzle, cell, mask);
    }
    return PENCILMARK_LENGTH;
}

static char *pad(char *out, char filler, size_t count) {
    return (char *)memset(out, filler, count) + count;
}

static char *draw_rule(const size_t *widths, char *out) {
    for (size_t column = 0; column < SIDE; column++) {
        out = pad(stpcpy(out, column % BOX ? "" : "+-"), '-', widths[column] + 1);
    }
    return stpcpy(out, "+\n");
}

char *pencilmarks_draw(const uint8_t *puzzle, char *out) {
    char cells[PENCILMARK_CELLS][SIDE + 1];
    size_t widths[SIDE] = {0};
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        if (!pencilmarks_digits(pencilmarks_get(puzzle, cell), cells[cell])) {
            memcpy(cells[cell], "!", sizeof "!");
        }
        widths[cell % SIDE] = GREATER(widths[cell % SIDE], strlen(cells[cell]));
    }
    for (size_t row = 0; row < SIDE; row++) {
        out = row % BOX ? out : draw_rule(widths, out);
        for (size_t column = 0; column < SIDE; column++) {
            const char *digits = cells[row * SIDE + column];
            out = stpcpy(stpcpy(out, column % BOX ? "" : "| "), digits);
            out = pad(out, ' ', widths[column] + 1 - strlen(digits));
        }
        out = stpcpy(out, "|\n");
    }
    return draw_rule(widths, out);
}
