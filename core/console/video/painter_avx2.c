// The painter for x86 processors with AVX2, where a whole pattern fits in one register.
#include "core/console/video/video.h"

#if defined(__x86_64__)
#define PAINTER __attribute__((target("avx2")))
#define PAINTS_PAIRS
#include "core/console/video/vector_x86.h"

#include "core/console/video/painter.h"
#include "core/console/video/vector_tile.h"

PAINTER static ALWAYS_INLINE __m256i load_twice(const uint8_t *from)
{
    return _mm256_broadcastsi128_si256(vector_load(from));
}

// The halves of a register are rows four apart.
PAINTER static ALWAYS_INLINE void store_rows(uint16_t *to, ptrdiff_t step, Tile tile, __m256i pixels,
                                             __m256i clear)
{
    __m128i *upper = (void *)to, *lower = (void *)(to + 4 * step);
    if (tile.see_through) {
        pixels = _mm256_blendv_epi8(pixels, _mm256_loadu2_m128i(lower, upper), clear);
    }
    _mm256_storeu2_m128i(lower, upper, pixels);
}

PAINTER static ALWAYS_INLINE void paint_four_rows(uint16_t *to, ptrdiff_t step, Tile tile, __m256i indices)
{
    indices = _mm256_shuffle_epi8(indices, load_twice(pixel_order(tile)));
    __m256i low = _mm256_shuffle_epi8(load_twice(tile.palette->low), indices);
    __m256i high = _mm256_shuffle_epi8(load_twice(tile.palette->high), indices);
    __m256i clear = _mm256_cmpeq_epi8(indices, _mm256_setzero_si256());
    store_rows(to, step, tile, _mm256_unpacklo_epi8(low, high), _mm256_unpacklo_epi8(clear, clear));
    store_rows(to + step, step, tile, _mm256_unpackhi_epi8(low, high), _mm256_unpackhi_epi8(clear, clear));
}

PAINTER static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile)
{
    __m256i pairs = _mm256_loadu_si256((const void *)tile.pattern), nibble = _mm256_set1_epi8(15);
    if (tile.see_through && _mm256_testz_si256(pairs, pairs)) {
        return;
    }
    __m256i left = _mm256_and_si256(_mm256_srli_epi16(pairs, 4), nibble),
            right = _mm256_and_si256(pairs, nibble);
    ptrdiff_t step;
    to = first_row_target(to, tile, &step);
    paint_four_rows(to, step, tile, _mm256_unpacklo_epi8(left, right));
    paint_four_rows(to + 2 * step, step, tile, _mm256_unpackhi_epi8(left, right));
}

PAINTER static ALWAYS_INLINE __m256i load_halves(const uint8_t *left, const uint8_t *right)
{
    return _mm256_loadu2_m128i((const void *)right, (const void *)left);
}

// Here each half of a register belongs to one tile, so a store is a row of both.
PAINTER static ALWAYS_INLINE void paint_tile_pair(uint16_t *to, Tile left, Tile right)
{
    if (UNLIKELY((left.attribute | right.attribute) & ATTRIBUTE_MIRROR_Y)) {
        paint_tile(to, left);
        paint_tile(to + TILE_SIZE, right);
        return;
    }
    __m256i lows = load_halves(left.palette->low, right.palette->low);
    __m256i highs = load_halves(left.palette->high, right.palette->high);
    __m256i order = load_halves(pixel_order(left), pixel_order(right)), nibble = _mm256_set1_epi8(15);
#pragma GCC unroll 2
    for (size_t half = 0; half < PATTERN_BYTES; half += PATTERN_BYTES / 2) {
        __m256i pairs = load_halves(left.pattern + half, right.pattern + half);
        __m256i first = _mm256_and_si256(_mm256_srli_epi16(pairs, 4), nibble);
        __m256i second = _mm256_and_si256(pairs, nibble);
        const __m256i two_rows[] = {_mm256_unpacklo_epi8(first, second), _mm256_unpackhi_epi8(first, second)};
#pragma GCC unroll 2
        for (size_t i = 0; i < 2; i++, to += 2 * CANVAS_PITCH) {
            __m256i indices = _mm256_shuffle_epi8(two_rows[i], order);
            __m256i low = _mm256_shuffle_epi8(lows, indices), high = _mm256_shuffle_epi8(highs, indices);
            _mm256_storeu_si256((void *)to, _mm256_unpacklo_epi8(low, high));
            _mm256_storeu_si256((void *)(to + CANVAS_PITCH), _mm256_unpackhi_epi8(low, high));
        }
    }
}

// The operating system must keep the wide registers, too.
__attribute__((target("xsave"))) const Painter *painter_avx2(void)
{
    enum { SSE_AND_AVX_STATE = 6 };
    unsigned eax, ebx = 0, ecx, edx;
    __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx);
    bool usable = ebx & bit_AVX2 && x86_features() & bit_OSXSAVE &&
                  (_xgetbv(0) & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
    return usable ? &painter : NULL;
}
#else
const Painter *painter_avx2(void)
{
    return NULL;
}
#endif
