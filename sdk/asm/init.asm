; The first six bytes of a program: they put the stack at the top of RAM and jump to "main", which you supply.
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"

#ifndef ZILCH_WITH_C    ; a project with C starts in the C library, which calls "main" too
org $0000
init:
    ld sp, 0
    jp main
#endif
