; All 256 colours, and patterns made by the program: each palette is a hue, in 16 shades.
#include "init.asm"

main:
    call make_colours
    call make_patterns
    call fill_layer
@frame
    wait_vblank()
    inc (VRAM.bgSX)
    jr @frame

; A colour is %0RRRRRGGGGGBBBBB. C counts them: its top half is the palette, and its bottom half the shade.
make_colours:
    ld ix, VRAM.palette
    ld c, 0
@colour
    ld de, 0
    xor a
    call add_part
    ld a, 85
    call add_part
    ld a, 170
    call add_part
    ld (ix + 0), de
    add ix, 2
    inc c
    jr nz, @colour
    ret

; Shifts five more bits into DE, from a sine wave that is A ahead of colour C's hue.
add_part:
    ld b, a
    ld a, c
    and $F0
    add a, b
    sin a
    add a, 128
    srl a, 4
    ld b, a
    ld a, c
    and $0F
    add a, b
    ex de, hl
    mul hl, 32
    add hl, a
    ex de, hl
    ret

; Pattern n is filled with colour n. It has 32 bytes, of two pixels each.
make_patterns:
    ld bc, $A000
    ld hl, 32
    xor a
@pattern
    out (IO.memset), a
    add bc, 32
    add a, $11
    jr nc, @pattern
    ret

; The hue changes along one diagonal, and the shade rises and falls along the other.
fill_layer:
    ld hl, VRAM.bg_name
    ld de, VRAM.bg_attr
    ld b, 0                     ; the row
@row
    ld c, 0                     ; the column
@cell
    ld a, c
    sub b
    bit 4, a
    jr z, @rising
    cpl
@rising
    and 15
    ld (hl++), a
    ld a, c
    add a, b
    srl a
    and 15
    ld (de++), a
    inc c
    bit 5, c
    jr z, @cell
    inc b
    bit 5, b
    jr z, @row
    ret
