; For the OLED board. Writes 1, 2, 3... to the display without end, and counts the button's interrupts.
org $0000

struct Count $8000 {
    sent ds.b 1
    presses ds.w 1
}

.boot
    ld sp, $A000
    im 1
    xor a
    ld (Count.sent), a
    ld hl, 0
    ld (Count.presses), hl
    ei
    jp main

.start
    ld a, 1
    out ($FF), a
    xor a
    out ($FF), a
    ld c, $78
    call send
    ld c, e
    jr send

.stop
    xor a
    out ($FF), a
    inc a
    out ($FF), a
    ld a, 3
    out ($FF), a
    ret

.settings
    db $20, $00, $A1, $C8, $8D, $14, $AF
.padding
    db 0, 0, 0, 0

.button
    push hl
    ld hl, (Count.presses)
    inc hl
    ld (Count.presses), hl
    pop hl
    ei
    reti

; Sends C, and then a 1 for the ninth clock.
.send
    ld b, 9
@bit
    scf
    rl c
    sbc a, a
    and 2
    out ($FF), a
    inc a
    out ($FF), a
    dec a
    out ($FF), a
    djnz @bit
    ret

.main
    ld e, $00
    call start
    ld hl, settings
    ld d, 7
@setting
    ld c, (hl)
    call send
    inc hl
    dec d
    jr nz, @setting
    call stop
.draw
    ld e, $40
    call start
    ld hl, Count.sent
    inc (hl)
    ld c, (hl)
    call send
    call stop
    jr draw
