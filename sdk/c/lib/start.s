; The start of every C program, and the line interrupt. FOR_MAKEFILES is 1 when SDCC's linker will place it.
;
; Throughout the library, one argument comes in L or HL. Several are on the stack, two bytes each with the last
; on top, and the caller removes them. SDCC's versions differ on where such a function's result goes, so it
; goes to both places: A and L, or DE and HL.
; SPDX-License-Identifier: MIT-0
        .module vgs0_start

STATUS = 0x9F07
IRQ_SCANLINE = 0x9F06
HANDLER = 0x9FFE                ; spare video memory, since older games take all of main RAM for their own

.if FOR_MAKEFILES
        .area _HEADER (ABS)
        .org 0
.else
        .area _HEADER
.endif

__start::
        im 1
        di
.ifeq FOR_MAKEFILES
        ld sp, #variables       ; the stack grows away from them
.endif
        call set_variables
        call _vgs0_wait_vsync
        call _main
_vgs0_exit::
        di
        halt

_vgs0_wait_vsync::
        ld a, (STATUS)
        rla
        jr nc, _vgs0_wait_vsync
        ret

_vgs0_line_interrupt::
        pop bc
        pop hl
        pop de
        push de
        push hl
        push bc
        ld (HANDLER), hl
        ld a, e
        ld (IRQ_SCANLINE), a
        ei
        ret

        .ds 0x38 - (. - __start)
__interrupt::
        push af
        push bc
        push de
        push hl
        push iy                 ; a C function keeps IX, and never uses the other bank of registers
        ld hl, (HANDLER)
        ld a, h
        or l
        call nz, call_hl
        pop iy
        pop hl
        pop de
        pop bc
        pop af
        ei
        reti
call_hl:
        jp (hl)

set_variables:
        ld bc, #variables
.if FOR_MAKEFILES
        ld a, b
        cp #0xC0
        jr c, misplaced
.endif
        ld hl, #s__INITIALIZED
        xor a
        sbc hl, bc
        out (0xC2), a
        ld bc, #s__INITIALIZED
        ld de, #s__INITIALIZER
        ld hl, #l__INITIALIZER
        out (0xC3), a
        jp set_static_locals

.if FOR_MAKEFILES
misplaced:
        ld hl, #advice
        call _vgs0_log
        jr _vgs0_exit
advice: .asciz "link without --data-loc: vgs0.lib puts the variables at $C000"
.endif

; SDCC's linker places the areas in the order in which it first meets them.
        .area _CODE
        .area _HOME
        .area _INITIALIZER
        .area _GSINIT
set_static_locals:              ; each file adds its code here
        .area _GSFINAL
        ret
        .area _DATA
.if FOR_MAKEFILES
        .ds 0x4000              ; SDCC starts this area at $8000, which is video memory
.endif
variables:
        .area _BSEG
        .area _BSS
        .area _HEAP
        .area _HEAP_END
        .area _INITIALIZED
