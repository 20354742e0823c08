// A console on the bench: a ROM that the test may edit, a host that remembers, and one instruction at a time.
#ifndef ZILCH_TESTS_RIG_H
#define ZILCH_TESTS_RIG_H

#include "core/console/machine.h"
#include "tests/support/games.h"

enum { RESET_CHORD = ZILCH_BUTTON_START | ZILCH_BUTTON_SELECT | ZILCH_BUTTON_A | ZILCH_BUTTON_B };

typedef struct Rig {
    ZilchConsole *console;
    Z80Registers *regs;
    uint8_t *rom;
    // The host: its one save, and what its hooks last saw. A hooked port reads as its number plus 1.
    unsigned save_number;
    ZilchBytes save;  // none while `data` is NULL
    bool saving_fails;
    unsigned hook_calls;
    uint8_t hooked_port, hooked_value;
} Rig;

// The byte that a new rig's ROM has at a place.
uint8_t rig_rom_byte(unsigned bank, unsigned offset);

// The ROM starts with `code`, and effect 0 lasts for a frame and a half. The rig is freed with the test.
Rig *rig_new(unsigned banks, ZilchBytes code);

// A console with no host, likewise.
ZilchConsole *console_new(const ZilchPackage *package);

void rig_set(Rig *rig, uint16_t bc, uint16_t de, uint16_t hl);

// Runs one instruction, from RAM at $F000.
void rig_step(Rig *rig, ZilchBytes instruction);

// IN A,(port) and OUT (port),A with the given A. Both return A, and check that F and the time are a plain
// Z80's.
uint8_t rig_in(Rig *rig, uint8_t port, uint8_t a);
uint8_t rig_out(Rig *rig, uint8_t port, uint8_t a);

uint8_t rig_peek(Rig *rig, uint16_t address);
void rig_poke(Rig *rig, uint16_t address, ZilchBytes bytes);
#define assert_memory_holds(rig, address, ...)                                                  \
    assert_memory_equal(rig_read(rig, address, CODE(__VA_ARGS__).size), CODE(__VA_ARGS__).data, \
                        CODE(__VA_ARGS__).size)
const uint8_t *rig_read(Rig *rig, uint16_t address, size_t size);

void rig_run(Rig *rig, unsigned frames);
uint16_t rig_pixel(const Rig *rig, unsigned x, unsigned y);

// The console's state, kept until the test ends.
ZilchBytes state_of(ZilchConsole *console);

#endif
