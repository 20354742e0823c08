; A Tiled map that scrolls without end. Every 8 pixels, one row is copied in just above the screen.
; scroll_bg does all this for a map that has edges: 04-stress uses it.
#include "init.asm"
#include "assets.inc"
#include "bird.asm"

struct Game <- Input {
    top ds.w 1                  ; the map's y, 8 pixels above the screen
}

main:
    load_assets()
    use_tiles_bg(TILES_ISLAND_TILES)
    memset(VRAM.bg_attr, TILES_ISLAND_TILES_ATTR, sizeof(VRAM.bg_attr))
    ld bc, 0
@fill
    call copy_row
    add bc, 8
    bit 0, b
    jr z, @fill

@frame
    call next_frame
    ld bc, (Game.top)
    ld a, b
    or c
    jr nz, @scroll
    ld bc, MAP_ISLANDS_HEIGHT
@scroll
    dec bc
    ld (Game.top), bc
    ld a, c
    ld (VRAM.bgSY), a
    and 7
    cp 7
    call z, copy_row
    ld de, 108
    ld bc, 120
    call draw_bird
    jr @frame

; Copies the map's row at y = BC, and keeps BC. The layer has 32 rows, which are used round and round.
copy_row:
    ld a, c
    and $F8
    ld l, a
    ld h, 0
    mul hl, 4                   ; 32 cells for every 8 pixels
    ld ix, hl
    add ix, VRAM.bg_name
    ld de, 0
@cell
    push bc
    push de
    ld hl, LAYER_ISLANDS_GROUND
    call tile_at_sub
    dec l
    ld (ix++), l
    pop de
    pop bc
    add de, 8
    bit 0, d
    jr z, @cell
    ret
