; The routines behind asset_helpers.inc, which says what each does. An asset's value is the offset of its entry
; in a directory, which the build puts at the start of bank 4. All is read by DMA, so no bank is switched and no
; RAM is kept.
; SPDX-License-Identifier: MIT-0
#ifdef ASSET_HELPERS_WANTED

; An entry describes a table, whose rows fill one bank after another.
struct AssetEntry {
    bank            ds.b 1
    start           ds.w 1
    row_size        ds.w 1
    rows_per_bank   ds.b 1
    columns         ds.w 1  ; for a picture, the furthest x and y; for palettes, their address
    rows            ds.w 1
    pattern_bank    ds.b 1
    mode            ds.b 1  ; for tiles, their attribute; for an animation, whether it loops
    cell_width      ds.b 1
    cell_height     ds.b 1
    palettes        ds.w 1
    layer           ds.b 1  ; not in ROM: 0 for BG, 1 for FG
}

enum AssetPicture {
    small
    in_strips
    large
    in_pages
}

; The operations of IO.calculation on HL and C.
enum AssetSum {
    times = $80
    quotient
    remainder
}

; Points IX at a copy of asset HL's entry on the stack, with A as its layer. Keeps BC and DE.
; The routine ends by jumping to asset_close.
#macro asset_open() {
    push ix
    ld ix, -sizeof(AssetEntry)
    add ix, sp
    ld sp, ix
    call asset_read_entry
}

asset_close:
    ld ix, sizeof(AssetEntry)
    add ix, sp
    ld sp, ix
    pop ix
    ret

asset_read_entry:
    ld (ix + AssetEntry.layer), a
    push bc
    push de
    call asset_locate
    push ix
    pop hl
    ld de, AssetEntry.layer
    out (IO.rom2ram), a
    pop de
    pop bc
    ret

; A, BC = the bank and the offset of the directory's byte HL.
asset_locate:
    ld b, h
    ld c, l
    ld a, h
    rlca
    rlca
    rlca
    and 7
    add a, 4
    ret

; A, BC = the bank and the offset of byte DE in the table's row HL. Keeps DE.
asset_find_row:
    ld c, (ix + AssetEntry.rows_per_bank)
    push hl
    ld a, AssetSum.remainder
    out (IO.calculation), a
    ex (sp), hl
    ld a, AssetSum.quotient
    out (IO.calculation), a
    pop bc
    ld b, l
    ld hl, (ix + AssetEntry.row_size)
    ld a, AssetSum.times
    out (IO.calculation), a
    ld a, b
    ld bc, (ix + AssetEntry.start)
    add hl, bc
    add hl, de
    ld b, h
    ld c, l
    add a, (ix + AssetEntry.bank)
    ret

; Copies the table's first row to HL.
asset_copy_row:
    ld a, (ix + AssetEntry.bank)
    ld bc, (ix + AssetEntry.start)
    ld de, (ix + AssetEntry.row_size)
    out (IO.rom2ram), a
    ret

; ---- Palettes

load_assets_sub:
    ld hl, 0
load_scene_sub:
    asset_open()
    ld hl, (ix + AssetEntry.columns)
    call asset_copy_row
    call asset_load_palettes
    jp asset_close

asset_load_palettes:
    ld hl, (ix + AssetEntry.palettes)
    ld a, h
    or l
    jr nz, load_scene_sub
    ret

; ---- Layers. Each pair of routines goes on with the layer in A.

; HL = the name table of layer A.
asset_name_table:
    add a, a
    add a, a
    add a, a
    add a, VRAM.bg_name / 256
    ld h, a
    ld l, 0
    ret

; Gives layer A the patterns of bank B, in the 1024-pattern mode if C is $FF.
asset_set_patterns:
    ld hl, VRAM.bgDPM
    ld e, a
    ld d, 0
    add hl, de
    ld (hl), b
    inc e                   ; the layer's bit
    ld hl, VRAM.mode1024
    ld a, (hl)
    xor c
    and e
    xor (hl)
    ld (hl), a
    ret

; Scrolls layer A to E, C.
asset_set_scroll:
    add a, a
    add a, VRAM.bgSX & 255
    ld l, a
    ld h, VRAM.bgSX / 256
    ld (hl), e
    inc l
    ld (hl), c
    ret

; HL = signed DE, brought within 0 to HL.
asset_clamp:
    bit 7, d
    jr z, @positive
    ld hl, 0
    ret
@positive
    or a
    sbc hl, de
    add hl, de
    ret c
    ex de, hl
    ret

show_bg_sub:
    xor a
    jr asset_show
show_fg_sub:
    ld a, 1
asset_show:
    asset_open()
    call asset_load_palettes
    ld c, 0
    ld a, (ix + AssetEntry.mode)
    cp AssetPicture.in_strips
    jr nz, @patterns
    dec c
