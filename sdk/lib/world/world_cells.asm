; Draws a world's cells a line at a time, and counts the palettes that they use. These loops are most of a frame.
;
; Drawing touches no video memory. It writes attributes and palettes to their shadows, and lists runs of cells
; whose patterns stream_copy_patterns takes straight from ROM in the vertical blank.
; No address above $1FFF goes to IO.exram_io, since the original does not mask it.
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

; B, HL = the extra RAM bank and the address of the cell at x = HL, y = DE. Keeps D.
stream_locate:
    ld a, e
    rla
    ld a, d
    rla
    and 31
    ld c, a
    ld a, h
    rlca
    rlca
    rlca
    and 7
    ld b, a
    add hl, hl
    add hl, hl
    ld a, h
    and $7E
    ld e, a
    ld a, d
    rrca
    rrca
    rrca
    rrca
    and 15
    ld hl, (WorldState.header.blocks_across)
    ld h, a
    xor a
    out (IO.calculation), a
    ld a, l
    add a, b
    add a, WorldBank.cells
    ld b, a
    ld h, c
    ld l, e
    ret

; DE = the address of the attribute of the cell at x = HL, y = DE. Keeps BC and HL.
stream_find_attribute:
    ld a, e
    rla
    ld a, d
    rla
    rrca
    rrca
    rrca
    ld d, a
    ld a, l
    rla
    ld a, h
    rla
    xor d
    and 31
    xor d
    ld e, a
    ld a, d
    and 3
    or WorldShadow.attributes >> 8
    ld d, a
    ret

_world_solid:
world_solid:
    ld bc, (WorldState.header.last_point.y)
    ld a, c
    sub e
    ld a, b
    sbc a, d
    jr c, @answer
    ld bc, (WorldState.header.last_point.x)
    ld a, c
    sub l
    ld a, b
    sbc a, h
    jr c, @answer
    call stream_locate
    inc l
    in a, (IO.exram_io)
    rla
@answer
    sbc a, a
    and 1
    ret

; ---- Cells that leave

#macro stream_give_palette() {
    ld a, (de)
    or c
    ld l, a
    dec (hl)
}

; The window's row at y = HL.
stream_release_row:
    ex de, hl
    ld hl, (WorldState.window.x)
    ld a, STREAM_WINDOW_COLUMNS
; A cells to the right from x = HL, y = DE.
stream_release_cells:
    ld b, a
    call stream_find_attribute
    ld h, WorldSlots >> 8
    ld c, offset(WorldSlots.upper_counts)
    ld a, e
    or $E0
    add a, b                    ; how many wrap round
    jr nc, @cell
    jr z, @cell
    push af
    neg
    add a, b
    ld b, a
    call @cell
    ld a, e
    sub 32
    ld e, a
    pop bc
    ld c, offset(WorldSlots.upper_counts)
@cell
    stream_give_palette()
    inc e
    djnz @cell
    ret

; The window's column at x = HL.
stream_release_column:
    ld de, (WorldState.window.y)
    call stream_find_attribute
    ld h, WorldSlots >> 8
    ld bc, STREAM_WINDOW_ROWS << 8 | offset(WorldSlots.upper_counts)
@cell
    stream_give_palette()
    ld a, e
    add a, 32
    ld e, a
    jr c, @band
    djnz @cell
    ret
@band
    inc d
    res 2, d
    djnz @cell
    ret

; ---- Cells that enter

; IYL = the place of slot 0's count, in the band of the attribute at DE.
#macro stream_find_band() {
    ld a, d
    rrca
    rrca
    and $80
    or offset(WorldSlots.upper_counts)
    bit 0, d
    jr z, @even
    or $10
@even
    ld iyl, a
}

; Begins a line at x = HL, y = DE. Then B, HL is its first cell, DE' that cell's attribute, and B' the bank of the
; table of slots.
stream_begin_line:
    push de
    call stream_find_attribute
    stream_find_band()
    ld b, WorldBank.slots
    push hl
    exx
    pop hl
    pop de
    jp stream_locate

; Lists a run of C cells from the one at B, HL. A says whether it is a column.
#macro stream_list_run() {
    ex de, hl
    ld hl, (WorldState.last_run)
    ld (hl), c
    inc l
    ld (hl), a
    inc l
    ld (hl), b
    inc l
    ld (hl), e
    inc l
    ld (hl), d
    inc l
    ld (hl), 0
    ld (WorldState.last_run), hl
    ex de, hl
}

; Counts the palette of the cell at B, HL and writes its attribute. It ends in the alternate registers, with
; one added to L.
#macro stream_take_palette() {
    in a, (IO.exram_io)
    inc l
    ex af, af'
    in a, (IO.exram_io)
    exx
    ld c, a
    and $1F
    ld h, a
    ex af, af'
    ld l, a
    in a, (IO.exram_io)
    add a, iyl
    call c, stream_load_palette
    ld l, a
    ld a, c
    or $9F                      ; all but the mirroring
    and l
    ld (de), a
    ld h, WorldSlots >> 8
    inc (hl)
}

