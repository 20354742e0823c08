; The badge library's sprite window, in the form that badge_sprites.asm tests against: see its variables in badge.c.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; Sets an axis, 0 across or 1 down, from the first pixel in DE to the last in HL. `tiles` holds the view's size.
#macro badge_set_axis(axis, tiles) {
    ld a, (tiles)
    add a, a
    add a, a
    add a, a
    dec a
    ld c, a             ; the view's last pixel
    ld b, 7
    ld a, h
    or a
    jp m, @empty
    jr nz, @ends_with_view
    ld a, l
    cp c
    jr c, @start
@ends_with_view
    ld a, c
    add a, b
    ld l, a
    ld b, 0
@start
    ld a, b
    ld (_badge_clip_cuts_end + axis), a
    ld a, d
    or a
    jp m, @starts_with_view
    jr nz, @empty
    or e
    jr z, @starts_with_view
    ld a, c
    cp e
    jr c, @empty
    ld a, l
    cp e
    ld a, 7
    jr nc, @store
@empty
    xor a
    ld (_badge_clip_cuts_start + axis), a
    jr @size
@starts_with_view
    ld de, -7
    xor a
@store
    ld (_badge_clip_cuts_start + axis), a
    ld a, (_badge_corner + axis)
    add a, e
    ld (_badge_clip_corner + axis), a
    ld a, l
    sub e
    inc a
    ld hl, 0
    or a
    sbc hl, de
    ld (_badge_clip_shift + 2 * axis), hl
@size
    ld (_badge_clip_size + axis), a
    sub 7
    jr nc, @room
    xor a
@room
    ld (_badge_clip_room + axis), a
}

_setSpriteWindow:
    pop iy
    ex de, hl
    ex (sp), hl         ; x1, for y0
    badge_set_axis(0, _badge_columns)
    pop de
    pop hl
    badge_set_axis(1, _badge_rows)
    jp (iy)
