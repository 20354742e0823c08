; The routines behind patterns.h and patterns.inc. Those that C calls take their arguments as C passes them.
;
; A rectangle's "shape" is 16 * (rows - 1) + columns - 1, which is also how far its last pattern is from its first.
; An "entry" is a frame's place in the assets' directory: the sprite, plus 8 for each frame.
; SPDX-License-Identifier: MIT-0
#include "assets.inc"

#ifndef PATTERN_MEMORY
#ifdef ZILCH_WITH_C
#define PATTERN_MEMORY _pattern_memory
#else
#define PATTERN_MEMORY 0
    dw your_memory          ; the game must #define PATTERN_MEMORY: see patterns.inc
#endif
#endif

; What is known of the rectangle that begins at a pattern. A place is that pattern, and above it the serial
; number, which is never 0 and changes each time that the pattern is given out.
struct PatternRecord {
    serial      ds.b 1
    owner       ds.b 1
    shape       ds.b 1
    entry       ds.w 1      ; of the frame that is loaded, or 0
}

enum PatternOwner {
    nobody
    pool
    sheet
}

struct PatternSheet {
    number      ds.b 1
    first       ds.b 1      ; where its frames begin in PatternMemory.frames
    last        ds.b 1      ; its frames, less 1
}

; patterns.c has its size.
struct PatternMemory {
    taken       ds.w 16     ; for each row, a bit for each column
    sheet_count ds.b 1
    frame_count ds.b 1      ; it wraps only when every pattern is taken
    sheets      PatternSheet 32
    frames      ds.b 256    ; the first pattern of each frame of each sheet
    records     PatternRecord 256
    entry       ds.b 8      ; a copy of the one in hand, or a spare word while drawing
    area        ds.w 1      ; the rest are for the sheet that is being loaded
    sprite      ds.w 1
    wanted      ds.w 1      ; frames, less 1
    loaded      ds.b 1
}

#define PATTERN_TAKEN       PATTERN_MEMORY + PatternMemory.taken
#define PATTERN_SHEET_COUNT PATTERN_MEMORY + PatternMemory.sheet_count
#define PATTERN_FRAME_COUNT PATTERN_MEMORY + PatternMemory.frame_count
#define PATTERN_ENTRY       PATTERN_MEMORY + PatternMemory.entry
#define PATTERN_SHEET_AREA  PATTERN_MEMORY + PatternMemory.area
#define PATTERN_SPRITE      PATTERN_MEMORY + PatternMemory.sprite
#define PATTERN_WANTED      PATTERN_MEMORY + PatternMemory.wanted
#define PATTERN_LOADED      PATTERN_MEMORY + PatternMemory.loaded

; ---- Records

; HL = the record of pattern A. Keeps BC and DE.
pattern_record:
    push de
    ld e, a
    ld d, 0
    ld h, d
    ld l, e
    add hl, hl
    add hl, hl
    add hl, de
    ld de, PATTERN_MEMORY + PatternMemory.records
    add hl, de
    pop de
    ret

; For place HL: A = its owner, with Z for nobody; B = its pattern; HL = the owner in its record. Keeps DE.
pattern_look_up:
    ld b, l
    ld c, h
    ld a, l
    call pattern_record
    ld a, (hl++)
    cp c
    ld a, (hl)
    jr z, @known
    xor a
@known
    or a
    ret

; ---- The bits of what is taken

; For shape C at pattern B: HL = the bits of its first row, and B = its rows. Keeps C and DE.
pattern_rows:
    ld a, b
    and $F0
    rrca
    rrca
    rrca
    ld hl, PATTERN_TAKEN
    add hl, a
    ld a, c
    and $F0
    rrca
    rrca
    rrca
    rrca
    inc a
    ld b, a
    ret

; HL = a bit for each column of shape C, from bit 0. Keeps BC and DE.
pattern_columns:
    ld hl, 0
    ld a, c
    and 15
@next
    add hl, hl
    inc l
    dec a
    jp p, @next
    ret

; Takes, or frees, shape C at pattern B.
pattern_toggle:
    call pattern_columns
    ld a, b
    and 15
    jr z, @placed
@shift
    add hl, hl
    dec a
    jr nz, @shift
@placed
    ex de, hl
    call pattern_rows
@row
    ld a, (hl)
    xor e
    ld (hl++), a
    ld a, (hl)
    xor d
    ld (hl++), a
    djnz @row
    ret

; B = the first pattern of area HL at which shape C is free; or carry if there is none. Keeps C, and changes IX.
pattern_search:
    ld a, h
    sub c
    ret c
    ld h, a                 ; L and H are now the earliest and the latest start
    push hl
    call pattern_columns
    ex (sp), hl
    pop ix
    ld a, l
    and $F0
    ld b, a
@row                        ; DE = the columns that are taken in any of the rows from here down
    ld a, h
    cp b
    ret c
    push hl
    push bc
    call pattern_rows
    ld de, 0
