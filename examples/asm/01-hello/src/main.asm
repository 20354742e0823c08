; A greeting over a picture. The pad moves it, by scrolling its layer.
#include "init.asm"
#include "assets.inc"

main:
    load_assets()
    show_bg(IMAGE_DUSK)
    print_fg(FONT_TEXT, 8, 6, "Hello, world!")
@frame
    wait_vblank()
    in a, (IO.joypad)           ; a button that is down reads 0
    bit PAD.left, a
    jr nz, @right
    inc (VRAM.fgSX)
@right
    bit PAD.right, a
    jr nz, @up
    dec (VRAM.fgSX)
@up
    bit PAD.up, a
    jr nz, @down
    inc (VRAM.fgSY)
@down
    bit PAD.down, a
    jr nz, @frame
    dec (VRAM.fgSY)
    jr @frame
