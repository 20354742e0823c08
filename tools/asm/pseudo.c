// Pseudo-instructions, and the console's own mnemonics. Games' bytes depend on each expansion being just so.
#include "core/console/hardware.h"
#include "tools/asm/encoder.h"

// The mode byte of the arithmetic port.
enum { MODE_MULTIPLY, MODE_DIVIDE, MODE_REMAINDER, MODE_SIGNED = 0x40, MODE_WIDE = 0x80 };

static const Range pair_displacement_range = {"the displacement of a 16-bit operand", INT8_MIN, INT8_MAX - 1,
                                              false, "its high byte lies one further on"};
static const Range count_range = {"the number of shifts", 0, UINT16_MAX, false, NULL};
static const Range unsigned_range = {"an unsigned operand", 0, UINT8_MAX, false, NULL};

#define NONE ((Operand){0})
#define REG(name) ((Operand){.kind = (name)})
#define NUMBER(n) ((Operand){VALUE, {.number = (n)}})
#define PORT(n) ((Operand){AT_VALUE, {.number = (n)}})

static void put(Assembly *a, Mnemonic mnemonic, Operand first, Operand second)
{
    asm_encode(a, &(Instruction){mnemonic, {first, second}, NO_OPERAND});
}

// An instruction whose one operand is a register.
static void put_on(Assembly *a, Mnemonic mnemonic, OperandKind kind)
{
    put(a, mnemonic, REG(kind), NONE);
}

static bool is_register(Operand operand)
{
    return operand.kind >= A && operand.kind <= L;
}

static bool is_index_half(Operand operand)
{
    return operand.kind >= IXH && operand.kind <= IYL;
}

static bool is_pair(Operand operand)
{
    return operand.kind >= BC && operand.kind <= IY;
}

static bool is_bc_or_de(Operand operand)
{
    return operand.kind == BC || operand.kind == DE;
}

static bool is_index(Operand operand)
{
    return operand.kind == IX || operand.kind == IY;
}

static bool is_indexed(Operand operand)
{
    return operand.kind == AT_IX || operand.kind == AT_IY;
}

// The two bytes of a pair, of a number, of an address or of the word at (IX+d).
typedef struct Halves {
    Operand high, low;
} Halves;

static Value with_number(Assembly *a, Value value, Operator op, int32_t number)
{
    return asm_operate(a, op, value, asm_number(number, value.where), value.where);
}

static Halves halves_of(Assembly *a, Operand operand)
{
    if (is_pair(operand)) {
        OperandKind high = B + 2 * (operand.kind - BC);
        return (Halves){REG(high), REG(high + 1)};
    }
    if (is_indexed(operand)) {
        Value low = asm_check(a, operand.value, &pair_displacement_range);
        return (Halves){{operand.kind, with_number(a, low, OP_ADD, 1)}, {operand.kind, low}};
    }
    Value word = asm_check(a, operand.value, operand.kind == VALUE ? &asm_word_range : &asm_address_range);
    Value high = with_number(a, with_number(a, word, OP_RIGHT, 8), OP_AND, UINT8_MAX);
    return (Halves){{VALUE, high}, {VALUE, with_number(a, word, OP_AND, UINT8_MAX)}};
}

static void load_high_first(Assembly *a, Operand to, Operand from)
{
    Halves target = halves_of(a, to), source = halves_of(a, from);
    put(a, LD, target.high, source.high);
    put(a, LD, target.low, source.low);
}

static void load_low_first(Assembly *a, Operand to, Operand from)
{
    Halves target = halves_of(a, to), source = halves_of(a, from);
    put(a, LD, target.low, source.low);
    put(a, LD, target.high, source.high);
}

static void load_byte(Assembly *a, Operand to, Operand from, bool through_a)
{
    if (through_a) {
        put(a, LD, REG(A), from);
    }
    put(a, LD, to, through_a ? REG(A) : from);
}

// ---- LD

// Between a pair and the word at (HL).
static void load_at_hl(Assembly *a, Operand pair, bool is_store)
{
    Halves halves = halves_of(a, pair);
    bool through_a = is_index(pair);
    if (through_a) {
        put_on(a, PUSH, AF);
    }
    for (int i = 0; i < 2; i++) {
        Operand half = i ? halves.high : halves.low;
        load_byte(a, is_store ? REG(AT_HL) : half, is_store ? half : REG(AT_HL), through_a);
        put_on(a, i ? DEC : INC, HL);
    }
    if (through_a) {
        put_on(a, POP, AF);
    }
}

