; The program of `zilch world` on the console: the pad moves the camera 1 pixel a frame, or 8 while A is down.
; The command supplies viewed_world, a WorldHeader.
; SPDX-License-Identifier: MIT-0
#include "init.asm"

#define STREAM_DIRECTORY_BANK 0
#include "world.asm"
#include "world_cells.asm"

main:
    ld hl, viewed_world
    call world_start
@frame
    call world_frame
@blank                          ; the pad is read afresh as a frame begins
    ld a, (VRAM.vcnt)
    inc a
    jr z, @blank
    in a, (IO.joypad)
    cpl
    ld bc, PIXEL
    bit PAD.a, a
    jr z, @speed
    ld c, 8 * PIXEL
@speed
    ld hl, (world_camera.y)
    call steer
    ex de, hl
    ld hl, (world_camera.x)
    call steer
    call world_scroll_to
    jr @frame

; Moves HL by BC as A's top two bits say, back and forward, and shifts those out.
steer:
    add a, a
    jr c, @back
    add a, a
    ret nc
    add hl, bc
    ret
@back
    add a, a
    ret c
    sbc hl, bc
    ret nc
    ld hl, 0
    ret
