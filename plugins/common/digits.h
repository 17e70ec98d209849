/* Sets of digits as bit masks: bit 0 stands for digit 1, so {1, 3, 4} is 0b1101. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t digit_set;

/* The set of one digit. A blank, 0, gives the empty set. */
static inline digit_set digits_of(unsigned digit) {
    return (1U << digit) >> 1;
}

/* Subtracting 1 flips every bit up to the lowest that is set:
 *     set          1 0 1 1 0 0
 *     set - 1      1 0 1 0 1 1
 *     both         1 0 1 0 0 0 */
static inline digit_set digits_without_lowest(digit_set set) {
    return set & (set - 1);
}

static inline bool digits_several(digit_set set) {
    return digits_without_lowest(set) != 0;
}

/* The smallest digit of a set that is not empty. */
static inline uint8_t digits_lowest(digit_set set) {
    return (uint8_t)(__builtin_ctz(set) + 1);
}

/* Adds bits up in pairs, nibbles and bytes. On plain x86-64 the builtin would be a library call. */
static inline unsigned digits_count(digit_set set) {
    set -= (set >> 1) & 0x55555555U;
    set = (set & 0x33333333U) + ((set >> 2) & 0x33333333U);
    return (((set + (set >> 4)) & 0x0f0f0f0fU) * 0x01010101U) >> 24;
}
