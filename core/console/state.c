#include "core/console/state.h"

#include "core/console/machine.h"

enum { STATE_VERSION = 1 };

static void walk_memory(Memory *memory, StateWalk *walk)
{
    state_constant(walk, memory->rom_banks);
    state_bytes(walk, memory->rom_slot, sizeof memory->rom_slot);
    state_u8(walk, &memory->ram_bank);
    state_bytes(walk, memory->vram, sizeof memory->vram);
    state_bytes(walk, memory->main_ram, sizeof memory->main_ram);
    for (int bank = 0; bank < EXTRA_RAM_BANKS; bank++) {
        state_bytes(walk, memory->extra_ram[bank], ZILCH_BANK_SIZE);
    }
}

static StateWalk walk_console(ZilchConsole *console, StateWalk walk)
{
    state_constant(&walk, STATE_VERSION);
    uint32_t cycles = z80_walk_state(&console->cpu, &walk);
    beam_walk_state(&console->beam, cycles, &walk);
    state_u8(&walk, &console->random8_index);
    state_u16(&walk, &console->random16_index);
    noise_walk_state(&console->noise, &walk);
    sound_walk_state(&console->sound, &walk);
    video_walk_state(&console->video, &walk);
    walk_memory(&console->memory, &walk);
    return walk;
}

size_t console_state_size(ZilchConsole *console)
{
    return walk_console(console, (StateWalk){.pass = STATE_MEASURE}).offset;
}

void console_write_state(ZilchConsole *console, uint8_t *state)
{
    walk_console(console, (StateWalk){.pass = STATE_WRITE, .out = state});
}

bool console_read_state(ZilchConsole *console, ZilchBytes state)
{
    if (state.size != console_state_size(console) ||
        walk_console(console, (StateWalk){.pass = STATE_CHECK, .in = state.data}).refused) {
        return false;
    }
    walk_console(console, (StateWalk){.pass = STATE_READ, .in = state.data});
    bus_connect(console);
    return true;
}
