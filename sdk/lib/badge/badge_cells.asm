; The badge library's nametable, and its table of where the patterns are. See badge_private.inc.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; ---- One cell

; From column A and row L, gives the cell's number in HL, and Badge.tables_io in BC.
badge_find_cell:
    ld c, a
    ld a, l
    rrca
    rrca
    rrca
    ld h, a
    xor c
    and $E0
    xor c
    ld l, a
    ld a, h
    and 3
    ld h, a
    ld bc, Badge.tables_io
    ret

; Gives cell HL the flags and palette A. Here and below, BC is Badge.tables_io, and stays so. Keeps DE and HL.
badge_put_attribute:
    set 3, h
    out (IO.exram_io), a
    res 3, h
    and 7
    set 2, h            ; VRAM.bg_attr
    inc b
    out (IO.exram_io), a
    dec b
    res 2, h
    ret

; Gives cell HL the tile DE. Keeps HL.
badge_put_tile:
    ld a, d
    and 3
    ld d, a
    set 2, h
    in a, (IO.exram_io)
    out (c), d
    res 2, h
    cp d
    in a, (IO.exram_io)
    out (c), e
    jr nz, badge_copy_pattern
    cp e
    ret z

; Copies the pattern of tile DE to cell HL's own. Keeps HL.
badge_copy_pattern:
    push hl
    ex de, hl
    set 4, h
    badge_find_pattern()
    ex af, af'
    ex de, hl
    call badge_find_copy
    ex af, af'
    jr z, @blank
    ld de, Badge.pattern_size
    badge_out_in_bank(IO.rom2ram)
@done
    ld bc, Badge.tables_io
    pop hl
    ret
@blank
    ld b, h
    ld c, l
    ld hl, Badge.pattern_size
    call badge_fill_in_bank
    jr @done

; Gives the bank of cell HL's pattern in IYL, and its address in HL.
badge_find_copy:
    add hl, hl
    ld a, h
    add a, BadgeBank.drawn
    ld iyl, a
    ld h, Badge.window >> 12
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, hl
    ret

; The DMA's fill and copy, in bank IYL.
badge_fill_in_bank:
    badge_out_in_bank(IO.memset)
    ret
badge_copy_in_bank:
    badge_out_in_bank(IO.memcpy)
    ret

_drawTileNumberFlags:
    call badge_find_cell
    pop iy
    pop de
    ex (sp), iy         ; the palette and the flags, for the return address
    ld a, iyh
    xor iyl
    and $F8
    xor iyl
    call badge_put_attribute
    jp badge_put_tile

_tileDirect:
    call badge_find_cell
    pop iy
    pop de
    push iy
    ld a, d
    call badge_put_attribute
    ld d, 0
    jp badge_put_tile

_setTileType:
    ld d, $07
    jr badge_change_attribute
_setTilePalette:
    ld d, $F8
; Keeps the bits D of a cell's attribute, and takes the others from the last argument.
badge_change_attribute:
    call badge_find_cell
    pop iy
    dec sp
    ex (sp), iy
    set 3, h
    in a, (IO.exram_io)
    xor iyh
    and d
    xor iyh
    jp badge_put_attribute

_getTileType:
    call badge_find_cell
    set 3, h
    in a, (IO.exram_io)
    and $F8
    ret

_getTileValue:
    call badge_find_cell
    in e, (c)
    set 2, h
    in d, (c)
    ret

; ---- Along a row

_badge_fill_row:
    call badge_find_cell
    pop iy
    pop de
    ex (sp), iy         ; IYL is the attribute, and IYH the count
    push hl
    push iy
    ld a, d
    and 3
    ld d, a
@next
    out (c), e
    set 2, h
    out (c), d
    res 2, h
    ld a, iyl
    call badge_put_attribute
    inc l
    dec iyh
    jr nz, @next
    pop af              ; the count
    pop hl
    push af
    call badge_copy_pattern
    call badge_find_copy
    ex de, hl
    ld hl, Badge.pattern_size
    add hl, de
    ld b, h
    ld c, l
    pop hl
    dec h
    ld l, Badge.pattern_size
    xor a
    out (IO.calculation), a
    jp badge_copy_in_bank   ; an overlapping copy repeats the first pattern

_badge_write_row:
    call badge_find_cell
    exx
    pop bc
    pop hl              ; the text
    pop de              ; the tile of code 0
    push bc
@next
    ld a, (hl++)
    or a
    ret z
    push de
    exx
    pop de
    add a, e
    ld e, a
    adc a, d
    sub e
    ld d, a
    call badge_put_tile
    ld a, l             ; the next column, wrapping within the row
    inc a
    xor l
    and $1F
    xor l
    ld l, a
    exx
    jr @next

; ---- Loading patterns

; Takes the count from the stack into IY, as two counters of a nested loop, and points HL and BC at the tables.
#macro badge_begin_map() {
    pop iy
    ex (sp), iy
    dec iy
    inc iyl
    inc iyh
    set 4, h
    ld bc, Badge.tables_io
    xor a
}

; Gives tile HL the place DE and the reach A, and steps back to the tile before.
#macro badge_map_tile() {
    out (c), e
    set 2, h
    out (c), d
    set 3, h
    out (IO.exram_io), a
    res 3, h
    res 2, h
    dec hl
}

_badge_map_run:
    badge_begin_map()
@next
    badge_map_tile()
    dec de
    cp 255
    adc a, 0
    dec iyl
    jp nz, @next
    dec iyh
    jp nz, @next
    ret

_badge_map_same:
    badge_begin_map()
@next
    badge_map_tile()
    dec iyl
    jp nz, @next
    dec iyh
    jp nz, @next
    ret

; Ends the run of the tiles before tile HL, and renews the cells that show one of the DE tiles from there on.
_badge_end_load:
    push hl
    push de
    ld a, h
    or BadgeTable.reach >> 8
    ld h, a
    ld bc, Badge.tables_io
    ld e, 0
@shorten
    dec hl
    bit 2, h            ; it is clear before tile 0
    jr z, @search
    in d, (c)
    ld a, e
    cp d
    jr nc, @search
    out (c), e
    inc e
    jr @shorten

    ; Most cells are ruled out by one byte of their tile: less E, plus D, it carries. It is the low byte if the
    ; count is under 256, and otherwise the high.
@search
    exx
    pop de              ; the count
    pop bc              ; the start
    ld hl, BadgeTable.tile_low
    push hl
    ld a, d
    or a
    ld l, c
    ld a, e
    jr z, @chosen
    ld hl, BadgeTable.tile_high
    ex (sp), hl
    ld hl, 255
    add hl, de
    add hl, bc
    ld a, h
    sub b
    ld l, b
@chosen
    neg
    ld h, a
    push hl
    exx
    pop de
    pop hl
@cell
    in a, (IO.exram_io)
    sub e
    add a, d
    jr nc, @candidate
@next_cell
    inc l
    jp nz, @cell
    inc h
    ld a, h
    and 3
    jr nz, @cell
    ret
@candidate
    push hl
    push de
    set 2, h
    in d, (c)
    res 2, h
    in e, (c)
    push de
    exx
    pop hl
    sbc hl, bc          ; the carry is clear
    or a
    sbc hl, de
    exx
    call c, badge_copy_pattern
    pop de
    pop hl
    jp @next_cell
