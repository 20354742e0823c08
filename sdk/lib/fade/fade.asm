; Darkens the palettes where they are, so it needs no RAM.
; SPDX-License-Identifier: MIT-0
#include "fade.inc"

; Halves each channel of the colour in DE.
#macro fade_halve() {
    ld a, d
    rra
    rr e
    and %00111101
    ld d, a
    res 4, e
}

_fade_palettes:
fade_palettes:
    cp FADE_NONE
    ret nc
    ld c, a
    ld hl, VRAM.palette
    ld b, 0                     ; 256 colours
@colour
    ld e, (hl)
    inc l
    ld d, (hl)
    push hl
    ld hl, 0
    fade_halve()
    bit 1, c
    jr z, @quarter
    add hl, de
@quarter
    bit 0, c
    jr z, @store
    fade_halve()
    add hl, de
@store
    ex de, hl
    pop hl
    ld (hl), d
    dec l
    ld (hl), e
    inc l
    inc hl
    djnz @colour
    ret
