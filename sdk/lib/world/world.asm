; A world's frames: its camera, its interrupts, and the work of the vertical blank. docs/worlds.md, "How it works".
; SPDX-License-Identifier: MIT-0
#include "world_state.inc"

; A frame's drawing is counted in cells, with about two for each run, so that its patterns fit the blank.
#define STREAM_COLUMN_COST 33
#define STREAM_ROW_COST 35
#define STREAM_TOP_SPEED STREAM_CELL

; ---- Starting and stopping

_world_start:
world_start:
    ld b, h
    ld c, l
    ld de, sizeof(WorldHeader)
    ld hl, WorldState.header
    stream_read_directory()
    ld a, (WorldState.running)
    or a
    call z, stream_take_interrupt

    xor a
    ld bc, actors
    ld hl, sizeof(actors)
    out (IO.memset), a
    ld bc, WorldSlots.bank
    ld hl, sizeof(WorldSlots.bank) + sizeof(WorldSlots.actor_palette)
    out (IO.memset), a
    ld bc, WorldPages.oam
    ld hl, sizeof(WorldPages.oam)
    out (IO.memset), a
    ld a, STREAM_NONE
    ld bc, WorldSlots.place
    ld hl, sizeof(WorldSlots.place)
    out (IO.memset), a
    ld hl, WorldSlots.upper_counts + 15
    ld (WorldState.last_slot), hl
    ld hl, 0
    ld (WorldState.next_object), hl
    ld (world_camera.x), hl
    ld (world_camera.y), hl
    ld de, 0
    call world_jump

    call stream_wait             ; the banks can be selected only while none is on show
    ld a, (WorldState.header.blocks)
    ld b, a
    ld c, IO.ram_bank
    ld d, WorldBank.cells
    ld a, (WorldState.header.cell_bank)
@block
    out (c), d
    out (IO.rom2chr), a
    inc d
    inc a
    djnz @block
    ld a, WorldBank.regions
    out (IO.ram_bank), a
    ld a, (WorldState.header.regions.bank)
    ld bc, (WorldState.header.regions.start)
    ld de, $2000
    ld hl, $A000
    out (IO.rom2ram), a
    ld de, WorldBank.slots << 8 | STREAM_NONE
    call @fill
    ld de, WorldBank.objects << 8 | 0
    call @fill
    jp stream_resume
@fill
    ld a, d
    out (IO.ram_bank), a
    ld a, e
    ld bc, $A000
    ld hl, $2000
    out (IO.memset), a
    ret

stream_take_interrupt:
    di
    ld a, WorldBank.bands
    ld (WorldState.bands), a
    ld (WorldState.running), a
    in a, (IO.ram_bank)
    ld (WorldState.game_bank), a
    ld (WorldState.top_bank), a
    ld a, STREAM_BLANK_LINE
    ld (WorldState.first_line), a
    ld (VRAM.irq), a
    ld hl, stream_interrupt
    ld (WorldSlots.vector), hl
    ld a, WorldSlots >> 8
    ld i, a
    im 2
    ei                          ; one of the game's that was pending is spent here
    ret

_world_stop:
world_stop:
    ld a, (WorldState.running)
    or a
    jr z, stream_wait_alone
    call stream_wait
    im 1
    ld a, (WorldState.game_bank)
    out (IO.ram_bank), a
    xor a
    ld (WorldState.running), a
    ld (VRAM.irq), a
    ld (VRAM.bgSX), a
    ld (VRAM.bgSY), a
    ld bc, VRAM.bg_name
    ld hl, 2048
    out (IO.memset), a
    ld bc, OAM[STREAM_FIRST_SPRITE]
    ld hl, sizeof(WorldPages.oam)
    out (IO.memset), a
    ld bc, OAM16[STREAM_FIRST_SPRITE]
    ld hl, sizeof(WorldPages.oam16)
    out (IO.memset), a
    ret

stream_wait_alone:
    wait_vblank()
    ret

; ---- Interrupts

; Steps to the next band every 64 lines, and back to the first in the vertical blank. It needs nothing of the
; game, so the picture stays whole however late that is.
stream_interrupt:
    push af
    ld a, (VRAM.irq)
    cp STREAM_BLANK_LINE
    jr z, @blank
    add a, 64
    jr c, @last
    cp STREAM_BLANK_LINE
    jr c, @band
@last
    ld a, STREAM_BLANK_LINE
@band
    ld (VRAM.irq), a
    in a, (IO.ram_bank)
    inc a
    and ~4
    out (IO.ram_bank), a
    pop af
    ei
    reti
