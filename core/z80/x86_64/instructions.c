// The families of ../instructions.h and ../instructions_prefixed.h again, as x86-64 code. Those that are
// rare, or that touch ports, interrupts or R, decline. tests/z80/translator_test.c holds each opcode to
// z80_step.
#include "core/z80/x86_64/operands.h"

#define FAMILY(name)                                                                      \
    static int name(__attribute__((unused)) Run *run, __attribute__((unused)) Code *code, \
                    __attribute__((unused)) unsigned opcode)

// ---- Loads and exchanges

FAMILY(decline)
{
    return DECLINED;
}

FAMILY(nop)
{
    return 4;
}

FAMILY(ld_r_r)
{
    Operand to = single(run, OP_Y), from = single(run, OP_Z);
    if (to.in_memory && from.in_memory) {
        return DECLINED;
    }
    x86_move(code, BYTE, to, from);
    return 4;
}

FAMILY(ld_r_n)
{
    x86_move_constant(code, BYTE, single(run, OP_Y), fetch8(run));
    return 7;
}

FAMILY(ld_r_m)
{
    int cycles = 7 + indexing(run);
    Operand from = memory_operand(run, TO_READ);
    if (OP_Y == REG_A) {
        x86_widen(code, BYTE, RAX, from);
    } else {
        x86_move(code, BYTE, single(run, OP_Y), from);
    }
    return cycles;
}

FAMILY(ld_m_r)
{
    int cycles = 7 + indexing(run);
    Operand to = memory_operand(run, TO_WRITE);
    x86_move(code, BYTE, to, single(run, OP_Z));
    return cycles;
}

FAMILY(ld_m_n)
{
    int cycles = run->index_prefix ? 15 : 10;
    Operand to = memory_operand(run, TO_WRITE);
    x86_move_constant(code, BYTE, to, fetch8(run));
    return cycles;
}

// (BC), (DE) or (nn), with WZ set to the address after it.
static Operand accumulator_operand(Run *run, Code *code, unsigned opcode, Use use)
{
    if (OP_P == 3) {
        uint32_t address = fetch16(run);
        set_wz(code, address + 1);
        return use == TO_READ ? polled_byte_at_constant(run, address) : byte_at_constant(run, use, address);
    }
    Register address = pair(run, OP_P).base;
    x86_address(code, DWORD, RSI, at(address, 1));
    x86_move(code, WORD, WZ, reg(RSI));
    return byte_at(run, use, address);
}

FAMILY(ld_a_at)
{
    x86_widen(code, BYTE, RAX, accumulator_operand(run, code, opcode, TO_READ));
    return OP_P == 3 ? 13 : 7;
}

FAMILY(ld_at_a)
{
    x86_move(code, BYTE, accumulator_operand(run, code, opcode, TO_WRITE), reg(AL));
    x86_move(code, BYTE, half(WZ, true), reg(AL));
    return OP_P == 3 ? 13 : 7;
}

FAMILY(ld_rr_nn)
{
    Operand to = pair(run, OP_P);
    x86_move_constant(code, to.in_memory ? WORD : DWORD, to, fetch16(run));
    return 10;
}

FAMILY(ld_rr_at)
{
    uint32_t address = fetch16(run);
    if (address % Z80_PAGE_SIZE == Z80_PAGE_SIZE - 1) {
        return DECLINED;
    }
    set_wz(code, address + 1);
    if (OP_Q) {
        set_pair(code, pair(run, OP_P), byte_at_constant(run, TO_READ, address));
    } else {
        set_pair(code, byte_at_constant(run, TO_WRITE, address), pair(run, OP_P));
    }
    return 16;
}

FAMILY(ld_sp_hl)
{
    set_pair(code, SP, pair(run, PAIR_HL));
    return 6;
}

static void store_af(Code *code, Operand to)
{
    x86_widen(code, BYTE, SCRATCH, reg(AL));
    x86_shift(code, SHL, DWORD, reg(SCRATCH), 8);
    x86_compute(code, OR, DWORD, reg(SCRATCH), reg(FLAGS));
    x86_move(code, WORD, to, reg(SCRATCH));
}

