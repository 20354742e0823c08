// The first instructions. The firmware starts core 0 here, in EL2, where the kernel stays, with interrupts masked.
// No C runs until the MMU is on, because without it an unaligned access faults.

// Memory types, as places in MAIR_EL2, and the fields of a block descriptor.
#define MEMORY_TYPES 0x0044FF   // write-back; not cached; device, strictly in order
#define BLOCK 0x741             // valid, writable, inner shareable, accessed
#define NEVER_EXECUTE (1 << 54)
#define CACHED (BLOCK | 0 << 2)
#define UNCACHED (BLOCK | 1 << 2 | NEVER_EXECUTE)
#define DEVICE (BLOCK | 2 << 2 | NEVER_EXECUTE)
#define TABLE 3

#define TRANSLATION 0x80803521  // 2 GiB in pages of 4 KiB; the tables are cached
#define CONTROL 0x30C51835      // the MMU and both caches on; no alignment checks
#define NO_TRAPS 0x33FF         // floating point and NEON may run
#define ROUTING 0x80000010      // interrupts come to EL2, where they only end a WFI
#define SPIN_TABLE 0xE0         // cores 1 to 3 wait for an address here

    .section .text.start, "ax"
    .global start
start:
    msr     daifset, #15

    // Some versions of the firmware load a kernel at $200000. It then moves itself down.
    adr     x0, start
    ldr     x1, =start
    cmp     x0, x1
    b.eq    in_place
    ldr     x2, =zeroed_start
    mov     x3, x1
move:
    ldp     x4, x5, [x0], #16
    stp     x4, x5, [x3], #16
    cmp     x3, x2
    b.lo    move
    dsb     sy
    ic      iallu
    dsb     sy
    isb
    br      x1

in_place:
    adr     x0, park
    mov     x1, #SPIN_TABLE
    stp     x0, x0, [x1]
    str     x0, [x1, #16]
    dsb     sy
    sev

    ldr     x0, =vectors
    msr     vbar_el2, x0
    ldr     x0, =NO_TRAPS
    msr     cptr_el2, x0
    ldr     x0, =ROUTING
    msr     hcr_el2, x0
    ldr     x0, =MEMORY_TYPES
    msr     mair_el2, x0
    ldr     x0, =TRANSLATION
    msr     tcr_el2, x0
    ldr     x0, =gigabytes
    msr     ttbr0_el2, x0
    isb
    tlbi    alle2
    ic      iallu
    dsb     sy
    isb
    ldr     x0, =CONTROL
    msr     sctlr_el2, x0
    isb

    ldr     x0, =stack_top
    mov     sp, x0
    ldr     x0, =thread_block
    msr     tpidr_el0, x0
    ldr     x0, =zeroed_start
    ldr     x2, =zeroed_end
    sub     x2, x2, x0
    mov     w1, #0
    bl      memset
    bl      kernel_main
park:
    wfi
    b       park
    .ltorg

// Every exception is a fault of the kernel's. The stack may be its cause, so the report starts a new one.
    .balign 2048
vectors:
    .rept   16
    .balign 128
    ldr     x0, =stack_top
    mov     sp, x0
    mrs     x0, esr_el2
    mrs     x1, elr_el2
    mrs     x2, far_el2
    mov     x3, x30
    b       kernel_fault
    .endr
    .ltorg

// Addresses map to themselves, in blocks of 2 MiB.
    .macro  blocks first, end, kind
    .set    address, \first
    .rept   (\end - \first) >> 21
    .quad   address | \kind
    .set    address, address + (1 << 21)
    .endr
    .endm

    .section .rodata.tables, "a"
    .balign 4096
first_gigabyte:
    blocks  0, 0x03E00000, CACHED               // up to uncached_start, in kernel.ld
    blocks  0x03E00000, 0x3F000000, UNCACHED    // the frame buffer lies somewhere here
    blocks  0x3F000000, 0x40000000, DEVICE
gigabytes:
    .quad   first_gigabyte + TABLE
    .quad   0x40000000 | DEVICE                 // the cores' own interrupt controller

    .section .note.GNU-stack, "", %progbits
