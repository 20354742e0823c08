; Puts the badge library's picture on the screen. See badge_private.inc.
;
; The jumps, slices and rollover become a list of changes, which the line interrupt plays in every frame until
; badgeShow brings another. The list is made on the stack, so it runs downward. A change is the line on which it
; begins, a slice, the line of a nametable row's top, and that row. Line 0 ends the list.
; SPDX-License-Identifier: MIT-0
#include "badge_private.inc"

; A game may call this for every row, in every frame.
_setWindowSlice:
    cp 32
    ret nc
    ld c, l
    ld hl, _badge_slices
    add hl, a
    ld (hl), c
    ret

; ---- The list of changes

; While it is made, C is a row of the nametable, HL points at its slice, B is the line of its top, and E is the
; slice of the last change. HL' steps through badge_jumps, which has a row plus 1, or 0, or at its end $FF.
#macro badge_read_jump() {
    exx
    ld a, (hl++)
    exx
    or a
}

#macro badge_push_change() {
    ld d, b
    ld e, (hl)
    push de
    push bc
}

; Moves B to the top of the view's next row, and goes to the nametable's row A - 1.
badge_jump:
    ld c, a
    dec c
    ld a, b
    sub iyl
    or 7
    inc a
    add a, iyl
    ld b, a
badge_find_slice:
    ld hl, _badge_slices
    ld d, 0
    ld e, c
    add hl, de
    ret

; Pushes the list.
#macro badge_make_list() {
    ld hl, _badge_jumps
    exx
    ld a, (_badge_bottom)
    ld iyh, a
    ld a, (_badge_corner + 1)
    ld iyl, a
    sub 8
    ld b, a
@first_rows
    badge_read_jump()
    jr z, @window
    jp m, @end
    call badge_jump
    badge_push_change()
    jr @first_rows

@window
    ld a, (_badge_window_y)
    rrca
    rrca
    rrca
    and 31
    inc a
    call badge_jump
    ld d, b
    ld e, (hl)
    push de
    ld a, (_badge_window_y)
    and 7
    ld d, a
    ld a, b
    sub d
    ld b, a
    push bc
    ld a, d
    or a
    jr nz, @carry_on    ; that row ends within this row of the view

@view_row
    badge_read_jump()
    jr nz, @jump
@carry_on
    ld a, b
    add a, 8
    ld b, a
    inc c
    inc hl
    ld a, iyh
    cp c
    jr c, @roll_over
    ld a, c
    and 3
    jr z, @change       ; another band
    ld a, (hl)
    cp e
    jp z, @view_row
@change
    badge_push_change()
    jp @view_row
@roll_over
    ld a, (_badge_top)
    ld c, a
    call badge_find_slice
    jr @change
@jump
    jp m, @end
    call badge_jump
    jr @change
@end
    xor a
    push af
}

badge_on_line:
    ld hl, (_badge_change)
    ld a, (_badge_list_left)
    ld b, a
    ld a, (hl--)
    sub b
    ld (VRAM.bgSX), a
    ld b, (hl--)
    ld a, (hl)
    rrca
    rrca
    or BadgeBank.shown  ; which also hides the bits that came round
    out (IO.ram_bank), a
    ld a, (hl--)
    add a, a
    add a, a
    add a, a
    sub b
    ld (VRAM.bgSY), a
    ld a, (hl--)
    or a
    jr nz, badge_await_change
badge_rewind:
    ld hl, _badge_list + Badge.list_size - 1
    ld a, (hl--)
badge_await_change:
    ld (VRAM.irq), a
    ld (_badge_change), hl
    ret

; ---- Showing

_badgeShow:
    ld a, (_badge_rows)
    or a
    jp z, @too_soon
    call badge_send_batch
    push ix
    ld ix, 0
    add ix, sp
    badge_make_list()

    ; After a late frame, the blank that the status tells of may be over.
