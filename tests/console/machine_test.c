// Time, interrupts, reset and the ends of the ROM: docs/hardware.md, "Time" and "Departures".
#include "tests/console/rig.h"

enum { HANDLER = 0x38 };

static const ZilchPath both_paths[] = {ZILCH_PATH_PLAIN, ZILCH_PATH_PORTABLE};

// The handler notes the line at $C000, and counts at $C001.
static Rig *rig_with_handler(ZilchBytes code, ZilchPath path)
{
    Rig *rig = rig_new(1, code);
    ZilchBytes handler =
        CODE(LOAD_A(REGISTER_LINE), STORE_A(0xC000), LOAD_A(0xC001), INC_A, STORE_A(0xC001), EI, 0xC9);
    memcpy(rig->rom + HANDLER, handler.data, handler.size);
    assert_true(zilch_console_set_path(rig->console, path));
    return rig;
}

TEST(any_line_but_0_interrupts_once_a_frame)
{
    static const uint8_t lines[] = {0, 1, 8, 199, 200, 255};
    for (size_t i = 0; i < 2 * COUNT_OF(lines); i++) {
        uint8_t line = lines[i / 2];
        Rig *rig = rig_with_handler(CODE(IM_1, LD_A(line), STORE_A(REGISTER_INTERRUPT_LINE), EI, HALT, JP(8)),
                                    both_paths[i % 2]);
        rig_run(rig, 3);
        assert_memory_holds(rig, 0xC000, line < VBLANK_LINE ? line : 0xFF, line ? 3 : 0);
    }
}

TEST(an_interrupt_waits_until_it_is_accepted)
{
    for (size_t i = 0; i < COUNT_OF(both_paths); i++) {
        Rig *rig = rig_with_handler(CODE(IM_1, LD_A(50), STORE_A(REGISTER_INTERRUPT_LINE), WAIT_FOR_VBLANK,
                                         LD_A(0), STORE_A(REGISTER_INTERRUPT_LINE), EI, HALT, HALT),
                                    both_paths[i]);
        rig_run(rig, 3);
        assert_memory_holds(rig, 0xC000, 0xFF, 1);
    }
}

TEST(naming_the_line_that_has_begun_does_not_interrupt)
{
    for (size_t i = 0; i < COUNT_OF(both_paths); i++) {
        Rig *rig = rig_with_handler(
            CODE(IM_1, EI, LOAD_A(REGISTER_LINE), STORE_A(REGISTER_INTERRUPT_LINE), JP(3)), both_paths[i]);
        rig_run(rig, 1);
        assert_memory_holds(rig, 0xC000, 0xFF, 1);  // only when $FF has been read, and line 255 comes
    }
}

TEST(departure_interrupts_take_a_real_z80s_time)
{
    static const unsigned cycles[] = {13, 13, 19};
    for (uint8_t mode = 0; mode < 3; mode++) {
        Rig *rig = rig_new(1, CODE(HALT));
        rig_poke(rig, 0xC100 + INTERRUPT_VECTOR, CODE(LE16(0x1234)));
        rig->regs->i = 0xC1;
        rig->regs->interrupt_mode = mode;
        rig->regs->iff1 = rig->regs->interrupt_pending = true;
        rig_step(rig, CODE(0x00));
        assert_int_equal(rig->console->cpu.cycles, 4 + cycles[mode]);
        assert_int_equal(rig->regs->pc, mode == 2 ? 0x1234 : HANDLER);
    }
}

// tests/z80 holds every opcode to outside references.
TEST(departure_undocumented_opcodes_flags_and_r_are_a_real_z80s)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_step(rig, CODE(0xED, 0x4C));  // a second NEG
    rig_step(rig, CODE(0xDD, 0x04));  // INC B, with a prefix that does nothing
    assert_int_equal(rig->regs->bc, 0x0100);
    rig->regs->iff2 = true;
    rig_step(rig, CODE(0xED, 0x5F));  // LD A,R
    assert_int_equal(rig->regs->a, 6);
    assert_int_equal(rig->regs->f, 0x04);
}

