#include "tools/asm/disassembler.h"

#include "core/bytes.h"
#include "tools/asm/instructions.h"

typedef struct Decoding {
    Form form;
    int numbers[2];  // of the operands that have one
    AsmDecoded result;
} Decoding;

static AsmFlow flow_of(Mnemonic mnemonic)
{
    // clang-format off
    switch (mnemonic) {
    case JP: case JR: case DJNZ: return ASM_FLOW_JUMP;
    case CALL: case RST: return ASM_FLOW_CALL;
    case RET: case RETI: case RETN: return ASM_FLOW_RETURN;
    case LDIR: case LDDR: case CPIR: case CPDR: case INIR: case INDR: case OTIR: case OTDR: case HALT:
        return ASM_FLOW_REPEAT;
    default: return ASM_FLOW_NEXT;
    }
    // clang-format on
}

// Reads an operand's number at `*at`, and steps over it.
static int take_number(OperandKind kind, const uint8_t **at)
{
    if (kind == AT_IX || kind == AT_IY || kind == RELATIVE) {
        return (*(*at)++ ^ 0x80) - 0x80;
    }
    if (kind == BYTE || kind == AT_PORT) {
        return *(*at)++;
    }
    if (kind == WORD || kind == TARGET || kind == AT_ADDRESS) {
        *at += 2;
        return read_le16(*at - 2);
    }
    return kind >= DIGIT_0 ? (int)(kind - DIGIT_0) : 0;
}

static Decoding decode(const uint8_t *bytes, uint16_t address)
{
    const uint8_t *at = bytes;
    Opcode opcode = {0};
    opcode.index = *at == PREFIX_IX || *at == PREFIX_IY ? *at++ : 0;
    opcode.page = *at == PREFIX_CB || *at == PREFIX_ED ? *at++ : 0;
    bool code_is_last = opcode.index && opcode.page == PREFIX_CB;
    opcode.code = code_is_last ? at[1] : *at++;

    Decoding decoding = {.form = asm_form_of(opcode)};
    const Form *form = &decoding.form;
    AsmDecoded *result = &decoding.result;
    for (int i = 0; i < 2; i++) {
        decoding.numbers[i] = take_number(form->operands[i], &at);
    }
    // An index prefix that changes nothing stands alone.
    result->length = opcode.index && !form->mnemonic ? 1 : (unsigned)(at - bytes) + code_is_last;
    result->flow = flow_of(form->mnemonic);

    int last = form->operands[1] != NO_OPERAND;
    int *number = &decoding.numbers[last];
    *number *= form->mnemonic == RST ? 8 : 1;
    bool is_relative = form->operands[last] == RELATIVE;
    result->has_target = is_relative || form->operands[last] == TARGET || form->mnemonic == RST;
    if (result->has_target) {
        result->target = (uint16_t)(is_relative ? address + (int)result->length + *number : *number);
    }
    result->is_conditional = form->mnemonic == DJNZ || (result->has_target && last) ||
                             (form->mnemonic == RET && form->operands[0]);
    return decoding;
}

static const char *name_of(const AsmNamer *namer, int address, bool is_constant)
{
    return namer ? namer->name(namer->context, (uint16_t)address, is_constant) : NULL;
}

static void write_word(Buffer *text, const char *name, int number)
{
    if (name) {
        buffer_printf(text, "%s", name);
    } else {
        buffer_printf(text, "$%04X", (unsigned)number);
    }
}

// A number after JR is the displacement itself, so a nameless target goes in a comment.
static void write_relative(Buffer *text, const char *name, int displacement, uint16_t target)
{
    if (name) {
        buffer_printf(text, "%s", name);
    } else {
        buffer_printf(text, "%+d ; $%04X", displacement, target);
    }
}

static void write_operand(Buffer *text, const Decoding *decoding, int i, const AsmNamer *namer)
{
    OperandKind kind = decoding->form.operands[i];
    Mnemonic mnemonic = decoding->form.mnemonic;
    int number = decoding->numbers[i];
    bool in_parentheses = kind == AT_ADDRESS || kind == AT_PORT || kind == AT_IX || kind == AT_IY ||
                          (mnemonic == JP && (kind == HL || kind == IX || kind == IY));
    buffer_fill(text, '(', in_parentheses);
    if (kind == AT_IX || kind == AT_IY) {
        buffer_printf(text, "%s%+d", asm_operand_name(kind == AT_IX ? IX : IY), number);
    } else if (kind == BYTE || kind == AT_PORT || mnemonic == RST) {
        buffer_printf(text, "$%02X", (unsigned)number);
    } else if (kind == WORD || kind == TARGET || kind == AT_ADDRESS) {
        write_word(text, name_of(namer, number, kind == WORD), number);
    } else if (kind == RELATIVE) {
        write_relative(text, name_of(namer, decoding->result.target, false), number, decoding->result.target);
    } else if (kind >= DIGIT_0) {
        buffer_printf(text, "%d", number);
    } else {
        buffer_printf(text, "%s", asm_operand_name(kind));
    }
    buffer_fill(text, ')', in_parentheses);
}

static void write_instruction(Buffer *text, const Decoding *decoding, const uint8_t *bytes,
                              const AsmNamer *namer)
{
    const Form *form = &decoding->form;
    if (!form->mnemonic || form->is_mirror) {
        for (unsigned i = 0; i < decoding->result.length; i++) {
            buffer_printf(text, "%s$%02X", i ? ", " : "db ", bytes[i]);
        }
        buffer_printf(text, " ; ");
    }
    buffer_printf(text, "%s", asm_mnemonic_name(form->mnemonic ? form->mnemonic : NOP));
    for (int i = 0; i < 2 && form->operands[i]; i++) {
        buffer_printf(text, "%s", i ? ", " : " ");
        write_operand(text, decoding, i, namer);
    }
    if (form->copy) {
        buffer_printf(text, " & %s", asm_operand_name(form->copy));
    }
}

AsmDecoded asm_disassemble(const uint8_t bytes[ASM_LONGEST_INSTRUCTION], uint16_t address,
                           const AsmNamer *namer, Buffer *text)
{
    Decoding decoding = decode(bytes, address);
    if (text) {
        write_instruction(text, &decoding, bytes, namer);
    }
    return decoding.result;
}
