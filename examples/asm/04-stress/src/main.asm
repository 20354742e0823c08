; Everything at once: two scrolling layers, 256 sprites, music, and an effect in every frame.
#include "init.asm"
#include "assets.inc"

struct Game $C000 {
    laps ds.w 1                 ; keeps up with the frames, so long as each one's work fits in it
}

main:
    load_assets()
    show_bg(MAP_ISLANDS)
    show_fg(IMAGE_CLOUDS)
    ld (VRAM.spDPM), TILES_GEMS_BANK
    ld ix, OAM
    ld b, 0                     ; 256 times
@place
    in a, (IO.rand16)
    ld (ix + offset(OAM.x)), a
    in a, (IO.rand16)
    ld (ix + offset(OAM.y)), a
    ld a, b
    and TILES_GEMS_COUNT - 1
    ld (ix + offset(OAM.ptn)), a
    ld (ix + offset(OAM.attr)), TILES_GEMS_ATTR
    add ix, sizeof(OAM)
    djnz @place
    bgm_play(SONG_CHASE)

@frame
    wait_vblank()
    ld a, (Game.laps)
    out (IO.sin16), a           ; HL = the sine
    add hl, hl
    add hl, 256
    ld bc, hl
    ld de, 8
    ld hl, MAP_ISLANDS
    call scroll_bg_sub
    inc (VRAM.fgSX)
    ld ix, OAM
    ld b, 0
@move
    inc (ix + offset(OAM.x))
    ld a, (ix + offset(OAM.ptn))
    srl a, 2
    scf
    adc a, (ix + offset(OAM.y))
    ld (ix + offset(OAM.y)), a
    add ix, sizeof(OAM)
    djnz @move
    sfx_play(SOUND_TICK)
    ld hl, (Game.laps)
    inc hl
    ld (Game.laps), hl
    jr @frame
