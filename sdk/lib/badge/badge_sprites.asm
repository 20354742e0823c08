; The badge library's sprites. See badge_private.inc.
;
; A block is HL, its first tile; E columns and D rows; and IYL and IYH, its top left as OAM counts. One that lies
; within the sprite window, and in one piece in ROM, is one entry of OAM. Any other is trimmed to the tiles that
; show, and split into such blocks and strips of cut tiles. Columns, rows and cuts are counted as in the sheet,
; before any flip.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

_clearSprite:
    ld hl, VRAM.oam
    ld (_badge_next_sprite), hl
    ld a, Badge.first_cut
    ld (_badge_next_cut), a
    ret

; Makes the attribute from the palette C, the flip B, and the other flip, which is the last argument.
#macro badge_take_attribute() {
    dec sp
    pop af
    add a, b
    add a, b
    or 4                ; visible
    rrca
    rrca
    rrca
    xor c
    and $F0
    xor c
    ld (_badge_attribute), a
}

; Takes x from HL and y from DE, and leaves them in DE' and HL', counted from the sprite window's corner. Their
; low bytes go to IY, and the return address to BC'.
#macro badge_take_position() {
    ld bc, (_badge_clip_shift)
    add hl, bc
    ex de, hl
    ld bc, (_badge_clip_shift + 2)
    add hl, bc
    ld iyl, e
    ld a, l
    ld iyh, a
    pop bc
    exx
}

_drawSpriteNumber:
    badge_take_position()
    pop hl
    pop bc
    badge_take_attribute()
    ld de, $0101
    jp badge_place

_drawSprite:
    badge_take_position()
    pop hl              ; px and py
    pop de
    pop bc
    badge_take_attribute()
    ld c, l
    ld l, 16
    xor a
    out (IO.calculation), a
    ld b, a
    add hl, bc

badge_place:
    exx
    push bc
    ld a, h
    or d
    exx
    jp nz, badge_trim
    dec d
    dec e
    ld a, e
    or d
    cp 16
    jr nc, badge_needs_trim
    ld bc, (_badge_clip_room)
    ld a, e             ; the last column
    badge_x_after_tiles()
    jr c, badge_needs_trim
    cp c
    jr nc, badge_needs_trim
    ld a, d
    badge_y_after_tiles()
    jr c, badge_needs_trim
    cp b
    jr nc, badge_needs_trim
    ld bc, (_badge_clip_corner)
    add iy, bc

; Draws a block that needs no cut and has up to 16 x 16 tiles. Its size in DE is less one.
badge_draw_whole:
    ld a, h
    or BadgeTable.reach >> 8    ; the port ignores the top three bits
    ld h, a
    ld a, d
    add a, a
    add a, a
    add a, a
    add a, a
    or e
    ld c, a             ; how far its last tile is from its first
    ld b, BadgeBank.tables
    in a, (IO.exram_io)
    cp c
    jr c, badge_draw_scattered
    res 3, h
    in a, (IO.exram_io)
    or a
    ret z
    ex af, af'
    res 2, h
    in a, (IO.exram_io)
    ld c, a

; Adds an entry for pattern C of bank A', with the size less one in DE.
badge_add_entry:
    ld hl, (_badge_next_sprite)
    bit 3, h            ; past OAM's end
    ret nz
    ld b, BadgeBank.video
    ld a, iyh
    out (IO.exram_io), a
    inc l
    ld a, iyl
    out (IO.exram_io), a
    inc l
    ld a, c
    out (IO.exram_io), a
    inc l
    ld a, (_badge_attribute)
    out (IO.exram_io), a
    inc l
    ld c, IO.exram_io
    out (c), d
    inc l
    out (c), e
    inc l
    ex af, af'
    out (IO.exram_io), a
    inc l
    inc hl
    ld (_badge_next_sprite), hl
    ret

badge_needs_trim:
    inc d
    inc e
    jp badge_trim

