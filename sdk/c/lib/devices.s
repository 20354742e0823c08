; The pad, sound and the log. start.s describes the calling conventions.
; SPDX-License-Identifier: MIT-0
        .module vgs0_devices
        .area _CODE

_vgs0_joypad_get::
        in a, (0xA0)
        cpl
        ld l, a
        ret

_vgs0_bgm_play::
        ld a, l
        out (0xE0), a
        ret

_vgs0_bgm_pause::
        xor a
        out (0xE1), a
        ret

_vgs0_bgm_resume::
        ld a, #1
        out (0xE1), a
        ret

_vgs0_bgm_fadeout::
        ld a, #2
        out (0xE1), a
        ret

_vgs0_se_play::
        ld a, l
        out (0xF0), a
        ret

_vgs0_se_stop::
        ld a, l
        out (0xF1), a
        ret

_vgs0_se_playing::
        ld a, l
        out (0xF2), a
        ld l, a
        ret

_vgs0_log::
_vgs0_debug::
        ld a, (hl)
        out (0x00), a
        inc hl
        or a
        jr nz, _vgs0_log
        ret
