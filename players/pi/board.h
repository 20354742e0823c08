// All that a driver may ask of the machine: registers, time, and memory that devices can reach.
// board.c is the Pi itself. On a host, model/board_model.c stands in for it, so that tests can run the
// drivers.
#ifndef ZILCH_PI_BOARD_H
#define ZILCH_PI_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A register is named by its offset from $3F000000. A write comes after every earlier access to memory or to
// any device, and a read before every later one, so drivers need no barriers.
uint32_t board_read(uint32_t reg);
void board_write(uint32_t reg, uint32_t value);

// Microseconds since the power came on.
uint64_t board_microseconds(void);

// Rests the processor until then, or a little later.
void board_sleep_until(uint64_t microseconds);

// Zeroed memory that the processor does not cache, for DMA, aligned to 64 bytes. It is never given back, and
// there are 2 MiB in all. Declare what a device writes as volatile.
void *board_uncached(size_t size);

// Uncached memory that is set aside for mailbox.c.
enum { BOARD_MAILBOX_SIZE = 1024 };
void *board_mailbox_memory(void);

// Where a device finds that memory, and where the processor finds what a device names.
uint32_t board_bus_address(const volatile void *uncached);
void *board_memory_at(uint32_t bus_address);

// Where a DMA controller finds a register.
static inline uint32_t board_bus_register(uint32_t reg)
{
    return 0x7E000000 + reg;
}

static inline void board_change(uint32_t reg, uint32_t clear, uint32_t set)
{
    board_write(reg, (board_read(reg) & ~clear) | set);
}

// Waits for at least this long.
static inline void board_delay(uint32_t microseconds)
{
    board_sleep_until(board_microseconds() + microseconds + 1);
}

// Waits until the bits of `mask` read as `value`. Returns false if they do not within the limit.
static inline bool board_await(uint32_t reg, uint32_t mask, uint32_t value, uint32_t microseconds)
{
    uint64_t deadline = board_microseconds() + microseconds;
    for (bool late = false; !late;) {
        late = board_microseconds() > deadline;
        if ((board_read(reg) & mask) == value) {
            return true;
        }
    }
    return false;
}

#endif
