// The painter for AArch64 processors, all of which have NEON.
#include "core/console/video/video.h"

#if defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>

#define PAINTER
typedef uint8x16_t Vector;
#define vector_load(from) vld1q_u8((const uint8_t *)(from))
#define vector_load4(from) vreinterpretq_u8_u32(vdupq_n_u32(read_le32(from)))
#define vector_store(to, v) vst1q_u8((uint8_t *)(to), v)
#define vector_lookup vqtbl1q_u8
#define vector_zip_low vzip1q_u8
#define vector_zip_high vzip2q_u8
#define vector_low_nibbles(v) vandq_u8(v, vdupq_n_u8(15))
#define vector_high_nibbles(v) vshrq_n_u8(v, 4)
#define vector_is_zero vceqzq_u8
#define vector_select vbslq_u8

#include "core/console/video/painter.h"
#include "core/console/video/vector_tile.h"

static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile)
{
    paint_tile_in_halves(to, tile);
}

const Painter *painter_neon(void)
{
    return &painter;
}
#else
const Painter *painter_neon(void)
{
    return NULL;
}
#endif