static bool expand_load(Assembly *a, Operand to, Operand from)
{
    bool is_store = to.kind >= AT_BC;
    Operand held = is_store ? from : to, memory = is_store ? to : from;
    if (is_pair(to) && is_pair(from) && !is_bc_or_de(to) && !is_bc_or_de(from) && to.kind != from.kind) {
        put_on(a, PUSH, from.kind);
        put_on(a, POP, to.kind);
    } else if (is_pair(to) && is_pair(from)) {
        load_high_first(a, to, from);
    } else if (is_pair(held) && held.kind != HL && memory.kind == AT_HL) {
        load_at_hl(a, held, is_store);
    } else if (is_pair(held) && !is_index(held) && is_indexed(memory)) {
        load_low_first(a, to, from);
    } else if ((is_index_half(held) && memory.kind == AT_HL) || (to.kind == AT_VALUE && from.kind == VALUE) ||
               ((is_index_half(held) || is_register(held)) && memory.kind == AT_VALUE)) {
        put_on(a, PUSH, AF);
        load_byte(a, to, from, true);
        put_on(a, POP, AF);
    } else if ((to.kind == AT_BC || to.kind == AT_DE) && from.kind == VALUE) {
        put_on(a, PUSH, HL);
        load_high_first(a, REG(HL), REG(to.kind == AT_BC ? BC : DE));
        put(a, LD, REG(AT_HL), from);
        put_on(a, POP, HL);
    } else {
        return false;
    }
    return true;
}

// ---- Arithmetic

static bool expand_add_to_pair(Assembly *a, Operand pair, Operand addend)
{
    if (addend.kind == A && !is_index(pair)) {
        Halves halves = halves_of(a, pair);
        put(a, ADD, REG(A), halves.low);
        put(a, LD, halves.low, REG(A));
        put(a, JR, REG(NC), NUMBER(1));
        put(a, INC, halves.high, NONE);
    } else if (addend.kind == VALUE && is_bc_or_de(pair)) {
        put_on(a, PUSH, HL);
        load_high_first(a, REG(HL), addend);
        put(a, ADD, REG(HL), pair);
        put(a, LD, pair, REG(HL));
        put_on(a, POP, HL);
    } else if (addend.kind == VALUE || (pair.kind == HL && is_indexed(addend))) {
        put_on(a, PUSH, DE);
        (addend.kind == VALUE ? load_high_first : load_low_first)(a, REG(DE), addend);
        put(a, ADD, pair, REG(DE));
        put_on(a, POP, DE);
    } else {
        return false;
    }
    return true;
}

static bool expand_add(Assembly *a, Operand sum, Operand addend)
{
    if (is_pair(sum)) {
        return expand_add_to_pair(a, sum, addend);
    }
    if (addend.kind != VALUE || (!is_register(sum) && sum.kind != VALUE && sum.kind != AT_VALUE)) {
        return false;
    }
    put_on(a, PUSH, AF);
    if (is_register(sum)) {
        put(a, LD, REG(A), addend);
        put(a, ADD, REG(A), sum);
        put(a, LD, sum, REG(A));
    } else {
        put_on(a, PUSH, HL);
        put(a, LD, REG(A), addend);
        load_high_first(a, REG(HL), (Operand){AT_VALUE, sum.value});
        put(a, ADD, REG(A), REG(AT_HL));
        put(a, LD, REG(AT_HL), REG(A));
        put_on(a, POP, HL);
    }
    put_on(a, POP, AF);
    return true;
}

static bool expand_at_address(Assembly *a, Mnemonic mnemonic, Operand address, Operand second)
{
    if (address.kind != AT_VALUE || second.kind) {
        return false;
    }
    put_on(a, PUSH, HL);
    load_low_first(a, REG(HL), address);
    put_on(a, mnemonic, AT_HL);
    put_on(a, POP, HL);
    return true;
}

static bool expand_shifts(Assembly *a, Mnemonic mnemonic, Operand subject, Operand count)
{
    if (count.kind != VALUE || (!is_register(subject) && subject.kind != AT_HL && !is_indexed(subject))) {
        return false;
    }
    unsigned errors = a->diag->errors;
    if (asm_check_now(a, count.value, &count_range)) {
        for (int32_t i = 0; i < count.value.number && a->diag->errors == errors; i++) {
            put(a, mnemonic, subject, NONE);
        }
    }
    return true;
}

static bool expand_jump(Assembly *a, Operand target, Operand second)
{
    OperandKind pair = target.kind == AT_BC ? BC : target.kind == AT_DE ? DE : target.kind;
    if (!is_bc_or_de(REG(pair)) || second.kind) {
        return false;
    }
    put_on(a, PUSH, pair);
    put(a, RET, NONE, NONE);
    return true;
}

// ---- The console's arithmetic ports

