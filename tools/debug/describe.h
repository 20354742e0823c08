// Addresses, instructions and stops in words, as the monitor and the editor both show them.
#ifndef ZILCH_DEBUG_DESCRIBE_H
#define ZILCH_DEBUG_DESCRIBE_H

#include "tools/debug/debugger.h"

// "05:6002", or "$C000" with no bank.
void describe_address(Address at, Buffer *text);

// "update at enemy.c:12 (05:6002)", or as much of that as is known.
void describe_place(const Symbols *symbols, Address at, Buffer *text);

// "$C004 <enemies[0].hp>"
void describe_data(const Symbols *symbols, Address at, Buffer *text);

// Appends an instruction, with names for its addresses, and its bytes. Either may be NULL. Returns its
// length.
unsigned describe_instruction(Machine machine, const Symbols *symbols, Address at, Buffer *text,
                              Buffer *bytes);

// The address of the instruction `count` before one. That is a guess, where no symbols say.
Address describe_find_earlier(Machine machine, const Symbols *symbols, Address at, unsigned count);

// A line of a trace: the instruction that is next, and the registers that it will find.
void describe_next_step(Timeline *timeline, const Symbols *symbols, Buffer *text);

// "Frame 3, scanline 200", or on the OLED board "Frame 3, T-state 1500".
void describe_time(const Timeline *timeline, Buffer *text);

// Why the debugger has stopped, as a line; nothing if it has simply arrived.
void describe_stop(Debugger *debugger, Buffer *text);

// Rows of 16 bytes, in hexadecimal and as text.
void describe_memory(Machine machine, Address start, uint32_t size, Buffer *text);

#endif
