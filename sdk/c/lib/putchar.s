; Sends what printf and puts write to the log, a message to a line, unless the project has its own putchar.
; SPDX-License-Identifier: MIT-0
        .module vgs0_putchar
        .area _CODE

_putchar::
        ex de, hl               ; it returns its argument
        ld a, e
        cp #10
        jr nz, 1$
        xor a
1$:     out (0x00), a
        ret
