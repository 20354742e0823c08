// Turns machine code into text that the assembler turns back into the same bytes.
#ifndef ZILCH_ASM_DISASSEMBLER_H
#define ZILCH_ASM_DISASSEMBLER_H

#include "base/buffer.h"

enum { ASM_LONGEST_INSTRUCTION = 4 };

// How an instruction may leave the straight path.
typedef enum AsmFlow {
    ASM_FLOW_NEXT,
    ASM_FLOW_JUMP,
    ASM_FLOW_CALL,  // RST too
    ASM_FLOW_RETURN,
    ASM_FLOW_REPEAT,  // LDIR and its kin, and HALT
} AsmFlow;

typedef struct AsmDecoded {
    unsigned length;
    AsmFlow flow;
    bool is_conditional;
    bool has_target;  // whether the instruction itself says where it jumps or calls
    uint16_t target;
} AsmDecoded;

// Gives the name of an address, or NULL. It is asked about targets and memory operands, and about 16-bit
// constants with `is_constant` set, since those may be no address at all.
typedef struct AsmNamer {
    const char *(*name)(void *context, uint16_t address, bool is_constant);
    void *context;
} AsmNamer;

// Decodes the instruction at `address`, and appends its text, with no line end. `namer` and `text` may be
// NULL.
AsmDecoded asm_disassemble(const uint8_t bytes[ASM_LONGEST_INSTRUCTION], uint16_t address,
                           const AsmNamer *namer, Buffer *text);

#endif
