; Plays a VGS, an NSF and a VGM song, with effects, pauses and fades, by the clock alone. The screen's colour
; follows the cue and what the game can hear. tests/sound/concert_test.c packs it with its songs and effects.
#include "init.asm"

main:
    ld hl, cues
next_cue:
    ld c, (hl)
    inc hl
    ld a, (hl)
    inc hl
    out (c), a
    ld b, (hl)
    inc hl
next_frame:
    wait_vblank()
    ld a, l
    ld (VRAM.palette), a
    ld a, 1
    out (IO.sfx_check), a
    rrca
    rrca
    ld (VRAM.palette + 1), a
    djnz next_frame
    ld a, (hl)
    or a
    jr nz, next_cue
    jr main

; A port, the value to send to it, and the frames until the next cue: 240 for each song.
cues:
    db $E0, 0, 90, $F0, 0, 10, $F0, 1, 5, $F0, 2, 5, $F1, 1, 10, $E1, 0, 10, $E1, 1, 50, $E1, 2, 60
    db $E0, 1, 90, $F0, 1, 30, $E1, 0, 10, $E1, 1, 50, $E1, 2, 60
    db $E0, 2, 90, $F0, 0, 1, $F0, 0, 29, $E1, 0, 10, $E1, 1, 50, $E1, 2, 60
    db 0
