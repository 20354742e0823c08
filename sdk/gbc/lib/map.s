; Streams a map: reads the row or the column that enters the window, and gets it ready for video.s.
; Nothing here touches video memory. tools/world/gbc_map.c describes the map's form in ROM.
;
; An entering cell takes the place of the one that leaves, so tiles never run out. Palettes are counted: all
; the leaving cells give theirs up before any entering cell asks for one.
; SPDX-License-Identifier: MIT-0

        .include "machine.inc"

        .area _DATA
_gb_map::                          ; the map's entry in the index: MapEntry in gb_runtime.h
directory:  .ds 4
palettes:   .ds 4
            .ds 8
_gb_camera_x:: .ds 2
_gb_camera_y:: .ds 2
_gb_kept_palettes::                ; the last BG palettes, which are not the map's
            .ds 1
left:       .ds 2               ; the window's first column, and its turn: that modulo COLUMNS
left_turn:  .ds 1
top:        .ds 2
top_turn:   .ds 1

        .area _HOME

; void gb_map_show(void): draws the whole window at the camera, and leaves the screen off.
_gb_map_show::
        call _gb_video_off
        ld hl, #slots
        ld a, (_gb_kept_palettes)
        ld c, a
        ld b, #8
1$:     ld a, #0xFF             ; no palette has this number
        ld (hl+), a
        ld (hl+), a
        ld a, c
        cp b
        ccf
        sbc a                   ; a kept one has a count that never falls
        ld (hl+), a
        ld (hl+), a
        dec b
        jr nz, 1$

        ld hl, #guesses
        ld a, #<slots
3$:     ld (hl), a
        inc l
        jr nz, 3$

        ld hl, #_gb_camera_x
        ld b, #COLUMNS
        call place_axis
        ld hl, #left
        call store_axis
        ld hl, #_gb_camera_y
        ld b, #ROWS
        call place_axis
        ld hl, #top
        call store_axis

        xor a
        ldh (has_column), a
2$:     push af
        call read_row
        call enter_row
        call video_copy_map
        pop af
        inc a
        cp #ROWS
        jr nz, 2$
        jr show_camera

; void gb_map_follow(void): brings the window to a camera that has moved 8 pixels or fewer each way.
; Call it once a frame.
_gb_map_follow::
        ld hl, #_gb_camera_x
        call first_cell
        ld hl, #left
        ld b, #COLUMNS
        call step_axis
        jr z, 1$
        call read_column
        call release_column
        call enter_column
1$:     ld hl, #_gb_camera_y
        call first_cell
        ld hl, #top
        ld b, #ROWS
        call step_axis
        jr z, show_camera
        call read_row
        call release_row
        call enter_row
show_camera:
        ld a, (_gb_camera_x)
        ld (_gb_scroll_x), a
        ld a, (_gb_camera_y)
        ld (_gb_scroll_y), a
        jp select_code

; Gives in DE the window's first cell for the camera's coordinate at HL. When the screen lies on the grid,
; the spare cell is the one before it, so that the window never passes the map's edge.
first_cell:
        ld a, (hl+)
        ld e, a
        ld d, (hl)
        or d
        ret z
        dec de
        .rept 3
        srl d
        rr e
        .endm
        ret

; The same, and in A that cell modulo B.
place_axis:
        call first_cell
        ld h, d
        ld a, e
1$:     sub b
        jr nc, 1$
        dec h
        bit 7, h
        jr z, 1$
        add b
        ret

store_axis:
        ld (hl), e
        inc hl
        ld (hl), d
        inc hl
        ld (hl), a
        ret

; Moves the axis at HL, which is B cells long, to its neighbour DE. Sets Z if it is there already; otherwise
; gives in A the entering cell's distance from the first.
step_axis:
        ld a, e
        sub (hl)
        ret z
        ld (hl), e
        inc hl
        ld (hl), d
        inc hl
        dec a
        ld a, (hl)
        jr nz, 2$
        inc a
        cp b
        jr nz, 1$
        xor a
