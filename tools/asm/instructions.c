// The instruction table, after Zilog's Z80 CPU User Manual, with the undocumented opcodes.
#include "tools/asm/instructions.h"

#include <stddef.h>

#include "core/bytes.h"

// A field is some bits of the opcode that choose an operand. Y is bits 5-3, and Z is bits 2-0.
enum { REGISTER_Y = OPERAND_KIND_COUNT, REGISTER_Z, PAIR, STACK_PAIR, CONDITION, NEAR_CONDITION, DIGIT };

typedef struct Field {
    uint8_t shift, mask, choices[8];
} Field;

static const Field fields[] = {
    [REGISTER_Y] = {3, 7, {B, C, D, E, H, L, AT_HL, A}},
    [REGISTER_Z] = {0, 7, {B, C, D, E, H, L, AT_HL, A}},
    [PAIR] = {4, 3, {BC, DE, HL, SP}},
    [STACK_PAIR] = {4, 3, {BC, DE, HL, AF}},
    [CONDITION] = {3, 7, {NZ, Z, NC, C, PO, PE, P, M}},
    [NEAR_CONDITION] = {3, 3, {NZ, Z, NC, C}},
    [DIGIT] = {3, 7, {DIGIT_0, DIGIT_1, DIGIT_2, DIGIT_3, DIGIT_4, DIGIT_5, DIGIT_6, DIGIT_7}},
};

// The first row that fits an opcode is its row.
typedef struct Row {
    uint8_t code;  // with its fields at 0
    uint8_t mnemonic, operands[2];
} Row;

// clang-format off
static const Row main_page[] = {
    {0x76, HALT, {0}},                       {0x40, LD, {REGISTER_Y, REGISTER_Z}},
    {0x06, LD, {REGISTER_Y, BYTE}},          {0x01, LD, {PAIR, WORD}},
    {0x02, LD, {AT_BC, A}},                  {0x0A, LD, {A, AT_BC}},
    {0x12, LD, {AT_DE, A}},                  {0x1A, LD, {A, AT_DE}},
    {0x22, LD, {AT_ADDRESS, HL}},            {0x2A, LD, {HL, AT_ADDRESS}},
    {0x32, LD, {AT_ADDRESS, A}},             {0x3A, LD, {A, AT_ADDRESS}},
    {0xF9, LD, {SP, HL}},                    {0xD9, EXX, {0}},
    {0xC5, PUSH, {STACK_PAIR}},              {0xC1, POP, {STACK_PAIR}},
    {0x08, EX, {AF, AF_ALTERNATE}},          {0xEB, EX, {DE, HL}},
    {0xE3, EX, {AT_SP, HL}},                 {0x09, ADD, {HL, PAIR}},

    {0x80, ADD, {A, REGISTER_Z}},            {0xC6, ADD, {A, BYTE}},
    {0x88, ADC, {A, REGISTER_Z}},            {0xCE, ADC, {A, BYTE}},
    {0x90, SUB, {REGISTER_Z}},               {0xD6, SUB, {BYTE}},
    {0x98, SBC, {A, REGISTER_Z}},            {0xDE, SBC, {A, BYTE}},
    {0xA0, AND, {REGISTER_Z}},               {0xE6, AND, {BYTE}},
    {0xA8, XOR, {REGISTER_Z}},               {0xEE, XOR, {BYTE}},
    {0xB0, OR, {REGISTER_Z}},                {0xF6, OR, {BYTE}},
    {0xB8, CP, {REGISTER_Z}},                {0xFE, CP, {BYTE}},
    {0x04, INC, {REGISTER_Y}},               {0x03, INC, {PAIR}},
    {0x05, DEC, {REGISTER_Y}},               {0x0B, DEC, {PAIR}},

    {0xC3, JP, {TARGET}},                    {0xC2, JP, {CONDITION, TARGET}},
    {0x18, JR, {RELATIVE}},                  {0x20, JR, {NEAR_CONDITION, RELATIVE}},
    {0xCD, CALL, {TARGET}},                  {0xC4, CALL, {CONDITION, TARGET}},
    {0xC9, RET, {0}},                        {0xC0, RET, {CONDITION}},
    {0xE9, JP, {HL}},                        {0x10, DJNZ, {RELATIVE}},
    {0xC7, RST, {DIGIT}},                    {0x00, NOP, {0}},
    {0xDB, IN, {A, AT_PORT}},                {0xD3, OUT, {AT_PORT, A}},

    {0x07, RLCA, {0}}, {0x0F, RRCA, {0}}, {0x17, RLA, {0}}, {0x1F, RRA, {0}}, {0xF3, DI, {0}},
    {0x27, DAA, {0}},  {0x2F, CPL, {0}},  {0x37, SCF, {0}}, {0x3F, CCF, {0}}, {0xFB, EI, {0}},
};

