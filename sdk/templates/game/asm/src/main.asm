; A small platform game: walk with left and right, jump with A, and gather the gems.
;
; Names such as MAP_MEADOW and SPRITE_HERO come from the files under assets/; build/generated/assets.inc lists
; them. Start `zilch watch`, and then change a number here or move a gem in Tiled.
#include "init.asm"
#include "assets.inc"

#define WALK_SPEED 2                ; pixels a frame
#define JUMP_SPEED 18               ; these two are in quarters of a pixel
#define FALL_SPEED 16
#define REACH 12                    ; how near a gem must be

struct Hero $C000 {
    x           ds.w 1              ; of the top left, in the map
    y           ds.w 1
    fall        ds.b 1
    flip        ds.b 1
    gems        ds.b 1
    animation   ds.w 1
}

struct Game <- Hero {
    buttons     ds.b 1              ; a bit is 1 while its button is down
    gems_left   ds.b 1
    ticks       ds.w 1
    camera      ds.w 1
    digits      ds.b 3
    things      MapObject OBJECTS_MEADOW_COUNT  ; a gem that is taken loses its type
}

main:
    wait_vblank()
    load_assets()
    call start
@frame
    in a, (IO.joypad)
    cpl
    ld (Game.buttons), a
    bit PAD.start, a
    jr z, @play
    ld a, (Game.gems_left)
    or a
    call z, start
@play
    call walk
    call fall
    ld hl, take_gem
    call for_each_thing
    wait_vblank()                   ; drawing goes unseen between two frames
    call draw
    ld hl, (Game.ticks)
    inc hl
    ld (Game.ticks), hl
    jr @frame

start:
    memset(Hero, 0, sizeof(Hero))
    ld hl, OBJECT_MEADOW_START_X
    ld (Hero.x), hl
    ld hl, OBJECT_MEADOW_START_Y
    ld (Hero.y), hl
    ld hl, read_thing
    call for_each_thing
    show_bg(MAP_MEADOW)
    clear_fg()
    bgm_play(SONG_MEADOW)
show_score:
    print_fg(FONT_TEXT, 1, 1, "Gems")
    ld a, (Hero.gems)
    ld h, a
    ld l, a
    ld b, 10
    div l, b
    mod h, b
    ld de, '0' * 256 + '0'
    add hl, de
    ld (Game.digits), hl
    print_fg(FONT_TEXT, 6, 1, Game.digits)
    ld a, (Game.gems_left)
    or a
    ret nz
    print_fg(FONT_TEXT, 4, 22, "Well done! Press START")
    ret

; ---- The hero

; Z if the hero could be at x = DE, y = BC: every tile of the map's layer "ground" is solid. Keeps BC and DE.
is_free:
    ld hl, MAP_MEADOW_WIDTH - SPRITE_HERO_WIDTH
    or a
    sbc hl, de
    ret c
    ld hl, 3 * 256 + 2
    call @corner
    ld hl, 12 * 256 + 2
    call z, @corner
    ld hl, 3 * 256 + 15
    call z, @corner
    ld hl, 12 * 256 + 15
    ret nz
@corner                             ; Z if there is no tile H to the right and L down
    push bc
    push de
    ld a, h
    add de, a
    ld a, l
    add bc, a
    ld hl, LAYER_MEADOW_GROUND
    call tile_at_sub
    ld a, h
    or l
    pop de
    pop bc
    ret

walk:
    ld hl, ANIM_HERO_IDLE
    ld (Hero.animation), hl
    ld a, (Game.buttons)
    ld de, -WALK_SPEED
    ld b, FLIP_X
    bit PAD.left, a
    jr nz, @step
    ld de, WALK_SPEED
    ld b, 0
    bit PAD.right, a
    ret z
@step
    ld (Hero.flip), b
    ld hl, ANIM_HERO_WALK
    ld (Hero.animation), hl
    ld hl, (Hero.x)
    add hl, de
    ex de, hl
    ld bc, (Hero.y)
    call is_free
    ret nz
    ld (Hero.x), de
    ret