@patterns
    ld b, (ix + AssetEntry.pattern_bank)
    ld a, (ix + AssetEntry.layer)
    call asset_set_patterns
    ld a, (ix + AssetEntry.layer)
    call asset_name_table
    ld a, (ix + AssetEntry.mode)
    cp AssetPicture.large
    call c, asset_copy_row
    ld de, 0
    ld bc, 0
    jr opened@asset_scroll

scroll_bg_sub:
    xor a
    jr asset_scroll
scroll_fg_sub:
    ld a, 1
asset_scroll:
    asset_open()
@opened
    ld a, (ix + AssetEntry.mode)
    cp AssetPicture.in_pages
    jr z, asset_scroll_page
    cp AssetPicture.large
    call z, asset_redraw
    ld a, (ix + AssetEntry.layer)
    call asset_set_scroll
    jp asset_close

; The pages' entries begin at "start". They lie "rows_per_bank" side by side, "cell_width" pixels apart.
asset_scroll_page:
    push bc
    ld hl, (ix + AssetEntry.columns)
    call @divide
    pop de
    push hl
    push bc
    ld hl, (ix + AssetEntry.rows)
    call @divide
    ex de, hl
    ld l, b
    ld h, 0
    ld c, (ix + AssetEntry.rows_per_bank)
    ld a, AssetSum.times
    out (IO.calculation), a
    pop af
    add hl, a
    ld c, AssetEntry.layer  ; the size of an entry in ROM
    ld a, AssetSum.times
    out (IO.calculation), a
    ld bc, (ix + AssetEntry.start)
    add hl, bc
    ld b, d
    ld c, e
    pop de
    ld a, (ix + AssetEntry.layer)
    call asset_scroll
    jp asset_close
@divide                     ; for DE within 0 to HL: B = the page, HL = the pixel in it
    call asset_clamp
    ld c, (ix + AssetEntry.cell_width)
    push hl
    ld a, AssetSum.quotient
    out (IO.calculation), a
    ld b, l
    pop hl
    ld a, AssetSum.remainder
    out (IO.calculation), a
    ret

; Fills the layer with the cells round x = DE, y = BC of a large picture. E, C = what is left to scroll.
asset_redraw:
    push bc
    push de
    ld a, (ix + AssetEntry.layer)
    ld b, (ix + AssetEntry.pattern_bank)
    ld c, 0
    call asset_set_patterns
    pop de
    pop bc
    ld hl, (ix + AssetEntry.columns)
    call asset_clamp
    ld a, l
    and 7
    push af
    call @to_cells
    push hl
    ld d, b
    ld e, c
    ld hl, (ix + AssetEntry.rows)
    call asset_clamp
    pop de
    pop bc
    ld a, l
    and 7
    ld c, a
    push bc
    call @to_cells
    ld (ix + AssetEntry.rows), hl
    ld (ix + AssetEntry.columns), de
    ld a, (ix + AssetEntry.layer)
    call asset_name_table
    ld l, 32 + 1
    ld b, 24 + 1
@row
    push bc
    push hl
    ld hl, (ix + AssetEntry.rows)
    inc hl
    ld (ix + AssetEntry.rows), hl
    dec hl
    ld de, (ix + AssetEntry.columns)
    call asset_find_row
    pop hl
    push hl
    ld de, 31
    out (IO.rom2ram), a
    ld hl, (ix + AssetEntry.row_size)
    srl h                   ; the second half of a row is its attributes
    rr l
    add hl, bc
    ld b, h
    ld c, l
    pop hl
    set 2, h
    out (IO.rom2ram), a
    res 2, h
    inc e
    add hl, de
    pop bc
    djnz @row
    pop bc
    ld e, b
    ret
@to_cells
    srl h
    rr l
    srl h
    rr l
    srl h
    rr l
    ret

clear_bg_sub:
    xor a
    jr asset_clear
clear_fg_sub:
    ld a, 1
asset_clear:
    ld e, a
    call asset_name_table
    ld b, h
    ld c, l
    ld hl, 2 * sizeof(VRAM.bg_name)
    xor a
    out (IO.memset), a
    ld a, e
    push af
    ld bc, 0
    call asset_set_patterns
    pop af
    ld e, c
    jp asset_set_scroll

; These leave the tiles' attribute in A.
use_tiles_bg_sub:
    xor a
    jr asset_use_tiles
use_tiles_fg_sub:
    ld a, 1
asset_use_tiles:
    asset_open()
    call asset_load_palettes
    ld a, (ix + AssetEntry.layer)
    ld b, (ix + AssetEntry.pattern_bank)
    ld c, 0
    call asset_set_patterns
    ld a, (ix + AssetEntry.mode)
    jp asset_close

print_bg_sub:
    xor a
    jr asset_print
print_fg_sub:
    ld a, 1
