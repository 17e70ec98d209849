/* The vector layer: all that differs between instruction sets, apart from bytes.h.
 *
 * A `vec` holds one 32-bit word for each lane and takes C's operators. The build defines LANES as
 * 16 for AVX-512, 8 for AVX2, or 4 for whatever the compiler makes of 128 bits (SSE2, NEON). */
#pragma once

#include <stdint.h>

#if LANES > 4
#include <immintrin.h>
#endif

typedef uint32_t vec __attribute__((vector_size(4 * LANES)));

/* Bit i stands for lane i. */
typedef uint32_t lane_set;
#define ALL_LANES ((1U << LANES) - 1)

/* The steps of a pass must be inlined into one block, or their vectors go through memory. Whole
 * passes must not be, or gcc copies the boards to the stack between one pass and the next. */
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline, unused))
#define UNROLLED _Pragma("GCC unroll 9")
#define ROLLED _Pragma("GCC unroll 1")

/* One lane's word of a vector in memory. For v[lane], clang would copy the whole vector. */
#define WORD(v, lane) (((uint32_t *)&(v))[lane])

/* One lane's words of an array of vectors. They lie LANES apart. */
#define LANE_WORDS(vecs, lane) ((uint32_t *)(vecs) + (lane))

INLINE vec vec_all(uint32_t word) {
    return (vec){0} + word;
}

/* VEC_LOGIC applies a formula of three bits. AVX-512 has one instruction for all of them, which
 * takes the truth table; the formula itself yields that from the columns 0xF0, 0xCC and 0xAA.
 * vec_nonzero gives the lanes whose word is not 0. vec_clear zeroes the words of some lanes.
 * vec_and_unless_zero is a & b in the lanes where `test` is not 0, and a in the others. */
#if LANES == 16

#define VEC_LOGIC(formula, a, b, c)                                           \
    ((vec)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), \
                                    formula(0xF0, 0xCC, 0xAA) & 0xFF))

