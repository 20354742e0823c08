; Makes the calls of patterns.inc that tests/layout/patterns_test.c asks for. driver.c does the same.
#include "init.asm"
#include "patterns.inc"

struct Box $C000 {
    wanted      ds.b 1
    small       ds.b 1
    other       ds.b 1
    first       ds.w 1
    second      ds.w 1
    third       ds.w 1
    result      ds.w 1
    memory_size ds.w 1
}

struct Game $D000 {
    patterns PatternMemory 1
}
#define PATTERN_MEMORY Game.patterns

main:
    ld hl, sizeof(PatternMemory)
    ld (Box.memory_size), hl
@next
    wait_vblank()
    ld a, (Box.wanted)
    or a
    jr z, @next
    ld hl, calls - 2
    add a, a
    add hl, a
    ld de, (hl)
    ld a, (Box.other)
    ld ixh, a
    ld ixl, $5A
    ld iy, $1234
    call answer
    ld a, ixl               ; a call that changes IX or IY never answers
    xor iyl
    cp $5A ^ $34
    jr nz, @next
    ld (Box.result), de
    xor a
    ld (Box.wanted), a
    jr @next

answer:
    push de
    ld hl, (Box.first)
    ld de, (Box.second)
    ld bc, (Box.third)
    ld a, (Box.small)
    ret

calls: dw take, pool_take_for_sub, release, load_frame, load_sheet, load_list, find, show, clear

take:
    ld e, a
    ld d, ixh
    jp pool_take_sub
release:
    ld hl, Box.first
    call pool_free_sub
    ld de, (Box.first)
    ret
load_frame:
    call pool_load_sub
    jr from_a
load_sheet:
    call sheet_load_sub
    jr from_a
load_list:
    call sheets_load_sub
    jr from_a
find:
    ld hl, (Box.other)
    jp sheet_frame_sub
show:
    call draw_place_sub
    jr nothing
clear:
    call free_all_places_sub
nothing:
    xor a
from_a:
    ld e, a
    ld d, 0
    ret
