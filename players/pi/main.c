// The kernel's start.
#include "players/pi/kernel.h"
#include "players/pi/portable/mailbox.h"
#include "players/pi/portable/serial.h"

static _Noreturn void rest(void)
{
    for (;;) {
        serial_pump();
        board_delay(1000);
    }
}

void kernel_fault(uint64_t syndrome, uint64_t instruction, uint64_t address, uint64_t caller)
{
    serial_log("Fault %lx at %lx, address %lx, from %lx", syndrome, instruction, address, caller);
    rest();
}

void abort(void)
{
    __builtin_trap();
}

void kernel_main(void)
{
    mailbox_raise_clock(MAILBOX_CLOCK_ARM);
    serial_start();
    serial_log("Zilch " ZILCH_VERSION " at %u MHz", mailbox_clock_rate(MAILBOX_CLOCK_ARM) / 1000000);
    rest();
}