badge_draw_scattered:
    inc d
    inc e
    ld bc, 0
    ld (_badge_part_cuts + 2), bc
    jp badge_halve

; ---- Trimming

; Trims E tiles, which begin HL pixels into the sprite window, on an axis: 0 across or 1 down. Clears the carry
; if none shows. Otherwise E of them do, from the sheet's Cth, at A; and badge_block_cuts has the pixels to take
; from the first and the last.
#macro badge_trim_axis(axis, flip) {
    ld a, (_badge_clip_size + axis)
    ld d, a
    ld a, h
    or a
    jr nz, @outside
    ld b, a             ; B pixels of the first tile that shows are outside, and so are C whole tiles
    ld c, a
    ld a, l
    cp d
    ret nc
    cpl
    add a, d
    or a
    jp @count
@outside
    xor a
    sub l
    ld l, a
    sbc a, a
    sub h
    cp 8
    ret nc              ; it begins after the window, or further before it than any block is long
    xor l
    and 7
    xor l
    rrca
    rrca
    rrca
    ld c, a
    ld a, l
    and 7
    ld b, a
    neg
    ld l, a
    xor a
    cp d
    ret nc
    ld a, d
    dec a
    add a, b
@count                  ; the carry and A say how far the window's last pixel is from that tile's first
    ld d, a
    rra
    rrca
    rrca
    and $3F
    ld h, a
    inc h               ; the tiles that have room
    ld a, c
    cp e
    ret nc
    ld a, e
    sub c
    sub h
    jr nc, @ends_outside
    add a, h
    ld e, a
    xor a
    ld h, a
    jp @orient
@ends_outside
    ld e, h
    ld h, a             ; the whole tiles after the window
    ld a, (_badge_clip_cuts_end + axis)
    or d
    xor d
@orient
    ld d, a
    ld a, (_badge_attribute)
    and flip
    ld a, (_badge_clip_cuts_start + axis)
    jr nz, @flipped
    and b
    ld (_badge_block_cuts + 2 * axis), a
    ld a, d
    jp @done
@flipped
    ld c, h
    and b
    ld b, a
    ld a, d
    ld (_badge_block_cuts + 2 * axis), a
    ld a, b
@done
    ld (_badge_block_cuts + 2 * axis + 1), a
    ld a, (_badge_clip_corner + axis)
    add a, l
    scf
    ret
}

badge_trim_across:
    badge_trim_axis(0, BadgeFlip.x)
badge_trim_down:
    badge_trim_axis(1, BadgeFlip.y)

; ---- Splitting

; These draw the block's first A columns or rows with `routine`, and leave the rest as the block.
#macro badge_split_columns(routine) {
    ld c, a
    ld b, 0
    push hl
    add hl, bc
    ex (sp), hl
    ld a, e
    sub c
    ld e, a
    push de
    ld a, (_badge_attribute)
    and BadgeFlip.x
    ld a, e
    ld e, c
    jr nz, @flipped
    ld a, c
    ld c, iyl
    badge_x_after_tiles()
    ld iyl, a
    push iy
    ld iyl, c
    jp @draw
@flipped
    push iy
    badge_x_after_tiles()
    ld iyl, a
@draw
    call routine
    pop iy
    pop de
    pop hl
}

#macro badge_split_rows(routine) {
    push hl
    ld h, a
    ld c, a
    ld l, 16
    xor a
    out (IO.calculation), a
    ld a, c
    pop bc
    add hl, bc
    push hl
    ld h, b
    ld l, c
    ld c, a
    ld a, d
    sub c
    ld d, a
    push de
    ld a, (_badge_attribute)
    and BadgeFlip.y
    ld a, d
    ld d, c
    jr nz, @flipped
    ld a, c
    ld c, iyh
    badge_y_after_tiles()
    ld iyh, a
    push iy
    ld iyh, c
    jp @draw
@flipped
    push iy
    badge_y_after_tiles()
    ld iyh, a
@draw
    call routine
    pop iy
    pop de
    pop hl
}

