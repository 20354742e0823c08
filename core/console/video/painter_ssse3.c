// The painter for x86 processors with SSSE3.
#include "core/console/video/video.h"

#if defined(__x86_64__)
#define PAINTER __attribute__((target("ssse3")))
#include "core/console/video/vector_x86.h"

#include "core/console/video/painter.h"
#include "core/console/video/vector_tile.h"

PAINTER static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile)
{
    paint_tile_in_halves(to, tile);
}

const Painter *painter_ssse3(void)
{
    return x86_features() & bit_SSSE3 ? &painter : NULL;
}
#else
const Painter *painter_ssse3(void)
{
    return NULL;
}
#endif
