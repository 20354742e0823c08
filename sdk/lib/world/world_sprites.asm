; Draws the actors that are on the screen: it animates them, finds them palettes, and puts the lowest in front.
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

; An actor as it will be shown. They lie in WorldPages.scratch.
struct ActorCel {
    sprite          OAM 1           ; in place of attr2, ROM has its counted palette, or 0
    position        OAM16 1
    depth           ds.b 1          ; the row of its feet
    unused          ds.b 3
}

; The cels from front to back, at the end of this: for each, its depth and half its offset.
struct ActorOrder <- WorldRuns {
    pairs           ds.w MAX_ACTORS
}
#define ACTOR_ORDER_END (ActorOrder + sizeof(ActorOrder))

actors_draw:
    push ix
    xor a
    ld (ActorState.cel_count), a
    ld (actors_unseen), a
    ld bc, WorldSlots.actor_count
    ld hl, 16
    out (IO.memset), a
    ld bc, WorldPages.oam
    ld hl, sizeof(WorldPages.oam)
    out (IO.memset), a
    ld hl, (world_camera.x)
    call actor_to_pixels
    ld (ActorState.camera.x), hl
    ld hl, (world_camera.y)
    call actor_to_pixels
    ld (ActorState.camera.y), hl
    ld iy, WorldPages.scratch
    actors_each(ACTOR_ALIVE, actor_make_cel)
    ld a, (ActorState.cel_count)
    or a
    call nz, actors_show_cels
    pop ix
    ret

; HL = position HL in pixels.
actor_to_pixels:
    xor a
    add hl, hl
    rla
    add hl, hl
    rla
    add hl, hl
    rla
    add hl, hl
    rla
    ld l, h
    ld h, a
    ret

; Moves an actor's animation on. If it is on the screen, fills in the cel at IY and steps that to the next.
actor_make_cel:
    ld a, l
    and -sizeof(Actor)
    ld l, a
    push hl
    pop ix
    ld bc, (ix + Actor.animation)
    ld a, b
    or c
    ret z
    call actor_read_animation
    call actor_tick
    bit 2, (ix + Actor.flags)
    ret nz
    ld bc, (ActorState.animation.table.start)
    add hl, bc
    ld b, h
    ld c, l
    ld a, (ActorState.animation.table.bank)
    ld de, 1
    ld hl, ActorState.frame
    out (IO.rom2ram), a
    call actor_place_cel
    ret nc

    ld hl, (ActorState.frame)
    ld h, 0
    add hl, hl
    add hl, hl
    add hl, hl
    ld bc, (ActorState.animation.sprite)
    add hl, bc
    ld b, h
    ld c, l
    ld de, sizeof(OAM)
    push iy
    pop hl
    stream_read_directory()
    ld a, (ix + Actor.flip)
    and $60
    ld c, a
    xor (iy + ActorCel.sprite.attr)
    ld (iy + ActorCel.sprite.attr), a
    ld hl, (iy + ActorCel.position.x)
    ld e, (iy + ActorCel.sprite.x)  ; ROM has the padding there, which mirroring brings to the other side
    bit 6, c
    call nz, @unpad
    ld (iy + ActorCel.position.x), hl
    ld (iy + ActorCel.sprite.x), l
    ld hl, (iy + ActorCel.position.y)
    ld e, (iy + ActorCel.sprite.y)
    bit 5, c
    call nz, @unpad
    ld (iy + ActorCel.position.y), hl
    ld (iy + ActorCel.sprite.y), l
    ld e, sizeof(ActorCel)
    add iy, de
    ld hl, ActorState.cel_count
    inc (hl)
    ret
@unpad
    or a
    sbc hl, de
    ret

; HL = the tick of its animation that actor IX shows now.
actor_tick:
    ld hl, (ix + Actor.ticks)
    ld de, (ActorState.animation.length)
    or a
    sbc hl, de
    add hl, de
    jr c, @step
    ld hl, 0
    ld a, (ActorState.animation.loops)
    or a
    jr nz, @step
    ex de, hl
    dec hl
@step
    inc hl
    ld (ix + Actor.ticks), hl
    dec hl
    ret

; Gives the cel at IY the position and the depth of actor IX. Sets the carry flag if that is on the screen.
actor_place_cel:
    ld hl, (ix + Actor.x)
    call actor_to_pixels
    ld bc, (ActorState.camera.x)
    sbc hl, bc
    ld a, (ActorState.animation.width)
    ld e, a
    ld d, 0
    inc a
    srl a
    ld c, a
    ld b, d
    add hl, bc                  ; just past its right edge
    ld bc, 240
    call @side
    ret nc
    ld (iy + ActorCel.position.x), hl
    ld hl, (ix + Actor.y)
    ld bc, (ix + Actor.half_height)
    add hl, bc
    push af
    call actor_to_pixels
    pop af
    jr nc, @feet
    set 4, h                    ; at the very bottom of the largest world