1$:     ld (hl), a
        ld a, b
        dec a
        ret
2$:     or a
        jr nz, 3$
        ld a, b
3$:     dec a
        ld (hl), a
        or #1
        ld a, #0                ; which keeps Z clear
        ret

; ---- Strips

; Gives in DE the cell that is A past the first of the axis at HL, and in A that modulo B.
along_axis:
        ld c, a
        add (hl)
        ld e, a
        inc hl
        ld a, #0
        adc (hl)
        ld d, a
        inc hl
        ld a, c
        add (hl)
        cp b
        ret c
        sub b
        ret

; Gives in DE the first place of the row whose turn is A. Keeps BC and HL.
find_row_place:
        ld d, #0
        cp #ROWS_IN_BANK_0
        jr c, 1$
        sub #ROWS_IN_BANK_0
        inc d
1$:     ld e, a                 ; times COLUMNS
        add a
        add a
        add e
        add a
        add a
        add e
        ld e, a
        ret

; Gives in HL the BG map's address for the row whose low byte is A.
find_map_row:
        and #31
        ld l, a
        ld h, #BG_MAP / 0x2000
        .rept 5
        add hl, hl
        .endm
        ld a, h
        or #>BG_MAP
        ld h, a
        ret

; Reads `count` cells from column DE and row BC on, a chunk at a time, and returns. `moving` is the one of
; those two that counts up, and `low` its low half. Each cell's palette and flags go to strip_cells, and its
; tile to `tiles`, which wrap round. The stack pointer reads the cells.
        .macro read_strip low, moving, count, stride, tiles
1$:     push bc
        push de
        ld a, low
        or #0xF0
        cpl
        inc a                   ; the cells up to the chunk's edge
        push af
        call find_cell
        pop de
        ldh a, (run_end)
        ld c, a
        ld b, #>strip_cells
        add d
        add d
        add d
        jr c, 2$
        cp #<(strip_cells + 3 * count)
        jr c, 3$
2$:     ld a, #<(strip_cells + 3 * count)
3$:     ldh (run_end), a
        di
        ld (saved_stack), sp
        ld sp, hl
        ld hl, #stage
        ld a, (hl+)
        ld h, (hl)
        ld l, a
4$:     pop de
        ld a, e
        ld (bc), a
        inc c
        ld a, d
        ld (bc), a
        inc c
        pop de
        ld a, e
        ld (bc), a
        inc c
        and #0xF0
        ld e, a
        .rept 16
        ld a, (de)
        inc e
        ld (hl+), a
        .endm
        .ifne stride - 4
        add sp, #stride - 4
        .endif
        ld a, l
        cp #<(tiles + 16 * count)
        jr nz, 5$
        ld a, h
        cp #>(tiles + 16 * count)
        jr nz, 5$
        ld hl, #tiles
5$:     ldh a, (run_end)
        cp c
        jr nz, 4$

        ld a, l
        ldh (stage), a
        ld a, h
        ldh (stage + 1), a
        ld hl, #saved_stack
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld sp, hl
        ld a, c
        cp #<(strip_cells + 3 * count)
        pop de
        pop bc
        ret z
        ld a, low
        or #0x0F
        ld low, a
        inc moving
        jp 1$
        .endm

; Reads the cells of the window's row A.
read_row:
        ld hl, #top
        ld b, #ROWS
        call along_axis
        ld b, d
        ld c, e
        call find_row_place
        ld a, e
        ldh (row_place), a
        ld a, d
        ldh (row_place + 1), a
        ld a, c
        call find_map_row
        ld a, l
        ldh (row_address), a
        ld a, h
        ldh (row_address + 1), a
        ld a, (left_turn)
        ld hl, #row_tiles
        call begin_strip
        ld hl, #left
        ld a, (hl+)
        ld e, a
        ld d, (hl)
        read_strip e, de, COLUMNS, 4, row_tiles