@gather
    ld a, (hl++)
    or e
    ld e, a
    ld a, (hl++)
    or d
    ld d, a
    djnz @gather
    pop bc
    pop hl
@column
    ld a, e
    and ixl
    jr nz, @next
    ld a, d
    and ixh
    jr nz, @next
    ld a, b
    cp l
    jr c, @next
    ld a, h
    cp b
    ret
@next                       ; what lies past the row's end counts as taken
    inc b
    scf
    rr d
    rr e
    ld a, d
    and e
    inc a
    jr nz, @column
    dec b
    ld a, b
    or 15
    add a, 1
    ld b, a
    jr nc, @row
    ret

; DE = a new place of shape C in area HL, for owner A; or NO_PLACE, with carry.
pattern_take:
    push ix
    push af
    call pattern_search
    pop de
    pop ix
    jr c, pattern_none
    ld a, b
    call pattern_record
@serial
    inc (hl)
    jr z, @serial
    ld a, (hl++)
    ld (hl++), d
    ld (hl++), c
    ld (hl++), 0
    ld (hl), 0
    ld d, a
    ld e, b
    push de
    call pattern_toggle
    pop de
    or a
    ret
pattern_none:
    ld de, 0
    scf
    ret

; Frees the rectangle at pattern B, with HL at the owner in its record.
pattern_release:
    ld (hl++), PatternOwner.nobody
    ld c, (hl)
    jp pattern_toggle

_free_all_places:
free_all_places_sub:
    ld bc, PATTERN_TAKEN
    ld hl, PatternMemory.sheets
    xor a
    out (IO.memset), a
    ld hl, PATTERN_MEMORY + PatternMemory.records + PatternRecord.owner
    ld de, sizeof(PatternRecord)
    ld b, a
@next
    ld (hl), a
    add hl, de
    djnz @next
    ret

; ---- Frames

; Reads entry DE, which is a sprite as OAM has it. C = its shape. Keeps DE and HL.
pattern_read_entry:
    push hl
    push de
    ex de, hl
    call asset_locate
    ld hl, PATTERN_ENTRY
    ld de, sizeof(OAM)
    out (IO.rom2ram), a
    ld hl, (PATTERN_ENTRY + offset(OAM.h))
    ld a, l
    add a, a
    add a, a
    add a, a
    add a, a
    or h
    ld c, a
    pop de
    pop hl
    ret

; HL = how far pattern A is from the start of a bank.
pattern_offset:
    rrca
    rrca
    rrca
    ld l, a
    and $1F
    ld h, a
    xor l
    ld l, a
    ret

; Loads entry DE at pattern B, with HL at the owner in its record. A = 1, or 0 if it does not fit.
pattern_load:
    inc hl
    inc hl
    ld a, (hl++)
    xor e
    ld c, a
    ld a, (hl--)
    xor d
    or c
    ld a, 1
    ret z
    dec hl
    push bc
    call pattern_read_entry
    pop af
    ld b, a
    ld a, (hl)              ; a borrow from either half means that the frame is too tall, or too wide
    sub c
    jr c, pattern_refuse
    xor (hl)
    xor c
    and $10
    jr nz, pattern_refuse
    inc hl
    ld (hl++), e
    ld (hl), d
    ld a, (PATTERN_ENTRY + offset(OAM.w))
    inc a
    call pattern_offset
    ex de, hl               ; DE = the bytes of a row
    ld a, b
    call pattern_offset
    ld bc, $A000
    add hl, bc
    push hl
    ld a, (PATTERN_ENTRY + offset(OAM.ptn))
    call pattern_offset
    ld b, h
    ld c, l
    pop hl
    ld a, (PATTERN_ENTRY + offset(OAM.h))
@row
    push af
    ld a, (PATTERN_ENTRY + offset(OAM.bank))
    out (IO.rom2ram), a
    inc h                   ; rows are 512 bytes apart
    inc h
    inc b
    inc b
    pop af
    sub 1
    jr nc, @row
    ld a, 1
    ret
pattern_refuse:
    xor a
    ret

; C passes the slot in A and the place in DE, and leaves x, y and the flip on the stack for this to remove.
_draw_place:
    ld (PATTERN_ENTRY), de
    pop iy
    pop de
    pop bc
    dec sp
    pop hl
    push iy
    push ix
    push hl
    pop ix
    ld hl, (PATTERN_ENTRY)
    call draw_place_sub
    pop ix
    ret

draw_place_sub:
    push af
    push bc
    call pattern_look_up
    jr z, @hide
    inc hl
    inc hl
    ld a, (hl++)
    ld h, (hl)
    ld l, a
    or h
    jr z, @hide
    ld a, b
    ld (PATTERN_ENTRY), a
    pop bc
    pop af
    push af
    push ix
    ld ixl, 0
    call draw_sprite_sub
    pop ix
    pop af
    call asset_oam
    inc l
    inc l
    ld a, (PATTERN_ENTRY)
    ld (hl), a
    set 2, l                ; from the pattern to the bank
    ld (hl), 0
    ret
