#include "sudoku/geometry.h"

#include "sudoku/fast.h"
#include "sudoku/pencilmarks.h"

#include <stdlib.h>

geometry geometry_of(uint32_t box_width, uint32_t box_height) {
    const uint32_t side = box_width * box_height;
    return (geometry){box_width, box_height, side, side * side, false};
}

bool geometry_for_side(size_t side, geometry *shape) {
    for (uint32_t height = 5; height >= 2 && side <= MAX_SIDE; height--) {
        if (side % height == 0 && side / height >= height) {
            *shape = geometry_of((uint32_t)side / height, height);
            return true;
        }
    }
    return false;
}

bool geometry_for_cells(size_t cells, geometry *shape) {
    for (size_t side = MIN_SIDE; side <= MAX_SIDE; side++) {
        if (side * side == cells) {
            return geometry_for_side(side, shape);
        }
    }
    return false;
}

bool geometry_parse(const char *text, geometry *shape, errmsg *error) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 2 || height < 2 || width > MAX_SIDE / height) {
        return FAIL(error,
                    "\"%s\" is not a box size; write WIDTHxHEIGHT for one box of 4 to 25 cells, "
                    "such as 3x3 for a 9x9 board or 3x2 for a 6x6 board",
                    text);
    }
    *shape = geometry_of((uint32_t)width, (uint32_t)height);
    return true;
}

void board_pattern(geometry shape, uint8_t *grid) {
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t row = cell / shape.side;
        const uint32_t shift = row % shape.box_height * shape.box_width + row / shape.box_height;
        grid[cell] = (uint8_t)((cell + shift) % shape.side + 1);
    }
}

void board_one_hole(geometry shape, uint8_t *puzzle) {
    uint8_t board[MAX_CELLS] = {0};
    board_pattern(shape, board);
    board[shape.cells - 1] = 0;
    if (shape.pencilmarks) {
        pencilmarks_from_givens(board, puzzle);
    } else {
        memcpy(puzzle, board, shape.cells);
    }
}

uint32_t board_clues(geometry shape, const uint8_t *board) {
    if (shape.pencilmarks) {
        return pencilmarks_clues(board);
    }
    uint32_t clues = 0;
    for (size_t i = 0; i < shape.cells; i++) {
        clues += board[i] != 0;
    }
    return clues;
}

/* Both conversions are arithmetic on bytes, without branches or tables, so that they vectorise. */
void board_to_text(geometry shape, const uint8_t *restrict board, char *restrict text) {
    if (shape.pencilmarks) {
        pencilmarks_to_text(board, text);
        return;
    }
    const fast_paths *fast = fast_paths_for(shape.cells);
    if (fast) {
        fast->board_to_text(board, text);
        return;
    }
    const uint8_t side = (uint8_t)shape.side;
    for (size_t i = 0; i < shape.cells; i++) {
        const uint8_t value = board[i];
        uint8_t symbol = (uint8_t)(value + (value > 9 ? 'A' - 10 : '0'));
        symbol = value == 0 ? '.' : symbol;
        text[i] = (char)(value > side ? '?' : symbol);
    }
    text[shape.cells] = '\0';
}

bool board_from_text(geometry shape, const char *restrict text, uint8_t *restrict board) {
    if (shape.pencilmarks) {
        return pencilmarks_from_text(text, board) == PENCILMARK_LENGTH;
    }
    const fast_paths *fast = fast_paths_for(shape.cells);
    if (fast) {
        return fast->board_from_text(text, board);
    }
    uint8_t highest = 0;
    for (size_t i = 0; i < shape.cells; i++) {
        const uint8_t symbol = (uint8_t)text[i];
        const uint8_t digit = (uint8_t)(symbol - '0');
        const uint8_t letter = (uint8_t)((symbol | 0x20) - 'a');
        uint8_t value = letter < 16 ? (uint8_t)(letter + 10) : UINT8_MAX;
        value = digit < 10 ? digit : value;
        value = symbol == '.' ? 0 : value;
        board[i] = value;
        highest = value > highest ? value : highest;
    }
    return highest <= shape.side;
}
