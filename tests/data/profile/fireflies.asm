; Fireflies over a meadow, for the tests and the pictures of the viewers and the profiler.
; A turns on a dusk effect that takes too long.

struct Game $C000 {
    frames ds.b 1
}

main:
    ld sp, $F000
    call make_palettes
    call make_patterns
    call make_meadow
    call make_fireflies
@loop
    call wait_for_vblank
    inc (Game.frames)
    ld a, (Game.frames)
    ld ($9F02), a
    call move_fireflies
    in a, ($A0)
    and 2
    call z, darken
    jr @loop

wait_for_vblank:
    ld a, ($9F07)
    rla
    jr nc, wait_for_vblank
    ret

make_palettes:
    ld hl, colours
    ld de, $9800
    ld bc, 96
    ldir
    ret

make_patterns:
    ld hl, patterns
    ld de, $A020
    ld bc, 4 * 32
    ldir
    ret

; Stars on BG, and grass on FG.
make_meadow:
    ld b, 60
@star
    in a, ($CA)
    ld a, h
    and 3
    or $80
    ld h, a
    ld (hl), 1
    djnz @star
    ld hl, $8800 + 21 * 32
    ld b, 4 * 32
@grass
    ld a, b
    cp 3 * 32 + 1
    ld a, 3
    adc a, -1
    ld (hl), a
    set 2, h
    ld (hl), $81
    res 2, h
    inc hl
    djnz @grass
    ret

make_fireflies:
    ld ix, $9000
    ld b, 200
@next
    in a, ($CA)
    ld (ix+0), l
    ld (ix+1), h
    ld (ix+2), 4
    ld (ix+3), $82
    ld de, 8
    add ix, de
    djnz @next
    ret

move_fireflies:
    ld hl, $9000
    ld a, (Game.frames)
    or 64
    and 127
    add a, 72
    ld b, a
@next
    call wander
    inc hl
    call wander
    ld de, 7
    add hl, de
    djnz @next
    ret

wander:
    push hl
    in a, ($C9)
    pop hl
    and 3
    jr z, @back
    dec a
    ret nz
    inc (hl)
    ret
@back
    dec (hl)
    ret

darken:
    ld c, 40
@pass
    ld hl, $8400
    ld b, 0
@cell
    ld (hl), 0
    inc hl
    djnz @cell
    dec c
    jr nz, @pass
    ret

colours:
    dw $0448, $7FFF, $35B5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    dw 0, $0D85, $1648, $04E3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    dw 0, $7FF4, $5B06, $2DA4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0

patterns:
    db $00,$00,$00,$00, $00,$00,$00,$00, $00,$02,$00,$00, $00,$21,$20,$00
    db $00,$02,$00,$00, $00,$00,$00,$00, $00,$00,$00,$00, $00,$00,$00,$00
    db $00,$20,$00,$00, $00,$20,$00,$20, $20,$20,$00,$20, $20,$10,$20,$10
    db $10,$10,$20,$10, $11,$11,$10,$11, $11,$31,$11,$11, $11,$31,$13,$11
    db $11,$11,$13,$11, $13,$11,$11,$11, $13,$11,$11,$31, $11,$11,$11,$31
    db $11,$13,$11,$11, $11,$13,$11,$11, $31,$11,$11,$11, $31,$11,$13,$11
    db $00,$00,$00,$00, $00,$03,$30,$00, $00,$32,$23,$00, $03,$21,$12,$30
    db $03,$21,$12,$30, $00,$32,$23,$00, $00,$03,$30,$00, $00,$00,$00,$00
