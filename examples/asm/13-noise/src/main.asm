; A landscape from the console's Perlin noise, one sample to a tile. The pad pans, and START makes another.
#include "init.asm"
#include "assets.inc"
#include "input.asm"

struct Game <- Input {
    left ds.w 1
    top  ds.w 1
    seed ds.w 1
}

main:
    load_assets()
    use_tiles_bg(TILES_TERRAIN)
    memset(VRAM.bg_attr, TILES_TERRAIN_ATTR, sizeof(VRAM.bg_attr))
    ld hl, 1000
    ld (Game.left), hl
    ld (Game.top), hl
    ld hl, 13
    out (IO.perlin_x_scale), a  ; these ports take HL
    out (IO.perlin_y_scale), a
@draw
    call draw
@frame
    call next_frame
    ld a, (Input.held)
    and a
    jr z, @frame
    add_word(Game.left, Input.dx)
    add_word(Game.top, Input.dy)
    ld a, (Input.pressed)
    bit PAD.start, a
    jr z, @draw
    ld hl, (Game.seed)
    inc h
    ld (Game.seed), hl
    out (IO.perlin_seed), a
    jr @draw

draw:
    ld ix, VRAM.bg_name
    ld de, (Game.top)
    ld c, 25
@row
    ld hl, (Game.left)
    ld b, 32
@cell
    ld a, 3                     ; octaves
    in a, (IO.perlin_get_oct)
    srl a, 4                    ; the sheet's 16 tiles rise from the deep sea to the snow
    ld (ix++), a
    inc hl
    djnz @cell
    inc de
    dec c
    jr nz, @row
    ret
