; Unlocks one achievement on the first visit, one on a later visit, and one for pressing A, which turns the screen
; from blue to green. Other players ignore the port, so the same package runs everywhere.
; SPDX-License-Identifier: MIT-0
#include "init.asm"

#define ACHIEVEMENT_PORT $10

; In the order of the host's list.
enum Achievement {
    first_visit
    welcome_back
    pressed_a
}

struct Save $C000 {
    has_visited ds.b 1
}

main:
    ld bc, Save.has_visited
    ld hl, 1
    in a, (IO.save_load)        ; with no save, this leaves 0
    ld a, (Save.has_visited)
    or a
    ld a, Achievement.first_visit
    jr z, @greet
    ld a, Achievement.welcome_back
@greet
    out (ACHIEVEMENT_PORT), a
    ld a, 1
    ld (Save.has_visited), a
    out (IO.save_load), a

    ld hl, $0010
    ld (VRAM.palette), hl
@wait
    wait_vblank()
    in a, (IO.joypad)
    bit PAD.a, a
    jr nz, @wait

    ld a, Achievement.pressed_a
    out (ACHIEVEMENT_PORT), a
    ld hl, $0200
    ld (VRAM.palette), hl
    halt
