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

#else

#define VEC_LOGIC(formula, a, b, c) formula(a, b, c)

INLINE lane_set vec_nonzero(vec v) {
    const vec bits = (vec){1, 2, 4, 8} & (vec)(v != 0);
    return bits[0] | bits[1] | bits[2] | bits[3];
}

INLINE vec vec_clear(vec v, lane_set lanes) {
    return v & (vec)(((vec){1, 2, 4, 8} & lanes) == 0);
}

#endif

#if LANES < 16
INLINE vec vec_and_unless_zero(vec a, vec b, vec test) {
    return a & (b | (vec)(test == 0));
}
#endif

/* Named formulas, because compilers find only some of them in plain operators. */
#define ANY(a, b, c) ((a) | (b) | (c))
#define PARITY(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define OR_BOTH(a, b, c) ((a) | ((b) & (c)))
#define AND_EITHER(a, b, c) ((a) & ((b) | (c)))
#define AND_IF(a, b, c) ((a) & ~(~(b) & (c)))
#define AND_BUT(a, b, c) ((a) & (b) & ~(c))
#define OR_BUT(a, b, c) ((a) | ((b) & ~(c)))
#define AND_UNLIKE(a, b, c) ((a) & ((b) ^ (c)))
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

/* a & (b ^ c) */
INLINE vec vec_and_unlike(vec a, vec b, vec c) {
    return VEC_LOGIC(AND_UNLIKE, a, b, c);
}

/* b in the bits of `where`, and a elsewhere. */
INLINE vec vec_select(vec a, vec b, uint32_t where) {
    return VEC_LOGIC(SELECT, a, b, vec_all(where));
}

/* a & b in the bits of `where`, and a elsewhere. */
INLINE vec vec_and_if(vec a, vec b, vec where) {
    return VEC_LOGIC(AND_IF, a, b, where);
}
