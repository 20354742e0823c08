; A picture in which every tile differs. In 1024-pattern mode, each 8 rows of a layer use the next ROM bank.
; The pad scrolls. show_bg picks this mode by itself when an image needs it; here it is done by hand.
#include "init.asm"
#include "assets.inc"
#include "input.asm"

main:
    load_assets()
    ld (VRAM.bgDPM), TILES_LAKE_BANK
    ld (VRAM.mode1024), 1       ; for BG
    ld hl, VRAM.bg_name
@cell
    ld (hl++), l                ; 0 to 255, four times
    ld a, h
    cp VRAM.bg_attr / 256
    jr nz, @cell
    memset(VRAM.bg_attr, TILES_LAKE_ATTR, sizeof(VRAM.bg_attr))

@frame
    call next_frame
    ld a, (Input.dx)
    add (VRAM.bgSX)
    ld (VRAM.bgSX), a
    ld a, (Input.dy)
    add (VRAM.bgSY)
    ld (VRAM.bgSY), a
    jr @frame
