// The ports that move bytes, and those that reach the host: docs/hardware.md, "Memory" and "Ports".
#include "tests/console/rig.h"

static uint8_t *extra_ram(Rig *rig, unsigned bank)
{
    return rig->console->memory.extra_ram[bank];
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t value)
{
    return bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0;
}

TEST(unlisted_ports_read_ff_and_ignore_writes)
{
    static const char readable[] = "\xA0\xB0\xB1\xB2\xB3\xB4\xC4\xC8\xC9\xCA\xCE\xCF\xD0\xD1\xDA\xDB\xDC";
    static const char writable[] = "\xB0\xB1\xB2\xB3\xB4\xB5\xC0\xC1\xC2\xC3\xC5\xC6\xC7\xC9\xCA\xCB\xCC\xCD"
                                   "\xD0\xD1\xD2\xD3\xDA\xDB\xDC\xE0\xE1\xF0\xF1\xF2";
    Rig *rig = rig_new(4, CODE(HALT));
    rig_set(rig, 0xC123, 0xD456, 0x0789);
    rig_out(rig, 0xFF, 1);
    Z80Registers regs = *rig->regs;
    ZilchBytes before = state_of(rig->console);
    for (int port = 0x80; port <= 0xFF; port++) {
        assert_true(strchr(readable, port) || rig_in(rig, port, 1) == 0xFF);
        assert_true(strchr(writable, port) || rig_out(rig, port, 1) == 1);
    }
    assert_true(rig->regs->bc == regs.bc && rig->regs->de == regs.de && rig->regs->hl == regs.hl);
    *rig->regs = regs;
    assert_memory_equal(state_of(rig->console).data, before.data, before.size);
    assert_int_equal(rig->hook_calls, 0);
}

TEST(the_host_hooks_ports_0_to_7f)
{
    Rig *rig = rig_new(1, CODE(HALT));
    for (unsigned port = 0; port <= PORT_LAST_HOOK; port++) {
        assert_int_equal(rig_in(rig, port, 0xEE), port + 1);
        rig_out(rig, port, ~port);
        assert_int_equal(rig->hooked_port, port);
        assert_int_equal(rig->hooked_value, 255 - port);
    }
    assert_int_equal(rig->hook_calls, 256);
}

TEST(a_loop_that_polls_a_hook_is_never_skipped)
{
    Rig *rig = rig_new(1, CODE(IN_A(0x10), JP(0)));
    rig_run(rig, 60);
    assert_int_equal(rig->hook_calls, CPU_HZ / (11 + 10));
}

TEST(with_no_host_hooks_read_ff_and_saves_fail)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig->console = console_new(&(ZilchPackage){.rom = {rig->rom, ZILCH_BANK_SIZE}});
    rig->regs = &rig->console->cpu.regs;
    assert_int_equal(rig_out(rig, 0, 5), 5);
    assert_int_equal(rig_in(rig, 0, 0), 0xFF);
    for (unsigned port = PORT_SAVE; port <= PORT_SAVE_BANK; port++) {
        assert_int_equal(rig_out(rig, port, 0), 0xFF);
        assert_int_equal(rig_in(rig, port, 0), 0xFF);
    }
}

TEST(the_pad_reads_0_for_down)
{
    Rig *rig = rig_new(1, CODE(IN_A(PORT_PAD), STORE_A(0xC000), JP(0)));
    const uint8_t from_bit_0[] = {ZILCH_BUTTON_B,     ZILCH_BUTTON_A,     ZILCH_BUTTON_SELECT,
                                  ZILCH_BUTTON_START, ZILCH_BUTTON_RIGHT, ZILCH_BUTTON_LEFT,
                                  ZILCH_BUTTON_DOWN,  ZILCH_BUTTON_UP};
    for (unsigned bit = 0; bit < 8; bit++) {
        zilch_console_run_frame(rig->console, from_bit_0[bit]);
        assert_int_equal(rig_peek(rig, 0xC000), 0xFF ^ 1 << bit);
    }
}

TEST(a_port_or_a_write_selects_a_rom_bank)
{
    Rig *rig = rig_new(6, CODE(HALT));
    for (unsigned slot = 0; slot < ROM_SLOTS; slot++) {
        uint16_t last = slot * ZILCH_BANK_SIZE + 0x1FFF;
        assert_int_equal(rig_in(rig, PORT_ROM_BANK_0 + slot, 0), slot);
        rig_out(rig, PORT_ROM_BANK_0 + slot, 5);
        assert_int_equal(rig_peek(rig, last), rig_rom_byte(5, 0x1FFF));
        rig_poke(rig, last, CODE(6));
        assert_int_equal(rig_in(rig, PORT_ROM_BANK_0 + slot, 0), 6);
        assert_int_equal(rig_peek(rig, last), 0xFF);
    }
}

