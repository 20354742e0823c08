// The first reading of the live lines.
#ifndef ZILCH_ASM_OUTLINE_H
#define ZILCH_ASM_OUTLINE_H

#include "tools/asm/assembly.h"

// Declares every name, lists the statements in `a->block` and in each macro, and lists the pooled strings.
void asm_outline(Assembly *a);

#endif