TEST(the_line_and_dot_follow_the_clock)
{
    Rig *rig = rig_new(1, CODE(HALT));
    for (uint32_t cycles = 0; cycles < CPU_HZ / 60; cycles++) {
        uint64_t dots = ((uint64_t)cycles * 5376240 + 16777215) / 16777216, line = dots / 342,
                 dot = dots % 342;
        rig->console->cpu.cycles = cycles;
        assert_int_equal(rig_peek(rig, REGISTER_LINE), line < 200 ? line : 0xFF);
        assert_int_equal(rig_peek(rig, REGISTER_DOT), dot < 256 ? dot : 0xFF);
        if (line != 200) {
            continue;
        }
        assert_int_equal(rig_peek(rig, REGISTER_STATUS),
                         cycles == beam_line_start(&rig->console->beam, 200) ? 0x80 : 0);
    }
}

TEST(four_buttons_reset_all_but_the_picture)
{
    ZilchBytes code = CODE(LD_A(0x1F), STORE_A(ADDRESS_PALETTES), STORE_A(0xA100), STORE_A(0xC000),
                           OUT_A(PORT_RAM_BANK), OUT_A(PORT_ROM_BANK_2), IN_A(PORT_RANDOM8),
                           IN_A(PORT_RANDOM16), LD_A(0), OUT_A(PORT_EFFECT_PLAY), IM_1, EI, HALT);
    Rig *rig = rig_new(4, code), *fresh = rig_new(4, code);
    zilch_console_run_frame(rig->console, RESET_CHORD & ~ZILCH_BUTTON_B);
    assert_int_equal(rig_peek(rig, 0xC000), 0x1F);
    zilch_console_run_frame(rig->console, RESET_CHORD | ZILCH_BUTTON_UP);
    assert_int_equal(rig_pixel(rig, 239, 191), 0x1F);
    assert_int_equal(zilch_console_samples(rig->console)[0], 0);
    assert_memory_equal(rig->regs, &(Z80Registers){.sp = 0xFFFF}, sizeof(Z80Registers));
    assert_int_equal(rig_peek(rig, 0xC000) | rig_peek(rig, 0xA100) | rig_peek(rig, ADDRESS_PALETTES), 0);
    rig_run(rig, 1);
    rig_run(fresh, 1);
    ZilchBytes expected = state_of(fresh->console);
    assert_memory_equal(state_of(rig->console).data, expected.data, expected.size);
}

TEST(departure_roms_of_1_and_256_banks_run)
{
    for (unsigned banks = 1; banks <= 256; banks += 255) {
        Rig *rig =
            rig_new(banks, CODE(LD_A(255), OUT_A(PORT_ROM_BANK_1), LOAD_A(0x3FFF), STORE_A(0xC000), HALT));
        rig_run(rig, 1);
        assert_int_equal(rig_peek(rig, 0xC000), banks == 1 ? 0xFF : rig_rom_byte(255, 0x1FFF));
    }
}

TEST(departure_a_sprite_runs_on_from_the_last_bank_into_the_first)
{
    for (unsigned i = 0; i < 4; i++) {
        bool in_rom = i / 2;
        Rig *rig = rig_new(3, CODE(HALT));  // which makes the ROM's first two pixels 7 and 6
        assert_true(zilch_console_set_path(rig->console,
                                           i % 2 ? ZILCH_PATH_PLAIN : zilch_console_path(rig->console)));
        rig_poke(rig, ADDRESS_EXTRA_RAM, CODE(0x67));
        rig_out(rig, PORT_RAM_BANK, 255);
        rig_poke(rig, ADDRESS_PALETTES + 2 * 6, CODE(LE16(600), LE16(700)));
        rig_poke(rig, ADDRESS_OAM, CODE(8, 8, 255, ATTRIBUTE_VISIBLE, 0, 1, in_rom ? 2 : 0, 0));
        rig->regs->pc = 0;
        rig_run(rig, 1);
        assert_int_equal(rig_pixel(rig, 8, 0), in_rom ? 700 : 600);
        assert_int_equal(rig_pixel(rig, 9, 0), in_rom ? 600 : 700);
    }
}
