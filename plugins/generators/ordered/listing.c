/* The search resumes where the previous grid left it, and stops two rows short of the bottom,
 * because those need no search. Each column then lacks two digits, and each digit is missing from
 * two columns. Putting one digit on top sends it below in its other column, and so on round a
 * chain:
 *
 *     lacking   12 34 23 14 56 56
 *     chain      a  a  a  a  b  b
 *     upper      1  3  2  4  5  6
 *     lower      2  4  3  1  6  5
 *
 * Each chain can be turned upside down on its own, and the boxes hold the same digits either way.
 * Counting in binary, with the leftmost chain as the highest bit, gives those endings in the very
 * order in which the search would have found them. */
#include "generators/ordered/listing.h"

#include <string.h>

void listing_init(listing *list, unsigned box_width, unsigned box_height, unsigned first) {
    memset(list, 0, sizeof *list);
    geometry_init(&list->shape, box_width, box_height);
    list->searched = list->shape.cells - 2 * list->shape.side;
    list->untried[0] = first ? digits_of(first) : list->shape.all_digits;
}

/* Finds the next way to fill the searched cells. False if there is none. */
static bool search_on(listing *list) {
    const geometry *shape = &list->shape;
    unsigned cell = list->started ? list->searched : 0;
    digit_set candidates = list->untried[cell]; /* none behind the searched cells */
    list->started = true;
    for (;;) {
        while (candidates == 0) {
            if (cell == 0) {
                return false;
            }
            cell--;
            geometry_toggle(shape, list->used, cell, list->grid[cell]);
            candidates = list->untried[cell];
        }
        const uint8_t digit = digits_lowest(candidates);
        list->grid[cell] = digit;
        list->untried[cell] = digits_without_lowest(candidates);
        geometry_toggle(shape, list->used, cell, digit);
        if (++cell == list->searched) {
            return true;
        }
        candidates = geometry_candidates(shape, list->used, cell);
    }
}

/* Finds the chains, and writes each with the smaller digit on top in its leftmost column. */
static void write_first_ending(listing *list) {
    const unsigned side = list->shape.side;
    uint8_t *upper = list->grid + list->searched;
    uint8_t *lower = upper + side;
    digit_set lacking[SBENCH_MAX_SIDE];
    /* The two columns that lack a digit, xored: either one then gives the other. */
    uint8_t columns[SBENCH_MAX_SIDE + 1] = {0};
    for (unsigned column = 0; column < side; column++) {
        lacking[column] = list->shape.all_digits & ~list->used[side + column];
        columns[digits_lowest(lacking[column])] ^= (uint8_t)column;
        columns[digits_lowest(digits_without_lowest(lacking[column]))] ^= (uint8_t)column;
    }
    uint32_t open = (1U << side) - 1;
    list->chains = 0;
    while (open != 0) {
        const unsigned start = (unsigned)__builtin_ctz(open);
        const uint32_t before = open;
        unsigned column = start;
        uint8_t digit = digits_lowest(lacking[start]);
        do {
            upper[column] = digit;
            digit = lower[column] = digits_lowest(lacking[column] & ~digits_of(digit));
            open &= ~(1U << column);
            column ^= columns[digit];
        } while (column != start);
        list->chain_columns[list->chains++] = before ^ open;
    }
    list->turned = 0;
}

/* Adds one to the binary count of turned chains. False if that overflows. */
static bool write_next_ending(listing *list) {
    uint8_t *upper = list->grid + list->searched;
    uint8_t *lower = upper + list->shape.side;
    if (++list->turned >> list->chains != 0) {
        return false;
    }
    uint32_t columns = 0;
    for (int bit = __builtin_ctz(list->turned); bit >= 0; bit--) {
        columns |= list->chain_columns[list->chains - 1 - (unsigned)bit];
    }
    for (; columns != 0; columns &= columns - 1) {
        const int column = __builtin_ctz(columns);
        const uint8_t digit = upper[column];
        upper[column] = lower[column];
        lower[column] = digit;
    }
    return true;
}

bool listing_next(listing *list) {
    if (write_next_ending(list)) {
        return true;
    }
    if (!search_on(list)) {
        return false;
    }
    write_first_ending(list);
    return true;
}