@blank
    ld (WorldState.blanked), a
    ld a, (WorldState.first_line)
    ld (VRAM.irq), a
    ld a, (WorldState.top_bank)
    out (IO.ram_bank), a
    pop af
    ei
    reti

; Returns as the next vertical blank begins, with interrupts off.
stream_wait:
    di
    xor a
    ld (WorldState.blanked), a
@sleep
    ei
    halt
    di
    ld a, (WorldState.blanked)
    or a
    jr z, @sleep
    ld a, (VRAM.status)         ; so that the game's own next wait is a whole one
    ret

; ---- The camera

_world_jump:
world_jump:
    ld a, 1
    ld (WorldState.redraw), a
_world_scroll_to:
world_scroll_to:
    ld bc, 0
    ld (WorldState.leader), bc
stream_set_goal:
    ld bc, (WorldState.header.last_camera.x)
    call stream_least
    ld (WorldState.goal.x), hl
    ex de, hl
    ld bc, (WorldState.header.last_camera.y)
    call stream_least
    ld (WorldState.goal.y), hl
    ret

; HL = the lesser of HL and BC.
stream_least:
    or a
    sbc hl, bc
    add hl, bc
    ret c
    ld h, b
    ld l, c
    ret

; DE = the camera's next position on its way from DE to HL, and then HL = the window's, which stops at BC.
stream_approach:
    push bc
    or a
    sbc hl, de
    jr c, @back
    ld bc, STREAM_TOP_SPEED
    call stream_least
    jr @step
@back
    ld bc, -STREAM_TOP_SPEED
    or a
    sbc hl, bc
    add hl, bc
    jr nc, @step
    ld h, b
    ld l, c
@step
    add hl, de
    pop bc
; DE = HL, a camera's position, and HL = the window's, which stops at BC.
stream_window_at:
    ld d, h
    ld e, l
    ld a, l
    and -STREAM_CELL
    ld l, a
    jr stream_least

; Takes A from the frame's budget, or sets the carry flag if it is not there.
stream_spend:
    ld c, a
    ld a, (WorldState.budget)
    sub c
    ret c
    ld (WorldState.budget), a
    ret

; Moves the camera along one axis. The leaving line gives up its palettes before the entering one takes any, so
; no more are ever held than some window has. After large changes to cells the axis waits for a frame.
#macro stream_step(axis, cost, span, release, draw) {
    ld hl, (WorldState.goal + axis)
    ld de, (world_camera + axis)
    ld bc, (WorldState.header.last_window + axis)
    call stream_approach
    ld bc, (WorldState.window + axis)
    or a
    sbc hl, bc
    add hl, bc
    jr z, @moved
    push bc
    ld a, cost
    call stream_spend
    pop bc
    jr c, @done
    push de
    ld (WorldState.window + axis), hl
    ld de, (span - 1) * STREAM_CELL
    sbc hl, bc
    add hl, bc
    jr c, @back
    add hl, de
    push hl
    ld h, b
    ld l, c
    jr @lines
@back
    push hl
    ex de, hl
    add hl, bc
@lines
    call release
    pop hl
    call draw
    pop de
@moved
    ld (world_camera + axis), de
@done
}

; ---- Frames

_world_frame:
world_frame:
    ld a, (WorldState.running)
    or a
    jp z, stream_wait_alone
#ifdef STREAM_HAS_ACTORS
    call actors_begin_frame
#endif
    ld a, (WorldState.redraw)
    or a
    jp nz, stream_redraw
    stream_step(WorldPoint.x, STREAM_COLUMN_COST, STREAM_WINDOW_COLUMNS, stream_release_column, stream_draw_column)
    stream_step(WorldPoint.y, STREAM_ROW_COST, STREAM_WINDOW_ROWS, stream_release_row, stream_draw_row)
    call stream_finish_frame
    call stream_wait
stream_show:
    call stream_copy_patterns
    ld bc, VRAM.bg_attr
    ld de, WorldShadow.attributes
    ld hl, sizeof(WorldShadow.attributes)
    out (IO.memcpy), a
    ld a, (WorldState.header.actor_slot)
    call stream_slot_offset
    ex de, hl
    ld hl, sizeof(WorldPages.palettes)
    sbc hl, de
    ld a, d
    add a, VRAM.palette >> 8
    ld b, a
    ld c, e
    add a, (WorldPages.palettes - VRAM.palette) >> 8
    ld d, a
    out (IO.memcpy), a
