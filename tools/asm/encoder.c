// Finds an instruction's opcode in the table, and emits it with its operands.
#include "tools/asm/encoder.h"

#include "core/bytes.h"
#include "tools/asm/sections.h"

static const Range port_range = {"a port", 0, UINT8_MAX, false, NULL};
static const Range displacement_range = {"a displacement", INT8_MIN, INT8_MAX, false, NULL};
static const Range distance_range = {"a relative jump's distance", INT8_MIN, INT8_MAX, false,
                                     "jp reaches any address"};
static const Range raw_distance_range = {"a relative jump's distance", INT8_MIN, INT8_MAX, false,
                                         "a number here is the distance itself: use a label, or jp"};
static const Range bit_range = {"a bit's number", 0, 7, false, NULL};
static const Range mode_range = {"an interrupt mode", 0, 2, false, NULL};
static const Range restart_range = {"a restart", 0, 0x38, false, NULL};

// An instruction's shape, as the source has it.
typedef struct Shape {
    uint8_t mnemonic, operands[2], copy;
} Shape;

typedef struct Encoding {
    Shape shape;
    Opcode opcode;
    Form form;
} Encoding;

static uint8_t as_written(OperandKind kind)
{
    return (uint8_t)(kind >= BYTE && kind <= RELATIVE        ? VALUE
                     : kind == AT_ADDRESS || kind == AT_PORT ? AT_VALUE
                                                             : kind);
}

static Span key_of(const Shape *shape)
{
    return (Span){(const char *)shape, sizeof *shape};
}

void asm_encoder_begin(Assembly *a)
{
    static const Opcode pages[] = {
        {0, 0, 0},         {0, PREFIX_CB, 0},         {0, PREFIX_ED, 0},        {PREFIX_IX, 0, 0},
        {PREFIX_IY, 0, 0}, {PREFIX_IX, PREFIX_CB, 0}, {PREFIX_IY, PREFIX_CB, 0}};
    for (size_t i = 0; i < COUNT_OF(pages) * 256; i++) {
        Opcode opcode = pages[i / 256];
        opcode.code = (uint8_t)i;
        Form form = asm_form_of(opcode);
        if (form.mnemonic && !form.is_mirror) {
            Encoding *encoding = ARENA_NEW(a->arena, Encoding);
            Shape shape = {(uint8_t)form.mnemonic,
                           {as_written(form.operands[0]), as_written(form.operands[1])},
                           (uint8_t)form.copy};
            *encoding = (Encoding){shape, opcode, form};
            asm_table_add(a->arena, &a->encodings, NULL, key_of(&encoding->shape), encoding);
        }
    }
}

// Brings the dialect's other spellings to the table's.
static void normalise(Instruction *instruction)
{
    Mnemonic mnemonic = instruction->mnemonic;
    Operand *first = &instruction->operands[0], *second = &instruction->operands[1];
    bool names_a = mnemonic == ADD || mnemonic == ADC || mnemonic == SBC;
    bool implies_a =
        mnemonic == SUB || mnemonic == AND || mnemonic == XOR || mnemonic == OR || mnemonic == CP;
    if (names_a && first->kind && !second->kind) {
        *second = *first;
        first->kind = A;
    } else if ((implies_a && first->kind == A && second->kind) ||
               (mnemonic == OUT && first->kind == F && second->kind == AT_C)) {
        *first = *second;
        second->kind = NO_OPERAND;
    } else if (mnemonic == JP && !first->value.formula && first->value.number == 0) {
        first->kind = first->kind == AT_HL   ? HL
                      : first->kind == AT_IX ? IX
                      : first->kind == AT_IY ? IY
                                             : first->kind;
    }
    // F has the code of (HL), with which no register gets a copy.
    bool is_bit_change = mnemonic == SET || mnemonic == RES;
    OperandKind subject = is_bit_change ? second->kind : first->kind;
    if (instruction->copy == F && (is_bit_change || asm_is_shift(mnemonic)) &&
        (subject == AT_IX || subject == AT_IY)) {
        instruction->copy = NO_OPERAND;
    }
}

// Turns a number that lies within the opcode into its kind of operand. Returns false after an error.
static bool take_digit(Assembly *a, Instruction *instruction)
{
    Mnemonic mnemonic = instruction->mnemonic;
    Operand *operand = &instruction->operands[0];
    const Range *range = mnemonic == BIT || mnemonic == SET || mnemonic == RES ? &bit_range
                         : mnemonic == IM                                      ? &mode_range
                         : mnemonic == RST                                     ? &restart_range
                                                                               : NULL;
    if (!range || operand->kind != VALUE) {
        return true;
    }
    if (!asm_check_now(a, operand->value, range)) {
        return false;
    }
    // A label is always an address, and never a slot's number.
    int32_t digit = operand->value.number;
    if (mnemonic == RST && (digit > 7 || operand->value.label)) {
        if (digit % 8 != 0) {
            return asm_error(a, operand->value.where,
                             "a restart is 0 to 7, or one of $08, $10 and so on to $38");
        }
        digit /= 8;
    }
    operand->kind = (OperandKind)(DIGIT_0 + digit);
    return true;
}

// The displacement is the instruction's last byte, and counts from the byte after it.
static Value distance_to(Assembly *a, Value target)
{
    if (!target.has_label) {
        return asm_check(a, target, &raw_distance_range);
    }
    Position *next = ARENA_NEW(a->arena, Position);
    *next = (Position){a->section, a->section->counter + 1};
    Value distance = asm_operate(a, OP_SUBTRACT, target, asm_address_of(a, next, target.where), target.where);
    return asm_check(a, distance, &distance_range);
}

