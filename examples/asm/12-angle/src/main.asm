; Aiming. The console finds the angle from the centre to the bird, and its sine and cosine move the shots.
; The pad moves the bird.
#include "init.asm"
#include "assets.inc"
#include "input.asm"
#include "bird.asm"

#define SHOTS 16

struct Shot {                   ; in 256ths of a pixel
    x  ds.w 1
    y  ds.w 1
    dx ds.w 1
    dy ds.w 1
}

struct Game <- Input {
    gun   ds.b 4                ; two boxes in a row, as IO.angle wants them: x, y, width and height
    bird  ds.b 4
    angle ds.b 1
    text  ds.b 4
    shots Shot SHOTS
}

first_boxes:
    db 116, 92, 8, 8
    db 160, 40, SPRITE_BIRD_WIDTH, SPRITE_BIRD_HEIGHT

main:
    load_assets()
    show_bg(IMAGE_SPACE)
    print_fg(FONT_TEXT, 1, 1, "Angle")
    memcpy(Game.gun, first_boxes, 8)
@frame
    call next_frame
    call move_bird
    ld hl, Game.gun
    in a, (IO.angle)            ; also sets BC to its cosine, and DE to its sine
    ld (Game.angle), a
    ld a, (Input.ticks)
    and 3
    call z, fire
    call show_angle
    call move_shots
    jr @frame

move_bird:
    ld a, (Input.dx)
    add (Game.bird[0])
    ld (Game.bird[0]), a
    ld e, a
    ld a, (Input.dy)
    add (Game.bird[1])
    ld (Game.bird[1]), a
    ld c, a
    ld d, 0
    ld b, d
    jp draw_bird

; Fires the oldest shot again, in the direction BC, DE.
fire:
    ld a, (Input.ticks)
    div a, 4
    mod a, SHOTS
    mul a, sizeof(Shot)
    ld hl, Game.shots
    add hl, a
    ld ix, hl
    ld hl, 116 << 8
    ld (ix + Shot.x), hl
    ld hl, 92 << 8
    ld (ix + Shot.y), hl
    ld hl, bc
    mul hl, 3
    ld (ix + Shot.dx), hl
    ex de, hl
    mul hl, 3
    ld (ix + Shot.dy), hl
    ret

show_angle:
    ld hl, Game.text[2]
    ld c, (Game.angle)
    ld b, 3
@digit
    ld a, c
    mod a, 10
    add a, '0'
    ld (hl--), a
    div c, 10
    djnz @digit
    print_fg(FONT_TEXT, 7, 1, Game.text)
    ret

move_shots:
    ld iy, Game.shots
    ld b, SHOTS
@shot
    push bc
    ld hl, (iy + Shot.x)
    add hl, (iy + Shot.dx)
    ld (iy + Shot.x), hl
    ld e, h
    ld hl, (iy + Shot.y)
    add hl, (iy + Shot.dy)
    ld (iy + Shot.y), hl
    ld c, h
    ld a, b
    and 1
    ld ixl, a
    ld ixh, 0
    ld a, e                     ; one that has yet to be fired is still at 0, 0
    or c
    ld a, b
    ld d, 0
    ld b, d
    ld hl, SPRITE_ORB
    call nz, draw_sprite_sub
    pop bc
    add iy, sizeof(Shot)
    djnz @shot
    ret
