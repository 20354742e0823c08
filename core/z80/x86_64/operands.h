// What a translated instruction works on: its own bytes, registers, memory and flags.
#ifndef ZILCH_CORE_Z80_X86_64_OPERANDS_H
#define ZILCH_CORE_Z80_X86_64_OPERANDS_H

#include "core/z80/flags.h"
#include "core/z80/opcode_maps.h"
#include "core/z80/x86_64/run.h"

#define WZ REGISTER_FIELD(wz)
#define SP REGISTER_FIELD(sp)

// ---- Bytes of the instruction, and registers

static inline uint32_t fetch8(Run *run)
{
    return run->rom[run->pc - run->origin + run->length++];
}

static inline int32_t fetch_signed(Run *run)
{
    return (int8_t)fetch8(run);
}

static inline uint32_t fetch16(Run *run)
{
    uint32_t first = fetch8(run);
    return first | fetch8(run) << 8;
}

static inline uint32_t next_pc(const Run *run)
{
    return (run->pc + run->length) & 0xFFFF;
}

static inline int indexing(const Run *run)
{
    return run->index_prefix ? 8 : 0;
}

static inline Operand pair(const Run *run, unsigned number)
{
    if (number == PAIR_HL && run->index_prefix) {
        return run->index_prefix == PREFIX_IX ? REGISTER_FIELD(ix) : REGISTER_FIELD(iy);
    }
    return number == PAIR_SP ? SP : reg(number == PAIR_BC ? RCX : number == PAIR_DE ? RDX : RBX);
}

static inline Operand half(Operand whole, bool high)
{
    if (whole.in_memory) {
        return at(whole.base, whole.displacement + high);
    }
    return reg(high ? whole.base + AH : whole.base);
}

static inline Operand single(const Run *run, unsigned number)
{
    return number == REG_A ? reg(AL) : half(pair(run, number / 2), number % 2 == 0);
}

// From a register or memory. A pair in a register is written whole, which spares the processor a merge.
static inline void set_pair(Code *code, Operand to, Operand from)
{
    if (!to.in_memory) {
        x86_widen(code, WORD, to.base, from);
        return;
    }
    if (from.in_memory) {
        x86_widen(code, WORD, SCRATCH, from);
        from = reg(SCRATCH);
    }
    x86_move(code, WORD, to, from);
}

static inline void set_wz(Code *code, uint32_t value)
{
    x86_move_constant(code, WORD, WZ, value);
}

// ---- Memory. These leave RSI and RDI in use. A page that can be written can be read at the same place.

typedef enum Use { TO_READ = offsetof(Z80, read_page), TO_WRITE = offsetof(Z80, write_page) } Use;

static inline void load_page(Run *run, Operand table_entry)
{
    x86_move(&run->code, QWORD, reg(RSI), table_entry);
    x86_test(&run->code, QWORD, RSI);
    run_depart_if(run, IF_ZERO);
}

static inline Operand byte_at_constant(Run *run, Use use, uint32_t address)
{
    load_page(run, at(CPU, (int32_t)(use + address / Z80_PAGE_SIZE * 8)));
    return at(RSI, (int32_t)(address % Z80_PAGE_SIZE));
}

static inline Operand polled_byte_at_constant(Run *run, uint32_t address)
{
    x86_address(&run->code, QWORD, RSI, byte_at_constant(run, TO_READ, address));
    run_resume_brief_read(run, (int32_t)address, RAX);
    return at(RSI, 0);
}

// The address is in BC, DE, HL or EDI.
static inline Operand byte_at(Run *run, Use use, Register address)
{
    Code *code = &run->code;
    if (address == RDI) {
        x86_move(code, DWORD, reg(RSI), reg(RDI));
        x86_shift(code, SHR, DWORD, reg(RSI), 8);
    } else {
        x86_widen(code, BYTE, RSI, half(reg(address), true));
    }
    load_page(run, indexed(CPU, RSI, 3, (int32_t)use));
    x86_widen(code, BYTE, RDI, reg(address == RDI ? DIL : address));
    return indexed(RSI, RDI, 0, 0);
}

static inline void load_offset_pair(Code *code, Operand from, int32_t offset)
{
    x86_widen(code, WORD, RDI, from);
    if (offset) {
        x86_compute_constant(code, ADD, WORD, reg(RDI), offset);
    }
}

// (HL), (IX+d) or (IY+d). Beside such an operand, H and L mean themselves again.
static inline Operand memory_operand(Run *run, Use use)
{
    if (!run->index_prefix) {
        Operand byte = byte_at(run, use, RBX);
        if (use == TO_READ) {
            run_resume_brief_read(run, -1, RBX);
        }
        return byte;
    }
    load_offset_pair(&run->code, pair(run, PAIR_HL), fetch_signed(run));
    x86_move(&run->code, WORD, WZ, reg(RDI));
    run->index_prefix = 0;
    return byte_at(run, use, RDI);
}

// The word at SP + `offset`, after which SP moves by `step`. One that crosses a page is left to z80_step.
static inline Operand stack_word(Run *run, Use use, int32_t offset, int32_t step)
{
    load_offset_pair(&run->code, SP, offset);
    x86_compute_constant(&run->code, CMP, BYTE, reg(DIL), 0xFF);
    run_depart_if(run, IF_ZERO);
    Operand word = byte_at(run, use, RDI);
    if (step) {
        x86_compute_constant(&run->code, ADD, WORD, SP, step);
    }
    return word;
}

static inline Operand pushed_word(Run *run)
{
    return stack_word(run, TO_WRITE, -2, -2);
}

static inline Operand popped_word(Run *run)
{
    return stack_word(run, TO_READ, 0, 2);
}

// ---- Flags

static inline void keep_flags(Run *run, int32_t mask)
{
    x86_compute_constant(&run->code, AND, DWORD, reg(FLAGS), mask);
    run->sets_flags = true;
}

// Adds some bits of a byte to the flags. It uses ESI.
static inline void add_flags_from(Code *code, Operand byte, int32_t mask)
{
    x86_widen(code, BYTE, RSI, byte);
    x86_compute_constant(code, AND, DWORD, reg(RSI), mask);
    x86_compute(code, OR, DWORD, reg(FLAGS), reg(RSI));
}

static inline void add_flags(Code *code, int32_t flags)
{
    if (flags) {
        x86_compute_constant(code, OR, DWORD, reg(FLAGS), flags);
    }
}

// The byte's entry in a table of `flags_of`.
static inline Operand flags_entry(Code *code, size_t table, Operand byte)
{
    x86_widen(code, BYTE, RSI, byte);
    return indexed(CODE_BASE, RSI, 0, (int32_t)(FLAG_TABLES + table));
}

static inline void set_logic_flags(Run *run, Operand result)
{
    x86_widen(&run->code, BYTE, FLAGS, flags_entry(&run->code, offsetof(FlagTables, with_parity), result));
    run->sets_flags = true;
}

// After an addition or a subtraction. The x86 keeps S, Z, H and C in the same bits as the Z80.
static inline void set_arithmetic_flags(Run *run, int32_t from_host, bool subtracted, Operand xy_source)
{
    Code *code = &run->code;
    x86_flags_to_ah(code);
    x86_set_if(code, IF_OVERFLOW, FLAGS);
    x86_widen(code, BYTE, RSI, reg(AH));
    x86_compute_constant(code, AND, DWORD, reg(RSI), from_host);
    x86_address(code, DWORD, FLAGS, indexed(RSI, FLAGS, 2, subtracted ? FLAG_N : 0));
    add_flags_from(code, xy_source, FLAGS_XY);
    run->sets_flags = true;
}

#endif