static void start_calculator(Assembly *a, int32_t mode)
{
    put(a, LD, REG(A), NUMBER(mode));
    put(a, OUT, PORT(PORT_ARITHMETIC), REG(A));
}

static void load_unless_there(Assembly *a, OperandKind to, Operand from)
{
    if (from.kind != to) {
        put(a, LD, REG(to), from);
    }
}

// The port works on H and L, and leaves its result in HL.
static void calculate_bytes(Assembly *a, int32_t mode, Operand result, Operand source)
{
    bool is_in_hl = result.kind == H || result.kind == L;
    if (result.kind != A) {
        put_on(a, PUSH, AF);
    }
    put_on(a, PUSH, HL);
    if (source.kind == H && result.kind == L) {
        put(a, LD, REG(A), REG(L));
        put(a, LD, REG(L), REG(H));
        put(a, LD, REG(H), REG(A));
    } else if (source.kind == H) {
        put(a, LD, REG(L), REG(H));
        load_unless_there(a, H, result);
    } else {
        load_unless_there(a, H, result);
        load_unless_there(a, L, source);
    }
    start_calculator(a, mode);
    put(a, LD, is_in_hl ? REG(A) : result, REG(L));
    put_on(a, POP, HL);
    if (is_in_hl) {
        put(a, LD, result, REG(A));
    }
    if (result.kind != A) {
        put_on(a, POP, AF);
    }
}

// The port works on HL and C.
static void calculate_word(Assembly *a, int32_t mode, Operand source)
{
    put_on(a, PUSH, AF);
    if (source.kind != C) {
        put_on(a, PUSH, BC);
        put(a, LD, REG(C), source);
    }
    start_calculator(a, mode | MODE_WIDE);
    if (source.kind != C) {
        put_on(a, POP, BC);
    }
    put_on(a, POP, AF);
}

static bool expand_calculation(Assembly *a, int32_t mode, Operand result, Operand source)
{
    bool is_word = result.kind == HL && source.kind != H && source.kind != L;
    if ((!is_word && !is_register(result)) || (!is_register(source) && source.kind != VALUE)) {
        return false;
    }
    // A negative number chooses the signed mode, so one that is not yet known cannot be negative.
    if (source.kind == VALUE && (mode == MODE_REMAINDER || (source.value.formula && !(mode & MODE_SIGNED)))) {
        source.value = asm_check(a, source.value, &unsigned_range);
    } else if (source.kind == VALUE && source.value.number < 0) {
        mode |= MODE_SIGNED;
    }
    if (is_word) {
        calculate_word(a, mode, source);
    } else {
        calculate_bytes(a, mode, result, source);
    }
    return true;
}

static bool expand_atan2(Assembly *a, Operand result, Operand source)
{
    if (result.kind != A || !is_pair(source) || is_index(source)) {
        return false;
    }
    if (source.kind != HL) {
        put_on(a, PUSH, HL);
        load_high_first(a, REG(HL), source);
    }
    put(a, IN, REG(A), PORT(PORT_ATAN2));
    if (source.kind != HL) {
        put_on(a, POP, HL);
    }
    return true;
}

static bool expand_wave(Assembly *a, int32_t port, Operand first, Operand second)
{
    Operand angle = second.kind ? second : first;
    if (!is_register(angle) || (second.kind && first.kind != A)) {
        return false;
    }
    load_unless_there(a, A, angle);
    put(a, OUT, PORT(port), REG(A));
    return true;
}

bool asm_expand_pseudo(Assembly *a, const Instruction *instruction)
{
    Mnemonic mnemonic = instruction->mnemonic;
    Operand first = instruction->operands[0], second = instruction->operands[1];
    switch (mnemonic) {
    case LD: return expand_load(a, first, second);
    case ADD: return expand_add(a, first, second) || expand_at_address(a, mnemonic, first, second);
    case ADC:
    case SUB:
    case SBC:
    case INC:
    case DEC: return expand_at_address(a, mnemonic, first, second);
    case JP: return expand_jump(a, first, second);
    case MUL: return expand_calculation(a, MODE_MULTIPLY, first, second);
    case DIV: return expand_calculation(a, MODE_DIVIDE, first, second);
    case MOD: return expand_calculation(a, MODE_REMAINDER, first, second);
    case MULS: return expand_calculation(a, MODE_MULTIPLY | MODE_SIGNED, first, second);
    case DIVS: return expand_calculation(a, MODE_DIVIDE | MODE_SIGNED, first, second);
    case ATN2: return expand_atan2(a, first, second);
    case SIN: return expand_wave(a, PORT_SIN, first, second);
    case COS: return expand_wave(a, PORT_COS, first, second);
    default: return asm_is_shift(mnemonic) && expand_shifts(a, mnemonic, first, second);
    }
}
