#include "generators/shared/grid.h"

#include "generators/shared/matching.h"

/* A search that has gone wrong early takes long to notice. Starting again is cheaper. */
enum { DEAD_ENDS_PER_CELL = 8 };

static bool try_to_fill(const geometry *shape, prng *random, uint8_t *grid) {
    digit_set used[MAX_UNITS] = {0};
    digit_set untried[SBENCH_MAX_CELLS];
    unsigned dead_ends_left = DEAD_ENDS_PER_CELL * shape->cells;
    unsigned cell = 0;
    do {
        digit_set candidates = geometry_candidates(shape, used, cell);
        while (candidates == 0) {
            if (cell == 0 || dead_ends_left-- == 0) {
                return false;
            }
            cell--;
            geometry_toggle(shape, used, cell, grid[cell]);
            candidates = untried[cell];
        }
        grid[cell] = grid_random_digit(candidates, random);
        untried[cell] = candidates & ~digits_of(grid[cell]);
        geometry_toggle(shape, used, cell, grid[cell]);
    } while (++cell < shape->cells);
    return true;
}

void grid_fill(const geometry *shape, prng *random, uint8_t *grid) {
    uint8_t filled[SBENCH_MAX_CELLS];
    if (shape->side > BACKTRACKING_MAX_SIDE) {
        matching_fill(shape, random, filled);
    } else {
        while (!try_to_fill(shape, random, filled)) {
        }
    }
    /* Filling from the top would leave the last rows statistically unlike the first. */
    grid_scramble(shape, random, filled, grid);
}

static void random_order(prng *random, uint16_t *order, unsigned first, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        order[i] = (uint16_t)(first + i);
    }
    prng_shuffle(random, order, count);
}

/* An order of rows that keeps each band together, or of columns that keeps each stack. */
static void random_lines(prng *random, uint16_t *lines, unsigned groups, unsigned group_size) {
    uint16_t group_order[SBENCH_MAX_SIDE];
    random_order(random, group_order, 0, groups);
    for (unsigned i = 0; i < groups; i++) {
        random_order(random, lines + i * group_size, group_order[i] * group_size, group_size);
    }
}

void grid_scramble(const geometry *shape, prng *random, const uint8_t *board, uint8_t *scrambled) {
    const unsigned side = shape->side;
    uint16_t rows[SBENCH_MAX_SIDE] = {0};
    uint16_t columns[SBENCH_MAX_SIDE] = {0};
    uint16_t names[SBENCH_MAX_SIDE + 1] = {0};
    random_lines(random, rows, shape->box_width, shape->box_height);
    random_lines(random, columns, shape->box_height, shape->box_width);
    random_order(random, names + 1, 1, side);
    const bool transpose = shape->box_width == shape->box_height && prng_below(random, 2);
    const unsigned row_step = transpose ? 1 : side;
    const unsigned column_step = transpose ? side : 1;
    for (unsigned row = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++) {
            const uint8_t digit = board[rows[row] * row_step + columns[column] * column_step];
            scrambled[row * side + column] = (uint8_t)names[digit];
        }
    }
}

uint32_t grid_shuffled_cells(const geometry *shape, prng *random, const uint8_t *board, bool clues,
                             uint16_t *cells) {
    uint32_t count = 0;
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        if ((board[cell] != 0) == clues) {
            cells[count++] = (uint16_t)cell;
        }
    }
    prng_shuffle(random, cells, count);
    return count;
}