; Likewise for its column A.
read_column:
        ld hl, #left
        ld b, #COLUMNS
        call along_axis
        ldh (column_place), a
        ld a, (top)
        call find_map_row
        ld a, e
        and #31
        or l
        ldh (column_address), a
        ld a, h
        ldh (column_address + 1), a
        ld a, (top_turn)
        ld hl, #column_tiles
        call begin_strip
        ld hl, #top
        ld a, (hl+)
        ld c, a
        ld b, (hl)
        read_strip c, bc, ROWS, 64, column_tiles

; The strip's first tile goes A tiles past HL. Keeps BC and DE.
begin_strip:
        push de
        swap a
        ld e, a
        and #0x0F
        ld d, a
        xor e
        ld e, a
        add hl, de
        ld a, l
        ldh (stage), a
        ld a, h
        ldh (stage + 1), a
        ld a, #<strip_cells
        ldh (run_end), a
        pop de
        ret

; Brings the chunk of column DE and row BC into view, and gives the cell's address in HL.
find_cell:
        ld hl, #directory
        call select_far
        push bc
        push de
        ld a, c                 ; the directory has 128 bytes for each 16 rows, and 4 for each 16 columns
        and #0xF0
        ld c, a
        .rept 3
        sla c
        rl b
        .endm
        ld a, e
        srl d
        rra
        rra
        and #0x7C
        or c
        ld c, a
        add hl, bc
        ld a, (hl+)
        ld c, a
        ld a, (hl+)
        ld b, a
        inc hl
        ld h, (hl)              ; a chunk starts a page
        call select_bank
        pop de
        pop bc
        ld a, c
        rrca
        rrca
        ld c, a
        and #0x03
        add h
        ld h, a
        ld a, e
        add a
        add a
        xor c
        and #0x3C
        xor c
        and #0xFC
        ld l, a
        ret

; ---- Palettes

; The cells that now have the places of the entering row, or column, give up their palettes.
release_row:
        ld hl, #row_place
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld bc, #holders
        add hl, bc
        ld bc, #1
        ld d, #>slots
        call release_7
        call release_7
        jr release_7
release_column:
        ldh a, (column_place)
        ld l, a
        push hl
        ld h, #>holders
        ld bc, #COLUMNS
        ld d, #>slots
        call release_7
        call release_5
        pop hl
        ld h, #>(holders + 256)

; For the place at HL, which then steps on by BC.
        .macro release
        ld a, (hl)
        add hl, bc
        and #0x07
        add a
        add a
        add #<(slots + 2)
        ld e, a
        ld a, (de)
        sub #1
        ld (de), a
        call c, borrow
        .endm

release_7:
        release
        release
release_5:
        .rept 5
        release
        .endm
        ret
borrow: inc e
        ld a, (de)
        dec a
        ld (de), a
        ret

; Gives the strip's cells their palettes, and turns each one's flags into its attribute.
acquire:
        ld bc, #strip_cells
1$:     ld a, (bc)
        inc c
        ld e, a
        ld a, (bc)
        inc c
        ld d, a
        ld h, #>guesses
        ld l, e
        ld l, (hl)
        ld h, #>slots
        ld a, (hl+)
        cp e
        jr nz, 2$
        ld a, (hl)
        cp d
2$:     call nz, find_palette
        inc l
        inc (hl)
        jr nz, 3$
        inc l
        inc (hl)
3$:     ld a, l
        rrca
        rrca
        and #0x07
        ld e, a
        ld a, (bc)
        swap a
        and #0x60               ; the flips
        or e
        ld (bc), a
        inc c
        ldh a, (run_end)
        cp c
        jr nz, 1$
        ret

; Gives in HL the second byte of the slot of the map's palette DE, and guesses that next time. Keeps BC.
find_palette:
        push de
        ld l, #<slots
1$:     ld a, (hl+)
        cp e
        jr nz, 2$
        ld a, (hl)
        cp d
        jr z, 3$
2$:     inc l
        inc l
        inc l
        jr nz, 1$
        call load_palette
