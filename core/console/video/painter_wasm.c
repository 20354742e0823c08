// The painter for WebAssembly with its 128-bit SIMD.
#include "core/console/video/video.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define PAINTER
#define GATHERS_BITS
typedef v128_t Vector;
#define vector_load wasm_v128_load
#define vector_load4 wasm_v128_load32_zero
#define vector_store wasm_v128_store
#define vector_lookup wasm_i8x16_swizzle
#define vector_zip_low(a, b) wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define vector_zip_high(a, b) \
    wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#define vector_low_nibbles(v) wasm_v128_and(v, wasm_i8x16_splat(15))
#define vector_high_nibbles(v) wasm_u8x16_shr(v, 4)
#define vector_is_zero(v) wasm_i8x16_eq(v, wasm_i8x16_splat(0))
#define vector_select(mask, a, b) wasm_v128_bitselect(a, b, mask)

#include "core/console/video/painter.h"
#include "core/console/video/vector_tile.h"

static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile)
{
    paint_tile_in_halves(to, tile);
}

static ALWAYS_INLINE uint32_t top_bits(const uint8_t *bytes)
{
    return (uint32_t)wasm_i8x16_bitmask(vector_load(bytes)) |
           (uint32_t)wasm_i8x16_bitmask(vector_load(bytes + 16)) << 16;
}

const Painter *painter_wasm(void)
{
    return &painter;
}
#else
const Painter *painter_wasm(void)
{
    return NULL;
}
#endif
