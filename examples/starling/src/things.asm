; All that drifts past the bird. In this file IY points to a thing, and IX to its kind's row of "kinds".

#define STREAK_FOR_BONUS 5

struct Traits {
    sprite      ds.w 1
    animation   ds.w 1
    half_width  ds.b 1
    half_height ds.b 1
    reach       ds.b 1      ; how near the bird's centre must come to touch it
    move        ds.w 1
    touch       ds.w 1
}

#macro kind_row(picture, frames, width, height, distance, on_move, on_touch) {
    dw picture, frames
    db width / 2, height / 2, distance
    dw on_move, on_touch
}

kinds:
    kind_row(SPRITE_STAR, ANIM_STAR, SPRITE_STAR_WIDTH, SPRITE_STAR_HEIGHT, 16, drift, catch_star)
    kind_row(SPRITE_HEART, ANIM_HEART, SPRITE_HEART_WIDTH, SPRITE_HEART_HEIGHT, 16, flutter, catch_heart)
    kind_row(SPRITE_BAT, ANIM_BAT, SPRITE_BAT_WIDTH, SPRITE_BAT_HEIGHT, 13, flutter, meet_bat)
    kind_row(SPRITE_STORM, ANIM_STORM, SPRITE_STORM_WIDTH, 24, 15, drift, hurt_bird)    ; without its lightning
    kind_row(SPRITE_SPARK, ANIM_SPARK, SPRITE_SPARK_WIDTH, SPRITE_SPARK_HEIGHT, 0, fade, 0)
    kind_row(SPRITE_POP, ANIM_POP, SPRITE_POP_WIDTH, SPRITE_POP_HEIGHT, 0, fade, 0)

; Adds a thing of kind C at height E, just past the right edge, if there is room.
add_thing:
    ld iy, World.things
    ld b, THING_COUNT
@find
    ld a, (iy + Thing.kind)
    and a
    jr z, @found
    add iy, sizeof(Thing)
    djnz @find
    ret
@found
    ld (iy + Thing.y), e
    ld hl, 256
    ld (iy + Thing.x), hl
    ld a, c
; Makes the thing a new one of kind A.
become:
    ld (iy + Thing.kind), a
    ld (iy + Thing.age), 0
    ret

move_things:
    ld iy, World.things
    ld a, Slot.things
@thing
    push af
    call find_traits
    call nz, move_thing
    pop af
    push af
    call draw_thing
    add iy, sizeof(Thing)
    pop af
    inc a
    cp Slot.things + THING_COUNT
    jr nz, @thing
    ret

; Sets IX, or Z if there is no thing here. Keeps BC.
find_traits:
    ld a, (iy + Thing.kind)
    and a
    ret z
    ld e, a
    mul e, sizeof(Traits)
    ld d, 0
    ld ix, kinds - sizeof(Traits)
    add ix, de
    and a
    ret

move_thing:
    inc (iy + Thing.age)
    ld hl, (ix + Traits.move)
    call call_hl
    ld hl, (iy + Thing.x)
    add hl, 16
    bit 7, h
    jr z, touch_bird
    ld a, (iy + Thing.kind)     ; it has left the screen
    ld (iy + Thing.kind), Kind.none
    cp Kind.star
    ret nz
    ld (Game.streak), 0
    ret

touch_bird:
    ld a, (Game.lives)
    and a
    ret z
    ld a, (iy + Thing.x + 1)
    and a
    ret nz
    ld a, (Bird.x + 1)
    sub (iy + Thing.x)
    call within_reach
    ret nc
    ld a, (Bird.y + 1)
    sub (iy + Thing.y)
    call within_reach
    ret nc
    ld hl, (ix + Traits.touch)
call_hl:
    jp (hl)

; Follows a subtraction, and sets the carry if the difference is less than the thing's reach.
within_reach:
    jr nc, @compare
    neg
@compare
    cp (ix + Traits.reach)
    ret

; Flies towards the bird, rising and falling.
flutter:
    ld a, (iy + Thing.age)
    add a, 16
    and 32
    ld a, 1
    jr z, @bob
    ld a, -1
@bob
    bit 0, (iy + Thing.age)
    jr z, drift
    add a, (iy + Thing.y)
    ld (iy + Thing.y), a
    ld a, (Game.step)
    inc a
    jr move_left

fade:
    ld a, (iy + Thing.age)
    cp ANIM_SPARK_TICKS
    jr c, drift
    ld (iy + Thing.kind), Kind.none
drift:
    ld a, (Game.step)
move_left:
    ld e, a
    ld d, 0
    ld hl, (iy + Thing.x)
    and a
    sbc hl, de
    ld (iy + Thing.x), hl
    ret

catch_star:
    ld a, Kind.spark
    call become
    ld a, (Game.mode)
    cp Mode.play
    ret nz
    sfx_play(SOUND_CHIME)
    ld hl, 1
    call add_score
    ld hl, Game.streak
    inc (hl)
    ld a, (hl)
    cp STREAK_FOR_BONUS
    ret c
    ld (hl), 0
    ld hl, Game.bonus
    ld a, MOST_BONUS
; Adds 1 to the byte at HL, with a fanfare, unless it has reached A.
reward:
    cp (hl)
    ret z
    inc (hl)
    sfx_play(SOUND_BONUS)
    ret

catch_heart:
    ld a, Kind.spark
    call become
    ld hl, 10
    call add_score
    sfx_play(SOUND_CHIME)
    ld hl, Game.lives
    ld a, MOST_LIVES
    jr reward

; Whichever is higher wins.
meet_bat:
    ld a, (Bird.y + 1)
    add a, 2
    cp (iy + Thing.y)
    jp nc, hurt_bird
    ld a, Kind.pop
    call become
    call beat_wings
    sfx_play(SOUND_BOUNCE)
    ld hl, 5
; Adds HL tens, times the bonus.
add_score:
    ld a, (Game.bonus)
    mul hl, a
    ld de, (Game.score)
    add hl, de
    ret c
    ld (Game.score), hl
    ret

; A = its slot.
draw_thing:
    ld b, a
    call find_traits
    ld a, b
    jp z, hide_sprite_sub
    push af
    ld hl, (ix + Traits.animation)
    ld e, (iy + Thing.age)
    ld d, 0
    call frame_at_sub
    push af
    ld l, (iy + Thing.y)
    ld h, 0
    ld e, (ix + Traits.half_height)
    ld d, h
    and a
    sbc hl, de
    ld bc, hl
    ld hl, (iy + Thing.x)
    ld e, (ix + Traits.half_width)
    and a
    sbc hl, de
    ex de, hl
    ld hl, (ix + Traits.sprite)
    pop af
    ld ixl, a
    ld ixh, 0
    pop af
    jp draw_sprite_sub
