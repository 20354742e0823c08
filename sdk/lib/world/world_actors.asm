; Actors: how they come and go with the camera, and how they move. world_sprites.asm draws them.
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

#define STREAM_HAS_ACTORS
#define ACTOR_FURTHEST_FOLLOWED (128 * PIXEL)
#define ACTOR_LONGEST_STEP STREAM_CELL
#define ACTOR_SLACK 4           ; in units of 16 pixels: more than a step and three low bytes
#define ACTOR_HOMES_READ 32     ; at a time; the build pads the table to a multiple of it

; An animation's entry in the asset directory.
struct ActorAnimation {
    table           WorldTable 1    ; the frame for each tick
    length          ds.w 1
    unused          ds.b 1
    sprite          ds.w 1
    half_width      ds.b 1          ; of the usual box, in pixels
    half_height     ds.b 1
    unused_too      ds.b 1
    loops           ds.b 1
    width           ds.b 1
    height          ds.b 1
}

; An actor along one axis.
struct ActorSpan {
    centre          ds.w 1
    half            ds.w 1
}

struct ActorState <- WorldState {
    animation       ActorAnimation 1
    along           ActorSpan 1     ; the actor that is moving
    across          ActorSpan 1
    axis            ds.b 1          ; the offset of its x or its y
    backward        ds.b 1
    room            ds.b 1          ; how far it may go
    camera          WorldPoint 1    ; in pixels
    frame           ds.b 1
    cel_count       ds.b 1
}

; Calls a routine with HL at the flags of each actor that has all of some flags. It may change AF, BC and DE.
#macro actors_each(wanted, routine) {
    ld hl, actors + Actor.flags
@actor
    ld a, (hl)
    cpl
    and wanted
    jr nz, @next
    push hl
    call routine
    pop hl
@next
    ld a, l
    add a, sizeof(Actor)
    ld l, a
    jp nc, @actor
    inc h
    ld a, h
    cp (actors + sizeof(actors)) >> 8
    jr nz, @actor
}

; Reads the entry of animation BC.
actor_read_animation:
    ld de, sizeof(ActorAnimation)
    ld hl, ActorState.animation
    stream_read_directory()
    ret

; ---- Adding and removing

; HL = an actor that was free and is now all zeros; or Z is set. Keeps DE.
actor_find_free:
    ld hl, actors + Actor.flags
    ld bc, sizeof(Actor)
@actor
    bit 0, (hl)
    jr z, @free
    add hl, bc
    ld a, h
    cp (actors + sizeof(actors)) >> 8
    jr nz, @actor
    ld hl, 0
    ret
@free
    ld a, l
    sub Actor.flags
    ld c, a
    ld b, h
    ld hl, sizeof(Actor)
    xor a
    out (IO.memset), a
    ld h, b
    ld l, c
    inc a
    ret

_actor_add:
    pop af
    pop bc
    push af
    call actor_add
    ld d, h
    ld e, l
    ret

actor_add:
    push bc
    push hl
    call actor_find_free
    pop bc
    ex (sp), hl
    pop iy
    jr z, @full
    ld (iy + Actor.x), de
    ld (iy + Actor.y), hl
    ld (iy + Actor.animation), bc
    ld (iy + Actor.object), ACTOR_NO_OBJECT & $FF
    ld (iy + Actor.object + 1), ACTOR_NO_OBJECT >> 8
    ld (iy + Actor.flags), ACTOR_ALIVE | ACTOR_SOLID
    ld a, b
    or c
    jr z, @done
    call actor_read_animation
    ld a, (ActorState.animation.half_width)
    call @distance
    ld (iy + Actor.half_width), hl
    ld a, (ActorState.animation.half_height)
    call @distance
    ld (iy + Actor.half_height), hl
@done
    or 1
@full
    push iy
    pop hl
    ret
@distance
    ld h, a
    ld l, PIXEL
    xor a
    out (IO.calculation), a
    ret

_actor_remove:
actor_remove:
    push hl
    pop iy
    ld (iy + Actor.flags), 0    ; its object stays marked as here
    ret

_world_remove_object:
world_remove_object:
    ld bc, (WorldState.header.object_count)
    or a
    sbc hl, bc
    ret nc
    add hl, bc
    ld b, WorldBank.objects
    ld a, 1
    out (IO.exram_io), a
    push hl
    pop iy
    actors_each(ACTOR_ALIVE, actor_remove_if_object)
    ret

actor_remove_if_object:
    dec l
    ld a, (hl)
    cp iyh
    ret nz
    dec l
    ld a, (hl)
    cp iyl
    ret nz
    inc l
    inc l
    ld (hl), 0
    ret

