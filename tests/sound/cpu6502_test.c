// What libgme cannot judge of the 6502: its cycles, its unofficial opcodes, and its stack and jumps.
#include "core/sound/cpu6502.h"
#include "tests/support/test.h"

enum { CODE = 0x8000, CARRY = 0x01, ZERO = 0x02, OVERFLOW = 0x40, NEGATIVE = 0x80 };

static Cpu6502 cpu;

static uint8_t read_nothing(Cpu6502 *processor, uint16_t address)
{
    (void)processor, (void)address;
    return 0;
}

static void write_nothing(Cpu6502 *processor, uint16_t address, uint8_t value)
{
    (void)processor, (void)address, (void)value;
}

static void reset(uint8_t a, uint8_t x, uint8_t y, uint8_t p)
{
    cpu = (Cpu6502){read_nothing, write_nothing, .pc = CODE, .a = a, .x = x, .y = y, .s = 0xF0, .p = p};
}

// Runs one instruction, and returns its cycles.
static uint32_t step(uint8_t opcode, uint16_t operand)
{
    uint32_t before = cpu.cycles;
    cpu.memory[cpu.pc] = opcode;
    write_le16(cpu.memory + cpu.pc + 1, operand);
    cpu6502_run(&cpu, before + 1);
    return cpu.cycles - before;
}

TEST(each_opcode_takes_its_cycles)
{
    // A row for each high digit. A letter is a read that takes one more across a page: d is 4 or 5, e is 5
    // or 6. A dash jams, and a dot is a branch.
    static const char cycles[] = "76-8335532224466"
                                 ".e-844662d27dd77"
                                 "66-8335542224466"
                                 ".e-844662d27dd77"
                                 "66-8335532223466"
                                 ".e-844662d27dd77"
                                 "66-8335542225466"
                                 ".e-844662d27dd77"
                                 "2626333322224444"
                                 ".6-6444425255555"
                                 "2626333322224444"
                                 ".e-e44442d2ddddd"
                                 "2628335522224466"
                                 ".e-844662d27dd77"
                                 "2628335522224466"
                                 ".e-844662d27dd77";
    for (int opcode = 0; opcode < 256; opcode++) {
        for (uint8_t crossing = 0; crossing <= 1 && cycles[opcode] != '.'; crossing++) {
            reset(0, crossing, crossing, 0);
            cpu.memory[0xFF] = 0xFF;
            int taken = (int)step((uint8_t)opcode, 0x02FF), mark = (unsigned char)cycles[opcode];
            assert_int_equal(cpu.jammed, mark == '-');
            if (mark != '-' && taken != (mark >= 'a' ? mark - 'a' + 1 + crossing : mark - '0')) {
                fail_msg("opcode %02X takes %d cycles", opcode, taken);
            }
        }
    }
    reset(0, 0, 0, 0);
    assert_int_equal(step(0xF0, 5), 2);
    assert_int_equal(step(0xD0, 5), 3);
    assert_int_equal(step(0xD0, 0x80), 4);
}

static uint64_t outcome(void)
{
    return (uint64_t)test_crc32(cpu.memory, CPU6502_RAM_SIZE) << 32 | (uint32_t)cpu.a << 24 | cpu.x << 16 |
           cpu.y << 8 | cpu.p;
}

static void randomise(uint64_t seed)
{
    uint32_t registers = random_next(&seed);
    reset((uint8_t)registers, (uint8_t)(registers >> 8), (uint8_t)(registers >> 16),
          (uint8_t)(registers >> 24));
    for (size_t i = 0; i < CPU6502_RAM_SIZE; i += 4) {
        write_le32(cpu.memory + i, random_next(&seed));
    }
    write_le16(cpu.memory + 0x20, 0x0320);
    write_le16(cpu.memory + (uint8_t)(0x20 + cpu.x), 0x0303);
}

