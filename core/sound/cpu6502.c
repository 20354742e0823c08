// An instruction's time comes from its parts: two cycles, its addressing mode's, and its operation's.
#include "core/sound/cpu6502.h"

#include "core/sound/cpu6502_opcodes.h"

enum {
    CARRY = 0x01,
    ZERO = 0x02,
    NO_INTERRUPTS = 0x04,
    DECIMAL = 0x08,
    PUSHED_BITS = 0x30,  // they exist only on the stack
    OVERFLOW = 0x40,
    NEGATIVE = 0x80,
};

enum {
    STACK = 0x0100,
    BREAK_VECTOR = 0xFFFE,
    RETURN_ADDRESS = 0x4100,  // where cpu6502_call's subroutine returns to; no program can be there
};

// ---- Memory

static inline uint8_t read_byte(Cpu6502 *cpu, uint16_t address)
{
    if (address >= CPU6502_WORK_RAM) {
        return cpu->memory[address];
    }
    return address < CPU6502_DEVICES ? cpu->memory[address % CPU6502_RAM_SIZE]
                                     : cpu->read_device(cpu, address);
}

static inline void write_byte(Cpu6502 *cpu, uint16_t address, uint8_t value)
{
    if (address < CPU6502_DEVICES) {
        cpu->memory[address % CPU6502_RAM_SIZE] = value;
    } else if (address >= CPU6502_WORK_RAM && address < CPU6502_ROM) {
        cpu->memory[address] = value;
    } else {
        cpu->write_device(cpu, address, value);
    }
}

// A pointer's second byte comes from the same page as its first.
static inline uint16_t read_pointer(Cpu6502 *cpu, uint16_t address)
{
    uint8_t low = read_byte(cpu, address);
    return (uint16_t)(low | read_byte(cpu, (uint16_t)((address & 0xFF00) | (uint8_t)(address + 1))) << 8);
}

static inline uint8_t fetch(Cpu6502 *cpu)
{
    return read_byte(cpu, cpu->pc++);
}

static inline uint16_t fetch_word(Cpu6502 *cpu)
{
    uint8_t low = fetch(cpu);
    return (uint16_t)(low | fetch(cpu) << 8);
}

static void push(Cpu6502 *cpu, uint8_t value)
{
    cpu->memory[STACK + cpu->s--] = value;
    cpu->cycles++;
}

static uint8_t pull(Cpu6502 *cpu)
{
    cpu->cycles++;
    return cpu->memory[STACK + ++cpu->s];
}

static void push_word(Cpu6502 *cpu, uint16_t value)
{
    push(cpu, (uint8_t)(value >> 8));
    push(cpu, (uint8_t)value);
}

static uint16_t pull_word(Cpu6502 *cpu)
{
    uint8_t low = pull(cpu);
    return (uint16_t)(low | pull(cpu) << 8);
}

// ---- Addressing

// Carrying into the high byte takes a cycle, which only a read can save when there is no carry.
static inline uint16_t indexed(Cpu6502 *cpu, uint16_t base, uint8_t index, bool reading)
{
    cpu->cycles += !reading || (base & 0xFF) + index > 0xFF;
    return (uint16_t)(base + index);
}

static inline uint16_t operand_address(Cpu6502 *cpu, Mode mode, bool reading)
{
    static const uint8_t mode_cycles[] = {
        [ZPG] = 1, [ZPX] = 2, [ZPY] = 2, [ABS] = 2, [ABX] = 2, [ABY] = 2, [IND] = 4, [IZX] = 4, [IZY] = 3,
    };
    cpu->cycles += 2U + mode_cycles[mode];
    switch (mode) {
    case IMP: break;
    case IMM: return cpu->pc++;
    case ZPG: return fetch(cpu);
    case ZPX: return (uint8_t)(fetch(cpu) + cpu->x);
    case ZPY: return (uint8_t)(fetch(cpu) + cpu->y);
    case ABS: return fetch_word(cpu);
    case ABX: return indexed(cpu, fetch_word(cpu), cpu->x, reading);
    case ABY: return indexed(cpu, fetch_word(cpu), cpu->y, reading);
    case IND: return read_pointer(cpu, fetch_word(cpu));
    case IZX: return read_pointer(cpu, (uint8_t)(fetch(cpu) + cpu->x));
    case IZY: return indexed(cpu, read_pointer(cpu, fetch(cpu)), cpu->y, reading);
    }
    return 0;
}

// ---- Arithmetic

static inline void set_flag(Cpu6502 *cpu, uint8_t flag, bool on)
{
    cpu->p = (uint8_t)((cpu->p & ~flag) | (on ? flag : 0));
}

// Sets N and Z by a result's low byte, and returns that.
static inline uint8_t result(Cpu6502 *cpu, int value)
{
    cpu->p = (uint8_t)((cpu->p & ~(NEGATIVE | ZERO)) | (value & NEGATIVE) | ((uint8_t)value ? 0 : ZERO));
    return (uint8_t)value;
}