; Draws any block, from badge_place. As a rule it needs trimming on one axis only.
badge_trim:
    ld a, e
    exx
    dec a
    cp 16
    jr nc, @trim_across
    inc d
    dec d
    jr nz, @trim_across
    badge_x_after_tiles()
    jr c, @trim_across
    ld bc, (_badge_clip_room)
    cp c
    jr nc, @trim_across
    ld a, (_badge_clip_corner)
    add a, e
    ld iyl, a
    ld bc, 0
    ld (_badge_block_cuts), bc
    exx
    jr @trim_down

@trim_across
    exx
    ld a, e
    exx
    push hl
    ex de, hl
    ld e, a
    call badge_trim_across
    pop hl
    ret nc
    ld iyl, a
    ld b, h
    push bc
    ld a, e
    exx
    ld e, a
    pop bc              ; the first column, and y's high byte
    ld a, b
    ld b, 0
    add hl, bc
    or a
    jr nz, @trim_down
    ld a, d
    dec a
    cp 16
    jr nc, @trim_down
    badge_y_after_tiles()
    jr c, @trim_down
    ld bc, (_badge_clip_room)
    cp b
    jr nc, @trim_down
    ld a, (_badge_clip_corner + 1)
    add a, iyh
    ld iyh, a
    ld bc, 0
    jp @last

@trim_down
    ld a, d
    exx
    ld e, a
    call badge_trim_down
    ret nc
    ld iyh, a
    ld h, c
    ld l, 16
    xor a
    out (IO.calculation), a
    push hl
    ld a, e
    exx
    pop bc
    add hl, bc
    ld d, a

    ; Take off the top row and the bottom row, if they are cut. badge_part_cuts has the cuts of what is drawn.
    ld bc, (_badge_block_cuts + 2)
    ld a, d
    dec a
    jp z, @last
    xor a
    cp c
    jr z, @below_top
    ld b, a
    ld (_badge_part_cuts + 2), bc
    inc a
    badge_split_rows(badge_draw_rows)
    ld bc, (_badge_block_cuts + 2)
    xor a
    ld c, a
@below_top
    cp b
    jr z, @last
    ld b, a
    ld (_badge_part_cuts + 2), bc
    ld a, d
    dec a
    jr z, @bottom
    badge_split_rows(badge_draw_rows)
@bottom
    ld bc, (_badge_block_cuts + 2)
    ld c, 0
@last
    ld (_badge_part_cuts + 2), bc

; Likewise the left column and the right.
badge_draw_rows:
    ld bc, (_badge_block_cuts)
    ld a, b
    or c
    jp z, badge_draw_middle
    ld a, e
    dec a
    jp z, @last
    xor a
    cp c
    jr z, @right
    ld b, a
    ld (_badge_part_cuts), bc
    inc a
    badge_split_columns(badge_draw_cut_column)
    ld a, (_badge_block_cuts + 1)
    or a
    jr z, badge_draw_middle
@right
    ld a, e
    dec a
    jr z, @only_right
    badge_split_columns(badge_draw_middle)
@only_right
    ld bc, (_badge_block_cuts)
    ld c, 0
@last
    ld (_badge_part_cuts), bc
    jp badge_draw_cut_column

; Draws a block that is not cut at its sides.
badge_draw_middle:
    ld a, e
    dec a
    ld b, d
    dec b
    or b
    cp 16
    jr nc, badge_halve
    ld bc, (_badge_part_cuts + 2)
    ld a, b
    or c
    jp nz, badge_draw_cut_row
    dec d
    dec e
    jp badge_draw_whole

badge_halve:
    ld a, (_badge_next_sprite + 1)
    cp VRAM.palette >> 8
    ret z               ; OAM is full
    ld a, e
    cp 17
    jr nc, @columns
    ld a, d
    srl a
    jr z, @columns
    badge_split_rows(badge_draw_middle)
    jp badge_draw_middle
@columns
    ld a, e
    srl a
    badge_split_columns(badge_draw_middle)
    jp badge_draw_middle
