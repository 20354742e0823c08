; The pad. Each button lights while it is down.
#include "init.asm"
#include "assets.inc"

; x, y and frame, in the order of the pad's bits, from the lowest. A button's lit frame follows its dark one.
buttons:
    db 152, 88, 10              ; B
    db 176, 80, 10              ; A
    db 97, 96, 8                ; SELECT
    db 126, 96, 8               ; START
    db 72, 80, 6                ; right
    db 40, 80, 4                ; left
    db 56, 96, 2                ; down
    db 56, 64, 0                ; up

main:
    load_assets()
    show_bg(IMAGE_PAD)
    scroll_bg(IMAGE_PAD, -24, -48)
@frame
    wait_vblank()
    in a, (IO.joypad)
    cpl                         ; now a button that is down is 1
    ld l, a
    ld h, 0                     ; the sprite slot
    ld iy, buttons
@button
    ld e, (iy++)
    ld c, (iy++)
    ld a, (iy++)
    srl l
    adc a, 0
    ld ixl, a
    ld ixh, 0
    ld d, 0
    ld b, d
    ld a, h
    push hl
    ld hl, SPRITE_BUTTON
    call draw_sprite_sub
    pop hl
    inc h
    bit 3, h
    jr z, @button
    jr @frame
