; Shares out the pattern bank in RAM while a game runs. patterns.h says what each routine does, and
; docs/layouts.md, "While the game runs", is the guide.
;
; Give it its memory, which must be 0 at the start, as all RAM is:
;     struct Game $C000 {
;         patterns PatternMemory 1
;     }
;     #define PATTERN_MEMORY Game.patterns
; (Not if the game's C includes patterns.h, which brings the memory with it.)
;
;   Routine               Takes                                          Gives
;   free_all_places_sub
;   pool_take_sub         HL area, E columns, D rows                     DE place
;   pool_take_for_sub     HL area, DE sprite                             DE place
;   pool_free_sub         HL the address of a place, which it clears
;   pool_load_sub         HL place, DE sprite, A frame                   A 1 if it is loaded, or 0
;   sheet_load_sub        HL area, A number, DE sprite, BC frames        A 1 if it is loaded, or 0
;   sheets_load_sub       HL the address of "dw" and an _IN_ list        A 1 if all are loaded, or 0
;   sheet_frame_sub       A number, L frame                              DE place
;   draw_place_sub        A slot, HL place, DE x, BC y, IXH flip
;
; Each may change AF, BC, DE and HL, and keeps IX and IY. A place's low byte is its top left pattern.
; SPDX-License-Identifier: MIT-0
#include "assets.inc"

#define NO_PLACE 0
