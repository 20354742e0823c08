; Sprites of many tiles: explosions of 3 x 3 and 12 x 12. The large one's frames each fill most of a ROM bank,
; so draw_sprite animates it by changing the bank in its OAM entry.
#include "init.asm"
#include "assets.inc"

struct Game $C000 {
    ticks ds.w 1
}

; Draws a frame of an animation, which is so many ticks ahead and takes so many times as long.
#macro explosion(slot, sprite, animation, ahead, slowness, x, y) {
    ld hl, (Game.ticks)
    add hl, ahead
    div hl, slowness
    ex de, hl
    ld hl, animation
    call frame_at_sub
    ld ixl, a
    ld ixh, 0
    ld a, slot
    ld hl, sprite
    ld de, x
    ld bc, y
    call draw_sprite_sub
}

main:
    load_assets()
    show_bg(IMAGE_SPACE)
@frame
    wait_vblank()
    explosion(0, SPRITE_BLAST, ANIM_BLAST, 0, 2, 72, 40)
    explosion(1, SPRITE_POP, ANIM_POP, 0, 1, 24, 28)
    explosion(2, SPRITE_POP, ANIM_POP, 5, 1, 188, 120)
    explosion(3, SPRITE_POP, ANIM_POP, 10, 1, 52, 132)
    explosion(4, SPRITE_POP, ANIM_POP, 15, 1, 176, 20)
    explosion(5, SPRITE_POP, ANIM_POP, 20, 1, 16, 84)
    explosion(6, SPRITE_POP, ANIM_POP, 25, 1, 200, 68)
    ld hl, (Game.ticks)
    inc hl
    ld (Game.ticks), hl
    jp @frame
