// The 6502's opcode matrix, for cpu6502.c.
#ifndef ZILCH_CORE_SOUND_CPU6502_OPCODES_H
#define ZILCH_CORE_SOUND_CPU6502_OPCODES_H

#include <stdint.h>

// clang-format off

// In groups, by what they do with their operand. BRA stands for the eight branches.
typedef enum Operation {
    // They read it.
    LDA, LDX, LDY, LAX, LAS, ORA, AND, EOR, ADC, SBC, CMP, CPX, CPY, BIT, ANC, ALR, ARR, XAA, AXS, BRA, NOP,
    // They write it.
    STA, STX, STY, SAX, SHX, SHY, AHX, TAS,
    // They read it, change it and write it back.
    ASL, LSR, ROL, ROR, INC, DEC, SLO, SRE, RLA, RRA, ISC, DCP,
    // They have none, or go to it.
    JMP, JSR, RTS, RTI, BRK, JAM, PHA, PLA, PHP, PLP, TAX, TXA, TAY, TYA, TSX, TXS,
    INX, DEX, INY, DEY, CLC, SEC, CLI, SEI, CLD, SED, CLV,

    FIRST_WRITE = STA, FIRST_CHANGE = ASL, FIRST_OTHER = JMP,
} Operation;

typedef enum Mode {
    IMP,            // no operand, or A
    IMM,            // #n
    ZPG, ZPX, ZPY,  // n    n,X   n,Y
    ABS, ABX, ABY,  // nn   nn,X  nn,Y
    IND, IZX, IZY,  // (nn) (n,X) (n),Y
} Mode;