// Each opcode in the fourth column joins the two before it: SLO is ASL and then ORA, LAX is LDX and LDA.
TEST(unofficial_opcodes_join_two_official_ones)
{
    for (unsigned opcode = 3; opcode < 256; opcode += 4) {
        unsigned row = opcode & 0xE0, mode = opcode >> 2 & 7;
        bool indexes_by_y = row == 0xA0 && (mode == 5 || mode == 7);
        for (uint64_t seed = 0; seed < 10 && mode != 2 && row != 0x80 && opcode != 0xBB; seed++) {
            randomise(seed);
            uint8_t index = indexes_by_y ? cpu.y : cpu.x;
            const unsigned addresses[8] = {
                0x0303,
                0x20,
                0,
                0x0420,
                read_le16(cpu.memory + 0x20) + cpu.y,
                (0x20U + index) & 0xFF,
                0x0420U + cpu.y,
                0x0420U + index,
            };
            step((uint8_t)(row | 0x0E), (uint16_t)addresses[mode]);
            step((uint8_t)(row | 0x0D), (uint16_t)addresses[mode]);
            uint64_t wanted = outcome();
            randomise(seed);
            step((uint8_t)opcode, 0x0420);
            assert_int_equal(outcome(), wanted);
        }
    }
}

TEST(unofficial_opcodes_with_a_constant)
{
    static const struct {
        uint8_t opcode, operand, a, x, p, new_a, new_x, new_p;
    } cases[] = {
        {0x0B, 0xF0, 0x9F, 0, 0, 0x90, 0, NEGATIVE | CARRY},       // ANC
        {0x2B, 0x0F, 0x90, 0, CARRY, 0x00, 0, ZERO},               //
        {0x4B, 0x0F, 0xF7, 0, 0, 0x03, 0, CARRY},                  // ALR
        {0x6B, 0xFF, 0xC0, 0, CARRY, 0xE0, 0, NEGATIVE | CARRY},   // ARR
        {0x6B, 0x7F, 0xC1, 0, 0, 0x20, 0, OVERFLOW},               //
        {0xCB, 0x01, 0x0F, 0x3C, 0, 0x0F, 0x0B, CARRY},            // AXS
        {0xCB, 0x0D, 0x0F, 0x3C, CARRY, 0x0F, 0xFF, NEGATIVE},     //
        {0xEB, 0x01, 0x80, 0, CARRY, 0x7F, 0, OVERFLOW | CARRY},   // SBC
        {0x80, 0x12, 0x34, 0x56, NEGATIVE, 0x34, 0x56, NEGATIVE},  // NOP
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reset(cases[i].a, cases[i].x, 0, cases[i].p);
        step(cases[i].opcode, cases[i].operand);
        assert_int_equal(cpu.a << 16 | cpu.x << 8 | cpu.p,
                         cases[i].new_a << 16 | cases[i].new_x << 8 | cases[i].new_p);
        assert_int_equal(cpu.pc, CODE + 2);
    }
    reset(0x3C, 0x0F, 1, 0);
    step(0x97, 0xFF);  // SAX $FF,Y
    assert_int_equal(cpu.memory[0], 0x0C);
}

TEST(jumps_and_the_stack)
{
    reset(0, 0, 0, CARRY);
    cpu.memory[0x02FF] = 0x34;
    cpu.memory[0x0200] = 0x92;
    step(0x6C, 0x02FF);  // the pointer does not leave its page
    assert_int_equal(cpu.pc, 0x9234);
    step(0x20, 0xA000);
    assert_int_equal(read_le16(cpu.memory + 0x01EF), 0x9236);
    write_le16(cpu.memory + 0xFFFE, 0xB000);
    step(0x00, 0);
    assert_int_equal(cpu.pc, 0xB000);
    assert_int_equal(cpu.memory[0x01EC], 0x30 | CARRY);
    step(0x18, 0);
    step(0x40, 0);
    assert_int_equal(cpu.pc, 0xA002);
    assert_true(cpu.p & CARRY);
    step(0x60, 0);
    assert_int_equal(cpu.pc, 0x9237);
    step(0xBA, 0);
    assert_int_equal(cpu.x, 0xF0);
    step(0x8E, 0x1805);  // RAM is mirrored
    assert_int_equal(cpu.memory[5], 0xF0);
}
