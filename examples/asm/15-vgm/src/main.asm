; VGM songs for three sets of sound chips. They play like any other song.
; Up and down move, and A or B chooses.
#include "init.asm"
#include "assets.inc"
#include "menu.asm"

#define SONG_COUNT 3

songs: db SONG_CHASE_NES, SONG_HARBOUR_DCSG, SONG_TWILIGHT_SCC
lines: dw @nes, @dcsg, @scc, @pause, @resume, @fade
@nes    db "NES APU", 0
@dcsg   db "SN76489", 0
@scc    db "SCC and AY-3-8910", 0
@pause  db "Pause", 0
@resume db "Resume", 0
@fade   db "Fade out", 0

main:
    load_assets()
    show_bg(IMAGE_SPACE)
    print_fg(FONT_TEXT, 3, 1, "VGM")
@menu
    ld iy, lines
    ld b, SONG_COUNT + 3
    call choose
    cp SONG_COUNT
    jr nc, @control
    ld hl, songs
    add hl, a
    ld a, (hl)
    out (IO.bgm_play), a
    jr @menu
@control
    sub SONG_COUNT              ; 0 pauses, 1 resumes and 2 fades out
    out (IO.bgm_ctrl), a
    jr @menu
