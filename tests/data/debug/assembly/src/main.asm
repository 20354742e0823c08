; Two banks with code at one address, an interrupt, DMA, a save and a log. Tests find lines by their comments.
#include "init.asm"

struct Game $C000 {
    ticks   ds.w 1
    pad     ds.b 1
    beats   ds.b 1
    loaded  ds.b 1
    copy    ds.b 4
}

#macro far_call(routine) {
    ld a, bank(routine)
    out (IO.bank3), a
    call routine            ; within the macro
}

org $0038
on_line:
    push hl                 ; handler
    ld hl, Game.beats
    inc (hl)
    pop hl
    ei
    reti

main:
    im 1                    ; start
    ld a, 100
    ld ($9F06), a
    ei
@loop:
    far_call(forest)        ; to the forest
    far_call(cave)          ; to the cave
    ld hl, forest_name
    ld de, Game.copy
    ld bc, 4
    ldir                    ; copy
    in a, (IO.joypad)       ; pad
    ld (Game.pad), a
    halt                    ; sleep
    ld hl, (Game.ticks)     ; wake
    inc hl
    ld (Game.ticks), hl     ; count
    ld a, l
    cp 5
    call z, keep
    jr @loop

; Saves one more than it loads.
keep:
    ld bc, Game.loaded
    ld hl, 1
    in a, (IO.save_load)    ; load
    ld a, (Game.loaded)
    inc a
    ld (Game.loaded), a
    out (IO.save_load), a
    ld a, '!'
    out (0), a
    xor a
    out (0), a
    memset(Game.copy, $EE, 4)   ; fill
    ret

forest_name:
    db "tree"

#bank West
#bank East

#section ForestCode, West
forest:
    ld b, 1                 ; in the forest
    ret
#endsection

#section CaveCode, East
cave:
    ld b, 2                 ; in the cave
    ret
#endsection
