; Moves an actor as a player expects: round the corners of solid cells, where actor_move would stop at each.
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

_actor_walk:
    pop af
    pop bc
    push af
actor_walk:
    push ix
    push hl
    pop ix
    push bc
    push de
    call actor_move
    pop de
    pop bc
    push af
    call nz, actor_round_corner
    pop af
    pop ix
    ret

; Actor IX was stopped on its way by DE, BC. If that is along one axis, and it could go on from up to a cell to
; one side, it steps to that side.
actor_round_corner:
    ld a, d
    or e
    jr z, @straight
    ld a, b
    or c
    ret nz
@straight
    ld hl, 0
    call actor_try_beside
    ret z                       ; no cell is in the way, so an actor is
    ld hl, STREAM_CELL
    call actor_try_beside
    ld hl, -STREAM_CELL
    jr z, @forward
    call actor_try_beside
    ret nz
    call @speed
    call actor_negate
    jr actor_step_aside
@forward
    call @speed
    jr actor_step_aside
@speed                          ; HL = the length of the step
    ld h, d
    ld l, e
    add hl, bc
    bit 7, h
    ret z
    jp actor_negate

; Moves actor IX by HL, across the way DE, BC.
actor_step_aside:
    ld a, d
    or e
    ld b, h
    ld c, l
    ld de, 0
    jr nz, @move
    ex de, hl
    ld bc, 0
@move
    push ix
    pop hl
    jp actor_move

; Sets Z if cells would let actor IX move by DE, BC, once it had stepped aside by HL. Keeps BC, DE and the actor.
actor_try_beside:
    push bc
    push de
    ld iy, 0
    add iy, sp
    ld bc, (ix + Actor.x)
    push bc
    ld bc, (ix + Actor.y)
    push bc
    ld a, (ix + Actor.flags)
    push af
    res 1, (ix + Actor.flags)   ; ACTOR_SOLID
    ld bc, (iy + 2)
    push bc
    push de
    call actor_step_aside
    pop de
    pop bc
    push ix
    pop hl
    call actor_move
    pop bc
    ld (ix + Actor.flags), b
    pop bc
    ld (ix + Actor.y), bc
    pop bc
    ld (ix + Actor.x), bc
    pop de
    pop bc
    ret