static const Row cb_page[] = {
    {0x00, RLC, {REGISTER_Z}}, {0x08, RRC, {REGISTER_Z}}, {0x10, RL, {REGISTER_Z}},  {0x18, RR, {REGISTER_Z}},
    {0x20, SLA, {REGISTER_Z}}, {0x28, SRA, {REGISTER_Z}}, {0x30, SLL, {REGISTER_Z}}, {0x38, SRL, {REGISTER_Z}},
    {0x40, BIT, {DIGIT, REGISTER_Z}}, {0x80, RES, {DIGIT, REGISTER_Z}}, {0xC0, SET, {DIGIT, REGISTER_Z}},
};

static const Row ed_page[] = {
    {0x70, IN, {F, AT_C}},          {0x40, IN, {REGISTER_Y, AT_C}},
    {0x71, OUT, {AT_C}},            {0x41, OUT, {AT_C, REGISTER_Y}},
    {0x42, SBC, {HL, PAIR}},        {0x4A, ADC, {HL, PAIR}},
    {0x43, LD, {AT_ADDRESS, PAIR}}, {0x4B, LD, {PAIR, AT_ADDRESS}},
    {0x47, LD, {I, A}},    {0x4F, LD, {R, A}},    {0x57, LD, {A, I}},    {0x5F, LD, {A, R}},
    {0x46, IM, {DIGIT_0}}, {0x56, IM, {DIGIT_1}}, {0x5E, IM, {DIGIT_2}}, {0x44, NEG, {0}},
    {0x45, RETN, {0}},     {0x4D, RETI, {0}},     {0x67, RRD, {0}},      {0x6F, RLD, {0}},
    {0xA0, LDI, {0}},      {0xA1, CPI, {0}},      {0xA2, INI, {0}},      {0xA3, OUTI, {0}},
    {0xA8, LDD, {0}},      {0xA9, CPD, {0}},      {0xAA, IND, {0}},      {0xAB, OUTD, {0}},
    {0xB0, LDIR, {0}},     {0xB1, CPIR, {0}},     {0xB2, INIR, {0}},     {0xB3, OTIR, {0}},
    {0xB8, LDDR, {0}},     {0xB9, CPDR, {0}},     {0xBA, INDR, {0}},     {0xBB, OTDR, {0}},
};

// Opcodes of the ED page that act as another does.
static const struct {
    uint8_t code;
    Opcode original;
} mirrors[] = {
    {0x63, {0, 0, 0x22}},         {0x6B, {0, 0, 0x2A}},
    {0x4C, {0, PREFIX_ED, 0x44}}, {0x54, {0, PREFIX_ED, 0x44}}, {0x5C, {0, PREFIX_ED, 0x44}},
    {0x64, {0, PREFIX_ED, 0x44}}, {0x6C, {0, PREFIX_ED, 0x44}}, {0x74, {0, PREFIX_ED, 0x44}},
    {0x7C, {0, PREFIX_ED, 0x44}},
    {0x55, {0, PREFIX_ED, 0x45}}, {0x5D, {0, PREFIX_ED, 0x45}}, {0x65, {0, PREFIX_ED, 0x45}},
    {0x6D, {0, PREFIX_ED, 0x45}}, {0x75, {0, PREFIX_ED, 0x45}}, {0x7D, {0, PREFIX_ED, 0x45}},
    {0x4E, {0, PREFIX_ED, 0x46}}, {0x66, {0, PREFIX_ED, 0x46}}, {0x6E, {0, PREFIX_ED, 0x46}},
    {0x76, {0, PREFIX_ED, 0x56}}, {0x7E, {0, PREFIX_ED, 0x5E}},
};
// clang-format on

