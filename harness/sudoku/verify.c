#include "sudoku/verify.h"

#include "sudoku/fast.h"
#include "sudoku/pencilmarks.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A value out of range has no bit, or one above the side's, so its units cannot come out full. */
#define FIVE_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first), 16U << (first)
static const uint32_t bit_of[256] = {
    0, FIVE_BITS(0), FIVE_BITS(5), FIVE_BITS(10), FIVE_BITS(15), FIVE_BITS(20)};

/* A unit of n cells that covers all n bits holds each value once. Inlined with constants for 9x9,
 * where the loops unroll. */
__attribute__((always_inline)) static inline bool
units_are_full(const uint32_t width, const uint32_t height, const uint8_t *grid) {
    const uint32_t side = width * height;
    uint32_t columns[MAX_SIDE] = {0};
    uint32_t common = UINT32_MAX;
    for (uint32_t band = 0; band < width; band++) {
        uint32_t boxes[MAX_SIDE / 2] = {0};
        for (uint32_t line = 0; line < height; line++) {
            uint32_t row = 0;
            for (uint32_t stack = 0; stack < height; stack++) {
                uint32_t part = 0;
                for (uint32_t i = 0; i < width; i++) {
                    const uint32_t bit = bit_of[*grid++];
                    columns[stack * width + i] |= bit;
                    part |= bit;
                }
                row |= part;
                boxes[stack] |= part;
            }
            common &= row;
        }
        for (uint32_t stack = 0; stack < height; stack++) {
            common &= boxes[stack];
        }
    }
    for (uint32_t column = 0; column < side; column++) {
        common &= columns[column];
    }
    return common == (1U << side) - 1;
}

bool verify_grid(geometry shape, const uint8_t *grid) {
    const fast_paths *fast = fast_paths_for(shape.cells);
    if (fast) {
        return fast->verify_solution(grid, grid);
    }
    return shape.side == 9 ? units_are_full(3, 3, grid)
                           : units_are_full(shape.box_width, shape.box_height, grid);
}

bool verify_solution(geometry shape, const uint8_t *puzzle, const uint8_t *grid) {
    if (shape.pencilmarks) {
        return pencilmarks_allow(puzzle, grid) && verify_grid(shape, grid);
    }
    const fast_paths *fast = fast_paths_for(shape.cells);
    if (fast) {
        return fast->verify_solution(puzzle, grid);
    }
    uint8_t changed = 0;
    for (size_t i = 0; i < shape.cells; i++) {
        changed |= (uint8_t)((puzzle[i] != 0) & (puzzle[i] != grid[i]));
    }
    return !changed && verify_grid(shape, grid);
}

void flaw_set(flaw *found, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->reason, sizeof found->reason, format, arguments);
    va_end(arguments);
    found->cell_count = 0;
}

bool verify_find_conflict(geometry shape, const uint8_t *board, flaw *found) {
    static const char *const unit_names[3] = {"row", "column", "box"};
    uint8_t givens[PENCILMARK_CELLS];
    if (shape.pencilmarks) {
        pencilmarks_to_givens(board, givens);
        board = givens;
    }
    uint16_t seen_at[3][MAX_SIDE][MAX_SIDE + 1]; /* a cell's number plus one */
    for (int kind = 0; kind < 3; kind++) {
        memset(seen_at[kind], 0, shape.side * sizeof seen_at[kind][0]);
    }
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t value = board[cell];
        const uint32_t row = cell / shape.side;
        const uint32_t column = cell % shape.side;
        const uint32_t units[3] = {row, column, geometry_box(shape, row, column)};
        for (int kind = 0; kind < 3 && value >= 1 && value <= shape.side; kind++) {
            uint16_t *earlier = &seen_at[kind][units[kind]][value];
            if (*earlier) {
                *found = (flaw){.cells = {*earlier - 1U, cell}, .cell_count = 2};
                snprintf(found->reason, sizeof found->reason, "%s %u holds %u twice",
                         unit_names[kind], units[kind] + 1, value);
                return true;
            }
            *earlier = (uint16_t)(cell + 1);
        }
    }
    return false;
}

bool verify_has_conflict(geometry shape, const uint8_t *board) {
    flaw found;
    return verify_find_conflict(shape, board, &found);
}

bool verify_find_flaw(geometry shape, const uint8_t *puzzle, const uint8_t *grid, flaw *found) {
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t value = grid[cell];
        char what[80];
        if (value == 0) {
            snprintf(what, sizeof what, "is left blank");
        } else if (value > shape.side) {
            snprintf(what, sizeof what, "holds no digit from 1 to %u", shape.side);
        } else if (puzzle && shape.pencilmarks &&
                   !(pencilmarks_get(puzzle, cell) & pencilmarks_bit(value))) {
            snprintf(what, sizeof what, "holds %u, which is not a candidate there", value);
        } else if (puzzle && !shape.pencilmarks && puzzle[cell] && puzzle[cell] != value) {
            snprintf(what, sizeof what, "holds %u, but the given there is %u", value, puzzle[cell]);
        } else {
            continue;
        }
        *found = (flaw){.cells = {cell}, .cell_count = 1};
        snprintf(found->reason, sizeof found->reason, "row %u, column %u %s", cell / shape.side + 1,
                 cell % shape.side + 1, what);
        return true;
    }
    return verify_find_conflict(geometry_of_grids(shape), grid, found);
}
