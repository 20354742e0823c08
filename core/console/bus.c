// The memory map: docs/hardware.md, "Memory".
//
// Rows are drawn as late as possible, many at a time, so they must be drawn before anything that they depend
// on changes. Pages of video memory are therefore kept out of the CPU's write table. The first write to one
// draws the rows that are due and opens the page; the CPU is stopped when the next row falls due, and the
// page closes again.
#include "core/console/machine.h"

enum { FIRST_VIDEO_PAGE = ADDRESS_VRAM / Z80_PAGE_SIZE };

static uint8_t *selected_ram(ZilchConsole *console)
{
    return console->memory.extra_ram[console->memory.ram_bank];
}

static void catch_up_beam(ZilchConsole *console)
{
    beam_catch_up(&console->beam, &console->cpu, bus_interrupt_line(console));
}

static bool is_watching(const ZilchConsole *console)
{
    return console->path != ZILCH_PATH_PLAIN;
}

static void before_change(ZilchConsole *console, unsigned address)
{
    if (is_watching(console)) {
        catch_up_beam(console);
        video_before_change(&console->video, &console->memory, beam_rows_done(&console->beam), address);
    }
}

// Extra RAM is watched only while the picture takes patterns from it.
static void map_extra_ram_writes(ZilchConsole *console)
{
    console->patterns_in_ram = is_watching(console) && video_uses_ram_patterns(&console->memory);
    z80_map_write(&console->cpu, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE,
                  console->patterns_in_ram ? NULL : selected_ram(console));
    console->open_pages &= UINT32_MAX;
}

static void map_rom_slot(ZilchConsole *console, unsigned slot)
{
    uint8_t bank = console->memory.rom_slot[slot];
    z80_map_rom(&console->cpu, slot, memory_rom_bank(&console->memory, bank), bank);
}

void bus_select_rom_bank(ZilchConsole *console, unsigned slot, uint8_t bank)
{
    if (bank != console->memory.rom_slot[slot]) {
        console->memory.rom_slot[slot] = bank;
        map_rom_slot(console, slot);
    }
}

void bus_select_ram_bank(ZilchConsole *console, uint8_t bank)
{
    if (bank == console->memory.ram_bank) {
        return;
    }
    if (console->patterns_in_ram) {
        before_change(console, ADDRESS_EXTRA_RAM);
    }
    console->bank_stamps[console->memory.ram_bank]++;
    console->memory.ram_bank = bank;
    z80_map_read(&console->cpu, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE, selected_ram(console));
    map_extra_ram_writes(console);
}

uint8_t *bus_change_ram_bank(ZilchConsole *console, uint8_t bank)
{
    // A sprite's patterns can run on into the bank after the selected one.
    if (console->patterns_in_ram && (uint8_t)(bank - console->memory.ram_bank) <= 1) {
        before_change(console, ADDRESS_EXTRA_RAM);
    }
    console->bank_stamps[bank]++;
    return console->memory.extra_ram[bank];
}

static uint8_t read_register(void *machine, uint16_t address)
{
    ZilchConsole *console = machine;
    Beam *beam = &console->beam;
    Z80 *cpu = &console->cpu;
    catch_up_beam(console);
    bool in_vblank = beam->line >= VBLANK_LINE;
    uint8_t status = beam->status;
    switch (address) {
    case REGISTER_LINE:
        z80_read_is_steady(cpu, in_vblank ? UINT32_MAX : beam->line_end);
        return in_vblank ? 0xFF : (uint8_t)beam->line;
    case REGISTER_DOT: return beam_dot(cpu) < 256 ? (uint8_t)beam_dot(cpu) : 0xFF;
    case REGISTER_STATUS:
        if (status == 0) {
            z80_read_is_steady(cpu, in_vblank ? UINT32_MAX : beam_line_start(beam, VBLANK_LINE));
        }
        beam->status = 0;
        return status;
    default: z80_read_is_steady(cpu, UINT32_MAX); return *memory_vram(&console->memory, address);
    }
}

