#include "sudoku/scramble.h"

#include "sudoku/fast.h"
#include "sudoku/pencilmarks.h"

/* An order of lines that keeps each group of `size` (a band or a stack) together. */
static void draw_lines(uint32_t *lines, uint32_t groups, uint32_t size, rng *random) {
    uint32_t group_order[MAX_SIDE];
    rng_permutation(random, group_order, groups);
    for (uint32_t group = 0; group < groups; group++, lines += size) {
        rng_permutation(random, lines, size);
        for (uint32_t i = 0; i < size; i++) {
            lines[i] += group_order[group] * size;
        }
    }
}

void scramble_draw(scramble *change, geometry shape, rng *random) {
    uint32_t rows[MAX_SIDE] = {0};
    uint32_t columns[MAX_SIDE] = {0};
    uint32_t digits[MAX_SIDE];
    draw_lines(rows, shape.box_width, shape.box_height, random);
    draw_lines(columns, shape.box_height, shape.box_width, random);
    rng_permutation(random, digits, shape.side);

    /* Transposing would turn rectangular boxes on their side. */
    const bool transpose = shape.box_width == shape.box_height && rng_below(random, 2);
    const uint32_t row_step = transpose ? 1 : shape.side;
    const uint32_t column_step = transpose ? shape.side : 1;
    change->cells = shape.cells;
    change->pencilmarks = shape.pencilmarks;
    change->digit[0] = 0;
    for (uint32_t row = 0; row < shape.side; row++) {
        change->digit[row + 1] = (uint8_t)(digits[row] + 1);
        for (uint32_t column = 0; column < shape.side; column++) {
            change->source[row * shape.side + column] =
                (uint16_t)(rows[row] * row_step + columns[column] * column_step);
        }
    }
    const fast_paths *fast = fast_paths_for(shape.cells);
    if (fast) {
        fast->scramble_prepare(change);
    }
}

static void apply_to_candidates(const scramble *change, const uint8_t *from, uint8_t *to) {
    uint16_t masks[PENCILMARK_CELLS];
    uint16_t renamed[PENCILMARK_CELLS] = {0};
    for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        masks[cell] = (uint16_t)pencilmarks_get(from, change->source[cell]);
    }
    for (uint32_t digit = 1; digit <= 9; digit++) {
        const uint16_t before = (uint16_t)pencilmarks_bit(digit);
        const uint16_t after = (uint16_t)pencilmarks_bit(change->digit[digit]);
        for (size_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
            renamed[cell] |= (uint16_t)(masks[cell] & before ? after : 0);
        }
    }
    memcpy(to, renamed, sizeof renamed);
}

void scramble_apply(const scramble *restrict change, const uint8_t *restrict from,
                    uint8_t *restrict to) {
    if (change->pencilmarks) {
        apply_to_candidates(change, from, to);
        return;
    }
    const fast_paths *fast = fast_paths_for(change->cells);
    if (fast) {
        fast->scramble_apply(change, from, to);
        return;
    }
#pragma GCC unroll 8
    for (size_t cell = 0; cell < change->cells; cell++) {
        to[cell] = change->digit[from[change->source[cell]]];
    }
}
