; Four songs in MML, and effects from WAV files. Up and down move, and A or B chooses.
#include "init.asm"
#include "assets.inc"
#include "menu.asm"

#define SONG_COUNT 4

songs: db SONG_FLIGHT, SONG_TWILIGHT, SONG_HARBOUR, SONG_CHASE
lines: dw @flight, @twilight, @harbour, @chase, @pause, @resume, @fade
@flight   db "Flight", 0
@twilight db "Twilight", 0
@harbour  db "Harbour", 0
@chase    db "Chase", 0
@pause    db "Pause", 0
@resume   db "Resume", 0
@fade     db "Fade out", 0

main:
    load_assets()
    show_bg(IMAGE_SPACE)
    print_fg(FONT_TEXT, 3, 1, "MUSIC")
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
