; Counts frames at $C000, which is also the screen's colour. A saves the count, and B loads it.
main:
    ld a, ($9F07)
    rla
    jr nc, main
    ld a, ($C000)
    inc a
    ld ($C000), a
    ld ($9800), a
    ld bc, $C000
    ld hl, 1
    in a, ($A0)
    and 2
    jr nz, @saved
    out ($DA), a
@saved
    in a, ($A0)
    and 1
    jr nz, main
    in a, ($DA)
    jr main