TEST(extra_ram_is_reached_by_its_window_and_by_its_port)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_out(rig, PORT_RAM_BANK, 255);
    assert_int_equal(rig_in(rig, PORT_RAM_BANK, 0), 255);
    rig_poke(rig, 0xBFFF, CODE(42));
    rig_out(rig, PORT_COPY_RAM_BANK, 255);
    rig_out(rig, PORT_COPY_RAM_BANK, 3);
    rig_out(rig, PORT_RAM_BANK, 0);
    assert_int_equal(rig_peek(rig, 0xBFFF), 0);
    rig_set(rig, 0x0300, 0, 0x1FFF);
    assert_int_equal(rig_in(rig, PORT_EXTRA_RAM, 0), 42);
}

TEST(departure_the_extra_ram_port_masks_its_address)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_set(rig, 0xFF00, 0, 0xE005);
    rig_out(rig, PORT_EXTRA_RAM, 77);
    assert_int_equal(extra_ram(rig, 255)[5], 77);
    rig->regs->hl = 0x2005;
    assert_int_equal(rig_in(rig, PORT_EXTRA_RAM, 0), 77);
}

TEST(copies_from_rom_stop_at_the_end_of_the_bank)
{
    Rig *rig = rig_new(3, CODE(HALT));
    rig_out(rig, PORT_COPY_ROM_BANK, 2);
    assert_memory_equal(extra_ram(rig, 0), rig->rom + 2 * ZILCH_BANK_SIZE, ZILCH_BANK_SIZE);
    rig_out(rig, PORT_COPY_ROM_BANK, 3);
    assert_true(is_filled(extra_ram(rig, 0), ZILCH_BANK_SIZE, 0xFF));

    rig_set(rig, 0xFFFE, 100, 0xC000);
    rig_out(rig, PORT_COPY_ROM, 1);
    assert_memory_holds(rig, 0xC000, rig_rom_byte(1, 0x1FFE), rig_rom_byte(1, 0x1FFF), 0);
    rig_set(rig, 0, 1, 0xC000);
    rig_out(rig, PORT_COPY_ROM, 200);
    assert_memory_holds(rig, 0xC000, 0xFF, rig_rom_byte(1, 0x1FFF));
}

TEST(dma_goes_through_the_bus)
{
    Rig *rig = rig_new(8, CODE(HALT));
    rig_run(rig, 1);
    rig_set(rig, 0xC000, REGISTER_STATUS, 1);
    rig_out(rig, PORT_COPY, 0);
    assert_int_equal(rig_peek(rig, 0xC000), STATUS_VBLANK);
    assert_int_equal(rig_peek(rig, REGISTER_STATUS), 0);

    rig_poke(rig, 0xC0FE, CODE(1, 2, 3));
    rig_set(rig, 0xC101, 0xC0FE, 5);
    rig_out(rig, PORT_COPY, 0);
    assert_memory_holds(rig, 0xC0FE, 1, 2, 3, 1, 2, 3, 1, 2, 0);

    rig_set(rig, 0xFFFF, 0, 2);
    rig_out(rig, PORT_FILL, 6);
    assert_memory_holds(rig, 0xFFFE, 0, 6, rig_rom_byte(6, 0));

    rig_set(rig, 0xD000, 0, 0);
    rig_out(rig, PORT_FILL, 6);
    assert_int_equal(rig_peek(rig, 0xD000), 0);
}

TEST(dma_of_any_extent_equals_a_byte_at_a_time)
{
    Rig *quick = rig_new(8, CODE(HALT)), *slow = rig_new(8, CODE(HALT));
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        uint16_t to = random_next(&seed), size = random_below(&seed, round % 20 ? 700 : 65536);
        uint16_t from = round % 2 ? random_next(&seed) : to + random_below(&seed, 600) - 300;
        uint8_t value = random_next(&seed);
        bool fills = round % 5 == 4;
        rig_set(quick, to, from, size);
        quick->regs->a = value;
        ports_out(quick->console, fills ? PORT_FILL : PORT_COPY, 0);
        for (unsigned i = 0; i < size; i++) {
            bus_write(slow->console, to + i, fills ? value : rig_peek(slow, from + i));
        }
        const Memory *got = &quick->console->memory, *expected = &slow->console->memory;
        assert_true(memcmp(got->rom_slot, expected->rom_slot, sizeof got->rom_slot) == 0 &&
                    memcmp(got->vram, expected->vram, sizeof got->vram) == 0 &&
                    memcmp(got->extra_ram, expected->extra_ram, ZILCH_BANK_SIZE) == 0 &&
                    memcmp(got->main_ram, expected->main_ram, sizeof got->main_ram) == 0);
    }
}

