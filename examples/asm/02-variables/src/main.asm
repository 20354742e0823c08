; A variable in RAM, which counts from 1234 to 9999, one a frame.
#include "init.asm"
#include "assets.inc"

; A struct gives names to addresses. Main RAM starts at $C000, and is all 0 after a reset.
struct Game $C000 {
    counter ds.w 1
    text    ds.b 5              ; four digits and a closing 0
}

main:
    load_assets()
    show_bg(IMAGE_DUSK)
    print_fg(FONT_TEXT, 8, 6, "Counter:")
    ld hl, 1234
    ld (Game.counter), hl
@frame
    wait_vblank()
    ld de, (Game.counter)
    ld hl, 9999
    and a
    sbc hl, de
    jr z, @frame
    ex de, hl
    inc hl
    ld (Game.counter), hl
    call four_digits
    print_fg(FONT_TEXT, 17, 6, Game.text)
    jr @frame

; Writes HL to Game.text.
four_digits:
    ld de, Game.text[3]
    ld b, 4
@digit
    push hl
    mod hl, 10
    ld a, l
    add a, '0'
    ld (de--), a
    pop hl
    div hl, 10
    djnz @digit
    ret
