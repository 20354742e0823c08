// A picture in which every tile differs. In 1024-pattern mode, each 8 rows of a layer use the next ROM bank.
// The pad scrolls. show_bg picks this mode by itself when an image needs it; here it is done by hand.
#include "assets.h"
#include "input.h"

void main(void)
{
    load_assets();
    *VGS0_ADDR_BG_DPM = TILES_LAKE_BANK;
    *VGS0_ADDR_PTN1024 = 1;  // for BG
    uint8_t *cells = VGS0_ADDR_BG->ptn[0];
    for (uint16_t n = 0; n < 32 * 32; n++) {
        cells[n] = n;  // 0 to 255, four times
    }
    vgs0_memset((uint16_t)VGS0_ADDR_BG->attr, TILES_LAKE_ATTR, 32 * 32);

    for (;;) {
        next_frame();
        *VGS0_ADDR_BG_SCROLL_X += input_dx;
        *VGS0_ADDR_BG_SCROLL_Y += input_dy;
    }
}
