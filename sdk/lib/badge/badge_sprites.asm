; The badge library's sprites. See badge_private.inc.
;
; A block is HL, its first tile, of which 10 bits count; E columns and D rows; and IYL and IYH, its top left. One
; that lies within the sprite window, and in one piece in ROM, is one entry of OAM. badge_edges.asm takes from any
; other what crosses the window's edges, and what is left is halved until it is such blocks.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

_clearSprite:
    ld hl, VRAM.oam
    ld (_badge_next_sprite), hl
    ld a, Badge.first_cut
    ld (_badge_next_cut), a
    ret

; x and y come in HL and DE. They go to DE' and HL', counted from the sprite window's corner.
_badge_draw_block:
    ld bc, (_badge_clip_shift)
    add hl, bc
    ex de, hl
    ld bc, (_badge_clip_shift + 2)
    add hl, bc
    ld iyl, e
    ld a, l
    ld iyh, a
    exx
    pop bc
    pop hl
    pop de
    dec sp
    pop af
    push bc
    ld (_badge_attribute), a
    exx
    ld a, h
    or d
    exx
    jp nz, badge_clip_down
    dec d
    dec e
    ld a, e
    or d
    cp 16
    jr nc, badge_crosses_bottom
    ld bc, (_badge_clip_room)
    ld a, d             ; the last row
    badge_y_after_tiles()
    jr c, badge_crosses_bottom
    cp b
    jr nc, badge_crosses_bottom
    ld a, e
    badge_x_after_tiles()
    jr c, badge_crosses_right
    cp c
    jr nc, badge_crosses_right
    ld bc, (_badge_clip_corner)
    add iy, bc          ; from here on, positions are as OAM counts

; Draws a block that needs no cut and has up to 16 x 16 tiles. Its size in DE is less one.
badge_draw_whole:
    ld a, h
    or BadgeTable.reach >> 8; the port ignores the top three bits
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
    jp c, badge_halve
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

badge_crosses_bottom:
    inc d
    inc e
    jp badge_clip_bottom
badge_crosses_right:
    inc d
    inc e
    jp badge_clip_right

badge_draw_swapped:
    badge_swap_axes()
; Draws a block that is not cut at its sides.
badge_draw_middle:
    dec d
    dec e
    ld a, e
    or d
    cp 16
    jr nc, badge_halve
    ld a, (_badge_kept_size)
    cp Badge.pattern_size
    jp z, badge_draw_whole
    jp badge_draw_cut_row

; Draws the halves of E tiles from IYL on with `draw`, one after the other. `step` is from a tile to the next.
#macro badge_draw_halves(flip, step, draw) {
    ld a, e
    srl a
    push hl
    badge_skip_tiles(step)
    ex (sp), hl         ; the second half's first tile
    ld c, e
    srl c
    ld a, e
    sub c
    ld e, a
    push de
    ld a, (_badge_attribute)
    and flip
    ld a, e
    ld e, c
    jr nz, @flipped
    ld a, c
    ld c, iyl
    badge_x_after_tiles()
    ld iyl, a
    push iy
    ld iyl, c
    jr @draw
@flipped
    push iy
    badge_x_after_tiles()
    ld iyl, a
@draw
    call draw
    pop iy
    pop de
    pop hl
    jp draw
}

; The size in DE is less one.
badge_halve:
    inc d
    inc e
    ret z
    ld a, (_badge_next_sprite + 1)
    cp VRAM.palette >> 8
    ret z               ; OAM is full
    ld a, e
    cp 17
    jr nc, badge_halve_columns
    ld a, d
    dec a
    jr z, badge_halve_columns
    badge_swap_axes()
    badge_draw_halves(BadgeFlip.y, 16, badge_draw_swapped)
badge_halve_columns:
    badge_draw_halves(BadgeFlip.x, 1, badge_draw_middle)
