; The console's ports and video memory, and macros for its DMA and sound. This file emits nothing.
; Every macro here keeps all the registers and the flags.
; SPDX-License-Identifier: MIT-0

; Ports, as in "in a, (IO.joypad)".
enum IO {
    joypad = $A0        ; a button's bit is 0 while it is down

    bank0 = $B0         ; the ROM bank at $0000
    bank1               ; at $2000
    bank2               ; at $4000
    bank3               ; at $6000
    ram_bank            ; the extra RAM bank at $A000, which is also the pattern table
    ram_dup             ; copies that bank to bank A

    rom2chr = $C0       ; copies ROM bank A to the pattern table
    rom2ram             ; copies DE bytes from offset BC of ROM bank A to HL
    memset              ; fills HL bytes at BC with A
    memcpy              ; copies HL bytes from DE to BC

    collision = $C4     ; whether the two boxes at HL overlap
    calculation         ; multiplies and divides: see mul, div and mod
    sin_io
    cos_io
    atan2
    rand8
    rand16

    perlin_seed = $CB
    perlin_x_scale
    perlin_y_scale
    perlin_get          ; the noise at x = HL, y = DE
    perlin_get_oct      ; the same, over A octaves

    angle = $D0         ; between the two boxes at HL
    percent
    sin16
    cos16

    save_load = $DA     ; HL bytes at BC: out saves, in loads
    exram_save_load     ; extra RAM bank A: out saves, in loads
    exram_io            ; byte HL of extra RAM bank B

    bgm_play = $E0
    bgm_ctrl            ; 0 pauses, 1 resumes, 2 fades out

    sfx_play = $F0
    sfx_stop
    sfx_check           ; A = 1 if effect A is playing
}

; The bits of IO.joypad, as in "bit PAD.start, a".
enum PAD {
    b
    a
    select
    start
    right
    left
    down
    up
}

; A sprite. OAM[n] is sprite n, and sprite 0 is in front.
struct OAM $9000 {
    y       ds.b 1      ; the screen's corner is at (8, 8)
    x       ds.b 1
    ptn     ds.b 1
    attr    ds.b 1      ; bit 7 visible, 6 mirror left-right, 5 mirror up-down, 4 next bank, 3-0 palette
    h       ds.b 1      ; in tiles, less 1
    w       ds.b 1
    bank    ds.b 1      ; the ROM bank of its patterns, or 0
    attr2   ds.b 1      ; bit 0 drops odd columns, bit 1 odd rows
}

; A sprite's 16-bit position, which counts unless both are 0.
struct OAM16 $9A00 {
    y       ds.w 1
    x       ds.w 1
}

struct VRAM $8000 {
    bg_name     ds.b 1024   ; 32 x 32 cells, by rows
    bg_attr     ds.b 1024
    fg_name     ds.b 1024
    fg_attr     ds.b 1024
    oam         OAM 256
    palette     ds.w 256    ; 16 palettes of 16 colours, each %0RRRRRGGGGGBBBBB
    oam16       OAM16 256
    reserved    ds.b 256
    vcnt        ds.b 1      ; the beam's line
    hcnt        ds.b 1      ; and its dot
    bgSX        ds.b 1      ; scrolling
    bgSY        ds.b 1
    fgSX        ds.b 1
    fgSY        ds.b 1
    irq         ds.b 1      ; the line that interrupts, or 0
    status      ds.b 1      ; bit 7: the vertical blank has begun. Reading clears it
    bgDPM       ds.b 1      ; the ROM bank of a layer's patterns, or 0 for the pattern table
    fgDPM       ds.b 1
    spDPM       ds.b 1
    mode1024    ds.b 1      ; bit 0 BG, bit 1 FG
    interlace   ds.b 1      ; bits 0 and 1 drop BG's odd columns and rows; bits 2 and 3 FG's
}

; Waits for the next vertical blank.
#macro wait_vblank() {
    push af
@poll
    ld a, (VRAM.status)
    and $80
    jr z, @poll
    pop af
}

; Copies a ROM bank to the pattern table.
#macro dma2chr(rom_bank) {
    push af
    ld a, rom_bank
    out (IO.rom2chr), a
    pop af
}

; Copies part of a ROM bank to memory.
#macro dma2mem(destination, rom_bank, rom_offset, byte_count) {
    push af
    push bc
    push de
    push hl
    ld a, rom_bank
    ld bc, rom_offset
    ld de, byte_count
    ld hl, destination
    out (IO.rom2ram), a
    pop hl
    pop de
    pop bc
    pop af
}

; Copies memory, from the lowest address up.
#macro memcpy(destination, source, byte_count) {
    push bc
    push de
    push hl
    ld bc, destination
    ld de, source
    ld hl, byte_count
    out (IO.memcpy), a
    pop hl
    pop de
    pop bc
}

; Fills memory with one byte.
#macro memset(destination, fill_byte, byte_count) {
    push af
    push bc
    push hl
    ld a, fill_byte
    ld bc, destination
    ld hl, byte_count
    out (IO.memset), a
    pop hl
    pop bc
    pop af
}

#macro bgm_play(song_number) {
    push af
    ld a, song_number
    out (IO.bgm_play), a
    pop af
}

#macro bgm_pause() {
    push af
    ld a, 0
    out (IO.bgm_ctrl), a
    pop af
}

#macro bgm_resume() {
    push af
    ld a, 1
    out (IO.bgm_ctrl), a
    pop af
}

#macro bgm_fadeout() {
    push af
    ld a, 2
    out (IO.bgm_ctrl), a
    pop af
}

#macro sfx_play(effect_number) {
    push af
    ld a, effect_number
    out (IO.sfx_play), a
    pop af
}

#macro sfx_stop(effect_number) {
    push af
    ld a, effect_number
    out (IO.sfx_stop), a
    pop af
}
