// The copies and fills of ports $C1 to $C3. Where a stretch lies in mapped pages it moves at once.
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

void dma_write(ZilchConsole *console, uint16_t to, const uint8_t *from, size_t size)
{
    for (size_t done = 0, run; done < size; done += run) {
        uint16_t address = (uint16_t)(to + done);
        uint8_t *target = direct_target(console, address);
        run = target ? within_page(address, size - done) : 1;
        if (target) {
            memcpy(target, from + done, run);
        } else {
            bus_write(console, address, from[done]);
        }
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

void dma_copy(ZilchConsole *console, uint16_t to, uint16_t from, size_t size)
{
    // A copy to just above its source reads bytes that it has written.
    size_t lead = (uint16_t)(to - from);
    for (size_t run; size > 0; size -= run, to = (uint16_t)(to + run), from = (uint16_t)(from + run)) {
        const uint8_t *page = console->cpu.read_page[from / Z80_PAGE_SIZE];
        uint8_t *target = direct_target(console, to);
        if (page && target) {
            run = within_page(from, within_page(to, lead && lead < size ? lead : size));
            memmove(target, page + from % Z80_PAGE_SIZE, run);
        } else {
            run = 1;
            bus_write(console, to, bus_read(console, from));
        }
    }
}
