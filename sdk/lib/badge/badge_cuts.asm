; The badge library's cut tiles: see badge_private.inc, and badge_edges.asm for the strips that come here.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; ---- The batch

; badge_cuts is the last few cut tiles, the one that is being made, and one that stays clear. As each is finished
; they all move down, so the next starts clear, and its rows above and below the window are simply not copied.
#define BADGE_CUT _badge_cuts + Badge.batch * Badge.pattern_size

; Finishes a cut tile. Keeps IY.
#macro badge_end_cut() {
    ld bc, _badge_cuts
    ld de, _badge_cuts + Badge.pattern_size
    ld hl, (Badge.batch + 1) * Badge.pattern_size
    out (IO.memcpy), a
    ld hl, _badge_next_cut
    inc (hl)
    ld a, (hl)
    and Badge.batch - 1
    call z, badge_send_batch
}

; Sends the last few to their bank. Before the first cut's place there is room for what is older.
badge_send_batch:
    ld a, (_badge_next_cut)
    ld h, a
    ld l, Badge.pattern_size
    xor a
    out (IO.calculation), a
    ld bc, Badge.window - Badge.batch * Badge.pattern_size
    add hl, bc
    ld b, h
    ld c, l
    ld de, _badge_cuts
    ld hl, Badge.batch * Badge.pattern_size
    push iy
    ld iyl, BadgeBank.cuts
    call badge_copy_in_bank
    pop iy
    ret

; ---- Masks, on the tile that is being made. A byte is two pixels, and a column of bytes is 4 apart.

#macro badge_clear_column(at) {
    ld (BADGE_CUT + at), a
    ld (BADGE_CUT + at + 4), a
    ld (BADGE_CUT + at + 8), a
    ld (BADGE_CUT + at + 12), a
    ld (BADGE_CUT + at + 16), a
    ld (BADGE_CUT + at + 20), a
    ld (BADGE_CUT + at + 24), a
    ld (BADGE_CUT + at + 28), a
}

#macro badge_clear_two_columns(at) {
    ld hl, 0
    ld (BADGE_CUT + at), hl
    ld (BADGE_CUT + at + 4), hl
    ld (BADGE_CUT + at + 8), hl
    ld (BADGE_CUT + at + 12), hl
    ld (BADGE_CUT + at + 16), hl
    ld (BADGE_CUT + at + 20), hl
    ld (BADGE_CUT + at + 24), hl
    ld (BADGE_CUT + at + 28), hl
}

#macro badge_mask_two_rows() {
    ld a, (hl)
    and c
    ld (hl), a
    add hl, de
    ld a, (hl)
    and c
    ld (hl), a
    add hl, de
}

; Clears B pixels of each row, from the column `outer` on in steps of `step`. `inner` is half of a byte.
#macro badge_clear_side(outer, step, inner) {
    xor a
    bit 2, b
    jr nz, @four
    ld hl, BADGE_CUT + outer
    bit 1, b
    jr z, @odd
    badge_clear_column(outer)
    ld hl, BADGE_CUT + outer + step
    jr @odd
@four
    badge_clear_two_columns(outer & 2)
    ld hl, BADGE_CUT + outer + 2 * step
    bit 1, b
    jr z, @odd
    badge_clear_column(outer + 2 * step)
    ld hl, BADGE_CUT + outer + 3 * step
@odd
    ld c, inner
    rr b
    ret nc
}

badge_clear_left:
    badge_clear_side(0, 1, $0F)
    jr badge_mask_column
badge_clear_right:
    badge_clear_side(3, -1, $F0)

; Keeps the bits C of the column at HL.
badge_mask_column:
    ld de, 4
    badge_mask_two_rows()
    badge_mask_two_rows()
    badge_mask_two_rows()
    badge_mask_two_rows()
    ret

; ---- Strips

; Starts a cut tile with the bytes of tile HL that are kept.
#macro badge_begin_cut() {
    ld a, h
    and 3
    or BadgeTable.pattern >> 8
    ld h, a
    ld b, BadgeBank.tables
    badge_find_pattern()
    jr z, @blank
    ld de, (_badge_kept_start)
    ld a, c
    or e
    ld c, a
    ld a, h
    ld hl, BADGE_CUT
    add hl, de
    ld de, (_badge_kept_size)
    out (IO.rom2ram), a
@blank
}

; Draws a row of up to 16 tiles that are cut only above or below. Their numbers are in a row too, so one entry
; of OAM shows them all. The size in DE is less one.
badge_draw_cut_row:
    ld a, (_badge_next_cut)
    ld c, a
    scf
    adc a, e
    ret c               ; Badge.border is the last pattern
    push bc
    push de
@tile
    push de
    push hl
    badge_begin_cut()
    badge_end_cut()
    pop hl
    pop de
    inc hl
    dec e
    jp p, @tile
    pop de
    pop bc
    xor a
    ex af, af'          ; bank 0 is the selected bank of extra RAM
    jp badge_add_entry

; Draws a strip at the left or the right, with an entry for each tile.
badge_draw_cut_column:
    ld a, (_badge_clip_corner)
    add a, iyl
    ld iyl, a
    ld a, (_badge_attribute)
    and BadgeFlip.x
    jr z, @oriented
    ld a, b
    ld b, c
    ld c, a
@oriented
    ld (_badge_side_cuts), bc
    ld e, 8             ; from each tile's y to the next
    ld a, (_badge_attribute)
    and BadgeFlip.y
    jr z, @upright
    ld e, -8
    ld a, d
    dec a
@upright
    badge_y_after_tiles()
    ld bc, (_badge_clip_corner)
    add a, b
@tile
    ld iyh, a
    ld a, (_badge_next_cut)
    cp Badge.border
    ret z
    push de
    push hl
    push af
    badge_begin_cut()
    ld bc, (_badge_side_cuts)
    xor a
    cp b
    call nz, badge_clear_right
    ld a, (_badge_side_cuts)
    ld b, a
    or a
    call nz, badge_clear_left
    badge_end_cut()
    pop bc
    ld c, b
    xor a
    ld d, a
    ld e, a
    ex af, af'
    call badge_add_entry
    pop hl
    pop de
    dec d
    ret z
    ld bc, 16
    add hl, bc
    ld a, e
    add a, iyh
    jp @tile
