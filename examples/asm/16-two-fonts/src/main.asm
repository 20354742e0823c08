; 512 patterns on each layer. A cell whose attribute has the PTN bit takes its pattern from the
; next ROM bank, which here holds a second font.
#include "stdio.asm"
#include "assets.inc"

#define UPRIGHT TILES_TWO_FONTS_ATTR
#define SLANTED TILES_TWO_FONTS_ATTR | $10

main:
    load_assets()
    use_tiles_bg(TILES_TWO_FONTS)
    use_tiles_fg(TILES_TWO_FONTS)
    memset(VRAM.bg_attr, UPRIGHT, sizeof(VRAM.bg_attr))

    print_text_bg(5, 7, UPRIGHT, "BG, from the DPM bank")
    print_text_bg(5, 9, SLANTED, "BG, from the next bank")
    print_text_fg(5, 15, UPRIGHT, "FG, from the DPM bank")
    print_text_fg(5, 17, SLANTED, "FG, from the next bank")
    halt
