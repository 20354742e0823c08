; Changes a world's cells, if that cannot make a screen run out of palettes.
;
; The converter proved that every window fits. Windows are grouped in regions of 32 x 32, by their top left
; cells, and each region has room for as many further palettes as its fullest window leaves slots. A cell may
; have the palette that it was drawn with, that of its change, or one that is admitted to all the regions that can see it.
; A region is 32 bytes: how many palettes it has admitted, how many it may, and those.
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

#define STREAM_JOURNAL WorldPages.scratch            ; the regions that this change has added to

struct WorldRead STREAM_RAM + $B00 {                 ; in the scratch too
    new             WorldCell 1
    drawn           WorldCell 1
    block           WorldCopy 1     ; from here on, a CHANGE_'s entry in the asset directory
    cell_bank       ds.b 1          ; of its world
    cells           WorldTable 1
}

; Reads the entry of change HL, and sets Z if that is of this world.
stream_read_change:
    ld b, h
    ld c, l
    ld de, sizeof(WorldRead) - offset(WorldRead.block)
    ld hl, WorldRead.block
    stream_read_directory()
    ld a, (WorldState.header.cell_bank)
    ld hl, WorldRead.cell_bank
    cp (hl)
    ret

; The build has counted the palettes of changes in every window, so there is nothing to prove.
_world_change:
world_change:
    call stream_read_change
    ret nz
    ld bc, WorldState.copy
    ld de, WorldRead.block
    ld hl, sizeof(WorldCopy)
    out (IO.memcpy), a
    ld iy, @cell
    call stream_each_cell
    jp stream_draw_change
@cell
    push de
    push hl
    ld a, (WorldRead.cells.bank)
    ld bc, (WorldRead.cells.start)
    ld de, sizeof(WorldCell)
    ld hl, WorldRead.new
    out (IO.rom2ram), a
    ex de, hl
    add hl, bc
    ld (WorldRead.cells.start), hl
    pop hl
    pop de
    jp stream_write_cell

_world_restore:
world_restore:
    call stream_read_change
    ret nz
    ld hl, WorldRead.block
    jr world_copy

_world_copy:
    pop bc
    push de                     ; with the arguments on the stack, these make a WorldCopy
    push hl
    ld hl, 0
    add hl, sp
    push bc
    call world_copy
    pop bc
    ld hl, sizeof(WorldCopy)
    add hl, sp
    ld sp, hl
    push bc
    ret

world_copy:
    ex de, hl
    ld bc, WorldState.copy
    ld hl, sizeof(WorldCopy)
    out (IO.memcpy), a
    ld hl, WorldState.copy.to
    call stream_check_block
    jr c, @refused
    call stream_check_block
    jr c, @refused
    xor a
    ld (WorldState.journal_size), a
    ld iy, stream_admit_cell
    call stream_each_cell
    jr c, @take_back
    ld iy, stream_write_cell
    call stream_each_cell
    call stream_draw_change
    xor a
    inc a
    ret
@take_back
    ld a, (WorldState.journal_size)
    ld e, a
    ld d, STREAM_JOURNAL >> 8
@entry
    ld a, e
    or a
    ret z
    dec e
    ld a, (de)
    call stream_find_region
    in a, (IO.exram_io)
    dec a
    out (IO.exram_io), a
    jr @entry
@refused
    xor a
    ret

; Moves the point at HL to its cell's corner, and HL past it. Sets the carry flag if the block from there is
; empty or leaves the world.
stream_check_block:
    ld a, (WorldState.copy.columns)
    ld bc, (WorldState.header.last_point.x)
    call @side
    ret c
    ld a, (WorldState.copy.rows)
    ld bc, (WorldState.header.last_point.y)
@side
    sub 1
    ret c
    ld d, a
    ld e, 0
    srl d
    rr e
    ld a, (hl)
    and -STREAM_CELL
    ld (hl), a
    inc hl
    add a, e
    ld e, a
    ld a, (hl)
    inc hl
    adc a, d
    ret c
    ld d, a
    ld a, c
    sub e
    ld a, b
    sbc a, d
    ret

; Calls IY for each cell of the change, with HL = x, DE = y, and the new cell at WorldRead.new, until it sets
; the carry flag.
stream_each_cell:
    ld de, 0
    ld a, (WorldState.copy.rows)
    ld c, a
@row
    ld hl, 0
    ld a, (WorldState.copy.columns)
    ld b, a
@cell
    push bc
    push de
    push hl
    call @visit
    pop hl
    pop de
    pop bc
    ret c
    push bc
    ld bc, STREAM_CELL
    add hl, bc
    pop bc
    djnz @cell
    ld hl, STREAM_CELL
    add hl, de
    ex de, hl
    dec c
    jr nz, @row
    ret
@visit
    push de
    push hl
    ld bc, (WorldState.copy.from.x)
    add hl, bc
    ex de, hl
    ld bc, (WorldState.copy.from.y)
    add hl, bc
    ex de, hl
    call stream_locate
    ld de, WorldRead.new
    call stream_read_cell
    pop hl
    pop de
    ld bc, (WorldState.copy.to.x)
    add hl, bc
    ex de, hl
    ld bc, (WorldState.copy.to.y)
    add hl, bc
    ex de, hl
    jp (iy)