static void load_af(Code *code, Operand from)
{
    x86_widen(code, WORD, RAX, from);
    x86_widen(code, BYTE, FLAGS, reg(AL));
    x86_shift(code, SHR, DWORD, reg(RAX), 8);
}

FAMILY(push)
{
    if (OP_P == PAIR_SP) {
        store_af(code, pushed_word(run));
    } else {
        set_pair(code, pushed_word(run), pair(run, OP_P));
    }
    return 11;
}

FAMILY(pop)
{
    if (OP_P == PAIR_SP) {
        load_af(code, popped_word(run));
    } else {
        set_pair(code, pair(run, OP_P), popped_word(run));
    }
    return 10;
}

FAMILY(ex_af)
{
    x86_widen(code, WORD, RDI, REGISTER_FIELD(af2));
    store_af(code, REGISTER_FIELD(af2));
    load_af(code, reg(RDI));
    return 4;
}

static void exchange(Code *code, Operand in_register, Operand in_memory)
{
    x86_widen(code, WORD, SCRATCH, in_memory);
    set_pair(code, in_memory, in_register);
    set_pair(code, in_register, reg(SCRATCH));
}

FAMILY(exx)
{
    exchange(code, reg(RCX), REGISTER_FIELD(bc2));
    exchange(code, reg(RDX), REGISTER_FIELD(de2));
    exchange(code, reg(RBX), REGISTER_FIELD(hl2));
    return 4;
}

FAMILY(ex_de_hl)
{
    x86_exchange(code, RDX, RBX);
    return 4;
}

FAMILY(ex_sp_hl)
{
    if (run->index_prefix) {
        return DECLINED;
    }
    exchange(code, reg(RBX), stack_word(run, TO_WRITE, 0, 0));
    set_pair(code, WZ, reg(RBX));
    return 19;
}

// ---- Arithmetic

// `value` does not depend on RSI or RDI, unless it is DIL.
static void accumulate(Run *run, unsigned operation, Operand value)
{
    static const Arithmetic operations[] = {ADD, ADC, SUB, SBB, AND, XOR, OR, CMP};
    Code *code = &run->code;
    if (operation == ALU_ADC || operation == ALU_SBC) {
        x86_carry_from_bit_0(code, FLAGS);
    }
    x86_compute(code, operations[operation], BYTE, reg(AL), value);
    if (operation >= ALU_AND && operation <= ALU_OR) {
        set_logic_flags(run, reg(AL));
        add_flags(code, operation == ALU_AND ? FLAG_H : 0);
    } else {
        set_arithmetic_flags(run, FLAG_S | FLAG_Z | FLAG_H | FLAG_C, operation >= ALU_SUB,
                             operation == ALU_CP ? value : reg(AL));
    }
}

FAMILY(alu_r)
{
    accumulate(run, OP_Y, single(run, OP_Z));
    return 4;
}

FAMILY(alu_n)
{
    x86_move_constant(code, DWORD, reg(RDI), fetch8(run));
    accumulate(run, OP_Y, reg(DIL));
    return 7;
}

FAMILY(alu_m)
{
    int cycles = 7 + indexing(run);
    x86_widen(code, BYTE, RDI, memory_operand(run, TO_READ));
    accumulate(run, OP_Y, reg(DIL));
    return cycles;
}

FAMILY(neg)
{
    x86_widen(code, BYTE, RDI, reg(AL));
    x86_move_constant(code, DWORD, reg(RAX), 0);
    accumulate(run, ALU_SUB, reg(DIL));
    return 4;
}

static void step8(Run *run, Operand byte, bool down)
{
    Code *code = &run->code;
    x86_compute_constant(code, down ? SUB : ADD, BYTE, byte, 1);
    keep_flags(run, FLAG_C);
    x86_compute(
        code, OR, BYTE, reg(FLAGS),
        flags_entry(code, down ? offsetof(FlagTables, after_dec) : offsetof(FlagTables, after_inc), byte));
}

FAMILY(step_r)
{
    step8(run, single(run, OP_Y), opcode & 1);
    return 4;
}

