; Shows and reads a project's assets. Include "assets.inc", which has these macros and the assets' names.
; Positions are pixels from the screen's top left; columns and rows are 8 x 8 cells from there.
;
; A macro takes constants, and keeps every register but that of its result. For values that vary, load the
; registers as the macro does and call its routine, which may change AF, BC, DE and HL.
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"

#define ASSET_HELPERS_WANTED
#define FLIP_X $40
#define FLIP_Y $20

#macro asset_push() {
    push af
    push bc
    push de
    push hl
}

#macro asset_pop() {
    pop hl
    pop de
    pop bc
    pop af
}

; Loads the palettes. Call it first.
#macro load_assets() {
    asset_push()
    call load_assets_sub
    asset_pop()
}

; Loads the palettes of a SCENE_.
#macro load_scene(the_scene) {
    asset_push()
    ld hl, the_scene
    call load_scene_sub
    asset_pop()
}

; Shows an IMAGE_ or a MAP_ from its top left, in place of all that the layer had.
#macro show_bg(the_picture) {
    asset_push()
    ld hl, the_picture
    call show_bg_sub
    asset_pop()
}

#macro show_fg(the_picture) {
    asset_push()
    ld hl, the_picture
    call show_fg_sub
    asset_pop()
}

; Puts a point of the shown picture at the screen's top left. One of up to 256 x 256 pixels wraps round;
; a larger one stops at its edges, and is redrawn on each call.
#macro scroll_bg(the_picture, at_x, at_y) {
    asset_push()
    ld hl, the_picture
    ld de, at_x
    ld bc, at_y
    call scroll_bg_sub
    asset_pop()
}

#macro scroll_fg(the_picture, at_x, at_y) {
    asset_push()
    ld hl, the_picture
    ld de, at_x
    ld bc, at_y
    call scroll_fg_sub
    asset_pop()
}

; Empties the layer and resets its scrolling.
#macro clear_bg() {
    asset_push()
    call clear_bg_sub
    asset_pop()
}

#macro clear_fg() {
    asset_push()
    call clear_fg_sub
    asset_pop()
}

; Gives the layer the patterns of TILES_ or a FONT_.
#macro use_tiles_bg(the_tiles) {
    asset_push()
    ld hl, the_tiles
    call use_tiles_bg_sub
    asset_pop()
}

#macro use_tiles_fg(the_tiles) {
    asset_push()
    ld hl, the_tiles
    call use_tiles_fg_sub
    asset_pop()
}

; Gives the layer the patterns of a FONT_, and writes a line of zero-terminated text.
#macro print_bg(the_font, at_column, at_row, the_text) {
    asset_push()
    ld hl, the_font
    ld b, at_column
    ld c, at_row
    ld de, the_text
    call print_bg_sub
    asset_pop()
}

#macro print_fg(the_font, at_column, at_row, the_text) {
    asset_push()
    ld hl, the_font
    ld b, at_column
    ld c, at_row
    ld de, the_text
    call print_fg_sub
    asset_pop()
}

; Shows a frame of a SPRITE_. Slot 0 is in front of the other 255. The flip is 0, FLIP_X, FLIP_Y or their sum.
#macro draw_sprite(the_slot, the_sprite, the_frame, at_x, at_y, the_flip) {
    asset_push()
    push ix
    ld a, the_slot
    ld hl, the_sprite
    ld ixl, the_frame
    ld de, at_x
    ld bc, at_y
    ld ixh, the_flip
    call draw_sprite_sub
    pop ix
    asset_pop()
}

#macro hide_sprite(the_slot) {
    asset_push()
    ld a, the_slot
    call hide_sprite_sub
    asset_pop()
}

; A = the frame of an ANIM_ that is due after so many sixtieths of a second. The flags change.
#macro frame_at(the_animation, the_ticks) {
    push bc
    push de
    push hl
    ld hl, the_animation
    ld de, the_ticks
    call frame_at_sub
    pop hl
    pop de
    pop bc
}

; HL = the tile at a pixel of a LAYER_: its ID in Tiled plus 1, or 0 if the cell is empty or outside the map.
#macro tile_at(the_layer, at_x, at_y) {
    push af
    push bc
    push de
    ld hl, the_layer
    ld de, at_x
    ld bc, at_y
    call tile_at_sub
    pop de
    pop bc
    pop af
}

; Reads one of a map's OBJECTS_, counted from 0, into a MapObject.
#macro read_object(the_objects, the_index, to_address) {
    asset_push()
    ld hl, the_objects
    ld bc, the_index
    ld de, to_address
    call read_object_sub
    asset_pop()
}

; Copies part of some DATA_ to RAM.
#macro read_data(the_data, from_offset, byte_count, to_address) {
    asset_push()
    push ix
    ld hl, the_data
    ld bc, from_offset
    ld de, byte_count
    ld ix, to_address
    call read_data_sub
    pop ix
    asset_pop()
}
