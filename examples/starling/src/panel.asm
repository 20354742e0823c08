; What is written on FG: the title, the score, the bonus and the lives.

#define GOLD $80        ; added to a character, for the font's second half
#define FULL_HEART 1
#define EMPTY_HEART 2
#define SMALL_STAR 3

show_title:
    print_fg(FONT_TEXT, 9, 1, "BEST")
    ld hl, (Record.best)
    ld bc, 15 << 8 | 1
    jp print_score

draw_title:
    ld a, (Input.clock)         ; the logo floats
    add a, a
    sin a
    divs a, 48
    add a, 22
    ld c, a
    ld b, 0
    push bc
    ld a, Slot.logo_left
    ld de, 22
    ld ix, 0
    ld hl, SPRITE_LOGO
    call draw_sprite_sub
    pop bc
    ld a, Slot.logo_right
    ld de, 22 + SPRITE_LOGO_WIDTH
    ld ix, 1
    ld hl, SPRITE_LOGO
    call draw_sprite_sub

    ld a, (Input.clock)
    rla
    jr c, @hint
    print_fg(FONT_TEXT, 2, 22, "       PRESS  START       ")
    ret
@hint
    print_fg(FONT_TEXT, 2, 22, "A flaps. Land on the bats!")
    ret

draw_panel:
    ld hl, (Game.score)
    ld bc, 1 << 8 | 1
    call print_score

    ld hl, World.digits
    ld (hl++), SMALL_STAR
    ld (hl++), 'x'
    ld a, (Game.bonus)
    add a, '0' + GOLD
    ld (hl++), a
    ld (hl), 0
    ld bc, 8 << 8 | 1
    call print_digits

    ld hl, World.digits
    ld a, (Game.lives)
    ld b, MOST_LIVES
@heart
    ld (hl), EMPTY_HEART
    and a
    jr z, @next
    ld (hl), FULL_HEART
    dec a
@next
    inc hl
    djnz @heart
    ld (hl), 0
    ld bc, 26 << 8 | 1
    jr print_digits

; Writes HL tens as six digits, at column B of row C.
print_score:
    push bc
    ld ix, World.digits + 4
    ld (ix + 1), '0' + GOLD
    ld (ix + 2), 0
    ld b, 5
@digit
    push hl
    mod hl, 10
    ld a, l
    add a, '0' + GOLD
    ld (ix--), a
    pop hl
    div hl, 10
    djnz @digit
    pop bc
print_digits:
    ld hl, FONT_TEXT
    ld de, World.digits
    jp print_fg_sub
