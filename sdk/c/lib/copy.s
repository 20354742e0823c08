; DMA and saves. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_copy
        .area _CODE

_vgs0_dma::
        ld a, l
        out (0xC0), a
        ret

_vgs0_dma_ram::
        ld hl, #8
        add hl, sp
        ld a, (hl)              ; the bank
        pop iy
        pop hl                  ; to
        pop de                  ; the size
        pop bc                  ; the offset
        push bc
        push de
        push hl
        out (0xC1), a
        jp (iy)

_vgs0_memset::
        pop iy
        pop hl                  ; the size
        pop de                  ; the value
        pop bc                  ; to
        push bc
        push de
        push hl
        ld a, e
        out (0xC2), a
        jp (iy)

_vgs0_memcpy::
        pop iy
        pop hl                  ; the size
        pop de                  ; from
        pop bc                  ; to
        push bc
        push de
        push hl
        out (0xC3), a
        jp (iy)

_vgs0_save::
        pop de
        pop hl                  ; the size
        pop bc                  ; the address
        push bc
        push hl
        push de
        out (0xDA), a
        ld l, a
        ret

_vgs0_load::
        pop de
        pop hl
        pop bc
        push bc
        push hl
        push de
        in a, (0xDA)
        ld l, a
        ret

_vgs0_rambank_save::
        ld a, l
        out (0xDB), a
        ld l, a
        ret

_vgs0_rambank_load::
        ld a, l
        in a, (0xDB)
        ld l, a
        ret
