/* The kernel's memory. It stays within 64 MiB, which the firmware leaves to the processor however it is set up. */
ENTRY(start)

SECTIONS
{
    . = 0x80000;
    .text : { KEEP(*(.text.start)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.* .got .got.plt) }

    .bss (NOLOAD) : ALIGN(64) {
        zeroed_start = .;
        /* picolibc's errno is thread-local. */
        thread_block = .;
        . += 256;
        *(.bss .bss.* COMMON)
        . = ALIGN(64);
        zeroed_end = .;
        . += 1M;
        stack_top = .;
    }
    ASSERT(zeroed_start <= 0x200000, "start.S cannot move a kernel of this size")
    .tbss : { *(.tbss .tbss.*) }
    ASSERT(SIZEOF(.tbss) <= 128, "thread_block is too small")

    __heap_start = stack_top;
    __heap_end = 62M;
    /* start.S maps RAM from here on without the cache. */
    uncached_start = 62M;
    uncached_end = 64M;

    /DISCARD/ : { *(.eh_frame .note .note.* .comment) }
}
