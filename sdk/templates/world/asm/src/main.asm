; An island to explore: walk with the pad, talk with A, and find the key to the garden.
;
; The island is assets/worlds/island.tmx. Each of its objects that has a class is an actor while the camera is
; near, and looks like the sprite of that name in assets/actors. Start `zilch watch`, and add a cat in Tiled.
#include "init.asm"
#include "assets.inc"
#include "world.inc"

#define WALK_SPEED 24           ; in sixteenths of a pixel, like every distance here
#define CAT_SPEED 6
#define REACH 6 * PIXEL
#define MESSAGE_FRAMES 150

struct Game $C000 {
    hero            ds.w 1
    pad             ds.b 1      ; the buttons that are down
    pressed         ds.b 1      ; those of them that were up a frame ago
    message_frames  ds.b 1
}

struct has_key <- Game {
    value           ds.b 1
}

struct has_won <- has_key {
    value           ds.b 1
}

; What a cat keeps in its data.
enum Cat {
    timer
    heading
}

main:
    load_assets()
    ld hl, WORLD_ISLAND
    call world_start
    ld hl, ANIM_HERO_DOWN
    ld de, OBJECT_ISLAND_START_X * PIXEL
    ld bc, OBJECT_ISLAND_START_Y * PIXEL
    call actor_add
    ld (Game.hero), hl
    call world_follow
    bgm_play(SONG_ISLAND)
@frame
    call world_frame
    call age_message
    call read_pad
    call move_hero
    ld ix, actors
    ld b, MAX_ACTORS
@actor
    push bc
    ld a, (ix + Actor.flags)
    and ACTOR_ALIVE
    call nz, act
    ld bc, sizeof(Actor)
    add ix, bc
    pop bc
    djnz @actor
    jr @frame

read_pad:
    in a, (IO.joypad)
    cpl
    ld b, a
    ld a, (Game.pad)
    cpl
    and b
    ld (Game.pressed), a
    ld a, b
    ld (Game.pad), a
    ret

age_message:
    ld hl, Game.message_frames
    ld a, (hl)
    or a
    ret z
    dec (hl)
    ret nz
    clear_fg()
    ret

; Shows the text at DE, and writes it to the log.
say:
    clear_fg()
    push de
    ld hl, FONT_TEXT
    ld b, 1
    ld c, 22
    call print_fg_sub
    pop hl
    ld (Game.message_frames), MESSAGE_FRAMES
@letter
    ld a, (hl++)
    out (0), a
    or a
    jr nz, @letter
    ret

; Plays animation HL on actor IX, and moves that by DE, BC.
walk:
    push de
    ex de, hl
    ld hl, ix
    push bc
    call actor_play
    pop bc
    pop de
    ld hl, ix
    jp actor_walk

move_hero:
    ld ix, (Game.hero)
    ld a, (Game.pad)
    and $F0
    jr z, @stand
    ld (ix + Actor.flip), 0
    ld hl, ANIM_HERO_UP
    ld bc, -WALK_SPEED
    bit PAD.up, a
    jr nz, @across
    ld hl, ANIM_HERO_DOWN
    ld bc, WALK_SPEED
    bit PAD.down, a
    jr nz, @across
    ld bc, 0
@across
    ld de, 0
    and 1 << PAD.left | 1 << PAD.right
    jr z, walk
    ld hl, ANIM_HERO_SIDE
    ld de, WALK_SPEED
    bit PAD.left, a
    jr z, walk
    ld de, -WALK_SPEED
    ld (ix + Actor.flip), FLIP_X
    jr walk
@stand                          ; the first frame of each walk is a stand
    ld (ix + Actor.ticks), a
    ld (ix + Actor.ticks + 1), a
    ret

; About once a second cat IX picks one of four ways to go, or sits.
move_cat:
    dec (ix + Actor.data + Cat.timer)
    jp p, @go
    ld (ix + Actor.data + Cat.timer), 60
    in a, (IO.rand8)
    and 7
    ld (ix + Actor.data + Cat.heading), a
@go
    ld a, (ix + Actor.data + Cat.heading)
    ld hl, ANIM_CAT_IDLE
    ld de, 0
    ld bc, 0
    cp 4
    jp nc, walk
    ld hl, ANIM_CAT_WALK
    ld de, CAT_SPEED
    ld (ix + Actor.flip), 0
    bit 0, a
    jr nz, @axis
    ld de, -CAT_SPEED
    ld (ix + Actor.flip), FLIP_X
@axis
    bit 1, a
    jp z, walk
    ld bc, de
    ld de, 0
    jp walk

; Gives actor IX its turn.
act:
    ld a, (ix + Actor.type)
    cp TYPE_CAT
    call z, move_cat
    ld hl, (Game.hero)
    ld de, ix
    call actor_gap
    ld de, -REACH
    add hl, de
    ret c
    ld a, (ix + Actor.type)
    ld hl, has_key
    cp TYPE_KEY
    jr z, @key
    cp TYPE_GARDEN
    jr z, @garden
    cp TYPE_GATE
    jr z, @gate
    ld de, "Mrrp?"
    cp TYPE_CAT
    jr z, @if_spoken_to
    cp TYPE_KEEPER
    ret nz
    ld de, "My key! Try it in the gate."
    bit 0, (hl)
    jr nz, @if_spoken_to
    ld de, "I lost my key in the woods."
@if_spoken_to
    ld a, (Game.pressed)
    bit PAD.a, a
    jp nz, say
    ret
@key
    ld (hl), 1
    ld de, "You found a key."
    jr @once
@garden
    ld (has_won), 1
    ld de, "The garden at last!"
    jr @once
@gate
    ld de, "It is locked."
    bit 0, (hl)
    jr z, @if_spoken_to
    ld hl, open_gate
    call world_copy
    ld de, "The gate swings open."
@once
    call say
    ld hl, ix
    jp actor_remove

open_gate:                      ; its 4 x 2 cells become like the path below it
    dw OBJECT_ISLAND_GATE_X * PIXEL, OBJECT_ISLAND_GATE_Y * PIXEL
    dw OBJECT_ISLAND_PATH_X * PIXEL, OBJECT_ISLAND_PATH_Y * PIXEL
    db 4, 2