static void add(Cpu6502 *cpu, uint8_t value)
{
    int sum = cpu->a + value + (cpu->p & CARRY);
    set_flag(cpu, CARRY, sum > 0xFF);
    set_flag(cpu, OVERFLOW, (cpu->a ^ sum) & (value ^ sum) & 0x80);
    cpu->a = result(cpu, sum);
}

static uint8_t compare(Cpu6502 *cpu, uint8_t left, uint8_t right)
{
    set_flag(cpu, CARRY, left >= right);
    return result(cpu, left - right);
}

static uint8_t shift_left(Cpu6502 *cpu, uint8_t value, bool incoming)
{
    set_flag(cpu, CARRY, value & 0x80);
    return result(cpu, value << 1 | incoming);
}

static uint8_t shift_right(Cpu6502 *cpu, uint8_t value, bool incoming)
{
    set_flag(cpu, CARRY, value & 1);
    return result(cpu, value >> 1 | incoming << 7);
}

// ---- Operations

// The opcode's top two bits choose a flag, and the next is the value on which it branches.
static void branch(Cpu6502 *cpu, uint8_t opcode, uint8_t offset)
{
    static const uint8_t flags[] = {NEGATIVE, OVERFLOW, CARRY, ZERO};
    if (((cpu->p & flags[opcode >> 6]) != 0) == (opcode >> 5 & 1)) {
        uint16_t target = (uint16_t)(cpu->pc + (int8_t)offset);
        cpu->cycles += (target ^ cpu->pc) >> 8 ? 2 : 1;
        cpu->pc = target;
    }
}

static inline void use_value(Cpu6502 *cpu, Operation operation, uint8_t opcode, uint8_t value)
{
    switch (operation) {
    case LDA: cpu->a = result(cpu, value); break;
    case LDX: cpu->x = result(cpu, value); break;
    case LDY: cpu->y = result(cpu, value); break;
    case LAX: cpu->a = cpu->x = result(cpu, value); break;
    case LAS: cpu->a = cpu->x = cpu->s = result(cpu, value & cpu->s); break;
    case ORA: cpu->a = result(cpu, cpu->a | value); break;
    case AND: cpu->a = result(cpu, cpu->a & value); break;
    case EOR: cpu->a = result(cpu, cpu->a ^ value); break;
    case ADC: add(cpu, value); break;
    case SBC: add(cpu, (uint8_t)~value); break;
    case CMP: compare(cpu, cpu->a, value); break;
    case CPX: compare(cpu, cpu->x, value); break;
    case CPY: compare(cpu, cpu->y, value); break;
    case BIT:
        set_flag(cpu, ZERO, !(cpu->a & value));
        set_flag(cpu, OVERFLOW, value & OVERFLOW);
        set_flag(cpu, NEGATIVE, value & NEGATIVE);
        break;
    case ANC:
        cpu->a = result(cpu, cpu->a & value);
        set_flag(cpu, CARRY, cpu->a & 0x80);
        break;
    case ALR: cpu->a = shift_right(cpu, cpu->a & value, false); break;
    case ARR:
        cpu->a = shift_right(cpu, cpu->a & value, cpu->p & CARRY);
        set_flag(cpu, CARRY, cpu->a & 0x40);
        set_flag(cpu, OVERFLOW, (cpu->a ^ cpu->a << 1) & 0x40);
        break;
    case XAA: cpu->a = result(cpu, cpu->x & value); break;
    case AXS: cpu->x = compare(cpu, cpu->a & cpu->x, value); break;
    case BRA: branch(cpu, opcode, value); break;
    default: break;
    }
}

// These stores AND their value with the base address's high byte plus one. If the index carried, that value
// also becomes the address's high byte.
static void store_masked(Cpu6502 *cpu, uint16_t address, uint8_t index, uint8_t value)
{
    value &= (uint8_t)(((uint16_t)(address - index) >> 8) + 1);
    write_byte(cpu, (uint16_t)((uint8_t)address < index ? value << 8 | (address & 0xFF) : address), value);
}

static inline void store(Cpu6502 *cpu, Operation operation, uint16_t address)
{
    switch (operation) {
    case STA: write_byte(cpu, address, cpu->a); break;
    case STX: write_byte(cpu, address, cpu->x); break;
    case STY: write_byte(cpu, address, cpu->y); break;
    case SAX: write_byte(cpu, address, cpu->a & cpu->x); break;
    case SHX: store_masked(cpu, address, cpu->y, cpu->x); break;
    case SHY: store_masked(cpu, address, cpu->x, cpu->y); break;
    case AHX: store_masked(cpu, address, cpu->y, cpu->a & cpu->x); break;
    default:
        cpu->s = cpu->a & cpu->x;
        store_masked(cpu, address, cpu->y, cpu->s);
        break;
    }
}