asset_print:
    push de
    push af
    push bc
    call asset_use_tiles
    pop de                  ; the column and the row
    ld c, a
    pop af
    call asset_name_table
    ld a, e
    inc a
    rrca                    ; 32 cells a row
    rrca
    rrca
    ld e, a
    and 3
    or h
    ld h, a
    ld a, e
    and $E0
    ld b, a                 ; the row's first cell
    ld l, d
    pop de
@next
    ld a, l
    inc a
    and 31
    or b
    ld l, a
    ld a, (de++)
    or a
    ret z
    ld (hl), a
    set 2, h
    ld (hl), c
    res 2, h
    jr @next

; ---- Sprites

; HL = sprite A of OAM.
asset_oam:
    ld l, a
    ld h, VRAM.oam / 256 / 8
    add hl, hl
    add hl, hl
    add hl, hl
    ret

; A frame's entry is a sprite as OAM has it, with the frame's padding in place of x and y.
draw_sprite_sub:
    push af
    push de
    push bc
    ex de, hl
    call asset_oam
    push hl
    ld a, ixl
    ld l, a
    ld h, 0
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, de
    call asset_locate
    pop hl
    ld de, sizeof(OAM)
    out (IO.rom2ram), a
    pop de
    ld a, ixh
    and FLIP_Y
    call @place
    ld b, d
    ld c, e
    pop de
    ld a, ixh
    and FLIP_X
    call @place
    inc l
    ld a, ixh
    xor (hl)
    ld (hl), a
    pop af
    ld l, a
    ld h, 0
    add hl, hl
    add hl, hl
    ld a, h
    add a, VRAM.oam16 / 256
    ld h, a
    ld (hl++), c
    ld (hl++), b
    ld (hl++), e
    ld (hl), d
    ret
@place                      ; adds the hardware's 8 to DE, less the padding at HL if NZ, and stores it there
    ld a, 8
    jr z, @add
    sub (hl)
@add
    add a, e
    ld e, a
    ld (hl++), a
    ret nc
    inc d
    ret

hide_sprite_sub:
    call asset_oam
    inc l
    inc l
    inc l
    ld (hl), 0
    ret

frame_at_sub:
    asset_open()
    ld hl, (ix + AssetEntry.row_size)
    bit 0, (ix + AssetEntry.mode)
    jr nz, @loops
    dec hl
    or a
    sbc hl, de
    add hl, de
    jr c, @read
    ex de, hl
    jr @read
@loops                      ; HL = DE modulo HL, a bit at a time
    ld b, h
    ld c, l
    ld hl, 0
    ld a, 16
@bit
    sla e
    rl d
    adc hl, hl
    sbc hl, bc
    jr nc, @fits
    add hl, bc
@fits
    dec a
    jr nz, @bit
@read
    ex de, hl
    ld hl, 0
    call asset_read_word
    ld a, l
    jp asset_close

; ---- Tables

; HL = the word at byte DE of the table's row HL.
asset_read_word:
    call asset_find_row
    push hl
    ld hl, 0
    add hl, sp
    ld de, 2
    out (IO.rom2ram), a
    pop hl
    ret

tile_at_sub:
    asset_open()
    push bc
    ex de, hl
    ld c, (ix + AssetEntry.cell_width)
    ld a, AssetSum.quotient
    out (IO.calculation), a
    ex (sp), hl
    ld c, (ix + AssetEntry.cell_height)
    out (IO.calculation), a
    ex de, hl
    pop hl
    ld bc, (ix + AssetEntry.columns)
    call @is_below
    ex de, hl
    ld bc, (ix + AssetEntry.rows)
    call c, @is_below
    jr nc, @outside
    sla e
    rl d
    call asset_read_word
    jp asset_close
@outside
    ld hl, 0
    jp asset_close
@is_below                   ; carry if HL is less than BC
    or a
    sbc hl, bc
    add hl, bc
    ret

read_object_sub:
    asset_open()
    push de
    ld h, b
    ld l, c
    ld de, 0
    call asset_find_row
    pop hl
    ld de, (ix + AssetEntry.row_size)
    out (IO.rom2ram), a
    jp asset_close

read_data_sub:
    asset_open()
    ld hl, (ix + AssetEntry.start)
    add hl, bc
    call asset_locate
    sub 4
    add a, (ix + AssetEntry.bank)
    ld hl, (ix + sizeof(AssetEntry))    ; the caller's IX
@next
    out (IO.rom2ram), a     ; it stops at the end of the bank
    inc a
    push af
    ld a, b                 ; BC = the bytes from BC to the end of the bank, negated
    or $E0
    ld b, a
    or a
    sbc hl, bc
    ex de, hl
    add hl, bc
    ex de, hl
    pop bc
    ld a, b
    ld bc, 0
    jr c, @next
    jp asset_close

#endif
