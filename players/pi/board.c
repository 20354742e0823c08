// The BCM2837 and its Cortex-A53, as the BCM2835 and BCM2836 peripheral manuals describe them.
#include "players/pi/board.h"

#include <string.h>

#include "base/memory.h"

enum {
    PERIPHERALS = 0x3F000000,
    TIMER_LOW = 0x3004,
    TIMER_HIGH = 0x3008,
    CORE_TIMER_INTERRUPTS = 0x1000040,
    PHYSICAL_TIMER = 1 << 1,
    CACHE_LINE = 64,
    SHORTEST_SLEEP = 50,  // microseconds
};
#define UNCACHED_ALIAS 0xC0000000U  // RAM as devices see it, past the VideoCore's own cache

extern uint8_t uncached_start[], uncached_end[];

static void *at_address(uintptr_t address)
{
    return (void *)address;  // NOLINT(performance-no-int-to-ptr): hardware lies at fixed addresses
}

uint32_t board_read(uint32_t reg)
{
    uint32_t value = *(volatile uint32_t *)at_address(PERIPHERALS + reg);
    __asm__ volatile("dsb sy" ::: "memory");
    return value;
}

void board_write(uint32_t reg, uint32_t value)
{
    __asm__ volatile("dsb sy" ::: "memory");
    *(volatile uint32_t *)at_address(PERIPHERALS + reg) = value;
    __asm__ volatile("dsb sy" ::: "memory");
}

uint64_t board_microseconds(void)
{
    uint32_t high = board_read(TIMER_HIGH), low = board_read(TIMER_LOW);
    if (board_read(TIMER_HIGH) != high) {
        return (uint64_t)(high + 1) << 32;
    }
    return (uint64_t)high << 32 | low;
}

// The core's timer raises an interrupt, which stays masked but ends the WFI.
static void doze(uint64_t microseconds)
{
    uint64_t hertz;
    __asm__ volatile("mrs %0, cntfrq_el0" : "=r"(hertz));
    uint64_t ticks = microseconds * hertz / 1000000;
    board_write(CORE_TIMER_INTERRUPTS, PHYSICAL_TIMER);
    __asm__ volatile("msr cntp_tval_el0, %0\n"
                     "msr cntp_ctl_el0, %1\n"
                     "isb\n"
                     "wfi\n"
                     "msr cntp_ctl_el0, xzr\n"
                     "isb"
                     :
                     : "r"(ticks < INT32_MAX ? ticks : INT32_MAX), "r"((uint64_t)1));
}

void board_sleep_until(uint64_t microseconds)
{
    for (uint64_t now; (now = board_microseconds()) < microseconds;) {
        if (microseconds - now >= SHORTEST_SLEEP) {
            doze(microseconds - now);
        }
    }
}

void *board_uncached(size_t size)
{
    static uint8_t *next = uncached_start + BOARD_MAILBOX_SIZE;
    size = (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    uint8_t *memory = memory_checked(size <= (uintptr_t)uncached_end - (uintptr_t)next ? next : NULL);
    next += size;
    return memset(memory, 0, size);
}

void *board_mailbox_memory(void)
{
    return uncached_start;
}

uint32_t board_bus_address(const volatile void *uncached)
{
    return (uint32_t)(uintptr_t)uncached | UNCACHED_ALIAS;
}

void *board_memory_at(uint32_t bus_address)
{
    return at_address(bus_address & ~UNCACHED_ALIAS);
}
