// The console's parts, and how they reach each other.
#ifndef ZILCH_CORE_MACHINE_H
#define ZILCH_CORE_MACHINE_H

#include "core/console/beam.h"
#include "core/console/maths/noise.h"
#include "core/console/maths/random.h"
#include "core/console/maths/trig.h"
#include "core/console/video/video.h"
#include "core/sound/sound.h"

struct ZilchConsole {
    Z80 cpu;
    Beam beam;
    ZilchHost host;
    ZilchPath path;
    uint8_t buttons;
    uint8_t random8_index;
    uint16_t random16_index;
    uint64_t open_pages;  // see bus.c
    bool patterns_in_ram;
    Trig trig;
    Noise noise;
    Video video;
    Sound sound;
    int16_t samples[ZILCH_FRAME_SAMPLES];
    RandomTables random;
    ZilchPackage package;
    uint64_t game_hash;                     // of the package, or 0 until a state needs it
    uint32_t bank_stamps[EXTRA_RAM_BANKS];  // each goes up when its bank, unless selected, may have changed
    Memory memory;
};

// ---- bus.c

// Rebuilds the CPU's page tables from the console's state.
void bus_connect(ZilchConsole *console);

// One byte, as the CPU would read or write it.
uint8_t bus_read(ZilchConsole *console, uint16_t address);
void bus_write(ZilchConsole *console, uint16_t address, uint8_t value);

void bus_select_rom_bank(ZilchConsole *console, unsigned slot, uint8_t bank);
void bus_select_ram_bank(ZilchConsole *console, uint8_t bank);

// An extra RAM bank, for a port that is about to change it.
uint8_t *bus_change_ram_bank(ZilchConsole *console, uint8_t bank);

// After the CPU has run: brings the beam up to it, and watches video memory again.
void bus_end_run(ZilchConsole *console);

static inline uint8_t bus_interrupt_line(const ZilchConsole *console)
{
    return *memory_vram(&console->memory, REGISTER_INTERRUPT_LINE);
}

// ---- dma.c: each goes a byte at a time upwards through the bus, or has that result.

void dma_write(ZilchConsole *console, uint16_t to, const uint8_t *from, size_t size);
void dma_fill(ZilchConsole *console, uint16_t to, uint8_t value, size_t size);
void dma_copy(ZilchConsole *console, uint16_t to, uint16_t from, size_t size);

// ---- ports.c

uint8_t ports_in(void *machine, uint16_t port);
void ports_out(void *machine, uint16_t port, uint8_t value);

#endif