TEST(every_io_instruction_reaches_the_ports_by_the_low_byte)
{
    Rig *rig = rig_new(8, CODE(HALT));
    rig_set(rig, 0x7700 | PORT_RAM_BANK, 9, 0xC000);
    rig_step(rig, CODE(0xED, 0x59));  // OUT (C),E
    rig_step(rig, CODE(0xED, 0x50));  // IN D,(C)
    assert_int_equal(rig->regs->de, 0x0909);
    rig_step(rig, CODE(0xED, 0xA2));  // INI
    assert_int_equal(rig_peek(rig, 0xC000), 9);

    // The port's operand is A, not the byte written.
    rig->regs->a = 2;
    rig_set(rig, PORT_COPY_ROM_BANK, 5, 0);
    rig_step(rig, CODE(0xED, 0x59));
    assert_int_equal(rig_peek(rig, 0xA000), rig_rom_byte(2, 0));

    // OUTI lowers B before the port sees it, and raises HL after.
    rig_set(rig, 0x0500 | PORT_EXTRA_RAM, 0, 0xC000);
    rig_step(rig, CODE(0xED, 0xA3));
    assert_int_equal(extra_ram(rig, 4)[0], 9);
}

TEST(the_main_save_lies_within_main_ram)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_poke(rig, 0xFFFD, CODE(1, 2, 3));
    rig_set(rig, 0x3FFD, 0, 0xFFFF);
    assert_int_equal(rig_out(rig, PORT_SAVE, 9), 0);
    assert_int_equal(rig->save_number, ZILCH_SAVE_MAIN);
    assert_int_equal(rig->save.size, 3);

    rig_poke(rig, 0xC000, CODE(9, 9, 9, 9, 9, 9));
    rig_set(rig, 0x8000, 0, 2);
    assert_int_equal(rig_in(rig, PORT_SAVE, 9), 0);
    assert_memory_holds(rig, 0xC000, 1, 2, 9);
    rig->regs->hl = 5;
    assert_int_equal(rig_in(rig, PORT_SAVE, 9), 0);
    assert_memory_holds(rig, 0xC000, 1, 2, 3, 0, 0, 9);

    rig->saving_fails = true;
    assert_int_equal(rig_out(rig, PORT_SAVE, 0), 0xFF);
    assert_int_equal(rig_out(rig, PORT_SAVE_BANK, 0), 0xFF);
}

TEST(departure_a_failed_load_clears_its_destination)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_poke(rig, 0xC000, CODE(9, 9, 9, 9));
    rig_set(rig, 0xC001, 0, 2);
    assert_int_equal(rig_in(rig, PORT_SAVE, 0), 0xFF);
    assert_memory_holds(rig, 0xC000, 9, 0, 0, 9);
}

TEST(a_bank_loads_only_from_a_whole_save_of_its_own)
{
    Rig *rig = rig_new(1, CODE(HALT));
    memset(extra_ram(rig, 200), 7, ZILCH_BANK_SIZE);
    assert_int_equal(rig_out(rig, PORT_SAVE_BANK, 200), 0);
    assert_int_equal(rig->save_number, 200);
    extra_ram(rig, 200)[8191] = extra_ram(rig, 201)[8191] = 1;
    assert_int_equal(rig_in(rig, PORT_SAVE_BANK, 200), 0);
    assert_true(is_filled(extra_ram(rig, 200), ZILCH_BANK_SIZE, 7));
    assert_int_equal(rig_in(rig, PORT_SAVE_BANK, 201), 0xFF);
    assert_true(is_filled(extra_ram(rig, 201), ZILCH_BANK_SIZE, 0));
    rig->save.size--;
    assert_int_equal(rig_in(rig, PORT_SAVE_BANK, 200), 0xFF);
    assert_true(is_filled(extra_ram(rig, 200), ZILCH_BANK_SIZE, 0));
}

TEST(an_effect_plays_until_its_last_sample_is_mixed)
{
    Rig *rig = rig_new(1, CODE(HALT));
    rig_out(rig, PORT_EFFECT_PLAY, 1);
    assert_int_equal(rig_out(rig, PORT_EFFECT_STATUS, 1), 0);
    rig_out(rig, PORT_EFFECT_PLAY, 0);
    assert_int_equal(rig_out(rig, PORT_EFFECT_STATUS, 0), 1);
    rig_out(rig, PORT_EFFECT_STOP, 0);
    assert_int_equal(rig_out(rig, PORT_EFFECT_STATUS, 0), 0);
    rig_out(rig, PORT_EFFECT_PLAY, 0);
    for (int frame = 1; frame <= 2; frame++) {
        rig->regs->pc = 0;
        rig_run(rig, 1);
        assert_int_equal(zilch_console_samples(rig->console)[0], 1000);
        assert_int_equal(sound_effect_is_playing(&rig->console->sound, 0), frame == 1);
    }
}
