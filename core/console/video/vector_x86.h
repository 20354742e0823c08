// The operations of vector_tile.h in SSSE3.
#ifndef ZILCH_CORE_VECTOR_X86_H
#define ZILCH_CORE_VECTOR_X86_H

#include <cpuid.h>
#include <immintrin.h>

#define GATHERS_BITS
#include "core/console/video/tile.h"

typedef __m128i Vector;

#define vector_load(from) _mm_loadu_si128((const void *)(from))
#define vector_load4(from) _mm_cvtsi32_si128((int)read_le32(from))
#define vector_store(to, v) _mm_storeu_si128((void *)(to), v)
#define vector_lookup _mm_shuffle_epi8
#define vector_zip_low _mm_unpacklo_epi8
#define vector_zip_high _mm_unpackhi_epi8
#define vector_low_nibbles(v) _mm_and_si128(v, _mm_set1_epi8(15))
#define vector_high_nibbles(v) vector_low_nibbles(_mm_srli_epi16(v, 4))
#define vector_is_zero(v) _mm_cmpeq_epi8(v, _mm_setzero_si128())
#define vector_select(mask, a, b) _mm_or_si128(_mm_and_si128(mask, a), _mm_andnot_si128(mask, b))

PAINTER static ALWAYS_INLINE uint32_t top_bits(const uint8_t *bytes)
{
    return (uint32_t)_mm_movemask_epi8(vector_load(bytes)) |
           (uint32_t)_mm_movemask_epi8(vector_load(bytes + 16)) << 16;
}

// The features that CPUID's first leaf lists in ECX.
static inline unsigned x86_features(void)
{
    unsigned eax, ebx, ecx = 0, edx;
    __get_cpuid(1, &eax, &ebx, &ecx, &edx);
    return ecx;
}

#endif
