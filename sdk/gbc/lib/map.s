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
left:       .ds 2               ; the window's first column, and that modulo COLUMNS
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
        call list_row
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
        call list_column
        call release
        call enter_column
1$:     ld hl, #_gb_camera_y
        call first_cell
        ld hl, #top
        ld b, #ROWS
        call step_axis
        jr z, show_camera
        call list_row
        call release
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

; Gives in HL the address of row A's first place in row_places. Keeps BC and DE.
find_row_place:
        add a
        add #<row_places
        ld l, a
        ld a, #>row_places
        adc #0
        ld h, a
        ret

row_places:                     ; twice over, so that a column need not wrap round
        .rept 2
        row = 0
        .rept ROWS
        .dw (row / ROWS_IN_BANK_0) * 256 + (row % ROWS_IN_BANK_0) * COLUMNS
        row = row + 1
        .endm
        .endm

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

; Lists the places of the window's row A, and reads its cells.
list_row:
        ld hl, #top
        ld b, #ROWS
        call along_axis
        push de
        call find_row_place
        ld a, (hl+)
        ldh (row_place), a
        ld c, a
        ld a, (hl)
        ldh (row_place + 1), a
        ld d, a
        ld a, e
        call find_map_row
        ld a, l
        ldh (row_address), a
        ld a, h
        ldh (row_address + 1), a

        ld a, (left_turn)
        ld e, a
        ld b, #COLUMNS
        ld hl, #strip_places
1$:     ld a, c
        add e
        ld (hl+), a
        ld a, d
        ld (hl+), a
        inc e
        ld a, e
        sub #COLUMNS
        jr nz, 2$
        ld e, a
2$:     dec b
        jr nz, 1$

        ld a, #4
        ldh (strip_stride), a
        ld hl, #row_tiles
        ld b, #COLUMNS
        call begin_stage        ; E has come round to left_turn again
        pop bc
        ld hl, #left
        ld a, (hl+)
        ld e, a
        ld d, (hl)
        jr read_strip

; Likewise for the window's column A.
list_column:
        ld hl, #left
        ld b, #COLUMNS
        call along_axis
        push de
        ldh (column_place), a
        ld c, a
        ld a, (top)
        call find_map_row
        ld a, e
        and #31
        or l
        ldh (column_address), a
        ld a, h
        ldh (column_address + 1), a

        ld a, (top_turn)
        push af
        call find_row_place
        ld de, #strip_places
        ld b, #ROWS
1$:     ld a, (hl+)
        add c
        ld (de), a
        inc e
        ld a, (hl+)
        ld (de), a
        inc e
        dec b
        jr nz, 1$

        ld a, #64
        ldh (strip_stride), a
        pop af
        ld e, a
        ld hl, #column_tiles
        ld b, #ROWS
        call begin_stage
        pop de
        ld hl, #top
        ld a, (hl+)
        ld c, a
        ld b, (hl)

; Reads the strip from column DE and row BC on, a chunk at a time.
read_strip:
        push bc
        push de
        ldh a, (strip_stride)
        cp #4
        ld a, e
        jr z, 1$
        ld a, c
1$:     or #0xF0
        cpl
        inc a                   ; the cells up to the chunk's edge
        ldh (run_left), a
        call find_cell
        call read_run
        pop de
        pop bc
        ret z
        ldh a, (strip_stride)
        cp #4
        jr nz, 2$
        ld a, e
        or #0x0F
        ld e, a
        inc de
        jr read_strip
2$:     ld a, c
        or #0x0F
        ld c, a
        inc bc
        jr read_strip

; Begins a strip of B cells whose tiles go to HL, the first of them E tiles in.
begin_stage:
        ld a, l
        ldh (stage_start), a
        ld a, h
        ldh (stage_start + 1), a
        ld a, b
        ldh (strip_count), a
        ldh (cells_left), a
        sub e
        ldh (stage_left), a
        swap e
        ld a, e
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
        ldh (cell_cursor), a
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

