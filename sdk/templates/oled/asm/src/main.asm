; A dinosaur runs through the desert. The button makes it jump, and after a crash starts again.
; Each frame changes the canvas in RAM, and then sends the display only the rectangles that have changed.

#define DINO_X 20
#define GROUND_Y 48         ; the top of a sprite that stands on the floor
#define FIRST_SPEED 3       ; pixels a frame
#define TOP_SPEED 6
#define FRAME_BYTES 88      ; a frame lasts as long as sending these, and the drawing: 25 frames a second

struct Game $8400 {
    cactus_x ds.b 1         ; 128 to 223 are beyond the right edge, and the rest beyond the left
    jumping  ds.b 1
    timer    ds.b 1         ; the frames of the jump so far
    over     ds.b 1
    frames   ds.b 1
    speed    ds.b 1
    dino_y   ds.b 1
    dino     ds.w 1         ; the sprites
    cactus   ds.w 1
    score    ds.w 1         ; four decimal digits, two to a byte
    best     ds.w 1
}

org 0
boot:
    di
    ld sp, $A000
    im 1
    ld hl, 0
    ld (Game.best), hl
    call oled_init
    jr new_game

; Draws four decimal digits from HL at column E of the top page, and shows them.
show_number:
    push de
    ld d, OLED_CANVAS >> 8
    ld a, h
    call @pair
    ld a, l
    call @pair
    pop de
    ld d, 0
    ld bc, 20 * 256
    jp oled_show
@pair
    push af
    rrca
    rrca
    rrca
    rrca
    call put_digit
    pop af
    jr put_digit

; The button holds INT low for as long as it is down. So this leaves interrupts off until the dinosaur has landed.
org $38
on_button:
    push af
    ld a, 1
    ld (Game.jumping), a
    pop af
    ret

put_digit:
    push hl
    and $0F
    add a, a
    add a, a
    ld c, a
    ld b, 0
    ld hl, digits
    add hl, bc
    ld c, 4
    ldir
    inc e
    pop hl
    ret

new_game:
    ld hl, first_state
    ld de, Game
    ld bc, offset(Game.best)
    ldir
    ld hl, OLED_CANVAS + 7 * 256
@floor
    ld (hl), $80
    inc l
    jr nz, @floor
    call draw_dino
    call draw_cactus
    ld de, 6 * 256
    ld bc, 128 * 256 + 7
    call oled_show
    ld hl, (Game.best)
    ld e, 2
    call show_number
    call show_score
    ei

frame:
    call draw_dino          ; drawing them again erases them
    call draw_cactus
    ld hl, Game.frames
    inc (hl)
    call move_cactus
    call move_dino
    push af
    call draw_cactus
    call draw_dino
    jr z, @clear
    ld a, 1
    ld (Game.over), a
@clear
    pop af
    ld e, DINO_X
    ld bc, DINO_WIDTH * 256
    call show_dino

    ld a, (Game.cactus_x)   ; the cactus, and the columns that it has left
    ld e, a
    ld a, (Game.speed)
    add a, CACTUS_WIDTH
    ld b, a
    ld d, 6
    ld c, 7
    call oled_show

    ld a, FRAME_BYTES
    call oled_pace
    ld a, (Game.over)
    or a
    jr z, frame

game_over:
    ld hl, (Game.best)
    ld de, (Game.score)
    sbc hl, de              ; decimal digits compare as they are
    jr nc, @face
    ld (Game.best), de
@face
    ld hl, eye
    ld de, 8 * 256 + 48 - 3
    call oled_draw
    ld hl, eye
    ld de, 8 * 256 + 80 - 3
    call oled_draw
    ld hl, words
    ld de, OLED_CANVAS + 3 * 256 + 43
    ld bc, words_end - words
    ldir
    ld de, 1 * 256 + 43
    ld bc, (words_end - words) * 256 + 3
    call oled_show
@held                       ; a press that came too late for the jump must not start a game
    ld b, 10
@released
    xor a
    ld (Game.jumping), a
    ei
    ld a, FRAME_BYTES
    call oled_pace
    ld a, (Game.jumping)
    or a
    jr nz, @held
    djnz @released
    halt
    call oled_clear
    call oled_show_all
    jp new_game

move_cactus:
    ld hl, Game.speed
    ld a, (Game.cactus_x)
    sub (hl)
    ld (Game.cactus_x), a
    sub 224
    cp 256 - 224 - CACTUS_WIDTH - TOP_SPEED
    ret nc
    ld a, r                 ; it has gone, trail and all; R is as good as a die
    ld de, cactus_tall
    rra
    jr c, @chosen
    ld de, cactus_short
@chosen
    ld (Game.cactus), de
    or 128
    ld (Game.cactus_x), a
    ld de, (Game.score)
    ld a, e
    add a, 1
    daa
    ld e, a
    ld a, d
    adc a, 0
    daa
    ld d, a
    ld (Game.score), de
    ld a, e                 ; every tenth is faster
    and $0F
    jr nz, show_score
    ld a, (hl)
    cp TOP_SPEED
    adc a, 0
    ld (hl), a
show_score:
    ld hl, (Game.score)
    ld e, 128 - 21
    jp show_number

; Returns in A the row where the dinosaur was.
move_dino:
    ld a, (Game.jumping)
    or a
    jr nz, @jump
    ld hl, dino_left
    ld a, (Game.frames)
    and 4
    jr z, @step
    ld hl, dino_right
@step
    ld (Game.dino), hl
    ld a, GROUND_Y
    ret
@jump
    ld hl, Game.timer
    ld e, (hl)
    inc (hl)
    ld d, 0
    ld hl, jump_rows
    add hl, de
    ld b, (hl)
    ld a, b
    cp GROUND_Y
    jr nz, @moved
    ld (Game.jumping), d
    ld (Game.timer), d
    ei
@moved
    ld hl, Game.dino_y
    ld a, (hl)
    ld (hl), b
    ret

; Shows B columns from E of the pages between the dinosaur's row and that in A. On the floor only its legs change.
show_dino:
    ld hl, Game.dino_y
    ld c, (hl)
    ld d, a
    cp c
    jr c, @ordered
    jr nz, @swap
    cp GROUND_Y
    ret nz
    ld a, (Game.frames)
    and 3
    ret nz
    ld d, 7
    ld c, d
    jp oled_show
@swap
    ld d, c
    ld c, a
@ordered
    srl d, 3
    ld a, c
    add a, DINO_HEIGHT
    ld c, a
    srl c, 3
    jp oled_show

draw_dino:
    ld a, (Game.dino_y)
    ld d, a
    ld e, DINO_X
    ld hl, (Game.dino)
    jp oled_draw

draw_cactus:
    ld de, (Game.cactus_x)
    ld d, GROUND_Y
    ld hl, (Game.cactus)
    jp oled_draw

first_state:                ; of Game, up to the best score
    db 120, 0, 0, 0, 0, FIRST_SPEED, GROUND_Y
    dw dino_left, cactus_tall, 0

jump_rows:                  ; the dinosaur's top in each frame of a jump
    db 43, 39, 36, 33, 31, 29, 28, 27, 27, 27, 28, 29, 31, 33, 36, 39, 43, GROUND_Y

#include "oled.asm"
#include "art.inc"