3$:     pop de
        ld d, #>guesses
        ld a, l
        dec a
        ld (de), a
        ret

; Puts the map's palette DE in a slot that no cell uses, and gives the slot's second byte in HL. Keeps BC.
; The converter has proved that there is one.
load_palette:
        push bc
        ld hl, #slots - 2
        ld bc, #colours - 8
1$:     ld a, c
        add #8
        ld c, a
        ld a, l
        add #4
        ld l, a
        ld a, (hl+)
        or (hl)
        dec hl
        jr nz, 1$
        dec l
        ld (hl), d
        push hl
        dec l
        ld (hl), e

        push bc
        ld hl, #palettes        ; 2,048 fill a bank
        ld a, d
        rrca
        rrca
        rrca
        and #0x1F
        add (hl)
        ld c, a
        inc hl
        ld a, #0
        adc (hl)
        ld b, a
        inc hl
        call select_bank
        ld a, (hl+)
        ld b, (hl)
        ld c, a
        ld a, d
        and #0x07
        ld h, a
        ld l, e
        add hl, hl
        add hl, hl
        add hl, hl
        add hl, bc
        pop de

        .rept 8
        ld a, (hl+)
        ld (de), a
        inc e
        .endm
        ld a, e
        sub #<(colours + 8)
        ld hl, #_gb_changed_palettes
        ld b, #1
2$:     sub #8
        jr c, 3$
        sla b
        jr 2$
3$:     ld a, b
        or (hl)
        ld (hl), a
        ld a, #PALETTE_COST
        call spend
        pop hl
        pop bc
        ret

; ---- Handing over to video.s

; Gives the cell at HL the place whose holder is at DE, and lists its name at BC and its attribute 64 further.
        .macro settle
        ld a, e
        xor #0x80               ; names are signed, from the middle of the places
        ld (bc), a
        set 6, c
        ld a, (hl+)
        inc l
        inc l
        ld (de), a
        bit 0, d
        jr z, . + 4
        or #0x08                ; the tile's bank
        ld (bc), a
        .endm

enter_row:
        call acquire
        ldh a, (row_place + 1)
        add #>holders
        ld d, a
        ldh a, (row_place)
        ld e, a
        add #COLUMNS
        ldh (row_end), a
        ld a, (left_turn)
        add e
        ld e, a
        ld a, (left)
        and #31
        ld c, a
        ld b, #>row_names
        ld hl, #strip_cells + 2
1$:     settle
        ld a, c
        inc a
        and #31
        ld c, a
        inc e
        ldh a, (row_end)
        cp e
        jr nz, 2$
        sub #COLUMNS
        ld e, a
2$:     ld a, l
        cp #<(strip_cells + 2 + 3 * COLUMNS)
        jr nz, 1$
        ld a, #ROW_COST
        ldh (has_row), a
        jr spend

enter_column:
        call acquire
        ld a, (top_turn)
        ld hl, #strip_cells + 2
        ld bc, #column_names
1$:     push af
        call find_row_place
        ldh a, (column_place)
        add e
        ld e, a
        ld a, d
        add #>holders
        ld d, a
        pop af
2$:     push af
        settle
        res 6, c
        inc c
        ld a, e
        add #COLUMNS
        ld e, a
        ld a, c
        cp #<(column_names + ROWS)
        jr z, 3$
        pop af
        inc a
        cp #ROWS_IN_BANK_0
        jr z, 1$
        cp #ROWS
        jr nz, 2$
        xor a
        jr 1$
3$:     pop af
        ld a, #COLUMN_COST
        ldh (has_column), a
spend:  ld hl, #_gb_vblank_spent
        add (hl)
        ld (hl), a
        ret

; uint8_t gb_map_is_solid(uint16_t column, uint16_t row), for a cell within the map.
_gb_map_is_solid::
        call find_cell
        inc l
        inc l
        ld e, (hl)
        call select_code
        ld a, e
        and #1
        ret
