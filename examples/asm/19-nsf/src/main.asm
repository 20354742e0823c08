; An NSF song: a NES program, which the console runs on a 6502 of its own.
; A pauses and resumes, and B starts again.
#include "init.asm"
#include "assets.inc"
#include "input.asm"

main:
    load_assets()
    show_bg(IMAGE_LAKE)
    print_fg(FONT_TEXT, 1, 1, "NSF: Flight")
start:
    bgm_play(SONG_FLIGHT_NES)
playing:
    print_fg(FONT_TEXT, 20, 1, "A pauses ")
    call wait_for_button
    jr z, start
    bgm_pause()
    print_fg(FONT_TEXT, 20, 1, "A resumes")
    call wait_for_button
    jr z, start
    bgm_resume()
    jr playing

; Waits for A or B, and sets Z for B.
wait_for_button:
    call next_frame
    ld a, (Input.pressed)
    and 1 << PAD.a | 1 << PAD.b
    jr z, wait_for_button
    bit PAD.a, a
    ret
