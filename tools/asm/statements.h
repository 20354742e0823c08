// The walk through the program's statements.
#ifndef ZILCH_ASM_STATEMENTS_H
#define ZILCH_ASM_STATEMENTS_H

#include "tools/asm/assembly.h"

// Assembles every statement, and then the pooled strings.
void asm_walk(Assembly *a);

#endif
