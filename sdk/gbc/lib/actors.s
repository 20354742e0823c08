; What is done for every actor in every frame. gb_runtime.h declares these, and has the structs.
; SPDX-License-Identifier: MIT-0

        .include "machine.inc"
        .area _HOME

; An Actor's fields, with those of its Look
X = 2
TICKS = 10
LENGTH = 12
COLUMN_COUNT = 19
LEFT = 28
FRAME = 32
FEET = 33
LOADED = 34
DUE = 38
ANIMATION = 39
ACTOR_SIZE = 55

MAX_ACTORS = 16
ALIVE_AND_SOLID = 0x03
HIDDEN_BIT = 2
FLIP_X = 0x20
NO_FRAME = 0xFF
OAM_SIZE = 160

; An actor has its cel while its feet are within this of the screen, so that the cel is there in time.
MARGIN = 40

; Gives in HL the position HL in pixels, less the camera's at `camera`, plus MARGIN. Keeps DE only.
        .macro to_screen camera
        swap l
        swap h
        ld a, l
        xor h
        and #0x0F
        xor h
        ld c, a
        ld a, h
        and #0x0F
        ld b, a
        ld hl, #camera
        ld a, c
        sub (hl)
        ld c, a
        inc hl
        ld a, b
        sbc (hl)
        ld b, a
        ld hl, #MARGIN
        add hl, bc
        .endm

; void gb_step_actors(void): finds each one's place on the screen and the frame that is due, and lists in
; gb_changes those that have another.
_gb_step_actors::
        xor a
        ld (_gb_change_count), a
        ld hl, #_gb_order
1$:     ld a, (hl+)
        ld e, a
        ld a, (hl+)
        or a
        ret z
        ld d, a
        push hl
        push de
        ld hl, #LOADED
        add hl, de
        ld a, (hl+)
        ld c, a
        ld b, (hl)
        ld hl, #ANIMATION
        add hl, de
        ld a, (hl+)
        cp c
        jr nz, 2$
        ld a, (hl)
        cp b
2$:     call nz, _gb_load_animation
        pop de
        push de
        call step
        pop de
        ld hl, #DUE
        add hl, de
        ld (hl), a
        ld hl, #FRAME
        add hl, de
        cp (hl)
        call nz, list_change
        pop hl
        jr 1$

list_change:
        ld hl, #LENGTH          ; where its Look starts
        add hl, de
        push hl
        ld hl, #_gb_change_count
        ld c, (hl)
        inc (hl)
        ld b, #0
        ld hl, #_gb_changes
        add hl, bc
        add hl, bc
        pop de
        ld a, e
        ld (hl+), a
        ld (hl), d
        ret

; Takes a tick of the animation of the actor at DE. Gives in A its frame, or NO_FRAME if it is out of sight.
step:
        ld hl, #TICKS
        add hl, de
        ld a, (hl+)
        ld c, a
        ld a, (hl+)
        ld b, a                 ; the ticks
        ld a, c
        sub (hl)
        inc hl
        ld a, b
        sbc (hl)
        jr c, 2$
        ld a, (hl-)             ; they have reached the length
        ld b, a
        ld a, (hl+)
        ld c, a
        or b
        jp z, 5$                ; there is no animation
        dec bc
        inc hl
        ld a, (hl-)
        or a
        jr z, 2$
        ld bc, #0               ; it loops
2$:     push bc
        inc bc
        ld hl, #TICKS
        add hl, de
        ld a, c
        ld (hl+), a
        ld (hl), b

        ld h, d
        ld l, e
        bit HIDDEN_BIT, (hl)
        jr nz, 4$
        inc hl
        inc hl
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        to_screen _gb_camera_x
        ld a, h
        or a
        jr nz, 4$
        ld a, l
        cp #160 + 2 * MARGIN
        jr c, 3$
4$:     pop bc
5$:     ld a, #NO_FRAME
        ret
