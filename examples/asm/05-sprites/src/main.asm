; All 256 sprites, written straight to OAM: gems that spin and fall over a scrolling picture.
#include "init.asm"
#include "assets.inc"

; The sheet has four gems, of four frames each.
#define GEM_BITS %1100
#define FRAME_BITS %0011

main:
    load_assets()
    show_bg(IMAGE_DUSK)
    ld (VRAM.spDPM), TILES_GEMS_BANK
    ld ix, OAM
    ld b, 0                     ; B counts 256 sprites
@place
    in a, (IO.rand16)
    ld (ix + offset(OAM.x)), a
    ld (ix + offset(OAM.y)), b
    ld (ix + offset(OAM.attr)), TILES_GEMS_ATTR
    add ix, sizeof(OAM)
    djnz @place

    ld c, 0                     ; C counts frames
@frame
    wait_vblank()
    inc (VRAM.bgSX)
    inc c
    ld ix, OAM
@move
    ld a, b
    and 1
    inc a
    add a, (ix + offset(OAM.y))
    ld (ix + offset(OAM.y)), a
    ld a, c
    srl a, 3
    add a, b
    and FRAME_BITS
    ld e, a
    ld a, b
    and GEM_BITS
    or e
    ld (ix + offset(OAM.ptn)), a
    add ix, sizeof(OAM)
    djnz @move
    jr @frame