; Copies the cell at B, HL to DE, as ROM has it.
stream_read_cell:
    ld a, (WorldState.header.cell_bank)
    add a, b
    sub WorldBank.cells
    ld b, h
    ld c, l
    ex de, hl
    ld de, 2
    out (IO.rom2ram), a
    add hl, de
    set 7, c
    out (IO.rom2ram), a
    ret

stream_write_cell:
    call stream_locate
    ld c, IO.exram_io
    ld de, (WorldRead.new.palette_place)
    out (c), e
    inc l
    out (c), d
    ld de, (WorldRead.new.pattern_bank)
    set 7, l
    out (c), d
    dec l
    out (c), e
    or a
    ret

; ---- The proof

stream_admit_cell:
    push de
    push hl
    call stream_locate
    ld de, WorldRead.drawn
    call stream_read_cell
    ld bc, (WorldRead.new)
    ld hl, (WorldRead.drawn)
    ld a, b
    xor h
    and $1F
    ld h, a
    ld a, c
    xor l
    or h
    pop hl
    pop de
    ret z
    ld bc, (STREAM_WINDOW_COLUMNS - 1) * STREAM_CELL
    call @regions
    ex de, hl
    ld bc, (STREAM_WINDOW_ROWS - 1) * STREAM_CELL
    call @regions
    ld a, h
    ld c, d
    call @admit
    ret c
    ld a, h
    ld c, e
    call @admit
    ret c
    ld a, l
    ld c, d
    call @admit
    ret c
    ld a, l
    ld c, e
@admit                          ; to the region in row A and column C, which are in their top four bits
    push de
    push hl
    rrc c
    rrc c
    rrc c
    rrc c
    or c
    call stream_admit_palette
    pop hl
    pop de
    ret
@regions                        ; H and L = those of position HL, and of the one BC before it
    ld a, h
    and $F0
    sbc hl, bc
    jr nc, @within
    ld h, 0
@within
    ld l, a
    ld a, h
    and $F0
    ld h, a
    ret

; B, HL = region A.
stream_find_region:
    ld l, a
    ld h, 0
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, hl
    ld b, WorldBank.regions
    ret

; Admits the new cell's palette to region A, or sets the carry flag.
stream_admit_palette:
    ld hl, (WorldState.journal_size)
    ld h, STREAM_JOURNAL >> 8
    ld (hl), a
    call stream_find_region
    ld de, (WorldRead.new)
    ld a, d
    and $1F
    ld d, a
    in a, (IO.exram_io)
    ld c, a
    inc c
    inc l
@known
    dec c
    jr z, @new
    inc l
    in a, (IO.exram_io)
    inc l
    cp e
    jr nz, @known
    in a, (IO.exram_io)
    cp d
    jr nz, @known
    ret
@new
    push hl
    ld a, l
    and $E0
    ld l, a
    in a, (IO.exram_io)
    inc a
    ld c, a
    inc l
    in a, (IO.exram_io)
    cp c
    jr c, @full
    ld a, (WorldState.journal_size)
    add a, 1
    jr c, @full
    ld (WorldState.journal_size), a
    dec l
    ld a, c
    out (IO.exram_io), a
    pop hl
    inc l
    ld a, e
    out (IO.exram_io), a
    inc l
    ld a, d
    out (IO.exram_io), a
    ret
@full
    pop hl
    ret

; ---- The part that is in the window

; Draws it again; or the whole window, if the frame's budget does not run to it.
stream_draw_change:
    ld a, (WorldState.redraw)
    or a
    ret nz
    ld hl, (WorldState.copy.to.x)
    ld de, (WorldState.window.x)
    ld a, (WorldState.copy.columns)
    ld c, STREAM_WINDOW_COLUMNS
    call stream_clip
    ret c
    ld (WorldState.copy.to.x), hl
    ld (WorldState.copy.columns), a
    ld hl, (WorldState.copy.to.y)
    ld de, (WorldState.window.y)
    ld a, (WorldState.copy.rows)
    ld c, STREAM_WINDOW_ROWS
    call stream_clip
    ret c
    ld b, a
    ex de, hl
@row
    ld a, (WorldState.copy.columns)
    add a, 5                    ; for two runs
    call stream_spend
    jr c, @too_much
    push bc
    push de
    ld hl, (WorldState.copy.to.x)
    ld a, (WorldState.copy.columns)
    call stream_release_cells
    pop de
    push de
    ld hl, (WorldState.copy.to.x)
    ld a, (WorldState.copy.columns)
    call stream_draw_cells
    pop hl
    ld de, STREAM_CELL
    add hl, de
    ex de, hl
    pop bc
    djnz @row
    ret
@too_much
    ld (WorldState.redraw), a   ; A has borrowed, so it is not 0
    ret

; Cuts the A cells from position HL to the C cells from DE. Sets the carry flag if none are left.
stream_clip:
    ld b, a
    or a
    sbc hl, de
    jr c, @before
    push hl
    add hl, hl                  ; H = the cells between
    ld a, c
    dec a
    jr c, @beyond
    sub h
@beyond
    pop hl
    ret c
    add hl, de
    inc a
    jr @least
@before
    ld a, h
    rla                         ; it is 256 cells or more before unless this carries
    ccf
    ret c
    add hl, hl
    ld a, b
    dec a
    add a, h
    ccf
    ret c
    inc a
    ld b, a
    ld a, c
    ex de, hl
@least
    cp b
    jr c, @cut
    ld a, b
@cut
    or a
    ret
