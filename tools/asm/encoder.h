// From an instruction's tokens to its bytes.
#ifndef ZILCH_ASM_ENCODER_H
#define ZILCH_ASM_ENCODER_H

#include "tools/asm/values.h"

typedef struct Operand {
    OperandKind kind;  // up to AT_VALUE
    Value value;       // the number or the displacement. Its `where` is always the operand's
} Operand;

typedef struct Instruction {
    Mnemonic mnemonic;
    Operand operands[2];
    OperandKind copy;
} Instruction;

// ---- operands.c

// Assembles an instruction or an assignment, with its ++ and --.
void asm_assemble_instruction(Assembly *a, const Token *tokens);

// Whether the tokens from `first` up to `end` are one pair of parentheses and what they hold.
bool asm_is_enclosed(const Token *first, const Token *end);

// ---- encoder.c

// Reads the instruction table backwards. It comes before any encoding.
void asm_encoder_begin(Assembly *a);

// Emits a real or a pseudo-instruction, or reports that there is none such.
void asm_encode(Assembly *a, const Instruction *instruction);

// ---- pseudo.c

// Emits a pseudo-instruction. Returns false, having done nothing, if it is none.
bool asm_expand_pseudo(Assembly *a, const Instruction *instruction);

#endif
