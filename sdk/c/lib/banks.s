; ROM slots and extra RAM banks. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_banks
        .area _CODE

_vgs0_bank0_switch::
        ld a, l
        out (0xB0), a
        ret

_vgs0_bank1_switch::
        ld a, l
        out (0xB1), a
        ret

_vgs0_bank2_switch::
        ld a, l
        out (0xB2), a
        ret

_vgs0_bank3_switch::
        ld a, l
        out (0xB3), a
        ret

_vgs0_rambank_switch::
        ld a, l
        out (0xB4), a
        ret

_vgs0_bank0_get::
        in a, (0xB0)
        ld l, a
        ret

_vgs0_bank1_get::
        in a, (0xB1)
        ld l, a
        ret

_vgs0_bank2_get::
        in a, (0xB2)
        ld l, a
        ret

_vgs0_bank3_get::
        in a, (0xB3)
        ld l, a
        ret

_vgs0_rambank_get::
        in a, (0xB4)
        ld l, a
        ret

_vgs0_rambank_copy::
        ld a, l
        out (0xB5), a
        ret

_vgs0_rambank_read::
        pop de
        pop hl                  ; the offset
        pop bc                  ; the bank
        push bc
        push hl
        push de
        ld b, c
        in a, (0xDC)
        ld l, a
        ret

_vgs0_rambank_write::
        ld hl, #2
        add hl, sp
        ld a, (hl)              ; the value
        inc hl
        inc hl
        ld e, (hl)              ; the offset
        inc hl
        ld d, (hl)
        inc hl
        ld b, (hl)              ; the bank
        ex de, hl
        out (0xDC), a
        ret