static void write_register(ZilchConsole *console, uint16_t address, uint8_t value)
{
    uint8_t *stored = &console->memory.vram[address - ADDRESS_VRAM];
    if (*stored == value) {
        return;
    }
    if (address == REGISTER_INTERRUPT_LINE) {
        catch_up_beam(console);
        z80_stop_by(&console->cpu, beam_next_event(&console->beam, value));
    } else if (address <= REGISTER_INTERLACE) {
        before_change(console, address);
    }
    *stored = value;
    if (address >= REGISTER_BG_DPM && address <= REGISTER_SPRITE_DPM) {
        map_extra_ram_writes(console);
    }
}

static uint8_t *open_page(ZilchConsole *console, uint16_t address)
{
    unsigned page = address / Z80_PAGE_SIZE, offset = page * Z80_PAGE_SIZE % ZILCH_BANK_SIZE;
    before_change(console, address);
    const Beam *beam = &console->beam;
    if (beam->line < VBLANK_LINE) {
        z80_stop_by(&console->cpu, beam->line >= FIRST_VISIBLE_LINE
                                       ? beam->line_end
                                       : beam_line_start(beam, FIRST_VISIBLE_LINE + 1));
    }
    console->open_pages |= (uint64_t)1 << (page - FIRST_VIDEO_PAGE);
    uint8_t *bank = address < ADDRESS_EXTRA_RAM ? console->memory.vram : selected_ram(console);
    return console->cpu.write_page[page] = bank + offset;
}

void bus_end_run(ZilchConsole *console)
{
    catch_up_beam(console);
    for (; console->open_pages; console->open_pages &= console->open_pages - 1) {
        console->cpu.write_page[FIRST_VIDEO_PAGE + __builtin_ctzll(console->open_pages)] = NULL;
    }
}

static void write_unmapped(void *machine, uint16_t address, uint8_t value)
{
    ZilchConsole *console = machine;
    if (address < ADDRESS_VRAM) {
        bus_select_rom_bank(console, address / ZILCH_BANK_SIZE, value);
    } else if (address >= ADDRESS_REGISTERS && address < ADDRESS_EXTRA_RAM) {
        write_register(console, address, value);
    } else {
        open_page(console, address)[address % Z80_PAGE_SIZE] = value;
    }
}

uint8_t bus_read(ZilchConsole *console, uint16_t address)
{
    const uint8_t *page = console->cpu.read_page[address / Z80_PAGE_SIZE];
    return page ? page[address % Z80_PAGE_SIZE] : read_register(console, address);
}

void bus_write(ZilchConsole *console, uint16_t address, uint8_t value)
{
    uint8_t *page = console->cpu.write_page[address / Z80_PAGE_SIZE];
    if (page) {
        page[address % Z80_PAGE_SIZE] = value;
    } else {
        write_unmapped(console, address, value);
    }
}

void bus_connect(ZilchConsole *console)
{
    Z80 *cpu = &console->cpu;
    Memory *memory = &console->memory;
    cpu->bus = (Z80Bus){console, read_register, write_unmapped, ports_in, ports_out, INTERRUPT_VECTOR};
    for (unsigned slot = 0; slot < ROM_SLOTS; slot++) {
        map_rom_slot(console, slot);
    }
    z80_map_read(cpu, ADDRESS_VRAM, ADDRESS_REGISTERS - ADDRESS_VRAM, memory->vram);
    z80_map_read(cpu, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE, selected_ram(console));
    z80_map_read(cpu, ADDRESS_MAIN_RAM, MAIN_RAM_SIZE, memory->main_ram);

    uint32_t unwatched = is_watching(console) ? ADDRESS_SPARE_VRAM : ADDRESS_VRAM;
    z80_map_write(cpu, ADDRESS_VRAM, unwatched - ADDRESS_VRAM, NULL);
    z80_map_write(cpu, unwatched, ADDRESS_REGISTERS - unwatched, memory->vram + (unwatched - ADDRESS_VRAM));
    map_extra_ram_writes(console);
    z80_map_write(cpu, ADDRESS_MAIN_RAM, MAIN_RAM_SIZE, memory->main_ram);
    console->open_pages = 0;
    video_forget_memory(&console->video);
}