_actor_play:
actor_play:
    push hl
    pop iy
    ld hl, (iy + Actor.animation)
    xor a
    sbc hl, de
    ret z
    ld (iy + Actor.animation), de
    ld (iy + Actor.ticks), a
    ld (iy + Actor.ticks + 1), a
    ret

; ---- With the camera

_world_follow:
world_follow:
    ld (WorldState.leader), hl
    ret

actors_begin_frame:
    actors_each(ACTOR_NEW, actor_grow_old)
    ld hl, (WorldState.leader)
    ld a, h
    or l
    ret z
    push hl
    pop iy
    bit 0, (iy + Actor.flags)
    jr z, @gone
    ld hl, (iy + Actor.y)
    ld bc, 96 * PIXEL
    call @back
    ex de, hl
    ld hl, (iy + Actor.x)
    ld bc, 120 * PIXEL
    call @back
    call stream_set_goal
    ld de, (world_camera.y)
    call @jump_if_far
    ld hl, (WorldState.goal.x)
    ld de, (world_camera.x)
@jump_if_far
    call actor_distance
    ld bc, -(ACTOR_FURTHEST_FOLLOWED + 1)
    add hl, bc
    ret nc
    ld a, 1
    ld (WorldState.redraw), a
    ret
@back
    or a
    sbc hl, bc
    ret nc
    ld hl, 0
    ret
@gone
    ld hl, 0
    jr world_follow

actor_grow_old:
    res 3, (hl)
    ret

; HL = the distance between HL and DE.
actor_distance:
    or a
    sbc hl, de
    ret nc
; HL = -HL.
actor_negate:
    xor a
    sub l
    ld l, a
    sbc a, a
    sub h
    ld h, a
    ret

; A home is the camera's positions that are near an object, in units of 16 pixels: the first x, how many from
; there, and the same for y. Sets the carry flag if the camera at E, D is in the home at HL. Keeps HL's top bits.
#macro actor_test_home(if_not) {
    ld a, e
    sub (hl)
    inc l
    cp (hl)
    jr nc, if_not
    inc l
    ld a, d
    sub (hl)
    inc l
    cp (hl)
}

#macro actor_load_camera() {
    ld a, (world_camera.x + 1)
    ld e, a
    ld a, (world_camera.y + 1)
    ld d, a
}

; Looks at a quarter of the objects, so each is seen before the camera has gone 32 pixels.
actors_come_and_go:
    actors_each(ACTOR_ALIVE, actor_leave_if_far)
    ld hl, (WorldState.header.object_count)
    ld a, h
    or l
    ret z
    dec hl
    add hl, hl
    ld b, h
    inc b                       ; one read for every 128 objects
@read
    push bc
    call actors_read_homes
    pop bc
    djnz @read
    ret

actor_leave_if_far:
    dec l
    bit 7, (hl)                 ; ACTOR_NO_OBJECT
    ret nz
    ld a, l
    and -sizeof(Actor)
    ld l, a
    push hl
    pop iy
    actor_load_camera()
    set 3, l                    ; Actor.home
    actor_test_home(@away)
    ret c
@away                           ; but it may have come along
    ld a, (iy + Actor.x + 1)
    sub e
    add a, 4
    cp 4 + 16 + 4
    jr nc, @leave
    ld a, (iy + Actor.y + 1)
    sub d
    add a, 1
    cp 1 + 13 + 8
    ret c
@leave
    xor a
    ld (iy + Actor.flags), a
    ld hl, (iy + Actor.object)
    ld b, WorldBank.objects
    out (IO.exram_io), a
    ret

actors_read_homes:
    ld hl, (WorldState.next_object)
    ld bc, ACTOR_HOMES_READ
    add hl, bc
    ld bc, (WorldState.header.object_count)
    or a
    sbc hl, bc
    add hl, bc
    jr c, @within
    ld hl, 0
@within
    ld (WorldState.next_object), hl
    add hl, hl
    add hl, hl
    add hl, hl
    ld bc, (WorldState.header.homes.start)
    add hl, bc
    ld b, h
    ld c, l
    ld a, (WorldState.header.homes.bank)
    ld de, 8 * ACTOR_HOMES_READ
    ld hl, WorldPages.scratch
    out (IO.rom2ram), a
    actor_load_camera()
@home
    actor_test_home(@next)
    call c, actor_come
@next
    ld a, l
    or 7
    inc a
    ld l, a
    jp nz, @home
    ret

; Makes an actor of the object whose home HL is in, unless it has one or there is no room. Keeps DE and HL.
actor_come:
    push de
    push hl
    call @make
    pop hl
    pop de
    ret