; Reads cells from HL on, and copies their tiles. Sets Z if the strip is complete.
read_run:
        push hl
        ldh a, (cell_cursor)
        ld e, a
        ld d, #>strip_cells
        ld a, (hl+)
        ld (de), a
        inc e
        and #0xF0
        ld c, a
        ld a, (hl+)
        ld b, a
        ld a, (hl+)
        ld (de), a
        inc e
        ld a, (hl)
        ld (de), a
        ld a, e
        inc a
        ldh (cell_cursor), a

        ld hl, #stage
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        .rept 16
        ld a, (bc)
        inc c
        ld (hl+), a
        .endm
        ld d, h
        ld a, l
        ld hl, #stage_left
        dec (hl)
        jr nz, 1$
        ldh a, (stage_start + 1)
        ld d, a
        ldh a, (stage_start)
1$:     ldh (stage), a
        ld a, d
        ldh (stage + 1), a

        pop de
        ld l, #<cells_left
        dec (hl)
        ret z
        ld l, #<run_left
        dec (hl)
        jr z, 2$
        ldh a, (strip_stride)
        ld l, a
        ld h, #0
        add hl, de
        jp read_run
2$:     or #1
        ret

; ---- Palettes

; The cells that now have the strip's places give up their palettes.
release:
        ld de, #strip_places
        ldh a, (strip_count)
        ld b, a
1$:     ld a, (de)
        inc e
        ld l, a
        ld a, (de)
        inc e
        add #>holders
        ld h, a
        ld l, (hl)
        ld h, #>slots
        ld a, (hl)
        sub #1
        ld (hl+), a
        jr nc, 2$
        dec (hl)
2$:     dec b
        jr nz, 1$
        ret

; Gives the strip's cells their palettes, and leaves a name and an attribute for each where its place was.
acquire:
        ld bc, #strip_places
        ld hl, #strip_cells
        ldh a, (strip_count)
        ldh (cells_left), a
1$:     ld a, (hl+)
        swap a
        and #0x60               ; the flips
        ldh (run_left), a
        ld a, (hl+)
        ld e, a
        ld a, (hl+)
        ld d, a
        push hl

        ld hl, #slots
2$:     ld a, (hl+)
        cp e
        jr nz, 3$
        ld a, (hl)
        cp d
        jr z, 4$
3$:     inc l
        inc l
        inc l
        jr nz, 2$
        call load_palette
4$:     inc l
        ld e, l
        inc (hl)
        jr nz, 5$
        inc l
        inc (hl)

5$:     ld a, (bc)
        ld l, a
        xor #0x80               ; names are signed, from the middle of the places
        ld (bc), a
        inc c
        ld a, (bc)
        ld d, a
        add #>holders
        ld h, a
        ld (hl), e
        ld a, e
        rrca
        rrca
        and #0x07
        bit 0, d
        jr z, 6$
        or #0x08                ; the tile's bank
6$:     ld hl, #run_left
        or (hl)
        ld (bc), a
        inc c
        ld l, #<cells_left
        dec (hl)
        pop hl
        jr nz, 1$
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

enter_row:
        call acquire
        ld hl, #strip_places
        ld a, (left)
        ld c, a
        ld b, #COLUMNS
        ld d, #>row_names
1$:     ld a, c
        and #31
        add #<row_names
        ld e, a
        ld a, (hl+)
        ld (de), a
        ld a, e
        add #row_attributes - row_names
        ld e, a
        ld a, (hl+)
        ld (de), a
        inc c
        dec b
        jr nz, 1$
        ld a, #ROW_COST
        ldh (has_row), a
        jr spend

enter_column:
        call acquire
        ld hl, #strip_places
        ld de, #column_names
        ld bc, #column_attributes
1$:     ld a, (hl+)
        ld (de), a
        inc e
        ld a, (hl+)
        ld (bc), a
        inc c
        ld a, e
        cp #<(column_names + ROWS)
        jr nz, 1$
        ld a, #COLUMN_COST
        ldh (has_column), a
spend:  ld hl, #_gb_vblank_spent
        add (hl)
        ld (hl), a
        ret

; uint8_t gb_map_is_solid(uint16_t column, uint16_t row), for a cell within the map.
_gb_map_is_solid::
        call find_cell
        ld e, (hl)
        call select_code
        ld a, e
        and #1
        ret
