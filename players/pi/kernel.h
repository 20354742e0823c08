// Where start.S enters the C code.
#ifndef ZILCH_PI_KERNEL_H
#define ZILCH_PI_KERNEL_H

#include <stdint.h>

_Noreturn void kernel_main(void);
_Noreturn void kernel_fault(uint64_t syndrome, uint64_t instruction, uint64_t address, uint64_t caller);

#endif
