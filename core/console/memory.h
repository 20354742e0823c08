// The console's memories and its bank selection: docs/hardware.md, "Memory". bus.c connects them to the CPU.
#ifndef ZILCH_CORE_MEMORY_H
#define ZILCH_CORE_MEMORY_H

#include "core/console/hardware.h"
#include "zilch.h"

typedef struct Memory {
    const uint8_t *rom;
    unsigned rom_banks;
    uint8_t rom_slot[ROM_SLOTS];
    uint8_t ram_bank;
    _Alignas(64) uint8_t vram[ZILCH_BANK_SIZE];  // the video registers are its last page
    uint8_t main_ram[MAIN_RAM_SIZE];
    uint8_t absent_bank[ZILCH_BANK_SIZE];  // all $FF
    uint8_t extra_ram[EXTRA_RAM_BANKS][ZILCH_BANK_SIZE];
} Memory;

static inline const uint8_t *memory_rom_bank(const Memory *memory, unsigned bank)
{
    return bank < memory->rom_banks ? memory->rom + (size_t)bank * ZILCH_BANK_SIZE : memory->absent_bank;
}

static inline const uint8_t *memory_vram(const Memory *memory, unsigned address)
{
    return &memory->vram[address - ADDRESS_VRAM];
}

#endif