@feet
    ld bc, (ActorState.camera.y)
    or a
    sbc hl, bc
    ld a, h
    add a, $FF
    sbc a, a
    or l
    ld (iy + ActorCel.depth), a
    ld a, (ActorState.animation.height)
    ld e, a
    ld bc, 192
    call @side
    ld (iy + ActorCel.position.y), hl
    ret
@side                           ; from its far edge HL, its size DE and the screen's BC, to OAM's HL
    push hl
    dec hl
    ex de, hl
    push hl
    add hl, bc
    dec hl
    ex de, hl
    or a
    sbc hl, de
    pop de
    pop hl
    ret nc
    or a
    sbc hl, de
    ld c, 8
    add hl, bc
    scf
    ret

; Calls a routine with IY at each cel, and B counting down to 1.
#macro actor_each_cel(routine) {
    ld iy, WorldPages.scratch
    ld a, (ActorState.cel_count)
    ld b, a
@cel
    push bc
    call routine
    ld bc, sizeof(ActorCel)
    add iy, bc
    pop bc
    djnz @cel
}

; Palettes that are loaded are counted before any is replaced, so an actor on the screen never loses its own.
actors_show_cels:
    actor_each_cel(actor_count_palette)
    ld ix, ActorOrder + sizeof(ActorOrder)
    actor_each_cel(actor_list_cel)
    ld b, 0
@sprite
    ld a, ixl
    cp ACTOR_ORDER_END & $FF
    ret z
    ld l, (ix + 1)
    ld h, WorldPages.scratch >> 9
    add hl, hl
    ex de, hl
    ld a, b
    push af
    add a, a
    add a, a
    ld c, a
    add a, a
    ld b, WorldPages.oam >> 8
    push bc
    ld c, a
    ld hl, sizeof(OAM)
    out (IO.memcpy), a
    pop bc
    inc b                       ; WorldPages.oam16
    set 3, e                    ; ActorCel.position
    ld l, sizeof(OAM16)
    out (IO.memcpy), a
    pop bc
    inc b
    inc ix
    inc ix
    jr @sprite

; Sets Z if the cel at IY needs no palette, or has been given the slot that holds it.
actor_count_palette:
    ld a, (iy + ActorCel.sprite.attr2)
    or a
    ret z
    ld hl, WorldSlots.actor_palette
    ld bc, 16
    cpir
    ret nz
    dec l
    ld a, l
    and 15
    or (iy + ActorCel.sprite.attr)
    ld (iy + ActorCel.sprite.attr), a
    ld c, 16                    ; on to its actor_count
    add hl, bc
    inc (hl)
    xor a
    ld (iy + ActorCel.sprite.attr2), a
    ret

; Loads the palette of the cel at IY into a slot that no actor is using, or clears Z.
actor_load_palette:
    ld a, (WorldState.header.actor_slot)
    ld c, a
    ld hl, WorldSlots.actor_count
    add a, l
    ld l, a
    ld a, (WorldState.header.map_slot)
    sub c
    jr z, @none
    ld b, a
    xor a
@slot
    cp (hl)
    jr z, @free
    inc l
    djnz @slot
@none
    or 1
    ret
@free
    ld a, l
    sub 16                      ; back to its actor_palette
    ld l, a
    ld c, (iy + ActorCel.sprite.attr2)
    ld (hl), c
    and 15
    call stream_slot_offset
    ld de, WorldPages.palettes
    add hl, de
    push hl
    ld h, c
    dec h
    ld l, 32
    xor a
    out (IO.calculation), a
    ld bc, (WorldState.header.actor_palettes.start)
    add hl, bc
    ld b, h
    ld c, l
    pop hl
    ld de, 32
    ld a, (WorldState.header.actor_palettes.bank)
    out (IO.rom2ram), a
    jr actor_count_palette

; Adds the cel at IY to the order, which begins at IX and grows downward, if it can have its palette.
actor_list_cel:
    call actor_count_palette
    call nz, actor_load_palette
    jr z, @seen
    ld hl, actors_unseen
    inc (hl)
    ret
@seen
    push ix
    pop hl
    ld d, h
    ld e, l
    dec ix
    dec ix
    ld c, (iy + ActorCel.depth)
    ld b, ACTOR_ORDER_END & $FF
@pass                           ; those that are as low or lower stay in front
    ld a, l
    cp b
    jr z, @insert
    ld a, (hl)
    cp c
    jr c, @insert
    inc l
    inc l
    jp @pass
@insert
    push hl
    ld a, l
    sub e
    ld l, a
    ld h, 0
    ld b, ixh
    ld c, ixl
    out (IO.memcpy), a
    pop hl
    dec l
    ld a, iyh
    rra
    ld a, iyl
    rra
    ld (hl), a
    dec l
    ld a, (iy + ActorCel.depth)
    ld (hl), a
    ret
