; The program of `zilch world`: shows the first map, and moves over it with the pad.
; SPDX-License-Identifier: MIT-0

        .include "machine.inc"
        .area _HOME

MAP_WIDTH = 8                   ; in its entry
MAP_HEIGHT = 10

_main::
        ld a, #16
        ld (_gb_far_size), a
        ld de, #0
        ld bc, #_gb_map
        call _gb_read_entry
        call _gb_map_show
1$:     call _gb_video_show
        call _gb_read_pad
        ld b, a
        ld hl, #_gb_map + MAP_WIDTH
        ld de, #-160
        call find_end
        ld a, b
        swap a                  ; right and left
        ld hl, #_gb_camera_x
        call move
        ld hl, #_gb_map + MAP_HEIGHT
        ld de, #-144
        call find_end
        ld a, b
        rlca
        and #1                  ; down
        bit 6, b
        jr z, 2$
        or #2                   ; up
2$:     ld hl, #_gb_camera_y
        call move
        call _gb_map_follow
        jr 1$

; Gives in DE the size at HL plus DE, or 0 if that is negative.
find_end:
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        add hl, de
        ld d, h
        ld e, l
        ret c
        ld de, #0
        ret

; Moves the coordinate at HL towards DE if bit 0 of A is set, and towards 0 if bit 1 is. B is the pad.
move:   and #3
        ret z
        cp #3
        ret z
        push hl
        ld c, a
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        dec c
        jr z, 1$
        ld de, #0
1$:     ld a, b
        rra                     ; the A button
        sbc a
        and #7
        inc a
2$:     push af
        ld a, l
        cp e
        jr nz, 3$
        ld a, h
        cp d
        jr z, 4$
3$:     inc hl
        bit 0, c
        jr z, 4$
        dec hl
        dec hl
4$:     pop af
        dec a
        jr nz, 2$
        ld a, l
        ld d, h
        pop hl
        ld (hl+), a
        ld (hl), d
        ret
