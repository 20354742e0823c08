// 512 patterns on each layer. A cell whose attribute has the PTN bit takes its pattern from the
// next ROM bank, which here holds a second font.
#include "assets.h"

enum { UPRIGHT = TILES_TWO_FONTS_ATTR, SLANTED = TILES_TWO_FONTS_ATTR | VGS0_ATTR_NEXT_BANK };

void main(void)
{
    load_assets();
    use_tiles_bg(TILES_TWO_FONTS);
    use_tiles_fg(TILES_TWO_FONTS);
    vgs0_memset((uint16_t)VGS0_ADDR_BG->attr, UPRIGHT, 32 * 32);

    vgs0_bg_putstr(5, 7, UPRIGHT, "BG, from the DPM bank");
    vgs0_bg_putstr(5, 9, SLANTED, "BG, from the next bank");
    vgs0_fg_putstr(5, 15, UPRIGHT, "FG, from the DPM bank");
    vgs0_fg_putstr(5, 17, SLANTED, "FG, from the next bank");
    vgs0_exit();
}
