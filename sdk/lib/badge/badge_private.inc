; How the badge library uses the console.
;
; Patterns stay in ROM, and a table says where each of the 1,024 is. A sprite names its ROM bank, so it needs no
; more. BG can reach only 512 patterns of ROM, so it draws from extra RAM, where every cell has a copy of its own
; pattern. Four rows of cells, a band, fill the first half of a bank, and the line interrupt selects the bank.
; The second half of each holds the frame's cut tiles: copies of those that cross the sprite window's edge, with
; the pixels outside it made clear.
;
; Calls write only to banks that are not on show. badgeShow copies those by DMA, in the vertical blank.
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"

enum BadgeBank {
    cuts = 237          ; its second half
    tables
    video               ; a copy of video memory, up to the end of the palettes
    drawn               ; 8 bands
    shown = 248         ; 8 bands
}

; Each table has a byte for every cell or tile, so bits 2 to 4 of an address's high byte choose among them.
struct BadgeTable {
    tile_low    ds.b 1024   ; by cell
    tile_high   ds.b 1024
    attribute   ds.b 1024   ; the flags and the palette
    unused      ds.b 1024
    pattern     ds.b 1024   ; by tile: its place in ROM. Bank 0 means that it is blank.
    rom_bank    ds.b 1024
    unused_too  ds.b 1024
    reach       ds.b 1024   ; how many of the next tiles follow it in ROM, up to 255
}

enum Badge {
    window = $A000          ; where the selected bank of extra RAM is
    cuts = $B000
    first_cut = 128         ; as a pattern's number
    border = 255            ; the pattern that FG surrounds the view with
    video_size = $1A00
    pattern_size = 32
    batch = 8               ; cut tiles that go to their bank together
    list_size = 4 * 26      ; of the changes: one more than the view has rows, and the end
    tables_io = BadgeBank.tables << 8 | IO.exram_io     ; for BC: then "in r, (c)" reads that bank at HL
    video_io = BadgeBank.video << 8 | IO.exram_io
}

enum BadgeFlip {            ; in an attribute
    x = $40
    y = $20
}

; Does "out (port), a" with bank IYL of extra RAM selected, unseen. A line is drawn as it ends, and while the
; beam's dot can be read that is over 260 T-states away. Changes A, IYH and AF'.
#macro badge_out_in_bank(port) {
    ex af, af'
@wait
    ei
    nop
    di
    ld a, (VRAM.hcnt)
    inc a
    jr z, @wait
    in a, (IO.ram_bank)
    ld iyh, a
    ld a, iyl
    out (IO.ram_bank), a
    ex af, af'
    out (port), a
    ld a, iyh
    out (IO.ram_bank), a
    ei
}

; Reads the place of the tile whose BadgeTable.pattern is at HL, with B = BadgeBank.tables, as IO.rom2ram wants
; it: the bank in A and H, and the offset in BC. Z is set if the tile is blank.
#macro badge_find_pattern() {
    in a, (IO.exram_io)
    rrca
    rrca
    rrca
    ld c, a
    set 2, h
    in a, (IO.exram_io)
    ld h, a
    ld b, c             ; the port ignores its top three bits
    ld a, c
    and $E0
    ld c, a
    ld a, h
    or a
}

; These give IYL, or IYH, plus A tiles, in A.
#macro badge_x_after_tiles() {
    add a, a
    add a, a
    add a, a
    add a, iyl
}

#macro badge_y_after_tiles() {
    add a, a
    add a, a
    add a, a
    add a, iyh
}

; Exchanges a block's columns and x with its rows and y, so that the same code serves both. Changes A.
#macro badge_swap_axes() {
    ld a, d
    ld d, e
    ld e, a
    ld a, iyh
    ld iyh, iyl
    ld iyl, a
}

; Adds A times `step` to HL. Changes BC.
#macro badge_skip_tiles(step) {
    ld b, h
    ld c, l
    ld h, a
    ld l, step
    xor a
    out (IO.calculation), a
    add hl, bc
}
