; The pad, read once a frame. A program puts its own variables after these, with "struct Game <- Input".

struct Input $C000 {
    held    ds.b 1      ; a PAD bit is 1 while its button is down
    pressed ds.b 1      ; and here for the first frame only
    dx      ds.w 1      ; the direction that is held: -1, 0 or 1
    dy      ds.w 1
    ticks   ds.w 1      ; frames so far
    cursor  ds.b 1      ; for menu.asm
}

; Adds one word in memory to another. Changes DE and HL.
#macro add_word(total, amount) {
    ld hl, (total)
    ld de, (amount)
    add hl, de
    ld (total), hl
}

; Waits for the next frame, and fills in Input. Changes AF, BC and HL.
next_frame:
    wait_vblank()
    ld hl, (Input.ticks)
    inc hl
    ld (Input.ticks), hl
    in a, (IO.joypad)
    cpl
    ld b, a
    ld a, (Input.held)
    cpl
    and b
    ld (Input.pressed), a
    ld (Input.held), b
    call @axis          ; up and down are the top two bits
    ld (Input.dy), hl
    call @axis          ; and left and right the next
    ld (Input.dx), hl
    ret
@axis
    sla b
    sbc hl, hl
    sla b
    ret nc
    inc hl
    ret
