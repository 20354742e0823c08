// Translated code against z80_step: every opcode from random states, and then random programs.
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include <sys/mman.h>

#include "core/z80/opcode_maps.h"
#include "core/z80/z80.h"
#include "tests/support/test.h"

enum { HALT = 0x76, ROM_SLOTS = 4, BANKS = 6, RAM_START = 0x8000, DEVICE_PAGE = 0x9F00 };

typedef struct Machine {
    Z80 cpu;
    uint8_t ram[0x8000];
    uint32_t history;  // a hash of every access to a device, and its time
} Machine;

static uint8_t rom[BANKS][Z80_BLOCK_SIZE];
static Machine plain, translated;

static uint8_t read_device(void *context, uint16_t address)
{
    Machine *machine = context;
    machine->history = (machine->history + address) * 31 + machine->cpu.cycles;
    return (uint8_t)(machine->history >> 3);
}

// As on the console, a write to ROM switches its bank.
static void write_device(void *context, uint16_t address, uint8_t value)
{
    Machine *machine = context;
    read_device(machine, address ^ value);
    if (address < RAM_START) {
        z80_map_rom(&machine->cpu, address / Z80_BLOCK_SIZE, rom[value % BANKS], value % BANKS);
    }
}

static void connect(Machine *machine, Z80Registers regs)
{
    Z80 *cpu = &machine->cpu;
    z80_reset(cpu);
    cpu->regs = regs;
    cpu->bus = (Z80Bus){machine, read_device, write_device, read_device, write_device, 7};
    for (unsigned slot = 0; slot < ROM_SLOTS; slot++) {
        z80_map_rom(cpu, slot, rom[slot], slot);
    }
    z80_map_read(cpu, RAM_START, sizeof machine->ram, machine->ram);
    z80_map_write(cpu, RAM_START, sizeof machine->ram, machine->ram);
    z80_map_read(cpu, DEVICE_PAGE, Z80_PAGE_SIZE, NULL);
    z80_map_write(cpu, DEVICE_PAGE, Z80_PAGE_SIZE, NULL);
}

