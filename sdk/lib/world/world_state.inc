; The world engine's own memory, and the form of a world in ROM, which tools/world/console.c writes.
; SPDX-License-Identifier: MIT-0
#include "world.inc"

#define STREAM_CELL 128              ; 8 pixels
#define STREAM_WINDOW_COLUMNS 31     ; the cells that a screen can touch
#define STREAM_WINDOW_ROWS 25
#define STREAM_BLANK_LINE 200
#define STREAM_FIRST_SPRITE 128      ; the actors have the 32 from here

#ifndef STREAM_DIRECTORY_BANK
#define STREAM_DIRECTORY_BANK 4
#endif

; Extra RAM banks.
enum WorldBank {
    cells = 112     ; up to 128: a copy of the world's blocks, in which cells can change
    bands = 240     ; 4 of patterns, one for every 8 rows of the name table; and 4 more at 248
    slots = 244     ; for each of the world's palettes: the slot that holds it, or STREAM_NONE
    regions         ; see world_copy.asm
    objects         ; for each object: 0 if it may come, else it is here or gone for good
}
#define STREAM_OTHER_BANDS 8
#define STREAM_NONE $FF             ; no slot, and no place

; A block is a bank of 64 x 32 cells. A row is a page, with the cells' first halves and then their second ones.
; A pattern or a palette is 32 bytes. Its place, 0 to 254, is both bytes of its address in its bank: DMA keeps the
; low 13 bits of that, by which no two overlap.
struct WorldCell {
    palette_place   ds.b 1
    palette_bank    ds.b 1  ; bits 0-4, counted from the first; bits 5 and 6 mirror; bit 7 is solid
    pattern_bank    ds.b 1
    pattern_place   ds.b 1
}

struct WorldTable {
    bank            ds.b 1
    start           ds.w 1
}

struct WorldHeader {
    last_camera     WorldPoint 1
    last_window     WorldPoint 1
    last_point      WorldPoint 1
    cell_bank       ds.b 1
    blocks          ds.b 1
    blocks_across   ds.b 1
    palette_bank    ds.b 1
    actor_slot      ds.b 1  ; the first hardware palette of the actors
    map_slot        ds.b 1  ; and of the map, which has the rest
    regions         WorldTable 1
    boxes           WorldTable 1    ; the first 8 bytes of each object's actor
    homes           WorldTable 1    ; and the next 8
    actor_palettes  WorldTable 1
    object_count    ds.w 1
}

; Cells whose patterns wait for the vertical blank. A run is a column, or a row that does not wrap round.
struct WorldRun {
    count           ds.b 1  ; 0 after the last
    is_column       ds.b 1
    block           ds.b 1
    cell            ds.w 1
}

; What the next vertical blank will show.
struct WorldShadow STREAM_RAM {
    attributes      ds.b 1024
}

struct WorldPages STREAM_RAM + $800 {
    palettes        ds.w 256
    scratch         ds.b 512
    oam             OAM MAX_ACTORS
    oam16           OAM16 MAX_ACTORS
}

struct WorldState <- actors_unseen {
    header          WorldHeader 1
    goal            WorldPoint 1
    window          WorldPoint 1    ; the corner of the cells whose palettes are counted
    running         ds.b 1
    redraw          ds.b 1          ; whether the next frame draws the window afresh
    blanked         ds.b 1          ; set as each vertical blank begins
    game_bank       ds.b 1          ; the extra RAM bank that the game had selected
    bands           ds.b 1          ; the first of the four banks that are being drawn in
    top_bank        ds.b 1          ; the band that the screen begins in
    first_line      ds.b 1          ; the line where it ends
    next_top_bank   ds.b 1
    next_first_line ds.b 1
    next_scroll     ds.b 2
    budget          ds.b 1          ; what more can be drawn for this frame, in cells
    cells_left      ds.b 1          ; of the line that is being drawn
    last_run        ds.w 1
    last_slot       ds.w 1          ; the first count of the slot that was loaded last
    faults          ds.b 1          ; palettes that found no slot: 0 while the converter's proof holds
    copy            WorldCopy 1
    journal_size    ds.b 1
    leader          ds.w 1          ; the actor that the camera follows
    next_object     ds.w 1
}

; A page of figures, by slot. Cells are counted in each of the four bands, as then a byte is enough. The two bits
; of an attribute that BG has no use for say which band, so `attribute | $60` is the place of its count.
struct WorldSlots STREAM_RAM + $E00 {
    before_vector   ds.b 7
    vector          ds.w 1          ; where IM 2 looks
    after_vector    ds.b 23
    place           ds.b 16         ; of the map's palette that the slot holds
    bank            ds.b 16
    actor_palette   ds.b 16         ; the actors' palette that it holds, or 0
    actor_count     ds.b 16         ; of the actors on the screen that use it
    upper_counts    ds.b 32
    between_counts  ds.b 96
    lower_counts    ds.b 32
}

struct WorldRuns STREAM_RAM + $F00 {
    all             WorldRun 23
}

#ifdef ZILCH_WITH_C
struct _actors STREAM_RAM + $400 {
    all             Actor MAX_ACTORS
}

struct _world_camera STREAM_RAM + $D80 {
    corner          WorldPoint 1
}

struct _actors_unseen <- world_camera {
    count           ds.b 1
}
#endif

; Copies DE bytes of the asset directory, from offset BC, to HL.
#macro stream_read_directory() {
    ld a, b
    rlca
    rlca
    rlca
    and 7
    add a, STREAM_DIRECTORY_BANK
    out (IO.rom2ram), a
}