FAMILY(step_m)
{
    int cycles = 11 + indexing(run);
    step8(run, memory_operand(run, TO_WRITE), opcode & 1);
    return cycles;
}

FAMILY(step_rr)
{
    x86_compute_constant(code, OP_Q ? SUB : ADD, WORD, pair(run, OP_P), 1);
    return 6;
}

static void set_wz_after(Code *code, Register address)
{
    x86_address(code, DWORD, SCRATCH, at(address, 1));
    x86_move(code, WORD, WZ, reg(SCRATCH));
}

FAMILY(add_hl)
{
    x86_widen(code, WORD, RSI, pair(run, PAIR_HL));
    x86_widen(code, WORD, RDI, pair(run, OP_P));
    set_wz_after(code, RSI);
    x86_address(code, DWORD, SCRATCH, indexed(RSI, RDI, 0, 0));
    set_pair(code, pair(run, PAIR_HL), reg(SCRATCH));
    // The high byte of the sum, with H in the place of its own bit 4, and the carry above it.
    x86_compute(code, XOR, DWORD, reg(RSI), reg(RDI));
    x86_compute_constant(code, AND, DWORD, reg(RSI), FLAG_H << 8);
    x86_compute(code, XOR, DWORD, reg(RSI), reg(SCRATCH));
    x86_shift(code, SHR, DWORD, reg(RSI), 8);
    x86_shift(code, SHR, DWORD, reg(SCRATCH), 16);
    x86_compute_constant(code, AND, DWORD, reg(RSI), FLAG_H | FLAGS_XY);
    x86_compute(code, OR, DWORD, reg(RSI), reg(SCRATCH));
    keep_flags(run, FLAGS_SZP);
    x86_compute(code, OR, DWORD, reg(FLAGS), reg(RSI));
    return 11;
}

FAMILY(carry_hl)
{
    set_wz_after(code, RBX);
    x86_carry_from_bit_0(code, FLAGS);
    x86_compute(code, OP_Q ? ADC : SBB, BYTE, reg(BL), half(pair(run, OP_P), false));
    x86_compute(code, OP_Q ? ADC : SBB, BYTE, reg(BH), half(pair(run, OP_P), true));
    set_arithmetic_flags(run, FLAG_S | FLAG_H | FLAG_C, !OP_Q, reg(BH));
    x86_compute_constant(code, CMP, DWORD, reg(RBX), 1);
    x86_compute(code, SBB, DWORD, reg(RSI), reg(RSI));
    add_flags_from(code, reg(SIL), FLAG_Z);
    return 11;
}

// Leaves minus the bit that came out in SCRATCH.
static void shift(Code *code, unsigned kind, Operand byte)
{
    static const Shift shifts[] = {ROL, ROR, RCL, RCR, SHL, SAR, [SHIFT_SRL] = SHR};
    if (kind == SHIFT_RL || kind == SHIFT_RR) {
        x86_carry_from_bit_0(code, FLAGS);
    }
    x86_shift(code, shifts[kind], BYTE, byte, 1);
    x86_compute(code, SBB, DWORD, reg(SCRATCH), reg(SCRATCH));
}

FAMILY(rotate_a)
{
    shift(code, OP_Y, reg(AL));
    keep_flags(run, FLAGS_SZP);
    add_flags_from(code, reg(AL), FLAGS_XY);
    x86_compute(code, SUB, DWORD, reg(FLAGS), reg(SCRATCH));
    return 4;
}

FAMILY(cpl)
{
    x86_compute_constant(code, XOR, BYTE, reg(AL), 0xFF);
    keep_flags(run, FLAGS_SZP | FLAG_C);
    add_flags(code, FLAG_H | FLAG_N);
    add_flags_from(code, reg(AL), FLAGS_XY);
    return 4;
}

// X and Y depend on the instruction before, so this cannot be entered.
FAMILY(scf_ccf)
{
    if (!run->has_predecessor) {
        return DECLINED;
    }
    run->needs_predecessor = true;
    keep_flags(run, FLAGS_SZP | (OP_Q ? FLAG_C : 0) | (run->trail == Z80_AFTER_FLAGS ? 0 : FLAGS_XY));
    if (OP_Q) {
        x86_carry_from_bit_0(code, FLAGS);
        x86_compute(code, SBB, DWORD, reg(RSI), reg(RSI));
        add_flags_from(code, reg(SIL), FLAG_H);
    }
    x86_compute_constant(code, XOR, DWORD, reg(FLAGS), FLAG_C);
    add_flags_from(code, reg(AL), FLAGS_XY);
    return 4;
}