#ifdef STREAM_HAS_ACTORS
    ld bc, OAM[STREAM_FIRST_SPRITE]
    ld de, WorldPages.oam
    ld hl, sizeof(WorldPages.oam)
    out (IO.memcpy), a
    ld bc, OAM16[STREAM_FIRST_SPRITE]
    ld de, WorldPages.oam16
    ld hl, sizeof(WorldPages.oam16)
    out (IO.memcpy), a
#endif
    ld hl, (WorldState.next_scroll)
    ld (VRAM.bgSX), hl
    ld hl, (WorldState.next_top_bank)
    ld (WorldState.top_bank), hl
    ld a, h
    ld (VRAM.irq), a
; Ends the work of a vertical blank.
stream_resume:
    ld hl, WorldRuns
    ld (WorldState.last_run), hl
    ld (hl), 0
    ld a, STREAM_COLUMN_COST + STREAM_ROW_COST
    ld (WorldState.budget), a
    ld a, (WorldState.top_bank)
    out (IO.ram_bank), a
    ei
    ret

; HL = 32 times A, and the carry flag is clear.
stream_slot_offset:
    rlca
    rlca
    rlca
    rlca
    ld l, a
    ld h, 0
    add hl, hl
    ret

; Works out all else that the vertical blank will show.
stream_finish_frame:
    ld hl, (world_camera.x)
    call @pixels
    sub 8
    ld (WorldState.next_scroll), a
    ld hl, (world_camera.y)
    call @pixels
    sub 8
    ld (WorldState.next_scroll + 1), a
    ld a, h
    and 63
    cpl
    add a, 8 + 64 + 1
    ld (WorldState.next_first_line), a
    ld a, h
    rlca
    rlca
    and 3
    ld hl, WorldState.bands
    add a, (hl)
    ld (WorldState.next_top_bank), a
#ifdef STREAM_HAS_ACTORS
    call actors_come_and_go
    jp actors_draw
#else
    ret
#endif
@pixels
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, hl
    ld a, h
    ret

; Draws the goal's window in the bands that are not on show, two rows a frame, and then shows those.
stream_redraw:
    ld hl, (WorldState.goal.x)
    ld (world_camera.x), hl
    ld bc, (WorldState.header.last_window.x)
    call stream_window_at
    ld (WorldState.window.x), hl
    ld hl, (WorldState.goal.y)
    ld (world_camera.y), hl
    ld bc, (WorldState.header.last_window.y)
    call stream_window_at
    ld (WorldState.window.y), hl
    push hl
    ld a, (WorldState.bands)
    xor STREAM_OTHER_BANDS
    ld (WorldState.bands), a
    xor a
    ld (WorldState.redraw), a
    ld bc, WorldSlots.upper_counts
    ld hl, sizeof(WorldSlots) - offset(WorldSlots.upper_counts)
    out (IO.memset), a
    ld hl, WorldRuns            ; changes that were waiting are in the cells
    ld (WorldState.last_run), hl
    pop hl
    ld b, STREAM_WINDOW_ROWS
@row
    push bc
    push hl
    call stream_draw_row
    pop hl
    ld de, STREAM_CELL
    add hl, de
    pop bc
    dec b
    jr z, @last
    bit 0, b
    jr z, @row
    push bc
    push hl
#ifdef STREAM_HAS_ACTORS
    call actors_come_and_go
#endif
    call stream_wait
    call stream_copy_patterns
    call stream_resume
    pop hl
    pop bc
    jr @row
@last
    call stream_finish_frame
    call stream_wait
    ld bc, VRAM.bg_name
    ld de, stream_names
    ld hl, 256
    out (IO.memcpy), a
    ld bc, VRAM.bg_name + 256   ; a copy that overlaps repeats its source
    ld de, VRAM.bg_name
    ld hl, 768
    out (IO.memcpy), a
    xor a
    ld (VRAM.bgDPM), a
    jp stream_show

; A band's names. Each cell owns the pattern 8 * column + row, whose address is quick to find.
#macro stream_eight_names(n) {
    db n, n + 8, n + 16, n + 24, n + 32, n + 40, n + 48, n + 56
}

#macro stream_row_names(row) {
    stream_eight_names(row)
    stream_eight_names(row + 64)
    stream_eight_names(row + 128)
    stream_eight_names(row + 192)
}

stream_names:
    stream_row_names(0)
    stream_row_names(1)
    stream_row_names(2)
    stream_row_names(3)
    stream_row_names(4)
    stream_row_names(5)
    stream_row_names(6)
    stream_row_names(7)
