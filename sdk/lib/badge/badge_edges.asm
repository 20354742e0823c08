; Clips the badge library's blocks (see badge_sprites.asm) at the sprite window's edges, one after another: top,
; bottom, left and right. At each, the tiles that are wholly outside are dropped, those that it passes through go
; on as a strip, and then the rest go on.
;
; Positions count from the window's corner, with their high bytes in H' for y and D' for x. A strip's cuts are C
; pixels at its start and B at its end, as the screen sees it. In the macros `axis` is 0 across or 1 down, E and
; IYL are the block's tiles and position along it, and `step` is from a tile to the next.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; Moves HL to the strip, and pushes the first tile of the rest. If the flip is `first_if`, the sheet has B tiles
; that are outside, the strip, and the E that are left; otherwise it has them the other way round.
#macro badge_find_strip(flip, step, first_if) {
    ld a, (_badge_attribute)
    and flip
    cp first_if
    jr z, @first
    push hl
    ld a, e
    badge_skip_tiles(step)
    jp @found
@first
    ld a, b
    or a
    jr z, @skipped
    badge_skip_tiles(step)
@skipped
    push hl
    ld bc, step
    add hl, bc
    ex (sp), hl
@found
}

; For a position that is not from 0 to 255. Its high byte is in B.
#macro badge_clip_start(axis, flip, step, draw_strip) {
    ld a, b
    cpl
    cp 8
    ret nc              ; it begins after the window, or further before it than any block is long
    ld b, a
    ld a, iyl
    cpl
    and $F8
    or b
    rrca
    rrca
    rrca
    ld b, a
    cpl
    add a, e
    ret nc
    ld e, a
    badge_find_strip(flip, step, 0)
    ld a, iyl
    and 7
    ld iyl, a
    ld b, a             ; the strip's pixels that are past the edge
    ld a, (_badge_clip_cuts_start + axis)
    and b
    jr z, @rest
    push de
    push iy
    sub 8
    ld iyl, a
    neg
    ld c, a
    ld a, (_badge_clip_size + axis)
    sub b
    ld b, 0
    jr nc, @draw
    neg                 ; the window ends within the same tile
    ld b, a
@draw
    call draw_strip
    pop iy
    pop de
@rest
    pop hl
}

; From the pixels in A that are left before the window's end, gives the whole tiles in A and C.
#macro badge_count_room() {
    ret c
    rrca
    rrca
    rrca
    and 31
    ld c, a
}

; For a block of which only C tiles have room.
#macro badge_clip_end(axis, flip, step, draw_strip) {
    ld a, c
    cpl
    add a, e
    ld b, a
    ld e, c
    badge_find_strip(flip, step, flip)
    ld a, (_badge_clip_size + axis)
    sub iyl
    ld b, a
    ld a, (_badge_clip_cuts_end + axis)
    and b               ; the strip's pixels that have room
    jr z, @rest
    push de
    push iy
    xor 7
    inc a
    ld b, a
    ld c, 0
    ld a, e
    badge_x_after_tiles()
    ld iyl, a
    call draw_strip
    pop iy
    pop de
@rest
    pop hl
}

; While a strip along the top or the bottom is drawn, only some bytes of each pattern are kept.
badge_draw_edge_row:
    ld a, (_badge_attribute)
    and BadgeFlip.y
    ld a, c
    jr z, @upright
    ld a, b
@upright
    add a, a
    add a, a
    ld (_badge_kept_start), a
    ld a, 8
    sub b
    sub c
    add a, a
    add a, a
    ld (_badge_kept_size), a
    badge_swap_axes()
    ld d, 1
    call badge_clip_across
    xor a
    ld (_badge_kept_start), a
    ld a, Badge.pattern_size
    ld (_badge_kept_size), a
    ret

badge_clip_down:
    exx
    ld a, h
    exx
    or a
    jp z, badge_clip_bottom
    ld b, a
    badge_swap_axes()
    badge_clip_start(1, BadgeFlip.y, 16, badge_draw_edge_row)
    badge_swap_axes()
badge_clip_bottom:
    ld a, (_badge_clip_size + 1)
    sub iyh
    badge_count_room()
    cp d
    jr nc, @fits
    badge_swap_axes()
    badge_clip_end(1, BadgeFlip.y, 16, badge_draw_edge_row)
    badge_swap_axes()
@fits
    inc d
    dec d
    ret z
badge_clip_across:
    exx
    ld a, d
    exx
    or a
    jp z, badge_clip_right
    ld b, a
    badge_clip_start(0, BadgeFlip.x, 1, badge_draw_cut_column)
badge_clip_right:
    ld a, (_badge_clip_size)
    sub iyl
    badge_count_room()
    cp e
    jr nc, @fits
    badge_clip_end(0, BadgeFlip.x, 1, badge_draw_cut_column)
@fits
    ld bc, (_badge_clip_corner)
    add iy, bc
    jp badge_draw_middle