static Form find_form(const Row *rows, size_t count, uint8_t code)
{
    for (const Row *row = rows; row < rows + count; row++) {
        const Field *first = &fields[row->operands[0]], *second = &fields[row->operands[1]];
        if ((code & ~(first->mask << first->shift | second->mask << second->shift)) == row->code) {
            Form form = {.mnemonic = row->mnemonic};
            for (int i = 0; i < 2; i++) {
                const Field *field = &fields[row->operands[i]];
                form.operands[i] =
                    field->mask ? field->choices[code >> field->shift & field->mask] : row->operands[i];
            }
            return form;
        }
    }
    return (Form){0};
}

static Form ed_form(uint8_t code)
{
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        if (mirrors[i].code == code) {
            Form form = asm_form_of(mirrors[i].original);
            form.is_mirror = true;
            return form;
        }
    }
    return find_form(ed_page, COUNT_OF(ed_page), code);
}

static bool replace(Form *form, OperandKind from, OperandKind to)
{
    bool found = false;
    for (int i = 0; i < 2; i++) {
        if (form->operands[i] == from) {
            form->operands[i] = to;
            found = true;
        }
    }
    return found;
}

// An index prefix replaces (HL) if the instruction has it; otherwise HL, H and L, except in EX DE,HL.
static Form indexed_form(Form form, bool is_ix)
{
    if (replace(&form, AT_HL, is_ix ? AT_IX : AT_IY)) {
        return form;
    }
    bool pair = !(form.mnemonic == EX && form.operands[0] == DE) && replace(&form, HL, is_ix ? IX : IY);
    bool high = replace(&form, H, is_ix ? IXH : IYH);
    bool low = replace(&form, L, is_ix ? IXL : IYL);
    return pair || high || low ? form : (Form){0};
}

// After an index prefix the whole CB page works on memory, and the opcode's register gets a copy of the
// result.
static Form indexed_cb_form(Form form, bool is_ix)
{
    OperandKind *subject = &form.operands[form.operands[1] != NO_OPERAND];
    if (*subject != AT_HL) {
        form.is_mirror = form.mnemonic == BIT;
        form.copy = form.is_mirror ? NO_OPERAND : *subject;
    }
    *subject = is_ix ? AT_IX : AT_IY;
    return form;
}

Form asm_form_of(Opcode opcode)
{
    if (opcode.page == PREFIX_ED) {
        return opcode.index ? (Form){0} : ed_form(opcode.code);
    }
    if (opcode.page == PREFIX_CB) {
        Form form = find_form(cb_page, COUNT_OF(cb_page), opcode.code);
        return opcode.index ? indexed_cb_form(form, opcode.index == PREFIX_IX) : form;
    }
    Form form = find_form(main_page, COUNT_OF(main_page), opcode.code);
    return opcode.index ? indexed_form(form, opcode.index == PREFIX_IX) : form;
}

const char *asm_mnemonic_name(Mnemonic mnemonic)
{
#define X(NAME, name) [NAME] = #name,
    static const char *const names[] = {ASM_MNEMONICS(X)};
#undef X
    return names[mnemonic];
}

const char *asm_operand_name(OperandKind kind)
{
    // clang-format off
    static const char *const names[AT_VALUE + 1] = {
        "nothing", "a", "b", "c", "d", "e", "h", "l", "ixh", "ixl", "iyh", "iyl", "bc", "de", "hl", "ix", "iy",
        "sp", "af", "af'", "f", "nz", "z", "nc", "po", "pe", "p", "m", "i", "r",
        "(bc)", "(de)", "(hl)", "(sp)", "(c)", "(ix+d)", "(iy+d)", "n", "(n)",
    };
    // clang-format on
    return names[kind];
}
