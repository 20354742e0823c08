; Draws the flying bird in sprite slot 0, at x = DE and y = BC.
#include "input.asm"

draw_bird:
    push bc
    push de
    ld hl, ANIM_BIRD_FLY
    ld de, (Input.ticks)
    call frame_at_sub
    ld ixl, a           ; the frame
    ld ixh, 0           ; not flipped
    pop de
    pop bc
    ld hl, SPRITE_BIRD
    xor a
    jp draw_sprite_sub