static void emit_operand(Assembly *a, OperandKind kind, const Value *value)
{
    if ((kind == TARGET || kind == RELATIVE) && value->label) {
        asm_need_in_reach(a, value->label, value->where);
    }
    switch (kind) {
    case AT_IX:
    case AT_IY: asm_emit_value(a, asm_check(a, *value, &displacement_range), 1); break;
    case BYTE: asm_emit_value(a, asm_check(a, *value, &asm_byte_range), 1); break;
    case AT_PORT: asm_emit_value(a, asm_check(a, *value, &port_range), 1); break;
    case RELATIVE: asm_emit_value(a, distance_to(a, *value), 1); break;
    case WORD: asm_emit_value(a, asm_check(a, *value, &asm_word_range), 2); break;
    case TARGET:
    case AT_ADDRESS: asm_emit_value(a, asm_check(a, *value, &asm_address_range), 2); break;
    default: break;
    }
}

static void emit(Assembly *a, const Encoding *encoding, const Instruction *instruction)
{
    Opcode opcode = encoding->opcode;
    bool code_is_last = opcode.index && opcode.page;
    asm_emit_bytes(a, &opcode.index, opcode.index != 0);
    asm_emit_bytes(a, &opcode.page, opcode.page != 0);
    asm_emit_bytes(a, &opcode.code, !code_is_last);
    for (int i = 0; i < 2; i++) {
        emit_operand(a, encoding->form.operands[i], &instruction->operands[i].value);
    }
    asm_emit_bytes(a, &opcode.code, code_is_last);
}

static const Encoding *find(const Assembly *a, const Instruction *instruction)
{
    const Operand *operands = instruction->operands;
    Shape shape = {(uint8_t)instruction->mnemonic,
                   {(uint8_t)operands[0].kind, (uint8_t)operands[1].kind},
                   (uint8_t)instruction->copy};
    return asm_table_find(&a->encodings, NULL, key_of(&shape));
}

// ---- When there is no such instruction

// Whether an instruction has this shape. An assembly that has given up emits nothing, so it can try one out.
static bool exists(const Assembly *a, Mnemonic mnemonic, OperandKind first, OperandKind second)
{
    Instruction written = {mnemonic, {{.kind = first}, {.kind = second}}, NO_OPERAND}, plain = written;
    Assembly trial = *a;
    trial.has_given_up = true;
    normalise(&plain);
    take_digit(&trial, &plain);
    return (first || !second) && (find(a, &plain) || asm_expand_pseudo(&trial, &written));
}

static bool exists_with(const Assembly *a, const Instruction *instruction, int index, OperandKind kind)
{
    const Operand *operands = instruction->operands;
    return exists(a, instruction->mnemonic, index ? operands[0].kind : kind, index ? kind : operands[1].kind);
}

// Says what could stand in the place of one operand.
static bool suggest_operands(Assembly *a, const Instruction *instruction, int index)
{
    Buffer list = {0};
    for (OperandKind kind = NO_OPERAND; kind <= AT_VALUE; kind++) {
        if (exists_with(a, instruction, index, kind)) {
            buffer_printf(&list, "%s%s", list.size ? ", " : "", asm_operand_name(kind));
        }
    }
    bool found = list.size > 0;
    if (found) {
        diag_help(a->diag, "the %s operand could be: %s", index ? "second" : "first", buffer_text(&list));
    }
    buffer_free(&list);
    return found;
}

static bool suggest_fix(Assembly *a, const Instruction *instruction)
{
    Mnemonic mnemonic = instruction->mnemonic;
    OperandKind first = instruction->operands[0].kind, second = instruction->operands[1].kind;
    if (instruction->copy) {
        diag_help(a->diag, "only shifts, set and res on (ix+d) and (iy+d) copy their result to a register");
    } else if ((first == AT_VALUE && exists(a, mnemonic, VALUE, second)) ||
               (second == AT_VALUE && exists(a, mnemonic, first, VALUE))) {
        diag_help(a->diag,
                  "parentheses round a whole operand mean memory: for the number itself, leave them out");
    } else if (mnemonic == EX && exists(a, mnemonic, second, first)) {
        diag_help(a->diag, "did you mean \"ex %s, %s\"?", asm_operand_name(second), asm_operand_name(first));
    } else {
        return (second && suggest_operands(a, instruction, 1)) || suggest_operands(a, instruction, 0) ||
               suggest_operands(a, instruction, 1);
    }
    return true;
}

static void report_no_form(Assembly *a, const Instruction *instruction)
{
    const Operand *operands = instruction->operands;
    OperandKind first = operands[0].kind, second = operands[1].kind, copy = instruction->copy;
    asm_error(a, a->statement, "there is no instruction \"%s%s%s%s%s%s%s\"",
              asm_mnemonic_name(instruction->mnemonic), first ? " " : "",
              first ? asm_operand_name(first) : "", second ? ", " : "",
              second ? asm_operand_name(second) : "", copy ? " & " : "", copy ? asm_operand_name(copy) : "");
    if (!suggest_fix(a, instruction) && !second) {
        diag_help(a->diag, "it takes two operands");
    }
}

void asm_encode(Assembly *a, const Instruction *instruction)
{
    Instruction plain = *instruction;
    normalise(&plain);
    if (!take_digit(a, &plain)) {
        return;
    }
    const Encoding *encoding = find(a, &plain);
    if (encoding) {
        emit(a, encoding, &plain);
    } else if (instruction->copy || !asm_expand_pseudo(a, instruction)) {
        report_no_form(a, instruction);
    }
}