@wait
    ld a, (VRAM.status)
    rla
    jr nc, @wait
    ld a, (VRAM.vcnt)
    inc a
    cp 5                ; what follows takes under three lines, and line 8 is the first that is seen
    jr nc, @wait

    ; The cut tiles travel between banks by way of the name tables, which are then written anew.
    ld a, BadgeBank.cuts
    out (IO.ram_bank), a
    ld bc, VRAM
    ld de, Badge.cuts
    ld hl, $1000
    out (IO.memcpy), a
    ld bc, Badge.cuts
    ld de, VRAM
    ld a, BadgeBank.drawn
@band
    out (IO.ram_bank), a
    out (IO.memcpy), a
    add a, BadgeBank.shown - BadgeBank.drawn
    out (IO.ram_dup), a
    sub BadgeBank.shown - BadgeBank.drawn - 1
    cp BadgeBank.shown
    jr nz, @band

    ; Empty the rest of OAM, and copy all.
    ld a, BadgeBank.video
    out (IO.ram_bank), a
    ld bc, (_badge_next_sprite)
    ld hl, VRAM.palette
    xor a
    sbc hl, bc
    set 5, b            ; from video memory to Badge.window
    out (IO.memset), a
    ld bc, VRAM
    ld de, Badge.window
    ld hl, Badge.video_size
    out (IO.memcpy), a
    ld bc, VRAM.oam16
    ld hl, sizeof(VRAM.oam16)
    out (IO.memset), a
    ld bc, VRAM.bgDPM   ; and the modes after it
    ld hl, 5
    out (IO.memset), a
    ld hl, $0404        ; the small view's edges lie in the middle of the screen's cells
    ld (VRAM.fgSX), hl
    ld a, BadgeBank.shown   ; for the border above the view
    out (IO.ram_bank), a

    ld e, ixl
    ld d, ixh
    ld hl, -Badge.list_size
    add hl, de
    ex de, hl
    ld bc, _badge_list
    ld hl, Badge.list_size
    out (IO.memcpy), a
    ld sp, ix
    pop ix
    ld a, (_badge_corner)
    ld (_badge_list_left), a
    ld hl, 0
    push hl
    ld hl, badge_on_line
    push hl
    call _vgs0_line_interrupt
    pop hl
    pop hl
    call badge_rewind
    jp _clearSprite

@too_soon
    ld hl, "badgeShow: call badgeBegin first"
    call _vgs0_log
    jp _vgs0_exit

; ---- Setting up

_badge_set_colour:
    ld l, a
    ld h, VRAM.palette >> 9
    add hl, hl
    ld bc, Badge.video_io
    out (c), e
    inc l
    out (c), d
    ret

; Fills part of bank IYL, which is given by its address in video memory.
#macro badge_fill_video(address, value, size) {
    ld bc, address - VRAM + Badge.window
    ld hl, size
    ld a, value
    call badge_fill_in_bank
}

_badge_clear_banks:
    push af
    ld iyl, BadgeBank.cuts
@bank
    badge_fill_video(VRAM, 0, $2000)
    inc iyl
    ld a, iyl
    cp BadgeBank.shown
    jr nz, @bank

    ; Each cell names its own pattern within its band.
    ld bc, Badge.video_io
    ld hl, VRAM.bg_name
@name
    out (c), l
    inc l
    jp p, @name
    ld iyl, BadgeBank.video
    ld bc, Badge.window + 128
    ld de, Badge.window
    ld hl, sizeof(VRAM.bg_name) - 128
    call badge_copy_in_bank
    pop af
    or a
    ret z

    ; FG is solid, in colour 15 of palette 0, but for 15 x 15 cells from column 9, row 6.
    badge_fill_video(VRAM.fg_name, Badge.border, sizeof(VRAM.fg_name))
    badge_fill_video(VRAM.fg_attr, $80, sizeof(VRAM.fg_attr))
    badge_fill_video(VRAM.fg_attr + 6 * 32 + 9, 0, 15)
    ld d, b
    ld e, c
    ld bc, VRAM.fg_attr + 7 * 32 + 9 - VRAM + Badge.window
    ld hl, 14 * 32
    call badge_copy_in_bank
    ld iyl, BadgeBank.cuts
    badge_fill_video(VRAM + Badge.border * Badge.pattern_size, $FF, Badge.pattern_size)
    ret
