; A sprite of 128 x 128 at the screen's edges. With OAM's 8-bit position it comes back at the other side;
; with OAM16's it leaves. The pad moves it, and START changes between the two.
#include "init.asm"
#include "assets.inc"
#include "input.asm"

struct Game <- Input {
    y     ds.w 1                ; in the same order as OAM16
    x     ds.w 1
    wraps ds.b 1
}

main:
    load_assets()
    show_bg(IMAGE_SPACE)
    draw_sprite(0, SPRITE_PLANET, 0, 0, 0, 0)   ; for its patterns, size and palette
    ld (Game.x), 64
    ld (Game.y), 32
@frame
    call place_sprite
    call next_frame
    add_word(Game.x, Input.dx)
    add_word(Game.x, Input.dx)
    add_word(Game.y, Input.dy)
    add_word(Game.y, Input.dy)
    ld a, (Input.pressed)
    bit PAD.start, a
    jr z, @frame
    inc (Game.wraps)
    jr @frame

place_sprite:
    ld a, (Game.wraps)
    rra
    jr c, @wraps
    memcpy(OAM16[0], Game.y, sizeof(OAM16))
    print_fg(FONT_TEXT, 1, 1, "OAM16 clips")
    ret
@wraps
    memset(OAM16[0], 0, sizeof(OAM16))          ; OAM16 counts, unless both of its values are 0
    ld a, (Game.x)
    ld (OAM[0].x), a
    ld a, (Game.y)
    ld (OAM[0].y), a
    print_fg(FONT_TEXT, 1, 1, "OAM wraps  ")
    ret
