; Starling: catch the falling stars, bounce on the bats, and keep out of the storms and the lake.
; This file has the main loop, and the three modes that it runs.
#include "init.asm"

org $0038               ; where the line interrupt arrives
    jp begin_band

#include "assets.inc"
#include "state.inc"
#include "bird.asm"
#include "panel.asm"
#include "scenery.asm"
#include "things.asm"
#include "waves.asm"

#define RECORD_VERSION 1
#define START_BUTTONS 1 << PAD.start | 1 << PAD.a

main:
    load_assets()
    call load_record
    call start_scenery
    call start_title
@frame
    wait_vblank()
    call read_pad
    call run_mode
    call move_scenery
    call run_waves
    call move_bird
    call move_things
    call draw_bird
    jr @frame

read_pad:
    ld a, (Input.held)
    ld b, a
    in a, (IO.joypad)
    cpl
    ld (Input.held), a
    ld c, a
    xor b
    and c
    ld (Input.pressed), a
    ld hl, (Input.clock)
    inc hl
    ld (Input.clock), hl
    ret

run_mode:
    ld a, (Game.mode)
    cp Mode.play
    jr z, run_play
    cp Mode.over
    jp z, run_over
run_title:
    call draw_title
    ld a, (Input.pressed)
    and START_BUTTONS
    jr nz, start_play
    jp steer_for_stars

run_play:
    call draw_panel
    ld a, (Game.lives)
    and a
    jp z, start_over
    ld a, (Input.pressed)
    bit PAD.start, a
    call nz, pause
    ld a, (Input.held)
    jp steer

start_title:
    call reset_round
    bgm_play(SONG_TWILIGHT)
    jp show_title

start_play:
    call reset_round
    ld (Game.mode), Mode.play
    ld (Bird.safe), SAFE_FRAMES - STUNNED_FRAMES - 1
    ld a, (Input.clock)         ; the moment of the press makes each round different
    out (IO.rand8), a
    hide_sprite(Slot.logo_left)
    hide_sprite(Slot.logo_right)
    bgm_play(SONG_FLIGHT)
    sfx_play(SOUND_TICK)
    ret

reset_round:
    memset(Game, 0, World.last - Game)
    ld (Game.lives), MOST_LIVES
    ld (Game.bonus), 1
    ld (Game.speed), 18
    clear_fg()
    call reset_bird
    jp reset_waves

pause:
    bgm_pause()
    sfx_play(SOUND_TICK)
    print_fg(FONT_TEXT, 12, 10, "PAUSED")
@wait
    wait_vblank()
    call read_pad
    ld a, (Input.pressed)
    bit PAD.start, a
    jr z, @wait
    print_fg(FONT_TEXT, 12, 10, "      ")
    bgm_resume()
    ret

start_over:
    ld (Game.mode), Mode.over
    ld (Game.delay), 90
    bgm_play(SONG_GOODNIGHT)
    print_fg(FONT_TEXT, 10, 8, "GOOD NIGHT")
    ld hl, (Record.best)
    ld de, (Game.score)
    and a
    sbc hl, de
    ret nc
    ld (Record.best), de
    print_fg(FONT_TEXT, 10, 10, "NEW RECORD")
    ld (Record.version), RECORD_VERSION
    ld bc, Record
    ld hl, sizeof(Record)
    out (IO.save_load), a
    and a
    ret z
    print_fg(FONT_TEXT, 4, 12, "IT COULD NOT BE SAVED.")
    ret

run_over:
    ld a, (Game.delay)
    and a
    jr z, @ready
    dec (Game.delay)
    ret
@ready
    print_fg(FONT_TEXT, 9, 22, "PRESS  START")
    ld a, (Input.pressed)
    and START_BUTTONS
    ret z
    jp start_title

; With no save, the console fills the record with 0.
load_record:
    ld bc, Record
    ld hl, sizeof(Record)
    in a, (IO.save_load)
    ld a, (Record.version)
    cp RECORD_VERSION
    ret z
    memset(Record, 0, sizeof(Record))
    ret
