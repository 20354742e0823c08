; Everything that writes to video memory, OAM or the palettes. It does so in VBlank, or with the screen off.
; machine.inc has the budget that keeps it within VBlank.
; SPDX-License-Identifier: MIT-0

        .include "machine.inc"

LCD_ON = 0xE7                   ; with the window at $9C00, signed names for BG, and sprites of 8 x 16
COPY_SIZE = 8
MAX_COPIES = 16

        .area _DATA
_gb_scroll_x::         .ds 1
_gb_scroll_y::         .ds 1
_gb_text_height::      .ds 1       ; the lines that the hardware's window covers
_gb_changed_palettes:: .ds 2       ; a bit for each: of BG, and of sprites
_gb_vblank_spent::     .ds 1
_gb_copy_count::       .ds 1
_gb_copies::           .ds COPY_SIZE * MAX_COPIES  ; each a Copy: see gb_runtime.h
_world_late_frames:: .ds 2

_gb_oam == oam
_gb_colours == colours
_gb_text_names == text_names

        .area _HOME

; void gb_video_off(void). Outside VBlank that could harm the screen.
_gb_video_off::
        ldh a, (LCDC)
        rla
        ret nc
1$:     ldh a, (LY)
        sub #FIRST_VBLANK_LINE
        cp #8                   ; the last lines are too near its end
        jr nc, 1$
        xor a
        ldh (LCDC), a
        ret

; void gb_video_show(void): waits for the start of a VBlank, and shows all that has been got ready.
; A frame that misses its VBlank takes the next, so the picture may pause but is never wrong.
_gb_video_show::
        di
        ldh a, (LCDC)
        rla
        jr nc, 2$
        ldh a, (IFLAGS)
        rra
        jr nc, 1$
        ld hl, #_world_late_frames
        inc (hl)
        jr nz, 3$
        inc hl
        inc (hl)
3$:     xor a
        ldh (IFLAGS), a
1$:     halt
        nop                     ; which is read twice if VBlank came just before the halt
2$:     xor a
        ldh (IFLAGS), a

        call run_oam_dma
        ld hl, #_gb_scroll_x
        ld a, (hl+)
        ldh (SCX), a
        ld a, (hl+)
        ldh (SCY), a
        ld a, #FIRST_VBLANK_LINE
        sub (hl)
        ldh (WY), a
        ld a, #7
        ldh (WX), a
        call video_copy_map
        ld hl, #_gb_changed_palettes
        ld a, (hl+)
        ld d, (hl)
        ld hl, #colours
        ld c, #<BGPI
        call copy_palettes
        ld a, d
        ld l, #<(colours + 64)
        ld c, #<OBPI
        call copy_palettes
        call _gb_video_copy
        ld a, #LCD_ON
        ldh (LCDC), a
        xor a
        ld (_gb_changed_palettes), a
        ld (_gb_changed_palettes + 1), a
        ld (_gb_vblank_spent), a
        ret

; Copies the palettes at HL that have a bit in A, through the pair of registers at C. Keeps D and H.
copy_palettes:
        ld b, a
1$:     srl b
        jr c, 2$
        ret z
        ld a, l
        add #8
        ld l, a
        jr 1$
2$:     ld a, l
        and #0xBF               ; bit 7 of the address is set, and makes the index count up
        ldh (c), a
        inc c
        .rept 8
        ld a, (hl+)
        ldh (c), a
        .endm
        dec c
        jr 1$

; void gb_video_copy(void): makes the copies that C has asked for.
_gb_video_copy::
        ld hl, #_gb_copy_count
        ld a, (hl)
        or a
        ret z
        ld b, a
        xor a
        ld (hl+), a
1$:     ld a, (hl+)
        ld (ROM_BANK_LOW), a
        ld a, (hl+)
        ld (ROM_BANK_HIGH), a
        ld a, (hl+)
        ldh (HDMA2), a
        ld a, (hl+)
        ldh (HDMA1), a
        ld a, (hl+)
        ldh (HDMA4), a
        ld a, (hl+)
        ldh (HDMA3), a
        ld a, (hl+)
        ldh (VBK), a
        ld a, (hl+)
        ldh (HDMA5), a
        dec b
        jr nz, 1$
        jp select_code

; Copies `tiles` tiles from a fixed address to HL.
        .macro copy_to_hl from, tiles
        ld a, #>(from)
        ldh (HDMA1), a
        ld a, #<(from)
        ldh (HDMA2), a
        ld a, h
        ldh (HDMA3), a
        ld a, l
        ldh (HDMA4), a
        ld a, #tiles - 1
        ldh (HDMA5), a
        .endm

; Gives in HL the address of the place whose low byte is A.
        .macro find_place
        swap a
        ld l, a
        and #0x0F
        add #>PLACES
        ld h, a                 ; the DMA ignores the low half of L
        .endm

; Copies the entering column and then the entering row, which so has the last word on their corner.
video_copy_map::
        ldh a, (has_column)
        or a
        call nz, copy_column
        ldh a, (has_row)
        or a
        ret z
        ldh a, (row_place + 1)
        ldh (VBK), a
        ldh a, (row_place)
        find_place
        copy_to_hl row_tiles, COLUMNS
        ld hl, #row_address
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld a, #1
        ldh (VBK), a
        copy_to_hl row_attributes, 2
        xor a
        ldh (VBK), a
        ldh (has_row), a
        copy_to_hl row_names, 2
        ret

copy_column:
        xor a
        ldh (VBK), a
        ldh (has_column), a
        ldh a, (column_place)
        find_place
        ld de, #COLUMNS * 16
        push hl
        tile = column_tiles
        .rept ROWS
        .ifeq tile - (column_tiles + ROWS_IN_BANK_0 * 16)
        ld a, #1
        ldh (VBK), a
        pop hl
        .endif
        .ifeq (tile - column_tiles) * (tile & 0xFF)
        ld a, #>tile
        ldh (HDMA1), a
        .endif
        ld a, #<tile
        ldh (HDMA2), a
        ld a, h
        ldh (HDMA3), a
        ld a, l
        ldh (HDMA4), a
        xor a
        ldh (HDMA5), a
        add hl, de
        tile = tile + 16
        .endm

        ld de, #column_attributes
        call copy_down
        xor a
        ldh (VBK), a
        ld de, #column_names
copy_down:
        ld hl, #column_address
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld bc, #32
        .rept ROWS
        ld a, (de)
        inc e
        ld (hl), a
        add hl, bc
        res 2, h                ; from the BG map's bottom round to its top
        .endm
        ret