static uint8_t change(Cpu6502 *cpu, Operation operation, uint8_t value)
{
    // An unofficial one is an official change, and then a use of its result.
    static const uint8_t uses[] = {ORA, EOR, AND, ADC, SBC, CMP};
    switch (operation >= SLO ? operation - SLO + ASL : operation) {
    case ASL: value = shift_left(cpu, value, false); break;
    case LSR: value = shift_right(cpu, value, false); break;
    case ROL: value = shift_left(cpu, value, cpu->p & CARRY); break;
    case ROR: value = shift_right(cpu, value, cpu->p & CARRY); break;
    case INC: value = result(cpu, value + 1); break;
    default: value = result(cpu, value - 1); break;
    }
    if (operation >= SLO) {
        use_value(cpu, uses[operation - SLO], 0, value);
    }
    return value;
}

// Pulling takes a cycle to move the stack pointer, besides one for each byte.
static inline void run_other(Cpu6502 *cpu, Operation operation, uint16_t address)
{
    switch (operation) {
    case JMP:
        cpu->pc = address;
        cpu->cycles--;  // it does not read from the address
        break;
    case JSR:
        push_word(cpu, (uint16_t)(cpu->pc - 1));
        cpu->pc = address;
        break;
    case RTS:
        cpu->pc = (uint16_t)(pull_word(cpu) + 1);
        cpu->cycles += 2;
        break;
    case RTI:
        cpu->p = pull(cpu);
        cpu->pc = pull_word(cpu);
        cpu->cycles++;
        break;
    case BRK:
        push_word(cpu, (uint16_t)(cpu->pc + 1));
        push(cpu, cpu->p | PUSHED_BITS);
        cpu->p |= NO_INTERRUPTS;
        cpu->pc = read_pointer(cpu, BREAK_VECTOR);
        cpu->cycles += 2;
        break;
    case PHA: push(cpu, cpu->a); break;
    case PHP: push(cpu, cpu->p | PUSHED_BITS); break;
    case PLA:
        cpu->a = result(cpu, pull(cpu));
        cpu->cycles++;
        break;
    case PLP:
        cpu->p = pull(cpu);
        cpu->cycles++;
        break;
    case TAX: cpu->x = result(cpu, cpu->a); break;
    case TXA: cpu->a = result(cpu, cpu->x); break;
    case TAY: cpu->y = result(cpu, cpu->a); break;
    case TYA: cpu->a = result(cpu, cpu->y); break;
    case TSX: cpu->x = result(cpu, cpu->s); break;
    case TXS: cpu->s = cpu->x; break;
    case INX: cpu->x = result(cpu, cpu->x + 1); break;
    case DEX: cpu->x = result(cpu, cpu->x - 1); break;
    case INY: cpu->y = result(cpu, cpu->y + 1); break;
    case DEY: cpu->y = result(cpu, cpu->y - 1); break;
    case CLC:
    case SEC: set_flag(cpu, CARRY, operation == SEC); break;
    case CLI:
    case SEI: set_flag(cpu, NO_INTERRUPTS, operation == SEI); break;
    case CLD:
    case SED: set_flag(cpu, DECIMAL, operation == SED); break;
    case CLV: set_flag(cpu, OVERFLOW, false); break;
    default: cpu->jammed = true; break;
    }
}

static inline void run_instruction(Cpu6502 *cpu)
{
    uint8_t opcode = fetch(cpu);
    Operation operation = opcodes[opcode].operation;
    Mode mode = opcodes[opcode].mode;
    uint16_t address = operand_address(cpu, mode, operation < FIRST_WRITE);
    if (operation < FIRST_WRITE) {
        use_value(cpu, operation, opcode, read_byte(cpu, address));
    } else if (operation < FIRST_CHANGE) {
        store(cpu, operation, address);
    } else if (operation >= FIRST_OTHER) {
        run_other(cpu, operation, address);
    } else if (mode == IMP) {
        cpu->a = change(cpu, operation, cpu->a);
    } else {
        cpu->cycles += 2;
        write_byte(cpu, address, change(cpu, operation, read_byte(cpu, address)));
    }
}

void cpu6502_call(Cpu6502 *cpu, uint16_t address)
{
    cpu->s = 0xFF;
    push_word(cpu, RETURN_ADDRESS - 1);
    cpu->p |= NO_INTERRUPTS;
    cpu->pc = address;
}

void cpu6502_abandon(Cpu6502 *cpu)
{
    cpu->pc = RETURN_ADDRESS;
}

bool cpu6502_is_busy(const Cpu6502 *cpu)
{
    return cpu->pc != RETURN_ADDRESS;
}

void cpu6502_run(Cpu6502 *cpu, uint32_t end)
{
    while (cpu->cycles < end && cpu6502_is_busy(cpu) && !cpu->jammed) {
        run_instruction(cpu);
    }
}

void cpu6502_walk_state(Cpu6502 *cpu, StateWalk *walk)
{
    state_u16(walk, &cpu->pc);
    state_u8(walk, &cpu->a);
    state_u8(walk, &cpu->x);
    state_u8(walk, &cpu->y);
    state_u8(walk, &cpu->s);
    state_u8(walk, &cpu->p);
    state_bool(walk, &cpu->jammed);
    state_bytes(walk, cpu->memory, CPU6502_RAM_SIZE);
    state_bytes(walk, cpu->memory + CPU6502_WORK_RAM, CPU6502_ROM - CPU6502_WORK_RAM);
}
