; Palettes and text. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_video
        .area _CODE

_vgs0_palette_set::
        ld iy, #2
        add iy, sp
        ld a, 4(iy)             ; red
        and #31
        ld h, a
        ld a, 2(iy)             ; green, to the top of L
        add a, a
        add a, a
        add a, a
        ld l, a
        add hl, hl
        add hl, hl
        ld a, 0(iy)             ; blue
        and #31
        or l
        ld e, a
        ld d, h
        ld c, 6(iy)
        ld a, 8(iy)
        jr set_colour

_vgs0_palette_set_rgb555::
        pop iy
        pop de
        pop bc
        pop hl
        push hl
        push bc
        push de
        push iy
        ld a, l

; Colour C of palette A becomes DE.
set_colour:
        add a, a
        add a, a
        add a, a
        add a, a
        add a, c
        ld l, a
        ld h, #0x98 / 2
        add hl, hl
        ld (hl), e
        inc l
        ld (hl), d
        ret

_vgs0_bg_putstr::
        ld b, #0x80 / 4
        jr put_on_layer

_vgs0_fg_putstr::
        ld b, #0x88 / 4

; B is a quarter of the high byte of the layer's address.
put_on_layer:
        call read_text_arguments
        add hl, hl
        add hl, hl
        or l
        ld l, a
1$:     ld a, (de)
        or a
        ret z
        ld (hl), a
        set 2, h                ; the attributes are 1,024 bytes on
        ld (hl), c
        res 2, h
        inc de
        inc hl
        res 2, h                ; after the last cell comes the first
        jr 1$

_vgs0_putstr::
        ld b, #0
        call read_text_arguments
        add hl, hl
        add hl, hl
        push bc
        ld c, 8(iy)
        ld b, 9(iy)
        add hl, bc              ; the row's start
        pop bc
        ld b, a                 ; the column
1$:     ld a, (de)
        or a
        ret z
        push hl
        ld a, b
        add a, l
        ld l, a
        jr nc, 2$
        inc h
2$:     ld a, (de)
        ld (hl), a
        inc h
        inc h
        inc h
        inc h
        ld (hl), c
        pop hl
        inc de
        inc b
        res 5, b
        jr 1$

; Points IY at the caller's arguments. DE is then the text, C the attribute, A the column, L eight times the
; row, and H what B was.
read_text_arguments:
        ld iy, #4
        add iy, sp
        ld e, 0(iy)
        ld d, 1(iy)
        ld c, 2(iy)
        ld a, 4(iy)
        add a, a
        add a, a
        add a, a
        ld l, a
        ld h, b
        ld a, 6(iy)
        and #31
        ret