@make
    ld a, l
    and $F8
    ld e, a
    ld d, h
    rrca
    rrca
    rrca
    ld hl, (WorldState.next_object)
    or l
    ld l, a
    ld b, WorldBank.objects
    in a, (IO.exram_io)
    or a
    ret nz
    push hl
    call actor_find_free
    ex (sp), hl
    pop iy
    ret z
    ld b, WorldBank.objects
    out (IO.exram_io), a
    ld (iy + Actor.object), hl
    push hl
    ld b, iyh
    ld c, iyl
    set 3, c                    ; Actor.home
    ld hl, 8
    out (IO.memcpy), a
    pop hl
    add hl, hl
    add hl, hl
    add hl, hl
    ld bc, (WorldState.header.boxes.start)
    add hl, bc
    ld b, h
    ld c, l
    ld a, (WorldState.header.boxes.bank)
    ld de, 8
    push iy
    pop hl
    out (IO.rom2ram), a
    ld a, (iy + Actor.animation) ; ROM has the flags in its spare bits
    ld c, a
    and 15
    ld (iy + Actor.flags), a
    xor c
    ld (iy + Actor.animation), a
    ret

; ---- Moving

_actor_gap:
    call actor_gap
    ex de, hl
    ret

actor_gap:
    push ix
    push hl
    pop ix
    push de
    pop iy
    call @axis
    push hl
    inc ix
    inc ix
    inc iy
    inc iy
    call @axis
    pop bc
    pop ix
    or a
    sbc hl, bc
    add hl, bc
    ret nc
    ld h, b
    ld l, c
    ret
@axis
    ld hl, (ix + Actor.x)
    ld de, (iy + Actor.x)
    call actor_distance
    ld de, (ix + Actor.half_width)
    or a
    sbc hl, de
    jr c, @none
    ld de, (iy + Actor.half_width)
    sbc hl, de
    ret nc
@none
    ld hl, 0
    ret

_actor_move:
    pop af
    pop bc
    push af
actor_move:
    push ix
    push hl
    pop ix
    push bc
    push de
    call actor_find_neighbours
    pop de
    ld a, Actor.x
    call actor_move_along
    sbc a, a
    and BLOCKED_X
    pop de
    push af
    ld a, Actor.y
    call actor_move_along
    sbc a, a
    and BLOCKED_Y
    pop bc
    or b
    pop ix
    ret

; DE, BC = the centre and the half of the actor at HL, on the axis whose offset is L's low bits.
actor_read_span:
    ld e, (hl)
    inc l
    ld d, (hl)
    set 2, l
    ld b, (hl)
    dec l
    ld c, (hl)
    res 2, l
    ret

; Moves actor IX by DE along the axis at offset A. Sets the carry flag if something was in the way.
actor_move_along:
    ld (ActorState.axis), a
    ld c, a
    ld a, d
    or e
    ret z
    ld a, d
    and $80
    ld (ActorState.backward), a
    ex de, hl
    call nz, actor_negate
    ld a, c
    ld bc, ACTOR_LONGEST_STEP
    push af
    call stream_least
    ld a, l
    ld (ActorState.room), a
    pop af
    push hl
    push ix
    pop hl
    or l
    ld l, a
    push hl
    call actor_read_span
    ld (ActorState.along.centre), de
    ld (ActorState.along.half), bc
    ld a, l
    xor Actor.y
    ld l, a
    call actor_read_span
    ld (ActorState.across.centre), de
    ld (ActorState.across.half), bc
    call actor_meet_cells
    call actor_meet_actors

    ld hl, (ActorState.room)
    ld h, 0
    ld a, (ActorState.backward)
    or a
    call nz, actor_negate
    ld de, (ActorState.along.centre)
    add hl, de
    ex de, hl
    pop hl
    ld (hl), e
    inc l
    ld (hl), d
    pop hl
    ld a, (ActorState.room)
    cp l
    ret

; Cuts the room to A, if that is less.
actor_limit_room:
    ld hl, ActorState.room
    cp (hl)
    ret nc
    ld (hl), a
    ret

; A step is at most a cell, so only the line of cells ahead can stop it; or the edge of the world.
actor_meet_cells:
    ld hl, (ActorState.along.centre)
    ld bc, (ActorState.along.half)
    ld a, (ActorState.backward)
    or a
    jr nz, @backward
    add hl, bc
    dec hl                      ; the box's last point
    push hl
    ex de, hl
    ld hl, WorldState.header.last_point
    ld a, (ActorState.axis)
    add hl, a
    ld a, (hl)
    inc hl
    ld h, (hl)
    ld l, a
    or a
    sbc hl, de
    jr c, @outside
    ld a, h
    or a
    ld a, l
    call z, actor_limit_room
