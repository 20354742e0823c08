// The copies and fills of ports $C1 to $C3. They take no emulated time, so a game can ask for a
// gigabyte a frame: all but the video registers go a page at a time.
#include <string.h>

#include "core/console/machine.h"

static size_t within_page(uint16_t address, size_t size)
{
    size_t rest = Z80_PAGE_SIZE - address % Z80_PAGE_SIZE;
    return size < rest ? size : rest;
}

// Where bytes for this address can go directly, or NULL. A write through the bus may make that possible.
static uint8_t *direct_target(ZilchConsole *console, uint16_t address)
{
    uint8_t *page = console->cpu.write_page[address / Z80_PAGE_SIZE];
    return page && console->path != ZILCH_PATH_PLAIN ? page + address % Z80_PAGE_SIZE : NULL;
}

// A write here selects a bank, so of several to one slot only the last counts, unless the slot is read
// between.
static bool can_skip_writes(const ZilchConsole *console, uint16_t address)
{
    return address < ADDRESS_VRAM && console->path != ZILCH_PATH_PLAIN;
}

// Writes some of `size` bytes, which end within the page, and returns how many.
static size_t write_some(ZilchConsole *console, uint16_t to, const uint8_t *from, size_t size)
{
    uint8_t *target = direct_target(console, to);
    if (target) {
        memmove(target, from, size);
        return size;
    }
    size_t count = can_skip_writes(console, to) ? size : 1;
    bus_write(console, to, from[count - 1]);
    return count;
}

void dma_write(ZilchConsole *console, uint16_t to, const uint8_t *from, size_t size)
{
    for (size_t done = 0; done < size;) {
        uint16_t address = (uint16_t)(to + done);
        done += write_some(console, address, from + done, within_page(address, size - done));
    }
}

void dma_fill(ZilchConsole *console, uint16_t to, uint8_t value, size_t size)
{
    uint8_t page[Z80_PAGE_SIZE];
    memset(page, value, sizeof page);
    for (size_t done = 0, run; done < size; done += run) {
        run = within_page((uint16_t)(to + done), size - done);
        dma_write(console, (uint16_t)(to + done), page, run);
    }
}

// Fills `size` bytes at `target` by repeating the `period` bytes before it.
static void repeat(uint8_t *target, size_t period, size_t size)
{
    const uint8_t *first = target - period;
    if (period == 1) {
        memset(target, *first, size);
        return;
    }
    for (size_t done = 0, run; done < size; done += run) {
        run = period + done < size - done ? period + done : size - done;
        memcpy(target + done, first, run);
    }
}

// In a copy within a ROM slot, each byte selects the bank that the next is read from. This returns the last.
static uint8_t follow_banks(const Memory *memory, uint16_t from, size_t size)
{
    uint8_t bank = memory->rom_slot[from / ZILCH_BANK_SIZE];
    for (size_t i = 0; i < size; i++) {
        if (bank == 0xFF && bank >= memory->rom_banks) {
            break;  // an absent bank reads $FF, so this one selects itself
        }
        bank = memory_rom_bank(memory, bank)[from % ZILCH_BANK_SIZE + i];
    }
    return bank;
}

// Copies some of `size` bytes, which end within both pages, and returns how many.
static size_t copy_some(ZilchConsole *console, uint16_t to, uint16_t from, size_t size)
{
    const uint8_t *page = console->cpu.read_page[from / Z80_PAGE_SIZE];
    uint8_t *target = direct_target(console, to);
    if (!page) {
        bus_write(console, to, bus_read(console, from));
        return 1;
    }
    if (can_skip_writes(console, to) && to / ZILCH_BANK_SIZE == from / ZILCH_BANK_SIZE) {
        bus_write(console, to, follow_banks(&console->memory, from, size));
        return size;
    }
    // A copy to just above its source reads bytes that it has written.
    size_t lead = (uint16_t)(to - from);
    if (target && lead > 0 && lead < size) {
        repeat(target, lead, size);
        return size;
    }
    return write_some(console, to, page + from % Z80_PAGE_SIZE, size);
}

void dma_copy(ZilchConsole *console, uint16_t to, uint16_t from, size_t size)
{
    for (size_t run; size > 0; size -= run, to = (uint16_t)(to + run), from = (uint16_t)(from + run)) {
        run = copy_some(console, to, from, within_page(from, within_page(to, size)));
    }
}
