; The bird: how it flies, how it is hurt, and how it plays by itself behind the title.

#define GRAVITY 14
#define FASTEST_FALL $240
#define WINGBEAT -$170
#define WINGBEAT_FRAMES 14
#define THRUST 40
#define SAFE_FRAMES 120
#define STUNNED_FRAMES 30
#define HURT_FRAME 4
#define LEFT_EDGE 14
#define RIGHT_EDGE 200
#define CEILING 20
#define WATER 172
#define SUNK 216

reset_bird:
    ld hl, 64 << 8
    ld (Bird.x), hl
    ld hl, 100 << 8
    ld (Bird.y), hl
    ld hl, WINGBEAT
    ld (Bird.dy), hl
    ret

; A = the buttons that are down.
steer:
    ld b, a
    ld hl, (Bird.dx)
    ld de, THRUST
    bit PAD.right, b
    jr z, @left
    add hl, de
@left
    bit PAD.left, b
    jr z, @dive
    and a
    sbc hl, de
@dive
    ld (Bird.dx), hl
    bit PAD.down, b
    jr z, @flap
    ld hl, (Bird.dy)
    add hl, de
    ld (Bird.dy), hl
@flap
    ld a, b
    and 1 << PAD.a | 1 << PAD.b | 1 << PAD.up
    ret z
    ld b, a
    ld a, (Input.pressed)       ; a press beats at once, and holding beats again and again
    and b
    jr nz, @beat
    ld a, (Bird.wings)
    and a
    ret nz
@beat
    sfx_play(SOUND_FLAP)
beat_wings:
    ld hl, WINGBEAT
    ld (Bird.dy), hl
    ld (Bird.wings), WINGBEAT_FRAMES
    ret

; Keeps level with the nearest star ahead.
steer_for_stars:
    ld de, 255 << 8 | 110       ; D = that star's x, and E = its y
    ld ix, World.things
    ld b, THING_COUNT
@thing
    ld a, (ix + Thing.kind)
    cp Kind.star
    jr nz, @next
    ld a, (ix + Thing.x + 1)
    and a
    jr nz, @next
    ld a, (ix + Thing.x)
    cp 60
    jr c, @next
    cp d
    jr nc, @next
    ld d, a
    ld e, (ix + Thing.y)
@next
    add ix, sizeof(Thing)
    djnz @thing
    ld a, (Bird.wings)
    cp 6
    ret nc
    ld a, (Bird.y + 1)
    sub 8
    cp e
    ret c
    jr beat_wings

move_bird:
    ld hl, Bird.wings
    call count_down
    ld hl, Bird.safe
    call count_down
    call move_across
    ld hl, (Bird.dy)
    add hl, GRAVITY
    ld de, FASTEST_FALL
    bit 7, h
    jr nz, @move
    push hl
    and a
    sbc hl, de
    pop hl
    jr c, @move
    ex de, hl
@move
    ld (Bird.dy), hl
    ld de, (Bird.y)
    add hl, de
    ld a, h
    cp SUNK
    ret nc
    ld (Bird.y), hl
    cp WATER
    jr nc, @splash
    cp CEILING
    ret nc
    ld hl, CEILING << 8
    ld (Bird.y), hl
    ld hl, 0
    ld (Bird.dy), hl
    ret
@splash
    call hurt_bird
    ld a, (Game.lives)
    and a
    ret z
    ld hl, WINGBEAT * 2
    ld (Bird.dy), hl
    ret

; The air takes a 16th of the speed in each frame.
move_across:
    ld hl, (Bird.dx)
    ld de, hl
    divs hl, 16
    ex de, hl
    and a
    sbc hl, de
    ld (Bird.dx), hl
    divs hl, 32                 ; so that what is left of it does not creep
    muls hl, 24
    ld de, (Bird.x)
    add hl, de
    ld a, h
    cp LEFT_EDGE
    ret c
    cp RIGHT_EDGE
    ret nc
    ld (Bird.x), hl
    ret

; Takes 1 from the byte at HL, unless it is 0.
count_down:
    ld a, (hl)
    and a
    ret z
    dec (hl)
    ret

hurt_bird:
    ld a, (Game.mode)
    cp Mode.play
    ret nz
    ld a, (Bird.safe)
    and a
    ret nz
    ld (Bird.safe), SAFE_FRAMES
    ld (Game.bonus), 1
    ld (Game.streak), 0
    dec (Game.lives)
    sfx_play(SOUND_BOOM)
    ret

draw_bird:
    ld ixh, 0
    ld ixl, HURT_FRAME
    ld a, (Game.lives)
    and a
    jr nz, @alive
    ld ixh, FLIP_Y
    jr @draw
@alive
    ld a, (Bird.safe)
    cp SAFE_FRAMES - STUNNED_FRAMES
    jr nc, @draw
    ld a, (Bird.wings)          ; frames 1 to 3 are a beat, and it glides on frame 0
    add a, 4
    div a, 5
    ld ixl, a
@draw
    ld a, (Bird.x + 1)
    sub SPRITE_BIRD_WIDTH / 2
    ld e, a
    ld a, (Bird.y + 1)
    sub SPRITE_BIRD_HEIGHT / 2
    ld c, a
    ld d, 0
    ld b, d
    ld hl, SPRITE_BIRD
    ld a, Slot.bird
    call draw_sprite_sub
    ld a, (Bird.safe)           ; while it is safe, it loses every other row now and then
    srl a
    and %10
    ld (OAM[Slot.bird].attr2), a
    ret