3$:     ldh (figure_x), a

        ld hl, #X + 4
        add hl, de
        ld a, (hl+)
        ld c, a
        ld a, (hl+)
        ld b, a
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        add hl, bc
        dec hl                  ; the box's last row, which cannot overflow as its end can
        to_screen _gb_camera_y
        ld a, h
        or a
        jr nz, 4$
        ld a, l
        cp #144 + 2 * MARGIN + 16
        jr nc, 4$
        ld b, a

        ld hl, #COLUMN_COUNT
        add hl, de
        ld a, (hl+)
        add a
        add a
        ld c, a
        ldh a, (figure_x)
        sub c
        sub #MARGIN - 8
        ld c, a
        ld a, (hl)
        swap a
        cpl
        add b
        sub #MARGIN - 16 - 2
        ld hl, #LEFT
        add hl, de
        ld (hl), c
        inc hl
        ld (hl), a
        ld hl, #FEET
        add hl, de
        ld (hl), b

        ld hl, #LENGTH + 3
        add hl, de
        ld d, h
        ld e, l
        pop bc
        jp _gb_far_byte

; void gb_draw_actors(void): fills in the OAM. It also lets each actor pass the one before it in gb_order if
; it stands lower on the screen, which keeps up with actors that walk.
_gb_draw_actors::
        xor a
        ldh (oam_cursor), a
        dec a
        ldh (last_feet), a
        ld hl, #_gb_order
1$:     ld a, (hl+)
        ld e, a
        ld a, (hl+)
        or a
        jr z, 3$
        ld d, a
        push hl
        ld hl, #FEET
        add hl, de
        ld b, (hl)
        pop hl
        push hl
        ldh a, (last_feet)
        cp b
        jr nc, 2$
        ld b, a
        push bc
        ld bc, #-4
        add hl, bc
        ld c, (hl)
        ld a, e
        ld (hl+), a
        ld b, (hl)
        ld a, d
        ld (hl+), a
        ld a, c
        ld (hl+), a
        ld (hl), b
        pop bc
2$:     ld a, b
        ldh (last_feet), a
        call draw
        pop hl
        jr 1$
3$:     ld hl, #oam_end         ; hide what the last frame had beyond these
        ld b, (hl)
        ldh a, (oam_cursor)
        ld (hl), a
        ld h, #>oam
4$:     cp b
        ret nc
        ld l, a
        ld (hl), #0
        add #4
        jr 4$

; Draws the actor at DE, a column at a time. Pieces that are off the screen take no entry.
draw:   ld hl, #DUE
        add hl, de
        ld a, (hl)
        cp #NO_FRAME
        ret z
        ld hl, #FRAME
        add hl, de
        ld a, (hl-)
        cp #NO_FRAME
        ret z
        rrca
        rrca                    ; MIRRORED becomes FLIP_X
        ld b, a
        inc de
        ld a, (de)
        xor b
        and #FLIP_X
        or (hl)
        ldh (figure_attributes), a
        ld b, a
        dec hl
        ld a, (hl-)
        ld c, a                 ; the tile
        ld a, (hl-)
        ldh (figure_y), a
        ld a, (hl)
        ld hl, #COLUMN_COUNT - 1
        add hl, de
        ld e, a                 ; x
        ld a, (hl+)
        ld d, a                 ; the columns
        ld a, (hl)
        ldh (figure_rows), a
        ld a, #8
        bit 5, b
        jr z, 1$
        ld a, d
        dec a
        add a
        add a
        add a
        add e
        ld e, a
        ld a, #-8
1$:     ldh (figure_step), a
        ld h, #>oam
        ldh a, (oam_cursor)
        ld l, a
2$:     ldh a, (figure_y)
        ld b, a
        call draw_piece
        ldh a, (figure_rows)
        dec a
        call nz, draw_piece
        ldh a, (figure_step)
        add e
        ld e, a
        dec d
        jr nz, 2$
        ld a, l
        ldh (oam_cursor), a
        ret

; Puts tile C at E, B in the entry at HL, and steps all but E on.
draw_piece:
        ld a, e
        dec a
        cp #160 + 7
        jr nc, 1$
        ld a, b
        dec a
        cp #144 + 15
        jr nc, 1$
        ld a, l
        cp #OAM_SIZE
        jr z, 1$
        ld a, b
        ld (hl+), a
        ld a, e
        ld (hl+), a
        ld a, c
        ld (hl+), a
        ldh a, (figure_attributes)
        ld (hl+), a
1$:     inc c
        inc c
        ld a, b
        add #16
        ld b, a
        ret

