; Angles and boxes. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_geometry
        .area _CODE

_vgs0_sin::
        ld a, l
        out (0xC6), a
        ld l, a
        ret

_vgs0_cos::
        ld a, l
        out (0xC7), a
        ld l, a
        ret

_vgs0_sin16::
        ld a, l
        out (0xD2), a
        ret

_vgs0_cos16::
        ld a, l
        out (0xD3), a
        ret

_vgs0_atan2::
        in a, (0xC8)
        ld l, a
        ret

_vgs0_angle::
        ld hl, #2
        add hl, sp
        ld d, (hl)              ; y2
        inc hl
        inc hl
        ld e, (hl)              ; x2
        inc hl
        inc hl
        ld a, (hl)              ; y1
        sub d
        ld d, a
        inc hl
        inc hl
        ld a, (hl)              ; x1
        sub e
        ld l, a
        ld h, d
        in a, (0xC8)
        sub #64
        ld l, a
        ret

_vgs0_angle_between::
        in a, (0xD0)
        ld l, a
        ret

_vgs0_collision_check::
        in a, (0xC4)
        ld l, a
        ret