// ---- Shifts and bits

static void change_or_test_bits(Run *run, unsigned opcode, Operand byte, Operand xy_source)
{
    Code *code = &run->code;
    if (OP_X == CB_SHIFT) {
        shift(code, OP_Y, byte);
        set_logic_flags(run, byte);
        x86_compute(code, SUB, DWORD, reg(FLAGS), reg(SCRATCH));
    } else if (OP_X == CB_BIT) {
        keep_flags(run, FLAG_C);
        x86_widen(code, BYTE, RDI, byte);
        x86_compute_constant(code, AND, DWORD, reg(RDI), 1 << OP_Y);
        add_flags_from(code, flags_entry(code, offsetof(FlagTables, with_parity), reg(DIL)), FLAGS_SZP);
        add_flags_from(code, xy_source, FLAGS_XY);
        add_flags(code, FLAG_H);
    } else {
        x86_compute_constant(code, OP_X == CB_SET ? OR : AND, BYTE, byte,
                             OP_X == CB_SET ? 1 << OP_Y : ~(1 << OP_Y));
    }
}

// After DD or FD, the opcode follows the displacement.
static int bits(Run *run)
{
    int cycles = indexing(run);
    unsigned opcode = run->rom[run->pc - run->origin + run->length + (run->index_prefix != 0)];
    if ((OP_X == CB_SHIFT && OP_Y == SHIFT_SLL) || (run->index_prefix && OP_Z != REG_MEMORY)) {
        return DECLINED;
    }
    run->prefixes = 1;
    if (OP_Z == REG_MEMORY) {
        change_or_test_bits(run, opcode, memory_operand(run, OP_X == CB_BIT ? TO_READ : TO_WRITE),
                            half(WZ, true));
        cycles += OP_X == CB_BIT ? 8 : 11;
    } else {
        change_or_test_bits(run, opcode, single(run, OP_Z), single(run, OP_Z));
        cycles += 4;
    }
    run->length++;
    return cycles;
}

// ---- Jumps

static Condition test_condition(Code *code, unsigned condition)
{
    x86_test_bits(code, reg(FLAGS), (uint8_t)condition_flag(condition));
    return condition % 2 ? IF_NOT_ZERO : IF_ZERO;
}

// Returns a jump, to be landed after the code for when the Z80's condition holds.
static uint32_t skip_unless(Code *code, unsigned condition)
{
    return x86_jump(code, opposite(test_condition(code, condition)), 0);
}

FAMILY(jp)
{
    uint32_t target = fetch16(run);
    set_wz(code, target);
    run_jump(run, target, 10);
    run->always_jumps = true;
    return 10;
}

FAMILY(jp_cc)
{
    uint32_t target = fetch16(run);
    set_wz(code, target);
    run_branch_if(run, test_condition(code, OP_Y), target, 10);
    return 10;
}

FAMILY(jp_hl)
{
    x86_widen(code, WORD, RDI, pair(run, PAIR_HL));
    run_jump_computed(run, 4);
    run->always_jumps = true;
    return 4;
}

static uint32_t fetch_relative(Run *run)
{
    int32_t distance = fetch_signed(run);
    return (uint16_t)((int32_t)next_pc(run) + distance);
}

FAMILY(jr)
{
    uint32_t target = fetch_relative(run);
    set_wz(code, target);
    run_jump(run, target, 12);
    run->always_jumps = true;
    return 12;
}

FAMILY(jr_cc)
{
    run_branch_if(run, test_condition(code, OP_Y - 4), fetch_relative(run), 12);
    return 7;
}

FAMILY(djnz)
{
    x86_compute_constant(code, SUB, BYTE, reg(CH), 1);
    run_branch_if(run, IF_NOT_ZERO, fetch_relative(run), 13);
    return 8;
}