INLINE lane_set vec_nonzero(vec v) {
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

INLINE vec vec_clear(vec v, lane_set lanes) {
    return (vec)_mm512_maskz_mov_epi32((uint16_t)~lanes, (__m512i)v);
}

INLINE vec vec_and_unless_zero(vec a, vec b, vec test) {
    return (vec)_mm512_mask_and_epi32((__m512i)a, (uint16_t)vec_nonzero(test), (__m512i)a,
                                      (__m512i)b);
}

#elif LANES == 8

#define VEC_LOGIC(formula, a, b, c) formula(a, b, c)

INLINE lane_set vec_nonzero(vec v) {
    return (lane_set)_mm256_movemask_ps((__m256)(v == 0)) ^ ALL_LANES;
}

INLINE vec vec_clear(vec v, lane_set lanes) {
    return v & (vec)(((vec){1, 2, 4, 8, 16, 32, 64, 128} & lanes) == 0);
}

INLINE vec vec_and_unless_zero(vec a, vec b, vec test) {
    return (vec)_mm256_blendv_ps((__m256)(a & b), (__m256)a, (__m256)(test == 0));
}

#else

#define VEC_LOGIC(formula, a, b, c) formula(a, b, c)

INLINE lane_set vec_nonzero(vec v) {
    const vec bits = (vec){1, 2, 4, 8} & (vec)(v != 0);
    return bits[0] | bits[1] | bits[2] | bits[3];
}

INLINE vec vec_clear(vec v, lane_set lanes) {
    return v & (vec)(((vec){1, 2, 4, 8} & lanes) == 0);
}

INLINE vec vec_and_unless_zero(vec a, vec b, vec test) {
    return a & (b | (vec)(test == 0));
}

#endif

/* vec_but is a & ~b, on which gcc would often spend two instructions.
 * vec_times multiplies each word. The factor is hidden from gcc, which would shift and add instead.
 * vec_times_short does so for products that carry nothing across the middle of a word. */
#if LANES == 8

INLINE vec vec_but(vec a, vec b) {
    return (vec)_mm256_andnot_si256((__m256i)b, (__m256i)a);
}

INLINE vec vec_hidden(uint32_t word) {
    vec hidden = vec_all(word);
    __asm__("" : "+x"(hidden));
    return hidden;
}

INLINE vec vec_times(vec v, uint32_t factor) {
    return v * vec_hidden(factor);
}

INLINE vec vec_times_short(vec v, uint32_t factor) {
    return (vec)_mm256_mullo_epi16((__m256i)v, (__m256i)vec_hidden(factor * 0x10001));
}

#else

INLINE vec vec_but(vec a, vec b) {
    return a & ~b;
}

INLINE vec vec_times(vec v, uint32_t factor) {
    return v * factor;
}

INLINE vec vec_times_short(vec v, uint32_t factor) {
    return v * factor;
}

#endif

/* A quad is four lanes, within which words move cheaply.
 *
 * vec_turn gives each of the first three lanes of a quad the word of the next: abcd becomes bcad.
 * vec_later_quad gives each quad the one that lies 1 to QUADS - 1 further on, counting round. */
enum { QUADS = LANES / 4 };

/* The words of quad i, counted through an array of vectors. */
#define QUAD_WORDS(vecs, i) ((uint32_t *)(vecs) + (size_t)4 * (i))

#if LANES == 16

#define LANE_NUMBERS ((vec){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

INLINE vec vec_turn(vec v) {
    return (vec)_mm512_shuffle_ps((__m512)v, (__m512)v, 0xC9);
}

INLINE vec vec_later_quad(vec v, unsigned distance) {
    const __m512i quads = (__m512i)v;
    if (distance == 1) {
        return (vec)_mm512_shuffle_i32x4(quads, quads, 0x39);
    }
    if (distance == 2) {
        return (vec)_mm512_shuffle_i32x4(quads, quads, 0x4E);
    }
    return (vec)_mm512_shuffle_i32x4(quads, quads, 0x93);
}

#elif LANES == 8

#define LANE_NUMBERS ((vec){0, 1, 2, 3, 4, 5, 6, 7})

INLINE vec vec_turn(vec v) {
    return (vec)_mm256_shuffle_epi32((__m256i)v, 0xC9);
}

INLINE vec vec_later_quad(vec v, unsigned distance) {
    (void)distance;
    return (vec)_mm256_permute2x128_si256((__m256i)v, (__m256i)v, 1);
}

#else

#define LANE_NUMBERS ((vec){0, 1, 2, 3})

INLINE vec vec_turn(vec v) {
    return (vec){v[1], v[2], v[0], v[3]};
}

INLINE vec vec_later_quad(vec v, unsigned distance) {
    (void)distance;
    return v;
}

#endif

/* In each quad, the union of the others. */
INLINE vec vec_other_quads(vec v) {
    vec others = {0};
    UNROLLED
    for (unsigned distance = 1; distance != QUADS; distance++) {
        others |= vec_later_quad(v, distance);
    }
    return others;
}

/* The union of a quad's first three lanes, in each of them. */
INLINE vec vec_any_of_three(vec v) {
    return v | vec_turn(v) | vec_turn(vec_turn(v));
}

/* Named formulas, because compilers find only some of them in plain operators. */
#if LANES == 16
#define BUT(a, b) ((a) & ~(b))
#else
#define BUT(a, b) vec_but(a, b)
#endif
#define ANY(a, b, c) ((a) | (b) | (c))
#define PARITY(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define OR_BOTH(a, b, c) ((a) | ((b) & (c)))
#define AND_EITHER(a, b, c) ((a) & ((b) | (c)))
#define AND_IF(a, b, c) BUT(a, BUT(c, b))
#define AND_BUT(a, b, c) BUT((a) & (b), c)
#define OR_BUT(a, b, c) ((a) | BUT(b, c))
#define SELECT(a, b, c) (((a) & ~(c)) | ((b) & (c)))

INLINE vec vec_any(vec a, vec b, vec c) {
    return VEC_LOGIC(ANY, a, b, c);
}

INLINE vec vec_parity(vec a, vec b, vec c) {
    return VEC_LOGIC(PARITY, a, b, c);
}

/* The bits that are set in two or three. */
INLINE vec vec_majority(vec a, vec b, vec c) {
    return VEC_LOGIC(MAJORITY, a, b, c);
}

/* a | (b & c) */
INLINE vec vec_or_both(vec a, vec b, vec c) {
    return VEC_LOGIC(OR_BOTH, a, b, c);
}

/* a & (b | c) */
INLINE vec vec_and_either(vec a, vec b, vec c) {
    return VEC_LOGIC(AND_EITHER, a, b, c);
}

/* a & b & ~c */
INLINE vec vec_and_but(vec a, vec b, vec c) {
    return VEC_LOGIC(AND_BUT, a, b, c);
}

/* a | (b & ~c) */
INLINE vec vec_or_but(vec a, vec b, vec c) {
    return VEC_LOGIC(OR_BUT, a, b, c);
}

/* b in the bits of `where`, and a elsewhere. */
INLINE vec vec_select(vec a, vec b, uint32_t where) {
    return VEC_LOGIC(SELECT, a, b, vec_all(where));
}

/* a & b in the bits of `where`, and a elsewhere. */
INLINE vec vec_and_if(vec a, vec b, vec where) {
    return VEC_LOGIC(AND_IF, a, b, where);
}
