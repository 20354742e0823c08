; The OLED board's library: I2C, the display, and a canvas in RAM. Include it where its 312 bytes should go.
;
; The routines keep their constants in BC', DE' and HL', so leave those alone. Each may change AF, BC, DE and HL
; unless it says otherwise. An interrupt may come at any time, as I2C has no slowest speed.
; SPDX-License-Identifier: MIT-0

#ifndef OLED_ADDRESS
#define OLED_ADDRESS $3C    ; $3D if the module's strap has been moved
#endif

#define OLED_PORT $FF
#define OLED_SCL 1
#define OLED_SDA 2

; The picture: column x of page p is at OLED_CANVAS + 256 * p + x, with bit 0 on top. Columns 128 to 255 and a ninth
; page are never shown, so what is drawn over an edge does no harm.
#define OLED_CANVAS $9000

; ---- I2C

; Lets both lines go high. Call it, or oled_init, first.
i2c_init:
    exx
    ld bc, OLED_PORT                    ; B is the time in hand: see oled_pace
    ld de, OLED_SCL                     ; with SDA low: D has the clock low, and E has it high
    ld hl, OLED_SDA * $101 + OLED_SCL   ; with SDA high: H and L likewise
    out (c), l
    exx
    ret

; Ends a transfer. It keeps every register.
i2c_stop:
    exx
    out (c), d
    out (c), e
    out (c), l
    exx
    ret

; Begins a transfer to the address in A, which is already shifted left. It changes only AF.
i2c_start:
    exx
    out (c), e
    out (c), d
    exx
    ; and on into i2c_write

; Sends the byte in A, in about 480 T-states. It changes only AF. SDA is written only when it differs from the last
; bit, and a 1 shifted in behind the byte both marks its end and is the ninth bit.
i2c_write:
    exx
    dec b
    scf
    adc a, a
    jr c, @rise
@fall
    out (c), d
@zero
    out (c), e
    out (c), d
    add a, a
    jp nc, @zero
@rise
    out (c), h
@one
    out (c), l
    out (c), h
    jr z, @done
    add a, a
    jp c, @one
    jp @fall
@done
    exx
    ret

; ---- The display

; Begins a transfer with the control byte in A: $00 for commands, or $40 for data. It changes only AF.
oled_begin:
    push af
    ld a, OLED_ADDRESS << 1
    call i2c_start
    pop af
    jr i2c_write

; Sets the display up, clears it, and switches it on.
oled_init:
    call i2c_init
    ld hl, @set_up
    ld b, @switch_on - @set_up
    call oled_commands
    call oled_clear
    call oled_show_all
    ld hl, @switch_on
    ld b, 1
    jr oled_commands
@set_up
    ; The display keeps its settings when the Z80 is reset, even half a command. NOPs finish that.
    db $E3, $E3
    db $AE, $20, 1, $A1, $C8, $8D, $14  ; off; a column at a time; upright; the charge pump
@switch_on
    db $AF

; Sends B bytes of commands from HL.
oled_commands:
    xor a
    call oled_begin
@next
    ld a, (hl++)
    call i2c_write
    djnz @next
    jr i2c_stop

; ---- The canvas

oled_clear:
    ld hl, OLED_CANVAS
    ld de, OLED_CANVAS + 1
    ld bc, 9 * 256 - 1
    ld (hl), l
    ldir
    ret

oled_show_all:
    ld de, 0
    ld bc, 128 * 256 + 7
    ; and on into oled_show

; Sends a rectangle of the canvas to the display: B columns from column E, and pages D to C. What lies off the screen
; is left out.
oled_show:
    bit 7, e
    jr z, @cut_right
    inc e
    djnz oled_show
    ret
@cut_right
    xor a
    call oled_begin
    ld a, $21
    call i2c_write
    ld a, e
    call i2c_write
    ld a, e
    add a, b
    dec a
    jp p, @fits
    ld a, 127
@fits
    ld b, a                             ; the last column
    call i2c_write
    ld a, $22
    call i2c_write
    ld a, d
    call i2c_write
    ld a, c
    call i2c_write
    call i2c_stop
    ld a, $40
    call oled_begin
    ld l, e
    ld a, c
    sub d
    inc a
    ld c, a                             ; the number of pages
    ld a, d
    add a, OLED_CANVAS >> 8
    ld d, a
@column
    ld h, d
    ld e, c
@page
    ld a, (hl)
    call i2c_write
    inc h
    dec e
    jr nz, @page
    ld a, l
    inc l
    cp b
    jr c, @column
    jp i2c_stop

; Flips the canvas's pixels under the sprite at HL, whose top left goes at column E and row D, 0 to 48. So drawing it
; again erases it. A sprite is its width, and then a word for each column with bit 0 on top.
; Returns NZ if the sprite met a pixel that was lit. It changes IX.
oled_draw:
    ld b, (hl++)
    ld ixl, 0                           ; the pixels met
    ld a, d
    and 7
    ld ixh, a                           ; how far down within a page
    srl d, 3
    ld a, d
    add a, OLED_CANVAS >> 8
    ld d, a
@column
    push bc
    ld a, (hl++)
    push hl
    ld h, (hl)
    ld l, a
    xor a
    ld b, ixh
    inc b
    jr @shifted
@shift
    add hl, hl
    adc a, a
@shifted
    djnz @shift
    ex de, hl                           ; the column is now E, D and A, from the top
    ld b, a
    ld a, (hl)
    and e
    ld c, a
    ld a, (hl)
    xor e
    ld (hl), a
    inc h
    ld a, (hl)
    and d
    or c
    ld c, a
    ld a, (hl)
    xor d
    ld (hl), a
    inc h
    ld a, (hl)
    and b
    or c
    or ixl
    ld ixl, a
    ld a, (hl)
    xor b
    ld (hl), a
    dec h
    dec h
    inc l
    ex de, hl
    pop hl
    inc hl
    pop bc
    djnz @column
    ld a, ixl
    or a
    ret

; ---- Time

; The board has no timer, but sending takes nearly all of a program's time. This waits until the bytes sent since the
; last call, and the wait, together take as long as A bytes do, up to 127. A frame that was late shortens the next.
; It changes only AF.
oled_pace:
    exx
    add a, b
    ld b, a
    jr @check
@byte
    ld a, 28
@wait
    dec a
    jr nz, @wait
    dec b
@check
    jr z, @done
    jp p, @byte
@done
    exx
    ret