; The window's row at y = HL.
stream_draw_row:
    ex de, hl
    ld hl, (WorldState.window.x)
    ld a, STREAM_WINDOW_COLUMNS
; A cells to the right from x = HL, y = DE.
stream_draw_cells:
    ld iyh, a
    call stream_begin_line
    ld a, l
    rrca
    or $E0
    add a, iyh                  ; how many wrap round
    ld c, iyh
    jr nc, @run
    jr z, @run
    ld iyh, a
    neg
    add a, c
    ld c, a
    call @run
    exx
    ld a, e
    sub 32
    ld e, a
    exx
    ld c, iyh
    bit 7, l
    jr z, @run
    ld l, 0                     ; in the next block
    inc b
@run
    xor a
    stream_list_run()
@cell
    stream_take_palette()
    inc e
    exx
    inc l
    dec c
    jp nz, @cell
    ret

; Moves B, HL to the top of the block below, if H has passed the last row.
#macro stream_follow_column() {
    bit 5, h
    jr z, @same
    ld h, 0
    ld a, (WorldState.header.blocks_across)
    add a, b
    ld b, a
@same
}

; The window's column at x = HL.
stream_draw_column:
    ld de, (WorldState.window.y)
    call stream_begin_line
    ld c, STREAM_WINDOW_ROWS
    ld a, 1
    stream_list_run()
@cell
    stream_take_palette()
    ld a, e
    add a, 32
    ld e, a
    jr c, @band
    exx
    inc h
@next
    dec l
    dec c
    jp nz, @cell
    ret
@band
    inc d
    res 2, d
    stream_find_band()
    exx
    inc h
    stream_follow_column()
    jp @next

; Gives palette HL a slot, and returns the place of its count in A. A palette stays in its slot until another
; needs it. Keeps BC and DE.
stream_load_palette:
    push bc
    push de
    ex de, hl
    ld hl, (WorldState.last_slot)
    ld b, 16
@try
    inc l
    bit 4, l
    jr nz, @wrap
@test
    ld c, l
    ld a, (hl)
    set 7, l
    or (hl)
    set 4, l
    or (hl)
    res 7, l
    or (hl)
    jr nz, @in_use
@take
    res 6, l                    ; its bank and then its place, old for new
    ld b, (hl)
    ld (hl), d
    res 4, l
    ld a, (hl)
    ld (hl), e
    ld h, b
    ld l, a
    ld b, WorldBank.slots
    ld a, STREAM_NONE
    out (IO.exram_io), a
    ex de, hl
    ld a, c
    ld (WorldState.last_slot), a
    and 15
    out (IO.exram_io), a
    ld b, l
    ld c, l
    ld e, h
    add a, a
    add a, a
    add a, a
    add a, a
    ld l, a
    ld h, WorldPages.palettes >> 9
    add hl, hl
    ld a, (WorldState.header.palette_bank)
    add a, e
    ld de, 32
    out (IO.rom2ram), a
    pop de
    pop bc
    ld a, (WorldState.last_slot)
    or iyl
    ret
@wrap
    ld a, (WorldState.header.map_slot)
    or offset(WorldSlots.upper_counts)
    ld l, a
    jr @test
@in_use
    ld l, c
    djnz @try
    ld a, (WorldState.faults)
    inc a
    ld (WorldState.faults), a
    set 4, l
    jr @take

; ---- The vertical blank

; Copies the pattern of the cell at B, HL to HL'. It ends in the alternate registers, with one added to L.
#macro stream_copy_pattern() {
    in a, (IO.exram_io)
    inc l
    ex af, af'
    in a, (IO.exram_io)
    exx
    ld b, a
    ld c, a
    ex af, af'
    out (IO.rom2ram), a
}

stream_copy_patterns:
    ld de, 32
    exx
    ld de, WorldRuns
@run
    ex de, hl
    ld a, (hl)
    or a
    ret z
    ld c, a
    inc l
    ld a, (hl)
    ld iyl, a
    inc l
    ld b, (hl)
    inc l
    ld e, (hl)
    inc l
    ld d, (hl)
    inc l
    ex de, hl                   ; DE keeps the next run
    ld a, l
    rrca
    and 31
    or $A0
    ex af, af'
    ld a, h
    exx
    rrca
    rrca
    rrca
    ld b, a
    and $E0
    ld l, a
    ex af, af'
    ld h, a
    ld a, (WorldState.bands)
    xor b
    and ~3
    xor b
    out (IO.ram_bank), a
    exx
    set 7, l                    ; the cell's second half
    dec iyl
    jr z, @down
@across
    stream_copy_pattern()
    inc h
    exx
    inc l
    dec c
    jp nz, @across
    jp @run
@down
    stream_copy_pattern()
    ld a, l
    add a, e
    ld l, a
    exx
    inc h
    jr c, @band
@next
    dec l
    dec c
    jp nz, @down
    jp @run
@band
    in a, (IO.ram_bank)
    inc a
    and ~4
    out (IO.ram_bank), a
    stream_follow_column()
    jp @next
