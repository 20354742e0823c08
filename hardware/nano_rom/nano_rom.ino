// Makes an Arduino Nano (ATmega328P, 16 MHz) the OLED board's ROM. `zilch build` puts a copy of this sketch,
// with the game's z80_rom.h beside it, in build/nano_rom. Zilch's docs/oled-hardware.md has the upload steps.
//
//     D0-D7    PD0-PD7  Z80 D0-D7, driven only while the ROM is selected
//     A0-A5    PC0-PC5  Z80 A0-A5
//     D10-D13  PB2-PB5  Z80 A6-A9
//     D9       PB1      ROM select, active low
//     D8       PB0      Z80 /WAIT
//
// SPDX-License-Identifier: MIT-0
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <stdint.h>

// This keeps the image in flash, since RAM has no room for both it and `rom`.
extern const uint8_t z80_rom[] PROGMEM;
#include "z80_rom.h"

enum { ROM_SIZE = 1024, WAIT_BIT = 0, SELECT_BIT = 1 };

static_assert(sizeof z80_rom <= ROM_SIZE, "the Nano has ten address lines, so z80_rom can have 1,024 bytes");

static uint8_t rom[ROM_SIZE];  // whole, so that a read needs no check

void setup()
{
    cli();       // an interrupt would outlast the time in which /WAIT must fall
    UCSR0B = 0;  // the boot loader may have left the UART on D0 and D1
    DDRD = PORTD = 0;
    DDRC = PORTC = 0;
    PORTB = _BV(WAIT_BIT);
    DDRB = _BV(WAIT_BIT);
    memcpy_P(rom, z80_rom, sizeof z80_rom);
}

// A Z80 clock lasts just under 12 of the AVR's cycles. The Z80 looks at /WAIT one clock after it selects the
// ROM, and may begin its next access one clock after it lets go. So this is in assembly, where the cycles can
// be counted.
void loop()
{
    __asm__ volatile(
        "1: sbis %[pinb], %[select]  \n"  // until the Z80 has taken the byte
        "   rjmp 1b                  \n"
        "   out  %[ddrd], r1         \n"  // r1 is zero: free the data pins
        "   out  %[portd], r1        \n"  // and their pull-ups
        "2: sbic %[pinb], %[select]  \n"
        "   rjmp 2b                  \n"
        "   out  %[portb], r1        \n"  // /WAIT falls
        "   in   r31, %[pinb]        \n"
        "   swap r31                 \n"  // A6 and A7 are now bits 6 and 7, and A8 and A9 bits 0 and 1
        "   in   r30, %[pinc]        \n"
        "   eor  r30, r31            \n"  // these three take the top two bits from r31
        "   andi r30, 0x3F           \n"
        "   eor  r30, r31            \n"
        "   andi r31, 0x03           \n"
        "   add  r30, %A[rom]        \n"
        "   adc  r31, %B[rom]        \n"
        "   ld   r0, Z               \n"
        "   out  %[portd], r0        \n"
        "   out  %[ddrd], %[outputs] \n"
        "   out  %[portb], %[ready]  \n"  // /WAIT rises
        "   rjmp 1b                  \n"
        :
        : [pinb] "I"(_SFR_IO_ADDR(PINB)), [portb] "I"(_SFR_IO_ADDR(PORTB)), [pinc] "I"(_SFR_IO_ADDR(PINC)),
          [ddrd] "I"(_SFR_IO_ADDR(DDRD)), [portd] "I"(_SFR_IO_ADDR(PORTD)), [select] "I"(SELECT_BIT),
          [rom] "r"(rom), [outputs] "r"((uint8_t)0xFF), [ready] "r"((uint8_t)_BV(WAIT_BIT))
        : "r30", "r31", "memory");
}
