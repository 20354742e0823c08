; From power-on to main, and the ROM's banks. No interrupt is ever enabled: video.s waits for VBlank.
; The link starts this file at address 0, and the build fills in the header.
; SPDX-License-Identifier: MIT-0

        .include "machine.inc"
        .area _HOME

COLOUR_MODEL = 0x11             ; what a colour Game Boy's boot ROM leaves in A
FONT_SIZE = 96 * 16

        .rept 0x100             ; the vectors: if a game enables interrupts, the first turns them off again
        ret
        .endm
__start::
        nop
        jp boot
        .ds 0x150 - 0x104

boot:   di
        ld sp, #0xE000
        push af
        call _gb_video_off
        xor a
        ldh (NR52), a
        ldh (IE), a
        ldh (SCX), a
        ldh (SCY), a
        pop af
        cp #COLOUR_MODEL
        jr nz, refuse_model

        ldh a, (KEY1)
        rla
        jr c, 1$                ; a cartridge's menu has already doubled the speed
        ld a, #0x30
        ldh (JOYP), a
        ld a, #1
        ldh (KEY1), a
        .db 0x10, 0x00          ; stop, which takes the next byte with it
1$:
        ld hl, #0xC000          ; RAM starts with noise in it
        xor a
2$:     .rept 16
        ld (hl+), a
        .endm
        bit 5, h
        jr z, 2$
        ld hl, #0xFF80
3$:     ld (hl+), a             ; up to IE, which is 0 already
        cp l
        jr nz, 3$

        ld hl, #oam_dma
        ld de, #run_oam_dma
        ld bc, #oam_dma_end - oam_dma
        call copy
        call select_code
        ld hl, #s__INITIALIZER
        ld de, #s__INITIALIZED
        ld bc, #l__INITIALIZER
        call copy
        ld a, #1                ; VBlank may end a halt
        ldh (IE), a
        call s__GSINIT
        call _main
stop_here:
        xor a
        ldh (IFLAGS), a
        halt
        nop
        jr stop_here

; It runs in high RAM, as the bus is not the processor's meanwhile.
oam_dma:
        ld a, #>oam
        ldh (DMA), a
        ld a, #40
1$:     dec a
        jr nz, 1$
        ret
oam_dma_end:

refuse_model:
        ld bc, #INDEX_BANK
        call select_bank
        ld hl, #FONT
        ld de, #0x9200          ; so that a character's code is its tile's name
        ld bc, #FONT_SIZE
        call copy
        ld hl, #BG_MAP
        ld a, #0x20
1$:     ld (hl+), a
        bit 2, h
        jr z, 1$
        ld hl, #refusal
        ld de, #BG_MAP + 7 * 32 + 2
        ld bc, #16
        call copy
        ld de, #BG_MAP + 9 * 32 + 2
        ld bc, #16
        call copy
        ld a, #0b11000000       ; black ink on white paper
        ldh (BGP), a
        ld a, #0x81
        ldh (LCDC), a
        jr stop_here
refusal:
        .ascii " This game needs"
        .ascii "a Game Boy Color"

; Copies BC bytes, which may be 0, from HL to DE.
copy:   inc b
        inc c
        jr 2$
1$:     ld a, (hl+)
        ld (de), a
        inc de
2$:     dec c
        jr nz, 1$
        dec b
        jr nz, 1$
        ret

; void gb_far_read(const Far *from, void *to), which copies gb_far_size bytes. A Far is a bank and an address.
_gb_far_read::
        push bc
        ld h, d
        ld l, e
        call select_far
        pop de
        ld a, (_gb_far_size)
        ld c, a
        ld b, #0
        call copy
select_code::
        ld bc, #CODE_BANK
; Brings bank BC into view. Keeps BC, DE and HL.
select_bank::
        ld a, c
        ld (ROM_BANK_LOW), a
        ld a, b
        ld (ROM_BANK_HIGH), a
        ret

; uint8_t gb_far_byte(const Far *from, uint16_t offset)
_gb_far_byte::
        ld h, d
        ld l, e
        call select_far
        add hl, bc
        ld e, (hl)
        call select_code
        ld a, e
        ret

; Brings the Far at HL, in RAM, into view, and gives its address in HL. Keeps BC and DE.
select_far::
        ld a, (hl+)
        ld (ROM_BANK_LOW), a
        ld a, (hl+)
        ld (ROM_BANK_HIGH), a
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ret

; void gb_read_entry(Asset asset, void *to), which copies the first gb_far_size bytes of an entry of the index.
_gb_read_entry::
        push bc
        ld hl, #ENTRIES / 16
        add hl, de
        .rept 4
        add hl, hl
        .endm
        ld bc, #INDEX_BANK
        call select_bank
        pop de
        ld a, (_gb_far_size)
        ld c, a
        call copy
        jr select_code

; uint8_t gb_read_pad(void): the directions in the high half, and the buttons in the low.
_gb_read_pad::
        ld a, #0x20
        call 1$
        swap a
        ld b, a
        ld a, #0x10
        call 1$
        or b
        ld b, a
        ld a, #0x30
        ldh (JOYP), a
        ld a, b
        ret
1$:     ldh (JOYP), a
        .rept 12                ; the lines take time to settle
        ldh a, (JOYP)
        .endm
        cpl
        and #0x0F
        ret

        .area _DATA
_gb_far_size::
        .ds 1

        .area _GSFINAL          ; it follows the code with which C sets its statics
        ret
