; The landscape is one picture on BG. A line interrupt changes the scroll at the top of each band, so that nearer
; bands pass faster.

; For each band: its first screen row, and its rate in 16ths of the game's speed.
band_rows:
    db 55, 73, 89, 136, 160, 164, 168, 172, 176, 180, 186, 192
band_rates:
    db 1, 2, 3, 8, 9, 11, 13, 15, 17, 20, 24, 0     ; the last is the next frame's sky

start_scenery:
    show_bg(IMAGE_DUSK)
    ld a, (band_rows)
    add a, 8
    ld (VRAM.irq), a
    im 1
    ei
    ret

; The interrupt handler.
begin_band:
    push af
    push de
    push hl
    ld a, (Scenery.next)
    ld e, a
    ld d, 0
    ld hl, Scenery.bands + 1    ; the whole pixels
    add hl, de
    add hl, de
    ld a, (hl)
    ld (VRAM.bgSX), a
    inc e
    ld a, e
    cp BAND_COUNT
    jr c, @ask
    ld e, 0
@ask
    ld (Scenery.next), e
    ld hl, band_rows
    add hl, de
    ld a, (hl)
    add a, 8                    ; the beam draws row 0 on line 8
    ld (VRAM.irq), a
    pop hl
    pop de
    pop af
    ei
    ret

; Moves the bands, and works out how far things move in this frame.
move_scenery:
    ld ix, Scenery.bands
    ld iy, band_rates
    ld b, BAND_COUNT
@band
    ld h, 0
    ld l, (iy++)
    ld a, (Game.speed)
    mul hl, a
    add hl, (ix + Band.scroll)
    ld (ix + Band.scroll), hl
    add ix, sizeof(Band)
    djnz @band

    ld a, (Game.speed)
    add (Game.spare)
    ld b, a
    and 15
    ld (Game.spare), a
    srl b, 4
    ld (Game.step), b
    ret
