; Calls to functions in other banks. For each one the linker writes a gate, which callers and pointers use as
; the function's address:
;
;       call __far_call
;       .db port, bank
;       .dw address
;
; The function finds the stack as its caller left it, so any calling convention works. For that, the return
; address and the bank to restore wait on a stack of their own. Only BC and IY change, which carry neither
; arguments nor results. An entry is claimed before it is written and read before it is given up, so an
; interrupt handler can make such calls too.
; SPDX-License-Identifier: MIT-0
        .module vgs0_far

DEPTH = 128

        .area _DATA
__far_depth::
        .ds 1
__far_stack::
        .ds 4 * DEPTH           ; each entry: the port, the bank, the return address

        .area _CODE
__far_call::
        pop iy
        push hl
        push af
        ld hl, #__far_depth
        ld a, (hl)
        inc (hl)
        cp #DEPTH
        jr z, too_deep
        call find_entry
        ld c, 0(iy)
        ld (hl), c
        inc hl
        in a, (c)
        ld (hl), a
        inc hl
        ld a, 1(iy)
        out (c), a
        ld b, h
        ld c, l
        ld hl, #4               ; exchange the return address for __far_return
        add hl, sp
        ld a, (hl)
        ld (bc), a
        ld (hl), #<__far_return
        inc hl
        inc bc
        ld a, (hl)
        ld (bc), a
        ld (hl), #>__far_return
        pop af
        ld l, 2(iy)
        ld h, 3(iy)
        ex (sp), hl
        ret

__far_return::
        push hl
        push af
        ld a, (__far_depth)
        dec a
        call find_entry
        ld c, (hl)
        inc hl
        ld a, (hl)
        out (c), a
        inc hl
        ld c, (hl)
        inc hl
        ld b, (hl)
        ld hl, #__far_depth
        dec (hl)
        pop af
        pop hl
        push bc
        ret

; HL becomes the address of entry A.
find_entry:
        add a, a
        ld l, a
        ld h, #0
        add hl, hl
        ld bc, #__far_stack
        add hl, bc
        ret

too_deep:
        ld hl, #message
        call _vgs0_log
        jp _vgs0_exit
message:
        .asciz "stopped: over 128 calls between banks are under way"
