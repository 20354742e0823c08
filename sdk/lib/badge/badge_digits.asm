; The badge library's decimal numbers. The console divides 16 bits by 8, so 32 bits take three steps.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; Divides HL by C. Leaves the quotient in HL, and the remainder in A. Changes B.
#macro badge_divide() {
    push hl
    ld a, $82
    out (IO.calculation), a
    ld b, l
    pop hl
    dec a
    out (IO.calculation), a
    ld a, b
}

#macro badge_put_digit() {
    add a, '0'
    dec iy
    ld (iy+0), a
}

; The value is in HL (high) and DE.
_badge_digits:
    pop bc
    pop iy
    push bc
    ld c, 10
@long
    ld a, h
    or l
    jr z, @short
    badge_divide()
    push hl
    ld h, a
    ld l, d
    badge_divide()
    ld d, l
    ld h, a
    ld l, e
    badge_divide()
    ld e, l
    pop hl
    badge_put_digit()
    jr @long
@short
    ex de, hl
@next
    badge_divide()
    badge_put_digit()
    ld a, h
    or l
    jr nz, @next
    ld e, iyl
    ld d, iyh
    ret