@hide
    pop bc
    pop af
    jp hide_sprite_sub

; ---- Pools

_pool_take_shape:
pool_take_sub:
    dec d
    dec e
    ld a, d
    or e
    and $F0
    jp nz, pattern_none
    ld a, d
    add a, a
    add a, a
    add a, a
    add a, a
    or e
    ld c, a
    ld a, PatternOwner.pool
    jp pattern_take

_pool_take_for:
pool_take_for_sub:
    call pattern_read_entry
    ld a, PatternOwner.pool
    jp pattern_take

_pool_free:
pool_free_sub:
    ld e, (hl)
    ld (hl++), 0
    ld d, (hl)
    ld (hl), 0
    ex de, hl
    call pattern_look_up
    cp PatternOwner.pool
    ret nz
    jp pattern_release

pool_load_sub:
    push hl
    ld l, a
    ld h, 0
    add hl, hl
    add hl, hl
    add hl, hl
    add hl, de
    ex de, hl
    pop hl
_pool_load_entry:
    call pattern_look_up
    cp PatternOwner.pool
    jp z, pattern_load
    xor a
    ret

; ---- Sheets

; HL = the sheet with number C, with Z; or else the next that is unused. Keeps C and DE.
pattern_find_sheet:
    ld hl, PATTERN_MEMORY + PatternMemory.sheets
    ld a, (PATTERN_SHEET_COUNT)
    ld b, a
    inc b
    ld a, c
    jr @count
@next
    cp (hl)
    ret z
    inc hl
    inc hl
    inc hl
@count
    djnz @next
    inc b
    ret

; HL = item A of the list of frames.
pattern_frame:
    ld hl, PATTERN_MEMORY + PatternMemory.frames
    add hl, a
    ret

_sheet_frame:
sheet_frame_sub:
    ld c, a
    ld e, l
    call pattern_find_sheet
    jp nz, pattern_none
    inc hl
    ld d, (hl++)
    ld a, (hl)
    cp e
    jp c, pattern_none
    ld a, d
    add a, e
    call pattern_frame
    ld e, (hl)
    ld a, e
    call pattern_record
    ld d, (hl)
    ret

_sheets_load:
sheets_load_sub:
    ld e, (hl++)
    ld d, (hl++)
    ld b, (hl++)
    inc hl
    ex de, hl
    ld c, 1
    inc b
    jr @count
@next
    push bc
    push hl
    push de
    call _sheet_load_listed
    pop de
    ld hl, 6
    add hl, de
    ex de, hl
    pop hl
    pop bc
    and c
    ld c, a
@count
    djnz @next
    ld a, c
    ret

; The area is in HL, and DE points at three words: the number, the sprite and the frames.
_sheet_load_listed:
    ex de, hl
    push de
    ld a, (hl++)
    inc hl
    ld e, (hl++)
    ld d, (hl++)
    ld c, (hl++)
    ld b, (hl)
    pop hl
sheet_load_sub:
    ld (PATTERN_SHEET_AREA), hl
    ld (PATTERN_SPRITE), de
    dec bc
    ld (PATTERN_WANTED), bc
    ld e, b
    ld c, a
    call pattern_find_sheet
    ld a, 1
    ret z
    ld a, (PATTERN_SHEET_COUNT)
    and 32
    or e                    ; not 1 to 256 frames
    jp nz, pattern_refuse
    ld (hl++), c            ; it counts only once all its frames are loaded
    ld a, (PATTERN_FRAME_COUNT)
    ld (hl++), a
    ld a, (PATTERN_WANTED)
    ld (hl), a
    xor a
@frame
    ld (PATTERN_LOADED), a
    ld de, (PATTERN_SPRITE)
    call pattern_read_entry
    ld hl, (PATTERN_SHEET_AREA)
    ld a, PatternOwner.sheet
    call pattern_take
    jr c, @undo
    ld hl, PATTERN_FRAME_COUNT
    ld a, (hl)
    inc (hl)
    call pattern_frame
    ld (hl), e
    ex de, hl
    call pattern_look_up
    ld de, (PATTERN_SPRITE)
    push de
    call pattern_load
    pop de
    ld hl, sizeof(OAM)
    add hl, de
    ld (PATTERN_SPRITE), hl
    ld hl, PATTERN_WANTED
    ld a, (PATTERN_LOADED)
    cp (hl)
    inc a
    jr c, @frame
    ld hl, PATTERN_SHEET_COUNT
    inc (hl)
    ld a, 1
    ret
@undo
    ld hl, PATTERN_LOADED
    ld a, (hl)
    or a
    ret z
    dec (hl)
    ld hl, PATTERN_FRAME_COUNT
    dec (hl)
    ld a, (hl)
    call pattern_frame
    ld b, (hl)
    ld a, b
    call pattern_record
    inc hl
    call pattern_release
    jr @undo