static const struct {
    uint8_t operation, mode;
} opcodes[256] = {
    {BRK, IMP}, {ORA, IZX}, {JAM, IMP}, {SLO, IZX}, {NOP, ZPG}, {ORA, ZPG}, {ASL, ZPG}, {SLO, ZPG},  // $00
    {PHP, IMP}, {ORA, IMM}, {ASL, IMP}, {ANC, IMM}, {NOP, ABS}, {ORA, ABS}, {ASL, ABS}, {SLO, ABS},  // $08
    {BRA, IMM}, {ORA, IZY}, {JAM, IMP}, {SLO, IZY}, {NOP, ZPX}, {ORA, ZPX}, {ASL, ZPX}, {SLO, ZPX},  // $10
    {CLC, IMP}, {ORA, ABY}, {NOP, IMP}, {SLO, ABY}, {NOP, ABX}, {ORA, ABX}, {ASL, ABX}, {SLO, ABX},  // $18
    {JSR, ABS}, {AND, IZX}, {JAM, IMP}, {RLA, IZX}, {BIT, ZPG}, {AND, ZPG}, {ROL, ZPG}, {RLA, ZPG},  // $20
    {PLP, IMP}, {AND, IMM}, {ROL, IMP}, {ANC, IMM}, {BIT, ABS}, {AND, ABS}, {ROL, ABS}, {RLA, ABS},  // $28
    {BRA, IMM}, {AND, IZY}, {JAM, IMP}, {RLA, IZY}, {NOP, ZPX}, {AND, ZPX}, {ROL, ZPX}, {RLA, ZPX},  // $30
    {SEC, IMP}, {AND, ABY}, {NOP, IMP}, {RLA, ABY}, {NOP, ABX}, {AND, ABX}, {ROL, ABX}, {RLA, ABX},  // $38
    {RTI, IMP}, {EOR, IZX}, {JAM, IMP}, {SRE, IZX}, {NOP, ZPG}, {EOR, ZPG}, {LSR, ZPG}, {SRE, ZPG},  // $40
    {PHA, IMP}, {EOR, IMM}, {LSR, IMP}, {ALR, IMM}, {JMP, ABS}, {EOR, ABS}, {LSR, ABS}, {SRE, ABS},  // $48
    {BRA, IMM}, {EOR, IZY}, {JAM, IMP}, {SRE, IZY}, {NOP, ZPX}, {EOR, ZPX}, {LSR, ZPX}, {SRE, ZPX},  // $50
    {CLI, IMP}, {EOR, ABY}, {NOP, IMP}, {SRE, ABY}, {NOP, ABX}, {EOR, ABX}, {LSR, ABX}, {SRE, ABX},  // $58
    {RTS, IMP}, {ADC, IZX}, {JAM, IMP}, {RRA, IZX}, {NOP, ZPG}, {ADC, ZPG}, {ROR, ZPG}, {RRA, ZPG},  // $60
    {PLA, IMP}, {ADC, IMM}, {ROR, IMP}, {ARR, IMM}, {JMP, IND}, {ADC, ABS}, {ROR, ABS}, {RRA, ABS},  // $68
    {BRA, IMM}, {ADC, IZY}, {JAM, IMP}, {RRA, IZY}, {NOP, ZPX}, {ADC, ZPX}, {ROR, ZPX}, {RRA, ZPX},  // $70
    {SEI, IMP}, {ADC, ABY}, {NOP, IMP}, {RRA, ABY}, {NOP, ABX}, {ADC, ABX}, {ROR, ABX}, {RRA, ABX},  // $78
    {NOP, IMM}, {STA, IZX}, {NOP, IMM}, {SAX, IZX}, {STY, ZPG}, {STA, ZPG}, {STX, ZPG}, {SAX, ZPG},  // $80
    {DEY, IMP}, {NOP, IMM}, {TXA, IMP}, {XAA, IMM}, {STY, ABS}, {STA, ABS}, {STX, ABS}, {SAX, ABS},  // $88
    {BRA, IMM}, {STA, IZY}, {JAM, IMP}, {AHX, IZY}, {STY, ZPX}, {STA, ZPX}, {STX, ZPY}, {SAX, ZPY},  // $90
    {TYA, IMP}, {STA, ABY}, {TXS, IMP}, {TAS, ABY}, {SHY, ABX}, {STA, ABX}, {SHX, ABY}, {AHX, ABY},  // $98
    {LDY, IMM}, {LDA, IZX}, {LDX, IMM}, {LAX, IZX}, {LDY, ZPG}, {LDA, ZPG}, {LDX, ZPG}, {LAX, ZPG},  // $A0
    {TAY, IMP}, {LDA, IMM}, {TAX, IMP}, {LAX, IMM}, {LDY, ABS}, {LDA, ABS}, {LDX, ABS}, {LAX, ABS},  // $A8
    {BRA, IMM}, {LDA, IZY}, {JAM, IMP}, {LAX, IZY}, {LDY, ZPX}, {LDA, ZPX}, {LDX, ZPY}, {LAX, ZPY},  // $B0
    {CLV, IMP}, {LDA, ABY}, {TSX, IMP}, {LAS, ABY}, {LDY, ABX}, {LDA, ABX}, {LDX, ABY}, {LAX, ABY},  // $B8
    {CPY, IMM}, {CMP, IZX}, {NOP, IMM}, {DCP, IZX}, {CPY, ZPG}, {CMP, ZPG}, {DEC, ZPG}, {DCP, ZPG},  // $C0
    {INY, IMP}, {CMP, IMM}, {DEX, IMP}, {AXS, IMM}, {CPY, ABS}, {CMP, ABS}, {DEC, ABS}, {DCP, ABS},  // $C8
    {BRA, IMM}, {CMP, IZY}, {JAM, IMP}, {DCP, IZY}, {NOP, ZPX}, {CMP, ZPX}, {DEC, ZPX}, {DCP, ZPX},  // $D0
    {CLD, IMP}, {CMP, ABY}, {NOP, IMP}, {DCP, ABY}, {NOP, ABX}, {CMP, ABX}, {DEC, ABX}, {DCP, ABX},  // $D8
    {CPX, IMM}, {SBC, IZX}, {NOP, IMM}, {ISC, IZX}, {CPX, ZPG}, {SBC, ZPG}, {INC, ZPG}, {ISC, ZPG},  // $E0
    {INX, IMP}, {SBC, IMM}, {NOP, IMP}, {SBC, IMM}, {CPX, ABS}, {SBC, ABS}, {INC, ABS}, {ISC, ABS},  // $E8
    {BRA, IMM}, {SBC, IZY}, {JAM, IMP}, {ISC, IZY}, {NOP, ZPX}, {SBC, ZPX}, {INC, ZPX}, {ISC, ZPX},  // $F0
    {SED, IMP}, {SBC, ABY}, {NOP, IMP}, {ISC, ABY}, {NOP, ABX}, {SBC, ABX}, {INC, ABX}, {ISC, ABX},  // $F8
};

// clang-format on

#endif