@outside
    pop hl
    ld a, l
    cpl
    and STREAM_CELL - 1
    ld c, a
    ld de, STREAM_CELL
    add hl, de
    jr @ahead
@backward
    sbc hl, bc                  ; the box's first point
    jr nc, @inside
    ld hl, 0
@inside
    ld a, l
    and STREAM_CELL - 1
    ld c, a
    ld de, STREAM_CELL
    or a
    sbc hl, de
@ahead                          ; HL is in that line, unless the carry flag is set, and C is the way to it
    ld a, c
    jr c, actor_limit_room
    ld a, (ActorState.room)
    dec a
    cp c
    ret c
    push bc
    call actor_line_is_solid
    pop bc
    ret z
    ld a, c
    jr actor_limit_room

; Clears Z if any cell at HL along the axis is solid, where the actor spans the other.
actor_line_is_solid:
    ld a, l
    and -STREAM_CELL
    ld l, a
    push hl
    pop iy
    ld hl, (ActorState.across.centre)
    ld bc, (ActorState.across.half)
    ld a, b
    or c
    jr z, @point
    push hl
    add hl, bc
    dec hl
    ex de, hl                   ; the last point
    pop hl
    or a
    sbc hl, bc
    jr nc, @cell
    ld hl, 0
    jr @cell
@point
    ld d, h
    ld e, l
@cell
    push de
    push hl
    ld d, iyh
    ld e, iyl
    ld a, (ActorState.axis)
    or a
    jr nz, @test
    ex de, hl
@test
    call world_solid
    pop hl
    pop de
    ret nz
    ld a, l
    or STREAM_CELL - 1
    ld l, a
    sbc hl, de
    jr nc, @clear
    add hl, de
    inc hl
    jr @cell
@clear
    xor a
    ret

; From A, the difference between two centres, to how far one is from the other's box; or on to `if_near` if it is
; within. These are all high bytes, and HL is at that of the box's centre.
#macro actor_measure_apart(if_near) {
    jr nc, @apart
    neg
@apart
    set 2, l
    sub (hl)
    res 2, l
    jr c, if_near
}

; Lists in the scratch the solid actors that are near actor IX, if that is solid. A 0 ends the list.
actor_find_neighbours:
    ld iy, WorldPages.scratch
    bit 1, (ix + Actor.flags)
    jr z, @done
    ld e, (ix + Actor.x + 1)
    ld c, (ix + Actor.y + 1)
    ld a, (ix + Actor.half_width + 1)
    add a, ACTOR_SLACK
    ld d, a
    ld a, (ix + Actor.half_height + 1)
    add a, ACTOR_SLACK
    ld b, a
    actors_each(ACTOR_ALIVE | ACTOR_SOLID, actor_list_if_near)
@done
    ld (iy + 1), 0
    ret

; Keeps BC and DE, which are this one's: E and C its centre, and D and B its reach.
actor_list_if_near:
    ld a, l
    sub Actor.flags - Actor.x - 1
    ld l, a
    ld a, (hl)
    sub e
    actor_measure_apart(@across)
    cp d
    ret nc
@across
    set 1, l
    ld a, (hl)
    sub c
    actor_measure_apart(@near)
    cp b
    ret nc
@near
    ld (iy + 0), hl
    inc iyl
    inc iyl
    ret

actor_meet_actors:
    ld hl, WorldPages.scratch
@neighbour
    ld e, (hl)
    inc l
    ld a, (hl)
    or a
    ret z
    inc l
    push hl
    ld h, a
    ld l, e
    call actor_meet
    pop hl
    jr @neighbour

; An actor that overlaps this one already, as it does itself, is not in its way.
actor_meet:
    ld a, (ActorState.axis)
    xor l
    xor 1                       ; from the high byte of its y to its centre on the other axis
    ld l, a
    call actor_read_span
    push hl
    ld hl, (ActorState.across.centre)
    call actor_distance
    ex de, hl
    ld hl, (ActorState.across.half)
    add hl, bc
    ex de, hl
    sbc hl, de
    pop hl
    ret nc
    ld a, l
    xor Actor.y
    ld l, a
    call actor_read_span
    ld hl, (ActorState.along.centre)
    ld a, (ActorState.backward)
    or a
    jr nz, @gap
    ex de, hl
@gap
    sbc hl, de
    ret c
    sbc hl, bc
    ret c
    ld bc, (ActorState.along.half)
    sbc hl, bc
    ret c
    ld a, h
    or a
    ret nz
    ld a, l
    jp actor_limit_room
