/* Converts one band between the host's 27 bytes and the words of band.h, touching no other byte. */
#pragma once

#include <string.h>

#include "solvers/lanes/band.h"
#include "solvers/lanes/vector.h"

enum { PLANES = 4 }; /* plane p holds the cells whose digit, from 1 to 9, has bit p set */

/* bytes_read sets one lane of places[d] to the cells that are blank or hold digit d + 1.
 * bytes_write turns one lane of a band's planes into its 27 digits.
 * bytes_candidates gives the digits whose word has a cell's bit. */
#if LANES > 4

/* A byte shuffle cannot cross the middle of a register, so the band is read as two overlapping
 * halves: cells 0 to 15 and cells 11 to 26. */
enum { SECOND_HALF = BAND_CELLS - 16 };

INLINE void bytes_read(const uint8_t *cells, vec places[DIGITS], unsigned lane) {
    const __m256i halves =
        _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)cells)),
                                _mm_loadu_si128((const void *)(cells + SECOND_HALF)), 1);
    /* Byte i is to become bit i. A shuffle turns the index -1 into 0: no digit fits a guard. */
    const __m256i order = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, -1, 9, 10, 11, 12, 13, 14, 4,
                                           5, 6, -1, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1, -1, -1);
    /* For each value of a cell, the digits 1 to 8 that fit it, from the top bit down. */
    const __m256i low_digits = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(-1, -128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0));
    const __m256i nine = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(-1, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0));

    __m256i fits = _mm256_shuffle_epi8(_mm256_shuffle_epi8(low_digits, halves), order);
    UNROLLED
    for (unsigned digit = 0; digit < 8; digit++) {
        WORD(places[digit], lane) = (uint32_t)_mm256_movemask_epi8(fits);
        fits = _mm256_add_epi8(fits, fits);
    }
    fits = _mm256_shuffle_epi8(_mm256_shuffle_epi8(nine, halves), order);
    WORD(places[8], lane) = (uint32_t)_mm256_movemask_epi8(fits);
}

INLINE uint32_t bytes_candidates(const uint32_t places[DIGITS], unsigned bit) {
    const __m256i eight = _mm256_loadu_si256((const void *)places);
    const __m256i at_top = _mm256_sll_epi32(eight, _mm_cvtsi32_si128((int)(31 - bit)));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(at_top)) | (places[8] >> bit & 1) << 8;
}

/* Adds `weight` to byte i if the word has bit i. */
INLINE __m256i bytes_add(__m256i sums, uint32_t word, char weight) {
#if LANES == 16
    return _mm256_mask_add_epi8(sums, word, sums, _mm256_set1_epi8(weight));
#else
    const __m256i byte = _mm256_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2,
                                          2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3);
    const __m256i bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    const __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)word), byte);
    const __m256i has_bit = _mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit);
    return _mm256_add_epi8(sums, _mm256_and_si256(has_bit, _mm256_set1_epi8(weight)));
#endif
}

INLINE void bytes_write(uint8_t *cells, const vec planes[PLANES], unsigned lane) {
    __m256i digits = _mm256_setzero_si256();
    UNROLLED
    for (unsigned plane = 0; plane < PLANES; plane++) {
        digits = bytes_add(digits, WORD(planes[plane], lane), (char)(1 << plane));
    }
    /* Without the guards, the lower half has 15 cells and the upper half 12. */
    const __m256i order = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, -1, 0,
                                           1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, -1, -1, -1, -1);
    digits = _mm256_shuffle_epi8(digits, order);
    const __m128i upper = _mm256_extracti128_si256(digits, 1);
    _mm_storeu_si128((void *)cells, _mm256_castsi256_si128(digits));
    _mm_storel_epi64((void *)(cells + 15), upper);
    const int last_four = _mm_extract_epi32(upper, 2);
    memcpy(cells + 23, &last_four, sizeof last_four);
}

#else

INLINE void bytes_read(const uint8_t *cells, vec places[DIGITS], unsigned lane) {
    uint32_t holding[16] = {0};
#pragma GCC unroll 27
    for (unsigned cell = 0; cell < BAND_CELLS; cell++) {
        holding[cells[cell] & 15] |= 1U << band_bit(cell);
    }
    UNROLLED
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        WORD(places[digit], lane) = holding[0] | holding[digit + 1];
    }
}

INLINE uint32_t bytes_candidates(const uint32_t places[DIGITS], unsigned bit) {
    uint32_t candidates = 0;
    UNROLLED
    for (unsigned digit = DIGITS; digit-- > 0;) {
        candidates = 2 * candidates + (places[digit] >> bit & 1);
    }
    return candidates;
}

/* The product lays copies of four bits seven apart, which puts bit i at the foot of byte i.
 *
 *     dcba * 0x204081 = .......d cba...dc ba...dcb a...dcba  ->  & 0x01010101 */
INLINE uint32_t bytes_spread(uint32_t bits) {
    return (bits & 15) * 0x204081U & 0x01010101U;
}

INLINE void bytes_write(uint8_t *cells, const vec planes[PLANES], unsigned lane) {
    const vec words = {WORD(planes[0], lane), WORD(planes[1], lane), WORD(planes[2], lane),
                       WORD(planes[3], lane)};
    UNROLLED
    for (unsigned cell = 0; cell < BAND_CELLS; cell += 3) {
        uint32_t digits = 0;
        UNROLLED
        for (unsigned plane = 0; plane < PLANES; plane++) {
            digits |= bytes_spread(words[plane] >> band_bit(cell)) << plane;
        }
        cells[cell] = (uint8_t)digits;
        cells[cell + 1] = (uint8_t)(digits >> 8);
        cells[cell + 2] = (uint8_t)(digits >> 16);
    }
}

#endif
