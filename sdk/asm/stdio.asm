; Text and saved data. Include this first: your own code follows it, and needs no org.
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"
#include "init.asm"

#macro push_all_without_i() {
    push af
    push bc
    push de
    push hl
}

#macro pop_all_without_i() {
    pop hl
    pop de
    pop bc
    pop af
}

; Writes a zero-terminated string to the FG map, from a cell on. Keeps all the registers.
#macro print_text_fg(text_column, text_row, text_attribute, text_address) {
    push_all_without_i()
    ld h, text_column
    ld l, text_row
    ld b, text_attribute
    ld de, text_address
    call print_text_fg_sub
    pop_all_without_i()
}

; The same for the BG map.
#macro print_text_bg(text_column, text_row, text_attribute, text_address) {
    push_all_without_i()
    ld h, text_column
    ld l, text_row
    ld b, text_attribute
    ld de, text_address
    call print_text_bg_sub
    pop_all_without_i()
}

; Saves part of main RAM. On success A is 0 and Z is set. Keeps the other registers.
#macro data_save(data_address, byte_count) {
    push bc
    push hl
    ld bc, data_address
    ld hl, byte_count
    out (IO.save_load), a
    pop hl
    pop bc
    and a
}

; Loads it again, with the same results. A failure fills it with 0.
#macro data_load(data_address, byte_count) {
    push bc
    push hl
    ld bc, data_address
    ld hl, byte_count
    in a, (IO.save_load)
    pop hl
    pop bc
    and a
}

; The routines behind the print macros: H = column, L = row, B = attribute, DE = text.
; They change AF, C, DE and HL.
print_text_bg_sub:
    ld a, VRAM.bg_name / 256
    jr write@print_text_fg_sub
print_text_fg_sub:
    ld a, VRAM.fg_name / 256
@write
    ld c, h
    ld h, 0
    add hl, hl              ; 32 cells a row
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, hl
    push bc
    ld b, a
    add hl, bc
    pop bc
@next
    ld a, (de)
    and a
    ret z
    ld (hl), a
    ld c, h
    ld a, h
    add a, sizeof(VRAM.fg_name) / 256
    ld h, a
    ld (hl), b              ; the attributes follow the names
    ld h, c
    inc hl
    inc de
    jr @next
