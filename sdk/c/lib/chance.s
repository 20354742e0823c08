; Random numbers and noise. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_chance
        .area _CODE

_vgs0_srand8::
        ld a, l
        out (0xC9), a
        ret

_vgs0_rand8::
        in a, (0xC9)            ; the port sets L
        ret

_vgs0_srand16::
        out (0xCA), a
        ret

_vgs0_rand16::
        in a, (0xCA)            ; the port sets HL
        ret

_vgs0_noise_seed::
        out (0xCB), a
        ret

_vgs0_noise_limitX::
        out (0xCC), a
        ret

_vgs0_noise_limitY::
        out (0xCD), a
        ret

_vgs0_noise::
        pop bc
        pop de
        pop hl
        push hl
        push de
        push bc
        in a, (0xCE)
        ld l, a
        ret

_vgs0_noise_oct::
        pop iy
        pop de
        pop hl
        pop bc
        push bc
        push hl
        push de
        ld a, c
        in a, (0xCF)
        ld l, a
        jp (iy)