fall:
    ld de, (Hero.x)
    ld bc, (Hero.y)
    inc bc
    call is_free
    dec bc
    jr z, @in_air
    ld a, (Game.buttons)
    bit PAD.a, a
    jr z, @stop
    sfx_play(SOUND_JUMP)
    ld a, -JUMP_SPEED
    jr @move
@in_air
    ld hl, ANIM_HERO_JUMP
    ld (Hero.animation), hl
    ld a, (Hero.fall)
    cp FALL_SPEED
    jr z, @move
    inc a
@move
    ld (Hero.fall), a
    sra a, 2                        ; the pixels that are left to go
@pixel
    or a
    ret z
    inc bc
    dec a
    jp p, @try
    dec bc                          ; upwards
    dec bc
    add a, 2
@try
    ld ixl, a
    call is_free
    jr nz, @stop
    ld (Hero.y), bc
    ld a, ixl
    jr @pixel
@stop
    ld (Hero.fall), 0
    ret

; ---- The map's objects

; Calls HL for each, with IY at it and its number in A.
for_each_thing:
    ld iy, Game.things
    xor a
@next
    push af
    push hl
    call @jump
    ld de, sizeof(MapObject)
    add iy, de
    pop hl
    pop af
    inc a
    cp OBJECTS_MEADOW_COUNT
    jr nz, @next
    ret
@jump
    jp hl

read_thing:
    ld c, a
    ld b, 0
    ld de, iy
    ld hl, OBJECTS_MEADOW
    call read_object_sub
    ld a, (iy + MapObject.type)
    cp TYPE_GEM
    ret nz
    inc (Game.gems_left)
    ret

take_gem:
    ld a, (iy + MapObject.type)
    cp TYPE_GEM
    ret nz
    ld hl, (iy + MapObject.x)
    ld de, (Hero.x)
    call is_near
    ld hl, (iy + MapObject.y)
    ld de, (Hero.y)
    call c, is_near
    ret nc
    ld (iy + MapObject.type), 0
    inc (Hero.gems)
    dec (Game.gems_left)
    sfx_play(SOUND_GEM)
    ld hl, "gem"
    ld bc, 4 * 256                  ; 4 bytes to port 0, the log
    otir
    jp show_score

; Carry if HL and DE are less than REACH apart.
is_near:
    or a
    sbc hl, de
    ld de, REACH - 1
    add hl, de
    ld de, 2 * REACH - 1
    or a
    sbc hl, de
    ret

; ---- Drawing

draw:
    ld hl, (Hero.x)
    ld de, -112
    add hl, de
    jr c, @right_edge
    ld hl, 0
@right_edge
    ld de, MAP_MEADOW_WIDTH - 240
    or a
    sbc hl, de
    add hl, de
    jr nc, @scroll
    ex de, hl
@scroll
    ld (Game.camera), de
    ld hl, MAP_MEADOW
    ld bc, 0
    call scroll_bg_sub

    ld hl, (Hero.animation)
    call choose_frame
    ld ixh, (Hero.flip)
    ld hl, (Hero.x)
    call to_screen
    ld bc, (Hero.y)
    ld hl, SPRITE_HERO
    xor a
    call draw_sprite_sub

    ld hl, ANIM_GEM
    call choose_frame
    ld ixh, 0
    ld hl, draw_thing
    jp for_each_thing

draw_thing:
    inc a                           ; its sprite's slot
    ld b, a
    ld a, (iy + MapObject.type)
    cp TYPE_GEM
    ld a, b
    jp nz, hide_sprite_sub
    ld hl, (iy + MapObject.x)
    call to_screen
    ld bc, (iy + MapObject.y)
    ld hl, SPRITE_GEM
    jp draw_sprite_sub

; IXL = the frame that is due in animation HL.
choose_frame:
    ld de, (Game.ticks)
    call frame_at_sub
    ld ixl, a
    ret

; DE = where x = HL of the map is on the screen.
to_screen:
    ld de, (Game.camera)
    or a
    sbc hl, de
    ex de, hl
    ret
