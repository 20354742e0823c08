// What the kernel does about a fault of its own: it says so, and stops.
#include <inttypes.h>
#include <stdio.h>

#include "players/pi/kernel.h"
#include "players/pi/portable/display.h"
#include "players/pi/portable/serial.h"
#include "players/pi/screens.h"

// By the exception class in ESR_EL2.
static const char *cause_of(uint64_t syndrome)
{
    switch (syndrome >> 26 & 0x3F) {
    case 0x00: return "an undefined instruction";
    case 0x21:
    case 0x22: return "a jump to a bad address";
    case 0x25: return "an access to a bad address";
    case 0x3C: return "a lack of memory";  // abort(), below
    default: return "an exception";
    }
}

void kernel_fault(uint64_t syndrome, uint64_t instruction, uint64_t address, uint64_t caller)
{
    static int faults;  // the report may fail too; the log needs least, so it goes first
    static char text[256];
    if (++faults == 1) {
        snprintf(text, sizeof text,
                 "Zilch " ZILCH_VERSION " stopped at %s. Please report this, with these numbers: "
                 "PC %" PRIX64 ", LR %" PRIX64 ", ESR %" PRIX64 ", FAR %" PRIX64 ".",
                 cause_of(syndrome), instruction, caller, syndrome, address);
        serial_log("%s", text);
        display_show(screen_of_text("The console has stopped", text));
    }
    for (;;) {
        serial_pump();
        board_delay(1000);
    }
}

void abort(void)
{
    __builtin_trap();
}
