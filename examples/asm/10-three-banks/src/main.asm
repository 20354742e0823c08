; A screen whose 720 tiles may all differ. BG, the sprites and FG each show a third, from their own ROM bank.
; As tiles, the picture keeps its order: each bank is a strip of 32 x 8 tiles.
#include "init.asm"
#include "assets.inc"

main:
    load_assets()

    ld (VRAM.bgDPM), TILES_SPACE_BANK
    ld hl, VRAM.bg_name[1 * 32]
    call show_strip
    memset(VRAM.bg_attr[1 * 32], TILES_SPACE_ATTR, 256)

    ld (VRAM.spDPM), TILES_SPACE_BANK + 1
    ld hl, OAM
    ld c, 0
@sprite
    ld a, c
    and %11100000               ; its row
    srl a, 2
    add a, 72
    ld (hl++), a                ; y
    ld a, c
    sla a, 3
    ld (hl++), a                ; x
    ld (hl++), c                ; the pattern
    ld (hl), TILES_SPACE_ATTR
    add hl, sizeof(OAM) - offset(OAM.attr)
    inc c
    jr nz, @sprite

    ld (VRAM.fgDPM), TILES_SPACE_BANK + 2
    ld hl, VRAM.fg_name[17 * 32]
    call show_strip
    memset(VRAM.fg_attr[17 * 32], TILES_SPACE_ATTR, 256)
    halt

; Writes the patterns 0 to 255 from HL on.
show_strip:
    xor a
@cell
    ld (hl++), a
    inc a
    jr nz, @cell
    ret
