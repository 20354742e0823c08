; A menu on FG, with a star for its cursor.
#include "input.asm"

#define MENU_COLUMN 6
#define MENU_ROW 4

; Shows the B lines whose addresses are listed at IY, and returns in A the number of the one that A or B chooses.
; The cursor stays for the next call.
choose:
    push bc
    ld c, MENU_ROW
@line
    push bc
    ld hl, FONT_TEXT
    ld b, MENU_COLUMN
    ld de, (iy + 0)
    call print_fg_sub
    pop bc
    add iy, 2
    add c, 2
    djnz @line
    pop iy              ; IYH is the number of lines
@frame
    call next_frame
    ld a, (Input.pressed)
    and 1 << PAD.up | 1 << PAD.down
    call nz, move_cursor
    call draw_cursor
    ld a, (Input.pressed)
    and 1 << PAD.a | 1 << PAD.b
    jr z, @frame
    sfx_play(SOUND_CHIME)
    ld a, (Input.cursor)
    ret

move_cursor:
    ld b, iyh
    ld a, (Input.cursor)
    add a, b
    add (Input.dy)
    mod a, b
    ld (Input.cursor), a
    sfx_play(SOUND_TICK)
    ret

draw_cursor:
    ld hl, ANIM_STAR
    ld de, (Input.ticks)
    call frame_at_sub
    ld ix, 0
    ld ixl, a
    ld a, (Input.cursor)
    mul a, 16
    add a, MENU_ROW * 8 - 4
    ld c, a
    ld b, 0
    ld de, 24
    ld hl, SPRITE_STAR
    xor a
    jp draw_sprite_sub
