#include "tests/console/rig.h"

enum { STEP_ADDRESS = 0xF000, PORT_CYCLES = 11 };

static uint8_t read_port(void *context, uint8_t port)
{
    ((Rig *)context)->hook_calls++;
    return port + 1;
}

static void write_port(void *context, uint8_t port, uint8_t value)
{
    Rig *rig = context;
    rig->hook_calls++;
    rig->hooked_port = port;
    rig->hooked_value = value;
}

static bool load(void *context, unsigned number, ZilchBytes *content)
{
    const Rig *rig = context;
    *content = rig->save;
    return rig->save.data && number == rig->save_number;
}

static bool save(void *context, unsigned number, ZilchBytes content)
{
    Rig *rig = context;
    if (!rig->saving_fails) {
        rig->save_number = number;
        rig->save = content;
        rig->save.data = memcpy(test_keep(memory_new(content.size, 1)), content.data, content.size);
    }
    return !rig->saving_fails;
}

uint8_t rig_rom_byte(unsigned bank, unsigned offset)
{
    return (uint8_t)((7 * bank + offset) % 251);
}

// The memory is neither aligned nor clean, as the header allows.
static ZilchConsole *make_console(const ZilchPackage *package, const ZilchHost *host)
{
    uint8_t *memory = test_keep(memory_new(zilch_console_size() + 1, 1));
    return zilch_console_init(memset(memory + 1, 0xA5, zilch_console_size()), package, host);
}

ZilchConsole *console_new(const ZilchPackage *package)
{
    return make_console(package, NULL);
}

Rig *rig_new(unsigned banks, ZilchBytes code)
{
    Rig *rig = test_keep(memory_new(1, sizeof *rig));
    size_t size = (size_t)banks * ZILCH_BANK_SIZE;
    rig->rom = test_keep(memory_new(size, 1));
    for (unsigned i = 0; i < size; i++) {
        rig->rom[i] = i < code.size ? code.data[i] : rig_rom_byte(i / ZILCH_BANK_SIZE, i % ZILCH_BANK_SIZE);
    }
    ZilchPackage package = {.rom = {rig->rom, size},
                            .effects = test_effects(ZILCH_FRAME_SAMPLES * 3 / 2, 1000)};
    rig->console = make_console(&package, &(ZilchHost){rig, read_port, write_port, load, save});
    rig->regs = &rig->console->cpu.regs;
    return rig;
}

void rig_set(Rig *rig, uint16_t bc, uint16_t de, uint16_t hl)
{
    rig->regs->bc = bc;
    rig->regs->de = de;
    rig->regs->hl = hl;
}

void rig_step(Rig *rig, ZilchBytes instruction)
{
    rig_poke(rig, STEP_ADDRESS, instruction);
    rig->regs->pc = STEP_ADDRESS;
    rig->regs->halted = false;
    z80_step(&rig->console->cpu);
}

static uint8_t step_port(Rig *rig, ZilchBytes instruction, uint8_t a)
{
    uint32_t cycles = rig->console->cpu.cycles;
    uint8_t f = rig->regs->f = (uint8_t)~rig->regs->f;
    rig->regs->a = a;
    rig_step(rig, instruction);
    assert_int_equal(rig->regs->f, f);
    assert_int_equal(rig->console->cpu.cycles - cycles, PORT_CYCLES);
    rig->console->cpu.cycles = cycles;  // so that no number of steps leaves the frame
    return rig->regs->a;
}

uint8_t rig_in(Rig *rig, uint8_t port, uint8_t a)
{
    return step_port(rig, CODE(IN_A(port)), a);
}

uint8_t rig_out(Rig *rig, uint8_t port, uint8_t a)
{
    return step_port(rig, CODE(OUT_A(port)), a);
}

uint8_t rig_peek(Rig *rig, uint16_t address)
{
    return bus_read(rig->console, address);
}

void rig_poke(Rig *rig, uint16_t address, ZilchBytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        bus_write(rig->console, (uint16_t)(address + i), bytes.data[i]);
    }
}

const uint8_t *rig_read(Rig *rig, uint16_t address, size_t size)
{
    uint8_t *bytes = test_keep(memory_new(size, 1));
    for (size_t i = 0; i < size; i++) {
        bytes[i] = rig_peek(rig, (uint16_t)(address + i));
    }
    return bytes;
}

void rig_run(Rig *rig, unsigned frames)
{
    while (frames-- > 0) {
        zilch_console_run_frame(rig->console, 0);
    }
}

uint16_t rig_pixel(const Rig *rig, unsigned x, unsigned y)
{
    return zilch_console_picture(rig->console)[y * ZILCH_PICTURE_PITCH + x];
}

ZilchBytes state_of(ZilchConsole *console)
{
    size_t size = zilch_console_state_size(console);
    uint8_t *state = test_keep(memory_new(size, 1));
    zilch_console_write_state(console, state);
    return (ZilchBytes){state, size};
}