; const Actor *gb_find_overlap(const Actor *actor, const Actor *after): the next solid actor whose box
; overlaps this one's, from the first if `after` is NULL. Returns NULL if there is none.
_gb_find_overlap::
        ld h, b
        ld l, c
        ld bc, #ACTOR_SIZE
        inc h
        dec h
        jr nz, 2$
        ld hl, #_actors
1$:     ld a, (hl)
        cpl
        and #ALIVE_AND_SOLID
        jr z, 3$
2$:     add hl, bc
        ld a, l
        cp #<(_actors + MAX_ACTORS * ACTOR_SIZE)        ; which no actor's address shares
        jr nz, 1$
        ld bc, #0
        ret
3$:     ld a, l
        cp e
        jr z, 2$
        push hl
        push de
        inc hl
        inc hl
        inc de
        inc de
        call overlap_along
        call c, overlap_along
        pop de
        pop hl
        ld bc, #ACTOR_SIZE
        jr nc, 2$
        ld b, h
        ld c, l
        ret

; Sets carry if the axes at HL and DE overlap, and then leaves both just past them.
overlap_along:
        ld a, (de)
        inc de
        sub (hl)
        inc hl
        ld c, a
        ld a, (de)
        inc de
        sbc (hl)
        inc hl
        ld b, a
        jr c, 1$
        cpl
        ld b, a
        ld a, c
        cpl
        ld c, a
        jr 2$
1$:     dec bc
2$:     ld a, (hl+)             ; BC is the complement of the distance: see whether both halves carry it over
        push hl
        ld h, (hl)
        ld l, a
        add hl, bc
        sbc a
        ld b, a
        ld a, (de)
        inc de
        add l
        ld a, (de)
        inc de
        adc h
        sbc a
        or b
        rla
        pop hl
        inc hl
        ret

; bool gb_find_spot(uint8_t band): looks in three chunks of a row of the near rectangle for an object that is
; within it and not taken, and leaves that in gb_spot.
; The map's spots are in order of chunk, after a table of the address at which each chunk's begin.
NEAR_SIDE = 17
SPOTS = 12                      ; in the map's entry

_gb_find_spot::
        ld b, a
        ld a, (_gb_near_top)
        .rept 3
        rrca
        .endm
        and #31
        add b
        rrca
        rrca
        ld c, a
        and #0x07
        ld b, a
        ld a, (_gb_near_left)
        rrca
        rrca
        xor c
        and #0x3E
        xor c
        and #0xFE
        ld c, a
        ld hl, #_gb_map + SPOTS
        call select_far
        add hl, bc
        ld a, (hl+)
        ld e, a
        ld a, (hl+)
        ld d, a
        .rept 4
        inc hl
        .endm
        ld a, (hl+)
        ld c, a
        ld b, (hl)              ; the end
        ld h, d
        ld l, e
1$:     ld a, l
        cp c
        jr nz, 2$
        ld a, h
        cp b
        jr z, 4$
2$:     ld a, (_gb_near_left)
        cpl
        inc a
        add (hl)
        inc hl
        cp #NEAR_SIDE
        jr nc, 3$
        ld a, (_gb_near_top)
        cpl
        inc a
        add (hl)
        cp #NEAR_SIDE
        call c, take_spot_if_free
        jr c, 6$
3$:     inc hl
        inc hl
        inc hl
        jr 1$
4$:     call select_code
        xor a
        ret
6$:     call select_code
        ld a, #1
        ret

; HL is at a spot's second byte. Sets carry if its object is not taken, and then copies it. Keeps BC and HL.
take_spot_if_free:
        push hl
        inc hl
        ld a, (hl+)
        ld d, a
        ld e, (hl)
        .rept 3
        srl e
        rra
        .endm
        ld l, a
        ld a, d
        ld d, e                 ; which is now 0
        ld e, l
        ld hl, #_gb_taken
        add hl, de
        ld e, (hl)
        and #7
        inc a
1$:     rr e
        dec a
        jr nz, 1$
        pop hl
        ccf
        ret nc
        dec hl
        ld de, #_gb_spot
        .rept 4
        ld a, (hl+)
        ld (de), a
        inc de
        .endm
        ret