static void start_both(Z80Registers regs, size_t code_size)
{
    static void *code;
    if (!code) {
        code = mmap(NULL, 4 << 20, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
    if (code == MAP_FAILED || !z80_lend_code_memory(&translated.cpu, code, code, code_size)) {
        test_skip("this processor or system cannot run translated code");
    }
    translated.cpu.translator.enabled = true;
    connect(&plain, regs);
    connect(&translated, regs);
}

static bool run_both(uint32_t cycles)
{
    uint32_t deadline = plain.cpu.cycles + cycles;
    while (plain.cpu.cycles < deadline) {
        z80_step(&plain.cpu);
    }
    translated.cpu.idle.next_probe = deadline;  // a probe would do the translator's work
    z80_run(&translated.cpu, deadline);
    return memcmp(&plain.cpu.regs, &translated.cpu.regs, sizeof(Z80Registers)) == 0 &&
           plain.cpu.cycles == translated.cpu.cycles && plain.history == translated.history &&
           memcmp(plain.ram, translated.ram, sizeof plain.ram) == 0;
}

// Edges are likelier than the rest.
static uint8_t any_byte(uint64_t *seed)
{
    static const uint8_t edges[] = {0, 1, 0x0F, 0x10, 0x7F, 0x80, 0x9F, 0xFE, 0xFF};
    return random_below(seed, 3) ? (uint8_t)random_next(seed) : edges[random_below(seed, sizeof edges)];
}

static Z80Registers any_registers(uint64_t *seed, uint16_t pc)
{
    Z80Registers regs = {0};
    for (size_t i = 0; i < offsetof(Z80Registers, interrupt_mode); i++) {
        ((uint8_t *)&regs)[i] = any_byte(seed);
    }
    regs.pc = pc;
    regs.trail = random_below(seed, 2) ? Z80_AFTER_FLAGS : Z80_AFTER_OTHER;
    return regs;
}

static void fill_ram(uint64_t *seed)
{
    for (size_t i = 0; i < sizeof plain.ram; i++) {
        plain.ram[i] = translated.ram[i] = any_byte(seed);
    }
}

// Returns whether the instruction itself was translated.
static bool check_opcode(uint64_t *seed, unsigned prefix, unsigned opcode)
{
    // After NOP or INC A, and before CCF, which shows whether the instruction computed the flags.
    uint8_t *start = &rom[0][random_below(seed, Z80_BLOCK_SIZE - 16)], *end = start;
    *end++ = random_below(seed, 2) ? 0x00 : 0x3C;
    if (prefix > 0xFF) {
        *end++ = (uint8_t)(prefix >> 8);
        *end++ = PREFIX_CB;
        *end++ = any_byte(seed);
    } else if (prefix) {
        *end++ = (uint8_t)prefix;
    }
    *end++ = (uint8_t)opcode;
    for (int i = 0; i < 3; i++) {
        *end++ = i < 2 && random_below(seed, 2) ? any_byte(seed) : 0x3F;
    }
    uint16_t pc = (uint16_t)(start - rom[0]);
    start_both(any_registers(seed, pc), Z80_MIN_CODE_MEMORY);
    if (!run_both(100)) {
        fail_msg("opcode %X %02X differs", prefix, opcode);
    }
    memset(start, HALT, (size_t)(end - start));
    return translated.cpu.translator.entries[0][pc + 1].code != 0;
}

TEST(every_opcode_does_what_the_plain_path_does)
{
    static const unsigned prefixes[] = {0, PREFIX_CB, PREFIX_ED, PREFIX_IX, PREFIX_IY, 0xDDCB, 0xFDCB};
    uint64_t seed = 1;
    memset(rom, HALT, sizeof rom);
    fill_ram(&seed);
    int translated_opcodes = 0;
    for (size_t set = 0; set < COUNT_OF(prefixes); set++) {
        for (unsigned opcode = 0; opcode < 256; opcode++) {
            bool was_translated = false;
            for (int trial = 0; trial < 40; trial++) {
                was_translated |= check_opcode(&seed, prefixes[set], opcode);
            }
            translated_opcodes += was_translated;
        }
    }
    assert_in_range(translated_opcodes, 730, 7 * 256);
}

// The least memory fills, so these also pass through interpreting and starting afresh.
TEST(random_programs_stop_where_the_plain_path_stops)
{
    int emptyings = 0;
    for (uint64_t program = 0; program < 40; program++) {
        uint64_t seed = program;
        for (size_t i = 0; i < sizeof rom; i++) {
            uint8_t byte = (uint8_t)random_next(&seed);
            ((uint8_t *)rom)[i] = byte == HALT ? PREFIX_IX : byte;
        }
        fill_ram(&seed);
        start_both(any_registers(&seed, 0), program % 4 ? 4 << 20 : Z80_MIN_CODE_MEMORY);
        for (int stretch = 0; stretch < 1000; stretch++) {
            if (!run_both(1 + random_below(&seed, 2000))) {
                fail_msg("program %d differs in stretch %d", (int)program, stretch);
            }
            bool was_full = translated.cpu.translator.is_full;
            z80_rewind_clock(&plain.cpu, plain.cpu.cycles);
            z80_rewind_clock(&translated.cpu, translated.cpu.cycles);
            emptyings += was_full && !translated.cpu.translator.is_full;
            if (program % 8 != 1) {
                translated.cpu.translator.credit = INT16_MAX;  // or the interpreter would do most of the work
            }
            // Random code soon sticks in a loop.
            plain.cpu.regs.halted = false;
            plain.cpu.regs.pc = stretch % 2 ? plain.cpu.regs.pc : (uint16_t)random_below(&seed, RAM_START);
            plain.cpu.regs.interrupt_pending = random_below(&seed, 4) == 0;
            translated.cpu.regs = plain.cpu.regs;
        }
    }
    assert_true(emptyings > 0);
}

static void start_program(const uint8_t *program, size_t size)
{
    memset(rom, HALT, sizeof rom);
    memcpy(rom[0], program, size);
    memcpy(translated.ram, plain.ram, sizeof plain.ram);
    start_both((Z80Registers){.sp = 0xFFFF}, Z80_MIN_CODE_MEMORY);
}

TEST(a_loop_of_ports_goes_to_the_interpreter_and_what_follows_it_comes_back)
{
    enum { SUMS = 4 };
    // OUT (0),A and DJNZ, 256 times; then ADD HL,DE, INC DE and JR for ever.
    static const uint8_t program[] = {0xD3, 0x00, 0x10, 0xFC, 0x19, 0x13, 0x18, 0xFC};
    const Z80Translator *translator = &translated.cpu.translator;
    start_program(program, sizeof program);
    assert_true(run_both(5000));
    assert_true(translator->credit < 0);
    assert_int_equal(translator->entries[0][SUMS].code, 0);
    for (int stretch = 0; stretch < 5; stretch++) {
        assert_true(run_both(5000));
    }
    assert_true(translator->credit > 0);
    assert_int_not_equal(translator->entries[0][SUMS].code, 0);
}

// A run of each opcode needs at most half of MAX_RUN_BYTES. The sanitizers watch the Run's arrays.
TEST(no_run_outgrows_its_room)
{
    static const uint8_t prefixes[] = {0, PREFIX_CB, PREFIX_ED, PREFIX_IX};
    for (size_t set = 0; set < COUNT_OF(prefixes); set++) {
        for (unsigned opcode = 0; opcode < 256; opcode++) {
            uint8_t program[256];
            for (size_t i = 0; i < sizeof program; i++) {
                program[i] = set && i % 2 == 0 ? prefixes[set] : (uint8_t)opcode;
            }
            start_program(program, sizeof program);
            uint32_t start = translated.cpu.translator.code_end;
            assert_true(run_both(1));
            assert_true(translated.cpu.translator.code_end - start <= 12 << 10);
        }
    }
}