static int call_to(Run *run, uint32_t target, int cycles)
{
    x86_move_constant(&run->code, WORD, pushed_word(run), next_pc(run));
    run_jump(run, target, cycles);
    return cycles;
}

FAMILY(call)
{
    uint32_t target = fetch16(run);
    set_wz(code, target);
    run->always_jumps = true;
    return call_to(run, target, 17);
}

FAMILY(call_cc)
{
    uint32_t target = fetch16(run);
    set_wz(code, target);
    uint32_t skip = skip_unless(code, OP_Y);
    call_to(run, target, 17);
    x86_land(code, skip);
    return 10;
}

FAMILY(rst)
{
    set_wz(code, OP_Y * 8);
    run->always_jumps = true;
    return call_to(run, OP_Y * 8, 11);
}

static int return_in(Run *run, int cycles)
{
    x86_widen(&run->code, WORD, RDI, popped_word(run));
    x86_move(&run->code, WORD, WZ, reg(RDI));
    run_jump_computed(run, cycles);
    return cycles;
}

FAMILY(ret)
{
    run->always_jumps = true;
    return return_in(run, 10);
}

FAMILY(ret_cc)
{
    uint32_t skip = skip_unless(code, OP_Y);
    return_in(run, 11);
    x86_land(code, skip);
    return 5;
}

// ---- LDI, LDD, LDIR and LDDR

FAMILY(block_ld)
{
    x86_widen(code, BYTE, SCRATCH, byte_at(run, TO_READ, RBX));
    x86_move(code, BYTE, byte_at(run, TO_WRITE, RDX), reg(SCRATCH));
    x86_compute_constant(code, OP_Q ? SUB : ADD, WORD, reg(RBX), 1);
    x86_compute_constant(code, OP_Q ? SUB : ADD, WORD, reg(RDX), 1);
    keep_flags(run, FLAG_S | FLAG_Z | FLAG_C);
    x86_compute_constant(code, SUB, WORD, reg(RCX), 1);
    uint32_t done = x86_jump(code, IF_ZERO, 0);
    add_flags(code, FLAG_PV);
    if (block_repeats(opcode)) {
        add_flags(code, (int32_t)(run->pc >> 8) & FLAGS_XY);
        set_wz(code, run->pc + 1);
        run_jump(run, run->pc, 17);
    }
    x86_land(code, done);
    x86_compute(code, ADD, BYTE, reg(SCRATCH), reg(AL));
    add_flags_from(code, reg(SCRATCH), FLAG_X);
    x86_shift(code, SHL, DWORD, reg(SCRATCH), 4);
    add_flags_from(code, reg(SCRATCH), FLAG_Y);
    return 12;
}

// ---- Decoding

#define daa decline
#define di decline
#define ei decline
#define halt decline
#define prefix decline
#define in_a_n decline
#define out_n_a decline
#define in_r_c decline
#define out_c_r decline
#define retn decline
#define im decline
#define ld_ir decline
#define rrd_rld decline
#define block_cp decline
#define block_in decline
#define block_out decline

int translate_instruction(Run *run)
{
    typedef int Family(Run * run, Code * code, unsigned opcode);
#define OPCODE(digits, family) [0##digits] = (family),
    static Family *const main_families[256] = {MAIN_MAP};
    static Family *const ed_families[256] = {ED_MAP};

    run->length = 0;
    run->prefixes = 0;
    run->index_prefix = 0;
    unsigned opcode = fetch8(run);
    Family *const *families = main_families;
    if (opcode == PREFIX_IX || opcode == PREFIX_IY) {
        run->index_prefix = opcode;
        run->prefixes = 1;
        opcode = fetch8(run);
        if (opcode != PREFIX_CB && !uses_hl(opcode)) {
            return DECLINED;
        }
    } else if (opcode == PREFIX_ED) {
        families = ed_families;
        run->prefixes = 1;
        opcode = fetch8(run);
    }
    if (opcode == PREFIX_CB && families == main_families) {
        return bits(run);
    }
    return families[opcode] ? families[opcode](run, &run->code, opcode) : DECLINED;
}
