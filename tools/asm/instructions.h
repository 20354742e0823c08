// The Z80's instruction set, described once. The disassembler reads it forwards, from an opcode to a form,
// and the assembler reads it backwards.
#ifndef ZILCH_ASM_INSTRUCTIONS_H
#define ZILCH_ASM_INSTRUCTIONS_H

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define ASM_MNEMONICS(X) \
    X(ADC, adc) X(ADD, add) X(AND, and) X(BIT, bit) X(CALL, call) X(CCF, ccf) X(CP, cp) X(CPD, cpd) \
    X(CPDR, cpdr) X(CPI, cpi) X(CPIR, cpir) X(CPL, cpl) X(DAA, daa) X(DEC, dec) X(DI, di) X(DJNZ, djnz) \
    X(EI, ei) X(EX, ex) X(EXX, exx) X(HALT, halt) X(IM, im) X(IN, in) X(INC, inc) X(IND, ind) X(INDR, indr) \
    X(INI, ini) X(INIR, inir) X(JP, jp) X(JR, jr) X(LD, ld) X(LDD, ldd) X(LDDR, lddr) X(LDI, ldi) \
    X(LDIR, ldir) X(NEG, neg) X(NOP, nop) X(OR, or) X(OTDR, otdr) X(OTIR, otir) X(OUT, out) X(OUTD, outd) \
    X(OUTI, outi) X(POP, pop) X(PUSH, push) X(RES, res) X(RET, ret) X(RETI, reti) X(RETN, retn) X(RL, rl) \
    X(RLA, rla) X(RLC, rlc) X(RLCA, rlca) X(RLD, rld) X(RR, rr) X(RRA, rra) X(RRC, rrc) X(RRCA, rrca) \
    X(RRD, rrd) X(RST, rst) X(SBC, sbc) X(SCF, scf) X(SET, set) X(SLA, sla) X(SLL, sll) X(SRA, sra) \
    X(SRL, srl) X(SUB, sub) X(XOR, xor) \
    /* The console's own, which have no opcode. */ \
    X(MUL, mul) X(DIV, div) X(MOD, mod) X(MULS, muls) X(DIVS, divs) X(ATN2, atn2) X(SIN, sin) X(COS, cos)

typedef enum Mnemonic {
    NO_MNEMONIC,
#define X(NAME, name) NAME,
    ASM_MNEMONICS(X)
#undef X
    MNEMONIC_COUNT,
} Mnemonic;

typedef enum OperandKind {
    NO_OPERAND,
    // Written as one word. C is a register and a condition.
    A, B, C, D, E, H, L, IXH, IXL, IYH, IYL, BC, DE, HL, IX, IY, SP, AF, AF_ALTERNATE, F,
    NZ, Z, NC, PO, PE, P, M, I, R,
    // In parentheses. The last two have a displacement.
    AT_BC, AT_DE, AT_HL, AT_SP, AT_C, AT_IX, AT_IY,
    // A number as the source has it, without and with parentheses.
    VALUE, AT_VALUE,
    // A number as an opcode has it: in the bytes that follow,
    BYTE, WORD, TARGET, RELATIVE, AT_ADDRESS, AT_PORT,
    // or within the opcode itself: a bit, an interrupt mode, a restart's slot.
    DIGIT_0, DIGIT_1, DIGIT_2, DIGIT_3, DIGIT_4, DIGIT_5, DIGIT_6, DIGIT_7,
    OPERAND_KIND_COUNT,
} OperandKind;
// clang-format on

enum { PREFIX_CB = 0xCB, PREFIX_ED = 0xED, PREFIX_IX = 0xDD, PREFIX_IY = 0xFD };

// In memory: the index prefix, the page prefix, the code, then the operands' bytes. With both prefixes, the
// displacement comes before the code.
typedef struct Opcode {
    uint8_t index;  // 0, PREFIX_IX or PREFIX_IY
    uint8_t page;   // 0, PREFIX_CB or PREFIX_ED
    uint8_t code;
} Opcode;

typedef struct Form {
    Mnemonic mnemonic;
    OperandKind operands[2];
    OperandKind copy;  // the register that also gets the result, in "rlc (ix+1) & b"
    bool is_mirror;    // another opcode has this form too, and that is the one which the assembler writes
} Form;

// What an opcode does. There is no mnemonic for a prefix, for an index prefix that changes nothing, and for
// the unused opcodes of the ED page.
Form asm_form_of(Opcode opcode);

static inline bool asm_is_shift(Mnemonic mnemonic)
{
    return mnemonic == RLC || mnemonic == RRC || mnemonic == RL || mnemonic == RR || mnemonic == SLA ||
           mnemonic == SRA || mnemonic == SLL || mnemonic == SRL;
}

const char *asm_mnemonic_name(Mnemonic mnemonic);

// As the source spells it, up to AT_VALUE.
const char *asm_operand_name(OperandKind kind);

#endif
