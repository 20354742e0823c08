; Multiplication, division and percentages. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_arithmetic
        .area _CODE

_vgs0_div::
        ld a, #0x01
        jr of_bytes
_vgs0_mod::
        ld a, #0x02
        jr of_bytes
_vgs0_smul::
        ld a, #0x40
        jr of_bytes
_vgs0_sdiv::
        ld a, #0x41
        jr of_bytes
_vgs0_mul::
        xor a
of_bytes:
        pop de
        pop hl
        pop bc
        push bc
        push hl
        push de
        ld h, c
        out (0xC5), a
        ld d, h
        ld e, l
        ret

_vgs0_div16::
        ld a, #0x81
        jr of_word
_vgs0_mod16::
        ld a, #0x82
        jr of_word
_vgs0_smul16::
        ld a, #0xC0
        jr of_word
_vgs0_sdiv16::
        ld a, #0xC1
        jr of_word
_vgs0_mul16::
        ld a, #0x80
of_word:
        pop de
        pop bc
        pop hl
        push hl
        push bc
        push de
        out (0xC5), a
        ld d, h
        ld e, l
        ret

_vgs0_percent_of::
        pop de
        pop bc
        pop hl
        push hl
        push bc
        push de
        ld a, c
        out (0xD1), a
        ld d, h
        ld e, l
        ret

_vgs0_percentage::
        pop hl
        pop de
        pop bc
        push bc
        push de
        push hl
        in a, (0xD1)
        ld l, a
        ret
