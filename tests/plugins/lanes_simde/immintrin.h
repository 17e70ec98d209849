/* Stands in for the compiler's header, so that the AVX-512 kernel builds for any CPU. */
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#include <simde/x86/avx512/and.h>
#include <simde/x86/avx512/mov.h>
#include <simde/x86/avx512/shuffle.h>
#include <simde/x86/avx512/ternarylogic.h>
#include <simde/x86/avx512/test.h>

/* SIMDe 0.7 lacks this one. */
#ifndef _mm256_mask_add_epi8
#define _mm256_mask_add_epi8(others, mask, a, b) \
    _mm256_mask_mov_epi8(others, mask, _mm256_add_epi8(a, b))
#endif
